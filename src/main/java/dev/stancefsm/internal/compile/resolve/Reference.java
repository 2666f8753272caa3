package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.syntax.Phrase;
import dev.stancefsm.internal.compile.syntax.Syntax;
import dev.stancefsm.internal.compile.text.Span;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
    final StateDef owner;

    /** As its declaration spells it. */
    final String ownName;

    final String name;

    /** What a param, a condition or a value is made from; null for others, and after an error. */
    Syntax.@Nullable Formula formula;

    /** The size of a text param with the others that it chooses among written out; or 0. */
    int parts;

    /** What a use of the name becomes. Null until it has been checked, and after an error. */
    @Nullable Expr meaning;

    /** A trigger's fields, by their own names and in their order. */
    Map<String, Declared> fields = Map.of();

    /** What a field is when a send leaves it out. */
    @Nullable Expr byDefault;

    /** Whether a tool seems to have given a field its place among the others. */
    boolean sorted;

    Declared(Kind kind, StateDef owner, String ownName) {
      this.kind = kind;
      this.owner = owner;
      this.ownName = ownName;
      this.name = kind == Kind.FIELD ? ownName : owner.qualify(ownName);
    }

    public Kind kind() {
      return kind;
    }

    /** Returns what a use of the name becomes, or null if its declaration has an error. */
    public @Nullable Expr meaning() {
      return meaning;
    }

    /** Returns a trigger's fields. */
    public Collection<Declared> fields() {
      return fields.values();
    }

    /** Returns the field of this trigger that an argument of a send is for, if there is one. */
    @Nullable Declared fieldFor(Phrase.Name send, int argument) {
      Phrase.Name label = send.labelOf(argument);
      return label != null
          ? fields.get(label.name())
          : argument < fields.size() ? List.copyOf(fields()).get(argument) : null;
    }

    public StateDef owner() {
      return owner;
    }

    /** Returns the name with its owner's path, such as {@code Kick.cooldown}. */
    public String name() {
      return name;
    }
  }

  /** The kinds of name that a definition declares. Those of one state share a namespace. */
  public enum Kind {
    PARAM,
    VAR,
    TRIGGER,
    TIMER,
    CONDITION,
    VALUE,
    /** Of a trigger, whose name and a dot come before its own. */
    FIELD;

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
