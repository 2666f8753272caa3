package dev.stancefsm.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A group of trials that are shown together.
 *
 * @param name what selects it on the command line
 */
record Table(String name, String title, String unit, List<Row> rows) {
  /** A trial, and the one that its ratio is taken against. */
  record Row(String label, Trial trial, Trial base) {}

  private static final int ENTITIES = 10_000;
  private static final List<Contender> STANCE = List.of(Contender.BYTECODE, Contender.INTERPRETER);

  static List<Table> all() {
    List<Row> inactive = new ArrayList<>();
    List<Row> rollback = new ArrayList<>();
    List<Row> threads = new ArrayList<>();
    List<Row> templated = new ArrayList<>();
    List<Row> bound = new ArrayList<>();
    for (Contender each : STANCE) {
      Trial plain = tick(Machine.MOVEMENT, each, ENTITIES);
      inactive.add(new Row(each.title, tick(Machine.PADDED, each, ENTITIES), plain));
      templated.add(new Row(each.title, tick(Machine.TEMPLATED, each, ENTITIES), plain));
      bound.add(new Row(each.title, tick(Machine.BOUND, each, ENTITIES), plain));
      rollback.add(
          new Row(
              each.title,
              new Trial.Steady("rollBack", Machine.MOVEMENT, each, ENTITIES, 1),
              plain));
      threads.add(
          new Row(
              each.title, new Trial.Steady("tick", Machine.MOVEMENT, each, ENTITIES, 2), plain));
    }
    return List.of(
        againstSwitch("movement", "The movement machine", Machine.MOVEMENT),
        againstSwitch("nested", "The same, nested three levels deep", Machine.NESTED),
        againstSwitch("controller", "The two-layer controller", Machine.CONTROLLER),
        againstSwitch("sentry", "A small nested machine", Machine.SENTRY),
        againstSwitch("fighter", "The fighter, with sends that carry fields", Machine.FIGHTER),
        againstSwitch("eight", "Eight definitions in play at once", Machine.EIGHT),
        new Table("inactive", "5,000 states, against 7", "ns", inactive),
        new Table("rollback", "Snapshot plus restore, against one tick", "ns", rollback),
        new Table(
            "threads", "Each of two threads on one definition, against one thread", "ns", threads),
        new Table(
            "templates", "Built from templates, against the same written out", "ns", templated),
        new Table("bindings", "Generated bindings, against a hand-written registry", "ns", bound),
        ownParams(),
        crowds(),
        debugger(),
        loads(),
        uses(),
        copies(),
        variants(),
        commands(),
        reloads(),
        release());
  }

  private static Table release() {
    List<Row> rows = new ArrayList<>();
    for (Contender each : STANCE) {
      for (Machine machine : List.of(Machine.MOVEMENT, Machine.SENTRY, Machine.FIGHTER)) {
        Trial now = tick(machine, each, ENTITIES);
        String name = machine.name().toLowerCase(Locale.ROOT);
        rows.add(new Row(name + ": " + each.title, now, new Trial.Released(now)));
      }
    }
    Trial load = new Trial.Cold(Contender.BYTECODE.name(), 1);
    rows.add(new Row("a cold load", load, new Trial.Released(load)));
    return new Table("release", "Against the released commit", "ns or ms", rows);
  }

  private static Table againstSwitch(String name, String title, Machine machine) {
    Trial base =
        tick(machine == Machine.NESTED ? Machine.MOVEMENT : machine, Contender.SWITCH, ENTITIES);
    List<Row> rows = new ArrayList<>();
    for (Contender each : machine.contenders()) {
      rows.add(
          new Row(
              each.title, each == Contender.SWITCH ? base : tick(machine, each, ENTITIES), base));
    }
    return new Table(name, title + ", against the switch", "ns", rows);
  }

  private static Table crowds() {
    List<Row> rows = new ArrayList<>();
    for (int entities = 1_000; entities <= 1_000_000; entities *= 10) {
      Trial base = tick(Machine.MOVEMENT, Contender.SWITCH, entities);
      for (Contender each : List.of(Contender.SWITCH, Contender.BYTECODE, Contender.INTERPRETER)) {
        String label = String.format(Locale.ROOT, "%,d: %s", entities, each.title);
        rows.add(new Row(label, tick(Machine.MOVEMENT, each, entities), base));
      }
    }
    return new Table("entities", "By number of entities, against the switch", "ns", rows);
  }

  private static Table loads() {
    List<Row> rows = new ArrayList<>();
    for (int count : List.of(1, 100)) {
      Trial base = new Trial.Cold(ColdLoad.JACKSON, count);
      rows.add(new Row(count + ": Jackson's tokens", base, base));
      for (Contender each : STANCE) {
        rows.add(new Row(count + ": " + each.title, new Trial.Cold(each.name(), count), base));
      }
    }
    return new Table(
        "load", "Loading 1 and 100 definitions in a new JVM, against Jackson", "ms", rows);
  }

  private static Table ownParams() {
    int entities = 2_000;
    List<Row> rows = new ArrayList<>();
    for (Contender each : STANCE) {
      rows.add(
          new Row(
              "tick: " + each.title,
              tick(Machine.TUNED, each, entities),
              tick(Machine.MOVEMENT, each, entities)));
    }
    rows.add(
        new Row(
            "setParam",
            new Trial.Steady("setParam", Machine.TUNED, Contender.BYTECODE, entities, 1),
            rows.get(0).base()));
    return new Table(
        "params",
        "2,000 entities with their own params, against a tick with shared ones",
        "ns",
        rows);
  }

  private static Table debugger() {
    int entities = 200;
    Trial base = tick(Machine.MOVEMENT, Contender.BYTECODE, entities);
    Trial attached =
        new Trial.Steady("tickAttached", Machine.MOVEMENT, Contender.BYTECODE, entities, 1);
    return new Table(
        "debugger",
        "200 entities that are attached to the debugger, against the same without it",
        "ns",
        List.of(new Row("Not attached", base, base), new Row("Attached", attached, base)));
  }

  private static Table uses() {
    List<Row> rows = new ArrayList<>();
    for (int count : List.of(500, 5_000)) {
      Trial base = new Trial.Once(Chore.WRITTEN_OUT, count);
      rows.add(new Row(count + ": written out", base, base));
      rows.add(
          new Row(
              count + ": uses of a template", new Trial.Once(Chore.TEMPLATE_USES, count), base));
    }
    return new Table("uses", "Loading many attacks of three states each", "ms", rows);
  }

  private static Table copies() {
    Trial copies = new Trial.Once(Chore.COPIES, 1_000);
    return new Table(
        "copies",
        "Making withParams copies in a new JVM, and a machine of each",
        "ms",
        List.of(new Row("1,000 copies", copies, copies)));
  }

  private static Table variants() {
    Trial one = new Trial.Once(Chore.VARIANTS, 1);
    List<Row> rows = new ArrayList<>(List.of(new Row("1 row", one, one)));
    for (int count : List.of(1_000, 10_000)) {
      rows.add(new Row(count + " rows", new Trial.Once(Chore.VARIANTS, count), one));
      rows.add(
          new Row(count + " rows, each started", new Trial.Once(Chore.EVERY_VARIANT, count), one));
    }
    return new Table(
        "variants", "A second load with a sheet of variants, reading it included", "ms", rows);
  }

  private static Table commands() {
    List<Row> rows = new ArrayList<>();
    for (String command :
        List.of(
            "prove movement.test.yaml",
            "prove hero.test.yaml",
            "prove boss.test.yaml",
            "prove fighter.test.yaml",
            "check movement.yaml",
            "check fighter.yaml")) {
      Trial trial = new Trial.Command(command.split(" ", -1)[0], command.split(" ", -1)[1]);
      rows.add(new Row(command, trial, trial));
    }
    return new Table(
        "commands", "The command line, from its start to its end, in a heap of 1 GB", "ms", rows);
  }

  private static Table reloads() {
    List<Row> rows = new ArrayList<>();
    for (Chore chore : List.of(Chore.RELOAD_NUMBER, Chore.RELOAD_STATE)) {
      String edit = chore == Chore.RELOAD_NUMBER ? "A number" : "A new state";
      Trial first = new Trial.Once(chore, 1);
      rows.add(new Row(edit + ", first reload", first, first));
      rows.add(new Row(edit + ", tenth reload", new Trial.Once(chore, 10), first));
    }
    return new Table(
        "reload",
        "Reloading 2,000 machines with their own params, on the game's thread",
        "ms",
        rows);
  }

  private static Trial tick(Machine machine, Contender contender, int entities) {
    return new Trial.Steady("tick", machine, contender, entities, 1);
  }
}
