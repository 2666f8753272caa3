package dev.stancefsm.cli.lsp;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Durations;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.syntax.Token;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.io.File;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/** Explains the name or the duration under the pointer. */
final class Hovers {
  private Hovers() {}

  static @Nullable Hover at(Navigation name, int offset) {
    AnalysedFile own = name.own;
    List<FileRange> inherited = name.inherited();
    if (name.here.isEmpty() && inherited.isEmpty()) {
      return duration(own, offset);
    }
    Set<String> meanings = new LinkedHashSet<>();
    Set<String> notes = new LinkedHashSet<>();
    for (Mention mention : name.here) {
      // The mentions of a template's trial come last, and add nothing to those of its real uses.
      if (meanings.isEmpty() || !AnalysedFile.isOfTrial(mention.meaning().path())) {
        describe(mention, own.game, meanings, notes);
      }
    }
    for (FileRange place : name.definitions()) {
      String file = new File(place.file()).getName();
      String where = file + ":" + (place.range().getStart().getLine() + 1);
      KeyOrValue spot = name.analysisOf(place).spotAt(place.start());
      Node.Entry template = spot == null ? null : spot.template();
      String from =
          template == null
              ? where
              : "template " + Words.quote(template.key().text()) + " in " + where;
      if (!inherited.isEmpty()) {
        notes.add("Laid over the one from " + from + ".");
      } else if (template != null || !place.file().equals(own.file)) {
        notes.add("From " + from + ".");
      }
    }
    meanings.addAll(notes);
    return hover(
        String.join("\n", meanings), name.here.isEmpty() ? null : name.here.get(0).place().range());
  }

  private static void describe(
      Mention mention, @Nullable Catalog game, Set<String> meanings, Set<String> notes) {
    Mention.Symbol meaning = mention.meaning();
    Model machine = mention.machine().resolved();
    Reference.Declared declared = mention.declared();
    if (machine != null && declared != null) {
      meanings.add(AnalysedFile.withoutTrial(new Descriptions(machine).of(declared)));
    } else if (machine != null && meaning.sort() == Mention.Namespace.STATE) {
      machine.states().stream()
          .filter(state -> state.path().equals(meaning.path()))
          .forEach(
              state -> {
                meanings.add(AnalysedFile.withoutTrial(Descriptions.of(state)));
                if (!state.traits().description().isEmpty()) {
                  notes.add(state.traits().description());
                }
              });
    } else if (mention.reference() != null
        && mention.reference().target() instanceof Reference.Game used) {
      Signature listed =
          game == null
              ? null
              : (meaning.sort() == Mention.Namespace.GAME_ACTION ? game.actions() : game.values())
                  .get(meaning.path());
      meanings.add(Descriptions.of(listed == null ? used.signature() : listed));
      notes.add(
          listed == null
              ? "Left to the game; its type is inferred from its use."
              : listed.description());
      notes.remove("");
    } else {
      meanings.add("template " + meaning.path());
    }
  }

  private static @Nullable Hover duration(AnalysedFile own, int offset) {
    KeyOrValue spot = own.spotAt(offset);
    Compilation compiled = own.machine();
    if (spot == null || !spot.isFormula() || compiled == null || compiled.resolved() == null) {
      return null;
    }
    int tickRate = compiled.resolved().tickRate();
    List<Token> tokens = Token.all(spot.scalar().text(), tickRate);
    for (Token token : tokens) {
      String written = spot.scalar().text().substring(token.at(), token.end());
      Value value = token.value();
      if (spot.start() + token.at() <= offset
          && offset <= spot.start() + token.end()
          && value != null
          && value.type() == ValueType.NUMBER
          && (Durations.hasUnit(written)
              || (spot.shape() == Shape.DURATION && tokens.size() == 1))) {
        return hover(
            value
                + " s = "
                + Descriptions.ticks(value.number(), tickRate)
                + ", at "
                + tickRate
                + " a second",
            FileRange.range(
                own.tree.source, spot.start() + token.at(), spot.start() + token.end()));
      }
    }
    return null;
  }

  /** Plain text, so that nothing in a description is taken for a link or an image. */
  private static Hover hover(String text, @Nullable Range range) {
    return new Hover(new MarkupContent(MarkupKind.PLAINTEXT, text), range);
  }
}
