package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.text.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One checked transition.
 *
 * @param id its index in {@link Model#transitions()}
 * @param targets none for {@code previous} and for a transition with no {@code to}; several only
 *     with {@code via}
 * @param written the targets as the file spells them
 * @param toPrevious whether it leads to {@code previous} or {@code back}
 * @param on the triggers in whose deliveries it is tried; none if it is tried in stepping
 * @param reenter also set by {@code via}
 */
public record TransitionDef(
    int id,
    StateDef source,
    List<StateDef> targets,
    List<String> written,
    boolean toPrevious,
    List<Expr.TriggerRef> on,
    @Nullable Expr weight,
    @Nullable GameCall via,
    @Nullable Expr after,
    @Nullable Expr when,
    List<Action> actions,
    boolean reenter,
    String description,
    Position position) {

  public static final String PREVIOUS = "previous";
  public static final String BACK = "back";

  /** Returns whether it is the kind of {@code previous} that cannot loop. */
  public boolean toBack() {
    return toPrevious && written.contains(BACK);
  }

  /** Returns false for a transition that only runs its {@code do} and lets the search go on. */
  public boolean hasTarget() {
    return toPrevious || !targets.isEmpty();
  }

  /** Returns the innermost state that is sure to stay active when this leads to a target. */
  public StateDef pivot(StateDef target) {
    return source.commonAncestor(target.parent());
  }

  /** Returns the target that, if it is already active, makes this end the search and do nothing. */
  public @Nullable StateDef restingTarget() {
    return !reenter && !targets.isEmpty() && source.encloses(targets.get(0))
        ? targets.get(0)
        : null;
  }
}
