package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.play.replay.ClipPlayer;
import dev.stancefsm.internal.play.trace.TickRecord;
import dev.stancefsm.internal.play.trace.Tracer;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.recording.Clip;
import dev.stancefsm.internal.run.recording.Entry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Works out what happened in kept ticks by playing them again, away from the game. Thread-safe. */
final class Replayer {
  private static final int MAX_DEFINITIONS = 8;
  private static final String ASTRAY =
      "This tick could not be played again as it went in the game, so it cannot be explained.";

  /**
   * A tick that has just been played again.
   *
   * @param machine as the tick left it, until the next one is played
   * @param mark what was done to the machine just before, or empty
   * @param failure what cut the tick short, or empty
   * @param hit why a breakpoint stops at it, or empty
   */
  record Played(TickRecord record, Instance machine, String mark, String failure, String hit) {}

  /** The latest definitions that were played, linked to no game. */
  private final Deque<Executable> linked = new ArrayDeque<>();

  Played explain(KeptTicks history, long index) throws Declined {
    return play(history.at(index), Probe.Depth.EVALUATION, Breakpoints.NONE, played -> played)
        .get(0);
  }

  /** Returns what a function makes of each tick of an excerpt. */
  <T> List<T> play(
      KeptTicks.Excerpt excerpt, Probe.Depth depth, Breakpoints points, Function<Played, T> view) {
    List<T> views = new ArrayList<>();
    Tracer tracer = new Tracer(depth);
    Breakpoints.Watch watch = new Breakpoints.Watch(points);
    for (KeptTicks.Stretch stretch : excerpt.stretches()) {
      Clip clip = stretch.clip();
      ClipPlayer player = new ClipPlayer(link(clip.machine()));
      Instance machine = player.machine();
      machine.attach(tracer);
      clip.state().restore(machine.core());
      watch.attachTo(machine);
      List<Entry.Tick> ticks = clip.ticks();
      boolean astray = false;
      for (int i = 0; i < stretch.count() && stretch.first() + i <= excerpt.to(); i++) {
        Entry.Tick tick = stretch.standing() ? null : ticks.get(i);
        astray |= tick != null && !player.play(tick);
        String hit = tick == null || astray || machine.isBroken() ? "" : watch.hit(machine);
        if (stretch.first() + i >= excerpt.from()) {
          TickRecord record =
              tick == null || astray
                  ? Tracer.standing(machine)
                  : Objects.requireNonNull(tracer.last());
          String thrown = tick == null ? "" : Objects.requireNonNullElse(tick.thrown(), "");
          views.add(
              view.apply(
                  new Played(
                      record,
                      machine,
                      i == 0 ? stretch.mark() : "",
                      astray ? ASTRAY : thrown,
                      hit)));
        }
      }
    }
    return views;
  }

  @SuppressWarnings("ReferenceEquality") // Comparing whole definitions by value would be slow.
  private synchronized Executable link(Model model) {
    for (Executable each : linked) {
      if (each.model() == model) {
        return each;
      }
    }
    if (linked.size() == MAX_DEFINITIONS) {
      linked.removeLast();
    }
    linked.addFirst(Executable.withoutGame(model));
    return linked.getFirst();
  }
}
