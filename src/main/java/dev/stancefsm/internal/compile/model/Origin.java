package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.load.KeptFiles;
import dev.stancefsm.internal.compile.text.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What a machine was made from: enough to make it again.
 *
 * @param sources its own file first, then each file that it extends
 * @param overrides the params that were given at load, as a file would spell their values
 * @param variant the row of its table of variants that lies under those; empty for none
 */
public record Origin(List<Source> sources, Map<String, String> overrides, String variant) {
  public Origin(List<Source> sources, Map<String, String> overrides) {
    this(sources, overrides, "");
  }

  public Origin with(Map<String, String> otherOverrides) {
    return new Origin(sources, otherOverrides, variant);
  }

  public String file() {
    return sources.get(0).name();
  }

  /** Returns the files as they were when the machine was made. */
  public FileOpener files() {
    return new KeptFiles(sources);
  }

  /** Returns the text of each source. */
  public List<String> texts() {
    List<String> texts = new ArrayList<>();
    for (Source source : sources) {
      texts.add(source.text());
    }
    return texts;
  }

  /** Returns whether another was made from the same text, whatever its params. */
  public boolean hasTextOf(Origin other) {
    return texts().equals(other.texts());
  }
}
