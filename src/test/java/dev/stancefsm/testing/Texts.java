package dev.stancefsm.testing;

import dev.stancefsm.Definition;
import dev.stancefsm.FileSource;
import dev.stancefsm.Registry;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.util.Map;

/** Definitions written in a test. */
public final class Texts {
  private Texts() {}

  /** Loads text as the file {@code test.yaml}. */
  public static <C> Definition<C> load(String yaml, Registry<? super C> registry) {
    return Definition.load("test.yaml", files(Map.of("test.yaml", yaml)), registry);
  }

  public static FileSource files(Map<String, String> texts) {
    return name -> {
      if (!texts.containsKey(name)) {
        throw new NoSuchFileException(name);
      }
      return new ByteArrayInputStream(texts.get(name).getBytes(StandardCharsets.UTF_8));
    };
  }
}
