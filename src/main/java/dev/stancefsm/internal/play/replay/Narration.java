package dev.stancefsm.internal.play.replay;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.play.trace.Style;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.run.ParamChange;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.internal.run.StateCopy;
import dev.stancefsm.internal.run.recording.Entry;
import dev.stancefsm.internal.run.save.Saved;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shows a recording as a timeline, with a line for each restore, stop, reload and exception. */
public final class Narration implements Entry.Visitor {
  /** The timeline is printed after this many ticks, so that any length takes the same memory. */
  private static final int PAGE = 10_000;

  private final Timeline timeline;
  private final Style style;
  private final Consumer<String> out;

  /** A definition is announced together with the state that follows it. */
  private @Nullable Model reloaded;

  private boolean begun;
  private int ticks;

  public Narration(boolean explain, Style style, Consumer<String> out) {
    this.timeline = new Timeline(PAGE + 1, explain ? Probe.Depth.EVALUATION : Probe.Depth.EVENTS);
    this.style = style;
    this.out = out;
  }

  /** Plays a recording to its end, and shows the ticks in a range. */
  public void show(Player player, long from, long to) throws IOException {
    out.accept(style.bold(title(player.machine().model())));
    try {
      for (Entry entry; (entry = player.step(timeline, from, to)) != null; ) {
        entry.accept(this);
      }
    } finally {
      printPage();
    }
  }

  @Override
  public void defined(Entry.Defined entry) {
    reloaded = entry.machine();
  }

  @Override
  public void jump(Entry.Jump entry) {
    printPage();
    Saved state = entry.state();
    String how =
        reloaded != null
            ? "reloaded as " + title(reloaded) + ", with "
            : begun ? "restored to " : "begins at ";
    if (state.phase() == StateCopy.Phase.STOPPED) {
      out.accept(style.notable("-- stopped after tick " + state.tick()));
      return;
    } else if (begun || state.started()) {
      out.accept(
          style.notable(
              "-- "
                  + how
                  + (state.started() ? "the state after tick " + state.tick() : "the start")));
    }
    List<String> own = new ArrayList<>();
    for (ParamChange param : state.ownParams()) {
      own.add(param.name() + " = " + Timeline.brief(Objects.requireNonNull(param.value())));
    }
    if (!own.isEmpty()) {
      out.accept(style.notable("-- its own params: " + String.join(", ", own)));
    }
    reloaded = null;
    begun = true;
  }

  @Override
  public void tick(Entry.Tick entry) {
    if (entry.thrown() != null) {
      printPage();
      out.accept(style.bad("-- the game threw: " + entry.thrown()));
    } else if (++ticks % PAGE == 0) {
      printPage();
    }
  }

  private void printPage() {
    timeline.drain(style).forEach(out);
  }

  private static String title(Model machine) {
    return machine.name()
        + " ("
        + machine.origin().file()
        + ", "
        + machine.tickRate()
        + " ticks a second)";
  }
}
