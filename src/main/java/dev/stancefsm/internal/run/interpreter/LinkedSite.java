package dev.stancefsm.internal.run.interpreter;

import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.compile.program.Fault;
import dev.stancefsm.internal.compile.program.Host;
import dev.stancefsm.internal.compile.program.Linkage;
import dev.stancefsm.internal.compile.program.Runner;
import dev.stancefsm.internal.compile.program.Site;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A site with its callback. The casts hold because lowering asks each callback for its own type.
 */
@SuppressWarnings("unchecked")
final class LinkedSite {
  private final List<Site> sites;
  private final int index;
  private final int firstSlot;
  private final int numbers;
  private final Object function;
  private final boolean takesArguments;
  private final @Nullable Arguments constants;

  /** The commonest forms of the function are cast beforehand. Each is null if it has another. */
  private final @Nullable ToDoubleFunction<Object> number;

  private final @Nullable BiConsumer<Object, Object> action;

  LinkedSite(List<Site> sites, int index, Linkage linkage) {
    Site site = sites.get(index);
    Linkage.Callback callback = linkage.callbacks().get(site.callback());
    this.sites = sites;
    this.index = index;
    this.firstSlot = site.firstSlot();
    this.numbers = site.numbers();
    this.function = callback.function();
    this.takesArguments = callback.takesArguments();
    this.constants = takesArguments ? linkage.constantsOf(site) : null;
    this.number =
        !takesArguments && function instanceof ToDoubleFunction
            ? (ToDoubleFunction<Object>) function
            : null;
    this.action =
        takesArguments && function instanceof BiConsumer
            ? (BiConsumer<Object, Object>) function
            : null;
  }

  /** Returns the function if it is a predicate that takes no arguments, or else null. */
  @Nullable Predicate<Object> plainPredicate() {
    return !takesArguments && function instanceof Predicate ? (Predicate<Object>) function : null;
  }

  /**
   * Unlike the other calls, this leaves it to its caller to make a {@link #fault} of what is
   * thrown.
   */
  boolean testWithArguments(Object context, Host host) {
    return ((BiPredicate<Object, Object>) function).test(context, arguments(host));
  }

  Fault fault(Throwable thrown) {
    return Fault.at(thrown, sites, index);
  }

  double number(Object context, Host host) {
    try {
      return number != null
          ? number.applyAsDouble(context)
          : ((ToDoubleBiFunction<Object, Object>) function).applyAsDouble(context, arguments(host));
    } catch (Throwable thrown) {
      throw fault(thrown);
    }
  }

  String text(Object context, Host host) {
    try {
      return Site.text(answer(context, host));
    } catch (Throwable thrown) {
      throw fault(thrown);
    }
  }

  int pick(Object context, Host host) {
    try {
      return sites.get(index).pick(answer(context, host));
    } catch (Throwable thrown) {
      throw fault(thrown);
    }
  }

  void act(Object context, Host host) {
    try {
      if (action != null) {
        action.accept(context, arguments(host));
      } else {
        ((Consumer<Object>) function).accept(context);
      }
    } catch (Throwable thrown) {
      throw fault(thrown);
    }
  }

  private Object answer(Object context, Host host) {
    return takesArguments
        ? ((BiFunction<Object, Object, Object>) function).apply(context, arguments(host))
        : ((Function<Object, Object>) function).apply(context);
  }

  private Arguments arguments(Host host) {
    return constants != null
        ? constants
        : Runner.arguments(host).select(sites, index, firstSlot, numbers);
  }
}
