package dev.stancefsm.internal.compile.load;

import org.jspecify.annotations.Nullable;

/** Shares one string among equal short scalars: most of a large file is the same few words. */
final class Spellings {
  private final @Nullable String[] recent = new String[1024];

  String share(String text) {
    int slot = text.hashCode() & (recent.length - 1);
    String known = recent[slot];
    if (known != null && known.equals(text)) {
      return known;
    }
    recent[slot] = text;
    return text;
  }
}
