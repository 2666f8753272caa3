package dev.stancefsm.internal.compile.expand;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Refusal;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The templates that a state can name: the machine's own, then those of each file that serves as
 * the state or as one around it, outermost first.
 */
final class Templates {
  private final @Nullable Templates outer;
  private final Map<String, Base> byName;

  private Templates(@Nullable Templates outer, Map<String, Base> byName) {
    this.outer = outer;
    this.byName = byName;
  }

  /** Reads the value of a {@code templates} key, or of none. */
  static Templates read(@Nullable Node written) throws Refusal {
    Map<String, Base> byName = new LinkedHashMap<>();
    if (written instanceof Node.Mapping map) {
      for (Node.Entry entry : map.entries()) {
        if (Disk.hasExtension(entry.key().text())) {
          throw new Refusal(
              Code.BAD_NAME,
              entry.key().span(),
              "a template cannot be called " + Words.quote(entry.key().text()),
              "Rename it: 'extends' takes a name with this ending for a file's.");
        }
        byName.put(entry.key().text(), Base.template(entry));
      }
    } else if (written != null && !(written instanceof Node.Empty)) {
      throw new Refusal(
          Code.BAD_VALUE,
          written.span(),
          "'templates' is written as names with colons",
          "Give each name an indented line of its own, with a colon after it and no '-' before it.");
    }
    return new Templates(null, byName);
  }

  /** Returns these and, for the names that these lack, those that a file brings. */
  Templates plus(Templates brought) {
    return brought.byName.isEmpty() ? this : new Templates(this, brought.byName);
  }

  @Nullable Base find(String name) {
    Base found = outer == null ? null : outer.find(name);
    return found == null ? byName.get(name) : found;
  }

  List<Base> all() {
    List<Base> all = outer == null ? new ArrayList<>() : outer.all();
    all.addAll(byName.values());
    return all;
  }
}
