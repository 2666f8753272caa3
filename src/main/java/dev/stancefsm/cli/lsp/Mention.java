package dev.stancefsm.cli.lsp;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.resolve.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One name where it is written. Each part of a dotted path is a mention of its own.
 *
 * @param machine the machine in which it has this meaning; a template's line has a meaning for each
 *     use
 * @param reference null for a template's name
 */
record Mention(
    FileRange place,
    Symbol meaning,
    boolean declares,
    Compilation machine,
    @Nullable Reference reference) {
  /** The namespaces. */
  enum Namespace {
    STATE,
    NAME,
    FIELD,
    TEMPLATE,
    GAME_VALUE,
    GAME_ACTION
  }

  /** What a name stands for within one machine, by its whole path. */
  record Symbol(Namespace sort, String path) {
    static Symbol of(Reference.Symbol symbol) {
      if (symbol instanceof Reference.Declared declared) {
        return new Symbol(
            declared.kind() == Reference.Kind.FIELD ? Namespace.FIELD : Namespace.NAME,
            declared.name());
      }
      return symbol instanceof Reference.State state
          ? new Symbol(Namespace.STATE, state.state().path())
          : of(((Reference.Game) symbol).signature());
    }

    static Symbol of(Signature name) {
      return new Symbol(
          name.kind() == Signature.Kind.ACTION ? Namespace.GAME_ACTION : Namespace.GAME_VALUE,
          name.name());
    }

    boolean isGames() {
      return sort == Namespace.GAME_VALUE || sort == Namespace.GAME_ACTION;
    }

    String ownName() {
      return sort == Namespace.TEMPLATE ? path : path.substring(path.lastIndexOf('.') + 1);
    }

    /** Returns what the part of a path before the last dot means. */
    Symbol outer() {
      return new Symbol(
          sort == Namespace.FIELD ? Namespace.NAME : Namespace.STATE,
          path.substring(0, Math.max(0, path.lastIndexOf('.'))));
    }
  }

  /** Returns the declaration of one of the machine's own names, or null for any other. */
  Reference.@Nullable Declared declared() {
    if (reference != null
        && reference.target() instanceof Reference.Declared own
        && Symbol.of(own).equals(meaning)) {
      return own;
    }
    for (Reference each :
        meaning.sort() == Namespace.NAME ? machine.references() : List.<Reference>of()) {
      if (each.target() instanceof Reference.Declared own && Symbol.of(own).equals(meaning)) {
        return own;
      }
    }
    return null;
  }
}
