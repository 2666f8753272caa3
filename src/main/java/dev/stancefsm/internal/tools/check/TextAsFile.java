package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.load.FileOpener;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Files among which one name stands for a text in memory. */
public record TextAsFile(String file, String text, FileOpener others) implements FileOpener {
  @Override
  public InputStream open(String name) throws IOException {
    return name.equals(file)
        ? new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8))
        : others.open(name);
  }

  @Override
  public String locate(String from, String reference) {
    return others.locate(from, reference);
  }

  @Override
  public String identity(String name) {
    return others.identity(name);
  }
}
