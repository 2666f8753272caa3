package dev.stancefsm.cli.lsp;

import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.resolve.Scope;
import dev.stancefsm.internal.compile.syntax.Fields;
import dev.stancefsm.internal.compile.syntax.Token;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensLegend;

/** Tells an editor what each part of an expression is, and which words are states and names. */
final class Colours {
  /** The protocol's own types of token, so that every theme has a colour for them. */
  private enum Type {
    KEYWORD,
    OPERATOR,
    NUMBER,
    STRING,
    FUNCTION,
    PARAMETER,
    VARIABLE,
    EVENT,
    PROPERTY,
    MACRO,
    CLASS,
    INTERFACE
  }

  private record Run(int end, Type type) {}

  private static final Pattern SEGMENT = Pattern.compile("[^.]+");

  private final NavigableMap<Integer, Run> runs = new TreeMap<>();

  private Colours() {}

  static SemanticTokensLegend legend() {
    return new SemanticTokensLegend(
        Stream.of(Type.values()).map(type -> type.name().toLowerCase(Locale.ROOT)).toList(),
        List.of());
  }

  static SemanticTokens of(AnalysedFile analysed) {
    Colours colours = new Colours();
    for (Mention mention : analysed.mentions()) {
      if (mention.place().file().equals(analysed.file)) {
        colours.add(mention.place().start(), mention.place().end(), typeOf(mention));
      }
    }
    analysed.spots.stream().filter(KeyOrValue::isFormula).forEach(colours::addFormula);
    return colours.encode(analysed.tree.source);
  }

  private static Type typeOf(Mention mention) {
    Reference.Declared declared = mention.declared();
    if (declared == null) {
      return mention.meaning().isGames()
          ? Type.FUNCTION
          : mention.meaning().sort() == Mention.Namespace.STATE ? Type.CLASS : Type.INTERFACE;
    }
    return switch (declared.kind()) {
      case PARAM -> Type.PARAMETER;
      case VAR -> Type.VARIABLE;
      case TRIGGER, TIMER -> Type.EVENT;
      case CONDITION, VALUE -> Type.MACRO;
      case FIELD -> Type.PROPERTY;
    };
  }

  private void addFormula(KeyOrValue spot) {
    String text = spot.scalar().text();
    List<Token> tokens = Token.all(text, 1);
    if (spot.shape() == Shape.CONSTANT
        && !tokens.isEmpty()
        && tokens.get(0).isName()
        && !runs.containsKey(spot.start())
        && !text.contains("(")) {
      add(
          spot.start(),
          spot.start() + text.length(),
          Fields.flag(text) == null ? Type.STRING : Type.KEYWORD);
      return;
    }
    for (Token token : tokens) {
      String word = text.substring(token.at(), token.end());
      int start = spot.start() + token.at();
      Value value = token.value();
      if (token.isName()) {
        for (Matcher part = SEGMENT.matcher(word); part.find(); ) {
          boolean member = text.startsWith(".", token.at() + part.start() - 1);
          boolean builtIn =
              Scope.BUILT_IN_VALUES.contains(word) || Scope.BUILT_IN_ACTIONS.contains(word);
          add(
              start + part.start(),
              start + part.end(),
              member
                  ? Type.PROPERTY
                  : builtIn
                      ? Type.FUNCTION
                      : List.of("if", "else", "inherited").contains(word)
                          ? Type.KEYWORD
                          : Type.VARIABLE);
        }
      } else if (value != null && value.type() != ValueType.BOOLEAN) {
        add(
            start,
            start + word.length(),
            value.type() == ValueType.TEXT ? Type.STRING : Type.NUMBER);
      } else if (!"(),.".contains(word)) {
        add(start, start + word.length(), Names.isKeyword(word) ? Type.KEYWORD : Type.OPERATOR);
      }
    }
  }

  /** The first to claim a character keeps it, since tokens may not overlap. */
  private void add(int start, int end, Type type) {
    Map.Entry<Integer, Run> before = runs.lowerEntry(end);
    if (start < end && (before == null || before.getValue().end() <= start)) {
      runs.put(start, new Run(end, type));
    }
  }

  /**
   * Each token is five numbers, and its place is counted from the one before. None may pass the end
   * of its line.
   */
  @SuppressWarnings("EnumOrdinal") // The legend lists the types in their order.
  private SemanticTokens encode(Source source) {
    List<Integer> data = new ArrayList<>();
    int lastLine = 1;
    int lastStart = 0;
    for (Map.Entry<Integer, Run> run : runs.entrySet()) {
      int start = run.getKey();
      int line = source.lineOf(start);
      int length = Math.min(run.getValue().end(), source.lineEnd(line)) - start;
      if (length > 0) {
        data.addAll(
            List.of(
                line - lastLine,
                start - (line == lastLine ? lastStart : source.lineStart(line)),
                length,
                run.getValue().type().ordinal(),
                0));
        lastLine = line;
        lastStart = start;
      }
    }
    return new SemanticTokens(data);
  }
}
