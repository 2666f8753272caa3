package dev.stancefsm.internal.compile.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The format's own keys, which may be in any letter case. */
final class Keys {
  private Keys() {}

  static String word(Node.Entry entry) {
    return entry.key().text().toLowerCase(Locale.ROOT);
  }

  static boolean is(Node.Entry entry, String key) {
    return word(entry).equals(key);
  }

  static Node.Mapping without(Node.Mapping mapping, String key) {
    List<Node.Entry> kept = new ArrayList<>();
    for (Node.Entry entry : mapping.entries()) {
      if (!is(entry, key)) {
        kept.add(entry);
      }
    }
    return new Node.Mapping(List.copyOf(kept), mapping.position());
  }
}
