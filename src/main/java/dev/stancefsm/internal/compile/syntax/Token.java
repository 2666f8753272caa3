package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.internal.compile.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One word, number, text or symbol of an expression, for an editor to colour and explain.
 *
 * @param value null unless it is a literal
 */
public record Token(int at, int end, boolean isName, @Nullable Value value) {
  /** Cuts an expression or an action into tokens, up to its first mistake. */
  public static List<Token> all(String text, int tickRate) {
    List<Token> tokens = new ArrayList<>();
    Lexer lexer = new Lexer(text, tickRate);
    try {
      for (lexer.advance(); lexer.kind != Lexer.Kind.END; lexer.advance()) {
        tokens.add(
            new Token(
                lexer.at,
                lexer.next,
                lexer.kind == Lexer.Kind.NAME,
                lexer.kind == Lexer.Kind.LITERAL ? lexer.value : null));
      }
      return tokens;
    } catch (Lexer.Mistake mistake) {
      return tokens;
    }
  }
}
