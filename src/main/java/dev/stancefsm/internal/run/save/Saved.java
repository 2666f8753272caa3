package dev.stancefsm.internal.run.save;

import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.OldState;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A machine's whole state, in terms that outlast an edit of its definition.
 *
 * @param named whether the definition gave the machine's name, rather than its file
 * @param outline the names of its first states, which tell machines apart where a name cannot
 * @param active parents before their children; the root is left out
 * @param waits those of the root
 * @param history the child that each state would resume
 * @param previous the sibling that each state would go back to
 * @param timers the ticks left on each running timer
 * @param triggers those that wait for the next tick
 */
public record Saved(
    String machine,
    boolean named,
    List<String> outline,
    int tickRate,
    boolean started,
    long tick,
    long random,
    long seed,
    List<Active> active,
    List<Wait> waits,
    List<Memory> history,
    List<Memory> previous,
    Map<String, Long> timers,
    Map<String, Value> vars,
    List<String> triggers) {

  /** An active state. */
  public record Active(OldState state, long age, List<Wait> waits) {}

  /**
   * The length that an {@code after} came to. Constant ones are not saved: the definition has them.
   */
  public record Wait(String after, long ticks) {}

  /** The name that a state remembers. The root's state is null. */
  public record Memory(@Nullable OldState state, String name) {}

  /** Takes the state of a machine that is between ticks. */
  public static Saved of(Instance instance) {
    instance.requireWhole("be saved");
    return of(instance.executable(), instance.slots(), instance.isStarted());
  }

  /** Takes the state that is in a copy of a machine's {@linkplain Layout#kept() slots}. */
  public static Saved of(Executable executable, long[] slots, boolean started) {
    return new Capture(executable, slots).saved(started);
  }
}
