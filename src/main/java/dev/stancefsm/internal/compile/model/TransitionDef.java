package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.text.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One checked transition.
 *
 * @param id its index in {@link Model#transitions()}
 * @param targets none for {@code back} and for a transition with no {@code to}; several only with
 *     {@code via}
 * @param written the targets as the file spells them
 * @param toBack whether it leads to {@code back}
 * @param on the triggers in whose deliveries it is tried; none if it is tried in stepping
 * @param reenter also set by {@code via}
 */
public record TransitionDef(
    int id,
    StateDef source,
    List<StateDef> targets,
    List<String> written,
    boolean toBack,
    List<Expr.TriggerRef> on,
    @Nullable Expr weight,
    @Nullable GameCall via,
    @Nullable Expr after,
    @Nullable Expr when,
    List<Action> actions,
    boolean reenter,
    String description,
    @Nullable Each each,
    Position position) {
  /**
   * What a transition with {@code each} stands for: the tags as they are written, and this one's
   * {@code it}.
   */
  public record Each(String tags, StateDef it) {}

  public static final String BACK = "back";

  /** Another spelling of {@link #BACK}. */
  public static final String PREVIOUS = "previous";

  /** Returns whether something momentary sets it off, so that it acts on a resting target too. */
  public boolean isPrompted() {
    return !on.isEmpty() || (when != null && isMomentary(when));
  }

  private static boolean isMomentary(Expr test) {
    if (test instanceof Expr.ConditionRef named) {
      return isMomentary(named.condition().body());
    } else if (test instanceof Expr.Logic logic) {
      for (Expr part : logic.operands()) {
        if (isMomentary(part) == logic.all()) {
          return logic.all();
        }
      }
      return !logic.all();
    }
    return test instanceof Expr.TriggerRef || test instanceof Expr.Member;
  }

  /** Returns whether it is an {@code after} and no more, which holds once for each entry. */
  public boolean actsOnce() {
    return after != null && !hasTarget() && when == null && on.isEmpty() && weight == null;
  }

  /** Returns false for a transition that only runs its {@code do} and lets the search go on. */
  public boolean hasTarget() {
    return toBack || !targets.isEmpty();
  }

  /** Returns the targets as one text, such as {@code Idle | Run}. */
  public String writtenTargets() {
    return String.join(" | ", written);
  }

  /** Returns the innermost state that is sure to stay active when this leads to a target. */
  public StateDef commonAncestor(StateDef target) {
    return source.commonAncestor(target.parent());
  }

  /**
   * Returns the target that, if it is already active, is not entered again, and ends the search.
   */
  public @Nullable StateDef targetKeptIfActive() {
    return !reenter && !targets.isEmpty() && source.encloses(targets.get(0))
        ? targets.get(0)
        : null;
  }
}
