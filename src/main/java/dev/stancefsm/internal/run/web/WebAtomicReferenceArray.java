package dev.stancefsm.internal.run.web;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** As much of an atomic array as Jackson uses, for a page's one thread. */
public class WebAtomicReferenceArray<E> {
  private final List<@Nullable E> items;

  public WebAtomicReferenceArray(int length) {
    items = new ArrayList<>(Collections.nCopies(length, null));
  }

  public @Nullable E get(int index) {
    return items.get(index);
  }

  public void set(int index, @Nullable E item) {
    items.set(index, item);
  }

  public @Nullable E getAndSet(int index, @Nullable E item) {
    return items.set(index, item);
  }
}
