package dev.stancefsm.internal.compile.load;

import java.io.IOException;
import java.io.InputStream;

/** Where files come from. */
@FunctionalInterface
public interface FileOpener {
  /** Opens a file; the caller closes it. A missing file is an {@link IOException}. */
  InputStream open(String name) throws IOException;

  /** Returns the name of the file that {@code reference} means when {@code file} mentions it. */
  default String locate(String file, String reference) {
    return Documents.sibling(file, reference);
  }

  /** Returns text that is equal for all the names of one file. */
  default String identity(String name) {
    return name;
  }
}
