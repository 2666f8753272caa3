package dev.stancefsm.internal.tools.prove;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.play.scenario.Play;
import dev.stancefsm.internal.play.scenario.Rule;
import dev.stancefsm.internal.play.scenario.Script;
import dev.stancefsm.internal.play.scenario.TickInputs;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.run.Probe;
import org.jspecify.annotations.Nullable;

/** Follows a rule through a play of the real engine. It shares nothing with the search. */
public final class RuleChecker {
  private final Rule rule;
  private final Play play;

  /**
   * The tick of the latest {@code after} that still counts, or of the oldest waiting {@code
   * whenever}.
   */
  private long since = -1;

  private long tick = -1;
  private boolean allowed = true;

  public RuleChecker(Rule rule, long seed) {
    this.rule = rule;
    this.play = new Play(rule.executable(), seed, new Timeline(1, Probe.Depth.STATES));
  }

  /** Returns whether a play keeps to the assumptions, and its last tick decides a rule. */
  static boolean confirms(Rule rule, Script script) {
    RuleChecker replay = new RuleChecker(rule, script.seed());
    boolean decided = false;
    for (TickInputs inputs : script.ticks()) {
      decided = replay.decides(inputs);
    }
    return decided;
  }

  /**
   * Plays the start or the next tick. Returns whether it breaks the rule or shows that something
   * can happen; for a rule about reaching, just whether it could be such a tick.
   */
  public boolean decides(TickInputs inputs) {
    tick++;
    allowed =
        allowed && play.next(inputs) && rule.assumed().always().stream().allMatch(play::holds);
    if (!allowed) {
      return false;
    }
    boolean condition = holds(rule.condition());
    return switch (rule.kind()) {
      case NEVER, CAN_HAPPEN -> condition;
      case ALWAYS -> !condition;
      case CAN_ALWAYS_REACH -> !condition && !holds(rule.unless());
      case AFTER -> {
        since = holds(rule.unless()) ? -1 : since;
        boolean broken = since >= 0 && tick - since <= rule.ticks() && holds(rule.then());
        since = condition ? tick : since;
        yield broken;
      }
      case WHENEVER -> {
        since =
            holds(rule.then()) || holds(rule.unless()) ? -1 : since < 0 && condition ? tick : since;
        yield since >= 0 && tick - since >= rule.ticks();
      }
    };
  }

  private boolean holds(@Nullable Expr condition) {
    return condition != null && play.holds(condition);
  }
}
