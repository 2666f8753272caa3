package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Ticks;
import dev.stancefsm.internal.run.Executable;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What must hold in every play of a machine.
 *
 * @param condition the one under the key of its kind
 * @param then the {@code never} of an {@code after}, or the {@code then} of a {@code whenever}
 * @param unless its {@code until} or {@code unless}
 * @param ticks its {@code for} or {@code within}, or else {@link Ticks#FOREVER}
 * @param by the only names that playing on may send and change, or null for all
 */
public record Rule(
    String name,
    Position position,
    Executable executable,
    Assumptions assumed,
    Kind kind,
    Expr condition,
    @Nullable Expr then,
    @Nullable Expr unless,
    long ticks,
    @Nullable Set<String> by) {

  /** The forms of a rule, each with the keys that it needs and those that it may have. */
  public enum Kind {
    AFTER(List.of("never"), List.of("for", "until")),
    WHENEVER(List.of("then", "within"), List.of("unless")),
    CAN_ALWAYS_REACH(List.of(), List.of("unless", "by")),
    CAN_HAPPEN(List.of(), List.of()),
    ALWAYS(List.of(), List.of()),
    NEVER(List.of(), List.of());

    @SuppressWarnings("ImmutableEnumChecker") // List.of makes it.
    final List<String> needs;

    @SuppressWarnings("ImmutableEnumChecker") // Likewise.
    final List<String> allows;

    Kind(List<String> needs, List<String> allows) {
      this.needs = needs;
      this.allows = allows;
    }

    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Returns a rule on the same machine that something can happen. */
  public Rule canHappen(Expr something) {
    return new Rule(
        name,
        position,
        executable,
        assumed,
        Kind.CAN_HAPPEN,
        something,
        null,
        null,
        Ticks.FOREVER,
        null);
  }

  /** Returns it in words. */
  public String text() {
    boolean after = kind == Kind.AFTER;
    return kind.key().replace('_', ' ')
        + " "
        + ExprText.of(condition)
        + (then == null ? "" : (after ? ", never " : ", then ") + ExprText.of(then))
        + (Ticks.isForever(ticks)
            ? ""
            : (after ? " for " : " within ") + Words.count(ticks, "tick"))
        + (by == null ? "" : " by " + (by.isEmpty() ? "waiting" : String.join(", ", by)))
        + (unless == null ? "" : (after ? ", until " : ", unless ") + ExprText.of(unless));
  }

  /**
   * Returns what should have held in the last tick of a play that decides it, or null if no
   * condition says.
   */
  public @Nullable Expr wanted() {
    return switch (kind) {
      case ALWAYS, CAN_HAPPEN -> condition;
      case NEVER -> new Expr.Not(condition);
      case AFTER -> then == null ? null : orUnless(new Expr.Not(then));
      case WHENEVER -> then == null ? null : orUnless(then);
      case CAN_ALWAYS_REACH -> null;
    };
  }

  private Expr orUnless(Expr wanted) {
    return unless == null ? wanted : new Expr.Logic(false, List.of(wanted, unless));
  }
}
