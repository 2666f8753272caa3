package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Source;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files that a machine was made from, found again by their names with no disk. */
public final class KeptFiles implements FileOpener {
  /** A file that is only a comment never loads, so no real source can be taken for an alias. */
  private static final String ALIAS = "# Another name of ";

  private final Map<String, String> texts = new HashMap<>();

  private final @Nullable FileOpener others;

  public KeptFiles(List<Source> sources) {
    this(sources, null);
  }

  /** Lays texts over other files, as an editor's unsaved ones lie over the disk's. */
  public KeptFiles(List<Source> sources, @Nullable FileOpener others) {
    this.others = others;
    for (Source source : sources) {
      texts.putIfAbsent(
          others == null ? source.name() : others.identity(source.name()), source.text());
    }
  }

  /** Makes the source that records that a name led to a file which had been read by another. */
  public static Source alias(String name, String first) {
    return new Source(name, ALIAS + first);
  }

  @Override
  public InputStream open(String name) throws IOException {
    String text = texts.get(identity(name));
    if (text == null && others != null) {
      return others.open(name);
    } else if (text == null) {
      throw new FileNotFoundException(name);
    }
    return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
  }

  /** A name was kept with its {@code ..} only if a disk had to follow it that way. */
  @Override
  public String locate(String file, String reference) {
    if (others != null) {
      return others.locate(file, reference);
    }
    String literal = Documents.literalSibling(file, reference);
    return texts.containsKey(literal) ? literal : Documents.sibling(file, reference);
  }

  @Override
  public String identity(String name) {
    if (others != null) {
      return others.identity(name);
    }
    String text = texts.getOrDefault(name, "");
    String first = text.startsWith(ALIAS) ? text.substring(ALIAS.length()) : name;
    return texts.containsKey(first) ? first : name;
  }
}
