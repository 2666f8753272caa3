package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.text.Span;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One place that declares or uses a name: the part of a value's text from {@code from} to {@code
 * to}. A dotted path is one reference, to the last state in it.
 */
public record Reference(Node.Scalar source, int from, int to, Symbol target, boolean declares) {
  /** What a name stands for. All references to one thing have equal symbols. */
  public sealed interface Symbol {}

  public record State(StateDef state) implements Symbol {}

  /** Something that the game provides, which no definition declares. */
  public record Game(Signature signature) implements Symbol {}

  /** One of the definition's own names. */
  public static final class Declared implements Symbol {
    final Kind kind;
    final String name;

    /** What a use of the name becomes. Null until it has been checked, and after an error. */
    @Nullable Expr meaning;

    Declared(Kind kind, String name) {
      this.kind = kind;
      this.name = name;
    }

    public Kind kind() {
      return kind;
    }

    public String name() {
      return name;
    }
  }

  /** The kinds of name that a definition declares. They share one namespace. */
  public enum Kind {
    PARAM,
    VAR,
    TRIGGER,
    TIMER,
    CONDITION;

    /** Returns the word for it in messages. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Worked out when asked for, since loading a game's machine never needs it. */
  public Span span() {
    return source.span(from, to);
  }
}
