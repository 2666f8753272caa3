package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.syntax.Fields;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A scenario file's {@code game} key: types that inference would not find, as in a registry. */
final class GameTypes {
  private static final Pattern ITEM =
      Pattern.compile(
          "\\s*(predicate|number|text|switcher|action)\\s+([^\\s(]+)\\s*(?:\\(([^()]*)\\))?\\s*");

  private GameTypes() {}

  static Catalog read(Fields file, Problems problems) {
    List<Signature> signatures = new ArrayList<>();
    for (Node.Scalar item : file.scalars("game")) {
      Signature signature = parse(item.text());
      if (signature != null) {
        signatures.add(signature);
      } else {
        problems.add(
            Code.BAD_VALUE,
            item.position(),
            Words.quote(item.text()) + " is not the type of one of the game's names",
            "Write predicate, number, text, switcher or action, then the name with the types of any"
                + " arguments (boolean, number or text), as in 'action play(text)'.");
      }
    }
    return Catalog.of(signatures).asPartial();
  }

  private static @Nullable Signature parse(String text) {
    Matcher item = ITEM.matcher(text);
    if (!item.matches() || !Names.isName(item.group(2))) {
      return null;
    }
    List<ValueType> parameters = new ArrayList<>();
    String written = item.group(3) == null ? "" : item.group(3).trim();
    for (String word : written.isEmpty() ? new String[0] : written.split(",", -1)) {
      if (!word.trim().matches("boolean|number|text")) {
        return null;
      }
      parameters.add(ValueType.valueOf(word.trim().toUpperCase(Locale.ROOT)));
    }
    Signature.Kind kind = Signature.Kind.valueOf(item.group(1).toUpperCase(Locale.ROOT));
    return new Signature(item.group(2), kind, List.copyOf(parameters), List.of(), "");
  }

  /** Returns the items for those of a machine's names that inference would get wrong. */
  static Set<String> needed(Model machine) {
    Set<String> items = items(machine);
    Model inferred = Compiler.compile(machine.origin(), null).model();
    if (inferred != null) {
      items.removeAll(items(inferred));
    }
    return items;
  }

  private static Set<String> items(Model machine) {
    Set<String> items = new LinkedHashSet<>();
    for (Signature name : machine.gameNames()) {
      if (name.kind() != Signature.Kind.SENSOR) {
        items.add(name.kind().id() + " " + name.usage());
      }
    }
    return items;
  }
}
