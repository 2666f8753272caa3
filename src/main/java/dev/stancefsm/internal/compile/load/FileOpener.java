package dev.stancefsm.internal.compile.load;

import java.io.IOException;
import java.io.InputStream;

/** Where files come from. */
@FunctionalInterface
public interface FileOpener {
  /** Opens a file; the caller closes it. A missing file is an {@link IOException}. */
  InputStream open(String name) throws IOException;
}
