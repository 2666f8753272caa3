package dev.stancefsm.cli.diff;

import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.play.scenario.Cues;
import dev.stancefsm.internal.play.scenario.LastTick;
import dev.stancefsm.internal.play.scenario.Script;
import dev.stancefsm.internal.play.scenario.StandInGame;
import dev.stancefsm.internal.play.scenario.TickInputs;
import dev.stancefsm.internal.play.trace.Style;
import dev.stancefsm.internal.play.trace.Tracer;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.tools.prove.Prover;
import dev.stancefsm.internal.tools.prove.search.Undecided;
import java.util.ArrayList;
import java.util.List;

/** A play of two machines on the real engine, which ends where they act differently. */
public final class SideBySide {
  /** Ticks that look alike, with their cells: the inputs, the old machine and the new. */
  private record Row(int first, int last, List<List<String>> cells) {}

  /** One machine, with its game. */
  private static final class Side extends StandInGame {
    final Instance machine;
    final LastTick lastTick = new LastTick();
    final List<String> actions = new ArrayList<>();
    private final Cues cues;

    Side(Executable executable, long seed) {
      machine = new Instance(executable, this);
      cues = new Cues(input -> input.giveTo(machine), () -> {});
      machine.seed(seed);
      machine.attach(lastTick);
    }

    void play(TickInputs inputs) {
      actions.clear();
      inputs.before().forEach(input -> input.giveTo(machine));
      cues.await(inputs.during());
      if (machine.isStarted()) {
        machine.tick();
      } else {
        machine.start();
      }
    }

    @Override
    public void act(Signature name, List<Value> arguments) {
      actions.add(name.call(arguments));
      cues.reach(name);
    }

    /** Returns its states, and then its actions. */
    List<String> cell() {
      List<String> cell =
          new ArrayList<>(List.of(String.join(", ", Tracer.standing(machine).leaves())));
      cell.addAll(actions);
      return cell;
    }
  }

  private final Script script;
  private final List<Row> rows = new ArrayList<>();
  private String ending;

  private SideBySide(Script script) {
    this.script = script;
    this.ending = script.lastTick() == 0 ? "at the start" : "in tick " + script.lastTick();
  }

  /** Plays a script and, if that shows no difference, a frame and then a stop. */
  static SideBySide of(Counterparts pair, Script script, double seconds, double fraction)
      throws Undecided {
    SideBySide play = new SideBySide(script);
    List<Side> sides =
        List.of(new Side(pair.old, script.seed()), new Side(pair.edited, script.seed()));
    for (int tick = 0; tick <= script.lastTick(); tick++) {
      TickInputs inputs = script.ticks().get(tick);
      sides.forEach(side -> side.play(inputs));
      play.add(tick, List.of(inputs.words(), sides.get(0).cell(), sides.get(1).cell()));
    }
    if (play.differs(pair, sides.get(0), sides.get(1))) {
      return play;
    }
    for (String extra : List.of("a frame", "a stop")) {
      for (Side side : sides) {
        side.actions.clear();
        if (extra.equals("a frame")) {
          side.machine.frame(seconds, fraction);
        } else {
          side.machine.stop();
        }
      }
      if (!sides.get(0).actions.equals(sides.get(1).actions)) {
        play.rows.add(
            new Row(-1, -1, List.of(List.of(extra), sides.get(0).actions, sides.get(1).actions)));
        play.ending = "in " + extra + " after tick " + script.lastTick();
        return play;
      }
    }
    throw new Undecided(Undecided.Cause.REPLAY, script.lastTick(), List.of());
  }

  private void add(int tick, List<List<String>> cells) {
    Row last = rows.isEmpty() ? null : rows.get(rows.size() - 1);
    if (last != null
        && tick < script.lastTick()
        && cells.get(0).isEmpty()
        && last.cells().equals(cells)) {
      rows.set(rows.size() - 1, new Row(last.first(), tick, cells));
    } else {
      rows.add(new Row(tick, tick, cells));
    }
  }

  /**
   * Adds to the last row whatever differs and is not shown yet. Returns whether anything differs.
   */
  private boolean differs(Counterparts pair, Side old, Side edited) {
    List<String> before = new ArrayList<>();
    List<String> after = new ArrayList<>();
    for (Counterparts.Fact fact : pair.facts) {
      boolean was = old.lastTick.valueOf(fact.ofOld(), old.machine).isTrue();
      if (was != edited.lastTick.valueOf(fact.ofNew(), edited.machine).isTrue()) {
        (was ? before : after).add(fact.words());
      }
    }
    boolean moved = !before.isEmpty() || !after.isEmpty();
    if (!old.cell().get(0).equals(edited.cell().get(0))) {
      List.of(before, after)
          .forEach(
              facts ->
                  facts.removeIf(fact -> fact.startsWith("in ") || fact.startsWith("enters ")));
    }
    pair.vars.forEach(
        (one, other) -> {
          Value was = old.machine.varValue(one.index());
          Value is = edited.machine.varValue(other.index());
          if (!was.matches(is)) {
            before.add(one.name() + " = " + was);
            after.add(other.name() + " = " + is);
          }
        });
    if (old.machine.slots()[Layout.RANDOM] != edited.machine.slots()[Layout.RANDOM]) {
      after.add("rolls another number of dice");
    }
    List<List<String>> cells = rows.get(rows.size() - 1).cells();
    cells.get(1).addAll(before);
    cells.get(2).addAll(after);
    return moved || !after.isEmpty() || !old.actions.equals(edited.actions);
  }

  public List<String> lines(Style style) {
    List<List<String>> table = new ArrayList<>(List.of(List.of("tick", "inputs", "old", "new")));
    int lastRow = 0;
    for (Row row : rows) {
      lastRow = table.size();
      String ticks =
          row.first() < 0 ? "" : row.first() + (row.last() == row.first() ? "" : "-" + row.last());
      for (int line = 0; line < row.cells().stream().mapToInt(List::size).max().orElse(0); line++) {
        List<String> texts = new ArrayList<>(List.of(line == 0 ? ticks : ""));
        for (List<String> cell : row.cells()) {
          texts.add(line < cell.size() ? Words.plain(cell.get(line)) : "");
        }
        table.add(texts);
      }
    }
    List<String> lines =
        new ArrayList<>(List.of(style.bold("They act differently " + ending + " of this play:")));
    for (List<String> texts : table) {
      List<String> padded = new ArrayList<>();
      for (String text : texts) {
        int column = padded.size();
        padded.add(
            Style.pad(
                text,
                2 + table.stream().mapToInt(each -> each.get(column).length()).max().orElse(0)));
      }
      String start = padded.get(0) + padded.get(1);
      if (lines.size() > lastRow && !texts.get(2).equals(texts.get(3))) {
        lines.add("> " + start + style.bad(padded.get(2)) + style.good(texts.get(3)));
      } else {
        String line = ("  " + start + padded.get(2) + texts.get(3)).stripTrailing();
        lines.add(lines.size() == 1 ? style.dim(line) : line);
      }
    }
    Prover.remarks(script).stream()
        .filter(note -> !note.contains("'steady"))
        .forEach(note -> lines.add(style.notable(note)));
    return lines;
  }
}
