package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Player;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * Sends with fields and delays, and the other state of a tick's first steps, as a game meets them.
 */
class SendsTest {
  private static final String YAML =
      """
      machine: m
      params: {base: 1}
      triggers: [plain, {hit: {damage: base, heavy: no, kind: [blunt, fire]}}]
      transitions:
        - {on: hit, do: [show(hit.damage), play(hit.kind)]}
        - {when: plain, do: play('plain')}
      """;

  private final StateMachine<Player> machine = Player.start(YAML);
  private final List<String> log = machine.context().log;

  private static List<String> played(StateMachine<Player> machine, int ticks) {
    machine.context().log.clear();
    Player.tick(machine, ticks);
    return List.copyOf(machine.context().log);
  }

  @Test
  void eachArrivesWhenItIsDueInTheOrderOfSending() {
    machine.prepare("hit").with("damage", 5).after(0.04).send();
    machine.prepare("plain").after(2 / 60.0).send();
    machine.prepare("hit").with("kind", "fire").after(-1).send();
    assertEquals(List.of("1.0", "fire"), played(machine, 1));
    assertEquals(List.of("plain"), played(machine, 1));
    machine.setParam("base", 7);
    machine.send("hit");
    assertEquals(List.of("5.0", "blunt", "7.0", "blunt"), played(machine, 1));
    assertEquals(List.of(), played(machine, 9));
  }

  @Test
  void cancellingDropsOneTriggersSendsAndStoppingAll() {
    long empty = machine.checksum();
    machine.send("plain");
    machine.prepare("plain").after(1).send();
    machine.send("hit");
    machine.cancel("plain");
    assertNotEquals(empty, machine.checksum());
    machine.cancel(machine.definition().trigger("hit"));
    assertEquals(empty, machine.checksum());
    machine.send("hit");
    machine.stop();
    machine.send("hit");
    machine.reset();
    assertEquals(List.of(), played(machine, 61));
  }

  @Test
  void aBadFieldIsRefusedAndLeavesTheQueueAsItWas() {
    machine.prepare("hit").with("damage", 2).send();
    long before = machine.checksum();
    Expect.thrown(
        IllegalArgumentException.class,
        () -> machine.prepare("hit").with("damge", 1).send(),
        "Did you mean 'hit.damage'");
    Expect.thrown(
        IllegalArgumentException.class,
        () -> machine.prepare("plain").with("damage", 1),
        "no field 'plain.damage'");
    Expect.thrown(
        IllegalArgumentException.class,
        () -> machine.prepare("hit").with("heavy", 1).send(),
        "'hit.heavy' is true or false");
    Expect.thrown(
        IllegalArgumentException.class,
        () -> machine.prepare("hit").with("damage", 9).with("kind", "ice").send(),
        "'ice'",
        "blunt, fire");
    assertEquals(before, machine.checksum());
    Send once = machine.prepare("hit");
    once.send();
    Expect.thrown(IllegalStateException.class, once::send, "prepare()");
    assertEquals(List.of("2.0", "blunt", "1.0", "blunt"), played(machine, 1));
  }

  @Test
  void anyNumberMayBeInTheMakingAtOnce() {
    List<Send> drafts = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int damage = 10; damage <= 300; damage += 10) {
      drafts.add(machine.prepare("hit").with("damage", damage));
      expected.addAll(List.of(damage + ".0", "blunt"));
      machine.prepare("plain");
    }
    drafts.forEach(Send::send);
    assertEquals(expected, played(machine, 1));
  }

  @Test
  void aQueueOutlastsSpillingAndTheGrowthOfItsSlots() {
    for (int count = 1; count < 6; count++) {
      StateMachine<Player> fresh = Player.start(YAML);
      Snapshot snapshot = fresh.definition().newSnapshot();
      List<String> expected = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        fresh.prepare("hit").with("damage", i).send();
        expected.addAll(List.of(i + ".0", "blunt"));
      }
      fresh.setParam("base", 2);
      fresh.saveTo(snapshot);
      assertEquals(expected, played(fresh, 1));
      fresh.restore(snapshot);
      assertEquals(expected, played(fresh, 2));
    }
  }

  @Test
  void aSendInTheMakingOutlastsOthersButNotAnEdit() {
    machine.prepare("hit").with("damage", 99);
    Send outer = machine.prepare("hit").with("damage", 5);
    machine.send("hit");
    machine.prepare("hit").with("damage", 2).send();
    machine.prepare("plain").send();
    outer.with("kind", "fire").send();
    assertEquals(
        List.of("1.0", "blunt", "2.0", "blunt", "5.0", "fire", "plain"), played(machine, 1));
    Send stale = machine.prepare("hit");
    machine.migrate(Player.load(YAML.replace("[plain, ", "[added, plain, ")));
    Expect.thrown(IllegalStateException.class, stale::send, "migrated or reloaded");
    assertEquals(List.of(), played(machine, 1));
  }

  @Test
  void whatAnEditAddsStartsFromTheMachinesOwnParams() {
    machine.setParam("base", 9);
    machine.send("hit");
    machine.migrate(Player.load(YAML.replace("damage", "power") + "vars: {health: base * 2}"));
    assertEquals(18, machine.getNumber("health"));
    assertEquals(List.of("9.0", "blunt"), played(machine, 1));
  }

  @Test
  void aVarThatWasWrittenBeforeTheStartOutlastsASaveAndAnEdit() {
    Definition<Player> definition = Player.load(YAML + "vars: {health: base}");
    StateMachine<Player> wounded = definition.create(new Player());
    wounded.setParam("base", 9);
    wounded.set("health", 1);
    long sum = wounded.checksum();
    wounded.load(wounded.save());
    assertEquals(sum, wounded.checksum());
    wounded.migrate(definition);
    assertEquals(sum, wounded.checksum());
  }

  @Test
  void theQueueIsBounded() {
    for (int i = 0; i < 10_000; i++) {
      machine.send("hit");
    }
    Expect.thrown(
        IllegalStateException.class, () -> machine.send("hit"), "10000 sends are waiting");
    machine.tick();
    assertEquals(20_000, log.size());
    StateMachine<Player> doubling =
        Player.start(
            "triggers: echo\nenter: send(echo)\ntransitions: {on: echo, do: \"send(echo, echo)\"}");
    Expect.thrown(
        MachineException.class,
        () -> Player.tick(doubling, 20),
        "test.yaml:1",
        "a send failed",
        "tick 14");
  }

  @Test
  void aFullQueueDoesNotKeepAMachineFromStopping() {
    StateMachine<Player> flooded = Player.start(YAML + "exit: [send(hit), play('gone')]");
    for (int i = 0; i < 10_000; i++) {
      flooded.send("hit");
    }
    flooded.stop();
    assertEquals(List.of("gone"), flooded.context().log);
  }

  @Test
  void aRenamedConditionDoesNotBeginAgain() {
    String yaml = "conditions: {landed: grounded}\ntick: show(landed.time * 60)\n";
    StateMachine<Player> standing = Player.start(yaml);
    Player.tick(standing, 2);
    assertEquals(
        List.of(),
        standing.migrate(
            Player.load(yaml.replace("landed", "stands") + "renamed: {landed: stands}")));
    assertEquals(List.of("2.0"), played(standing, 1));
  }

  @Test
  void aListedWordWithoutItsQuotesIsShownThem() {
    for (String action :
        List.of("send(hit(1, true, fire))", "{when: hit.kind == fire, do: meddle}")) {
      Expect.thrown(
          DefinitionException.class,
          () -> Player.load(YAML + "enter:\n  - " + action),
          "goes in quotes: 'fire'");
    }
  }

  @Test
  void waitingSendsTravelInSnapshotsBytesAndSaves() {
    machine.tick();
    machine.prepare("hit").with("damage", 4).with("kind", "fire").after(0.05).send();
    machine.prepare("plain").after(0.05).send();
    machine.prepare("plain").after(Double.POSITIVE_INFINITY).send();
    Snapshot snapshot = machine.definition().newSnapshot();
    machine.saveTo(snapshot);
    ByteBuffer bytes = ByteBuffer.allocate(snapshot.byteSize());
    snapshot.writeTo(bytes);
    StateMachine<Player> peer = Player.start(YAML);
    Snapshot received = peer.definition().newSnapshot();
    received.readFrom(bytes.flip());
    peer.restore(received);
    StateMachine<Player> loaded = Player.start(YAML);
    assertEquals(List.of(), loaded.load(machine.save()));
    for (StateMachine<Player> copy : List.of(peer, loaded)) {
      assertEquals(machine.checksum(), copy.checksum());
      assertEquals(List.of(), played(copy, 2));
      assertEquals(List.of("4.0", "fire", "plain"), played(copy, 1));
    }
  }

  @Test
  void anEditKeepsWhatItCanOfThemAndReportsTheRest() {
    machine.prepare("hit").with("damage", 4).with("kind", "fire").send();
    machine.send("plain");
    String edited =
        YAML.replace("heavy: no, ", "")
                .replace("[blunt, fire]", "[fire, blunt]")
                .replace("when: plain", "on: plain")
                .replace("hit", "blow")
            + "renamed: {hit: blow}";
    List<Loss> losses = machine.migrate(Player.load(edited));
    assertEquals(
        List.of("FIELD hit.heavy"),
        losses.stream().map(loss -> loss.kind() + " " + loss.name()).toList());
    machine.prepare("hit").with("heavy", true).with("damage", 6).send();
    assertEquals(List.of("plain", "4.0", "fire", "6.0", "fire"), played(machine, 1));
  }

  @Test
  void pausedAgesSamplesAndSequencesOutlastASave() {
    String yaml =
        """
        triggers: [tap, freeze]
        timers: {stop: {start: freeze, lasts: 3 ticks}, twice: {start: [tap, tap], within: 9 ticks, lasts: 1 tick}}
        paused: stop
        tick: [show(state_time * 60), show(grounded.time * 60), {when: twice, do: play('twice')}]
        """;
    StateMachine<Player> first = Player.start(yaml);
    Player.press(first, "tap", "freeze");
    Player.tick(first, 3);
    StateMachine<Player> loaded = Player.start(yaml);
    assertEquals(List.of(), loaded.load(first.save()));
    assertEquals(first.checksum(), loaded.checksum());
    loaded.send("tap");
    assertEquals(List.of("3.0", "2.0", "twice"), played(loaded, 1));
  }

  @Test
  void mistakesAreRefusedAtLoad() {
    Map.of(
            "transitions: {on: grounded, do: meddle}", "no trigger called 'grounded'",
            "enter: show(hit.damge)", "Did you mean 'damage'",
            "enter: send(hit(1, 2, 3))", "has 2 fields, not 3",
            "enter: send(hit(1, 'ice'))", "'ice' is not one of the words",
            "enter: show(vertical_speed.time)", "name under 'conditions'",
            "states: {A: {enter: show(A.time)}}", "in(A).time",
            "timers: {t: {start: [hit, hit], lasts: 1}}", "has no 'within'",
            "timers: {t: {start: [hit, hit], within: vertical_speed, lasts: 1}}", "is not a param",
            "states: {A: {triggers: {hit: {other: 1}}}}", "already declared with other fields")
        .forEach(
            (yaml, words) ->
                Expect.thrown(
                    DefinitionException.class,
                    () -> Player.load("triggers: {hit: {damage: 0, kind: [blunt]}}\n" + yaml),
                    words));
  }
}
