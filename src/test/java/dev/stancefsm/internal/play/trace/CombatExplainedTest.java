package dev.stancefsm.internal.play.trace;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.Explainer;
import dev.stancefsm.StateMachine;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import dev.stancefsm.testing.Player;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What the explainer and the timeline say of sequences, deliveries, draws, pauses and going back.
 */
class CombatExplainedTest {
  private StateMachine<Player> machine;
  private Explainer explainer;

  private void start(String yaml) {
    machine = Player.start(yaml);
    explainer = Explainer.attach(machine);
  }

  /** Runs a tick for each word, which names the triggers to send, or is a dot. */
  private void play(String ticks) {
    for (String tick : ticks.split(" ", -1)) {
      for (String trigger : tick.equals(".") ? new String[0] : tick.split("\\+", -1)) {
        machine.send(trigger);
      }
      machine.tick();
    }
  }

  private List<String> reasons() {
    return explainer.lastTick().verdicts().stream()
        .map(each -> each.outcome() + " " + each.reason())
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          .                 | not started; waiting for step 1 of 3 (a)
          a .               | not started; waiting for step 2 of 3 (b), 3 ticks left
          a b . . .         | not started; step 3 of 3 (c) did not come in time
          a b . . c         | running, 1 tick left
          a b . . c .       | ran out 1 tick ago; waiting for step 1 of 3 (a)
          a b . . . c       | not started; step 3 of 3 (c) came 1 tick too late
          a b . . . . c c . | not started; step 3 of 3 (c) came 2 ticks too late, 2 ticks ago
          a a+b . . . . c   | not started; step 3 of 3 (c) came 2 ticks too late
          a . . . . . . b   | not started; step 2 of 3 (b) came 3 ticks too late
          a c .             | not started; the last step came without step 2 of 3 (b), 1 tick ago
          a c a             | not started; waiting for step 2 of 3 (b), 4 ticks left
          """)
  void aSequenceSaysWhichStepWasMissedOrLate(String ticks, String words) {
    start(
        """
        triggers: [a, b, c]
        timers: {special: {start: [a, b, c], within: 4 ticks, lasts: 1 tick}}
        states: {Idle: {transitions: {to: Cast, when: special}}, Cast: {instant: true, transitions: {to: Idle}}}
        """);
    play(ticks);
    assertEquals("special: " + words, explainer.lastTick().verdicts().get(0).reason());
  }

  @Test
  void eachSendHasAVerdictOfItsOwn() {
    start(
        """
        triggers: [parry, {hit: {damage: 0}}]
        transitions: {on: hit, when: hit.damage < 5, do: consume(hit)}
        states:
          Idle: {transitions: [{on: hit, to: Hurt, when: hit.damage > 20}, {on: parry, to: Hurt}]}
          Hurt:
        """);
    for (int damage : new int[] {1, 10, 30}) {
      machine.prepare("hit").with("damage", damage).send();
    }
    machine.prepare("hit").with("damage", 7).after(0.5).send();
    machine.tick();
    assertEquals(
        List.of(
            "TAKEN sent hit(damage: 1); hit.damage: 1",
            "FALSE sent hit(damage: 10); hit.damage: 10",
            "FALSE sent hit(damage: 10); hit.damage: 10",
            "FALSE sent hit(damage: 30); hit.damage: 30",
            "TAKEN sent hit(damage: 30); hit.damage: 30",
            "NOT_TRIED sent hit(damage: 1); an earlier transition consumed it",
            "NOT_TRIED nothing was sent to it in this tick"),
        reasons());
    assertEquals(List.of("waiting: hit(damage: 7), due in 29 ticks"), explainer.notes());
  }

  @Test
  void aDrawShowsTheOddsAndWhatWasDrawn() {
    start(
        """
        states:
          Idle: {transitions: [{to: A, weight: 30}, {to: A, weight: 0}, {to: B, weight: 150}, {to: A, weight: 20}]}
          A:
          B:
        """);
    machine.tick();
    assertEquals(
        List.of(
            "FALSE weight 30 of 200, a 15% chance; drew 176.7, and it needs 0 to 30",
            "FALSE weight 0 takes no part",
            "TAKEN weight 150 of 200, a 75% chance; drew 176.7, and it needs 30 to 180",
            "FALSE weight 20 of 200, a 10% chance; drew 176.7, and it needs 180 to 200"),
        reasons());
  }

  @Test
  void aPauseNamesItsCauseAndBackItsTarget() {
    start(
        """
        triggers: [run, hit]
        timers: {hit_stop: {lasts: 2 ticks}, stun: {lasts: 1 tick, paused: hit_stop}}
        states:
          Idle: {transitions: {to: Run, when: run}}
          Run: {transitions: {to: Hurt, when: hit}}
          Hurt: {enter: [start(hit_stop), start(stun)], paused: hit_stop, transitions: {to: back, when: not stun}}
        """);
    play("run hit . .");
    assertEquals(List.of("NOT_TRIED Hurt is paused by hit_stop: running, 1 tick left"), reasons());
    assertEquals(
        List.of(
            "timer stun is paused by hit_stop: running, 1 tick left",
            "Hurt is paused by hit_stop: running, 1 tick left"),
        explainer.notes());
    play(".");
    assertEquals("TAKEN stun: ran out 1 tick ago; back leads to Run", reasons().get(0));
  }

  @Test
  void aTimelineShowsDeliveriesPausesAndEffectsInOrder() {
    machine =
        Player.start(
            """
        vars: {a: 0, b: 0}
        triggers: [{hit: {damage: 0}}]
        timers: {stop: {lasts: 3 ticks}}
        states:
          Idle: {transitions: {on: hit, to: Hurt, when: hit.damage > 1}}
          Hurt: {enter: [b = 1, show(b), meddle, a = 2, b = 0, start(stop)], paused: stop, exit: [a = 0, show(a)]}
        """);
    machine.context().meddling = () -> machine.set("a", 9);
    Timeline timeline = new Timeline(10, Probe.Depth.EVENTS);
    Instance.of(machine).attach(timeline);
    machine.prepare("hit").with("damage", 1).send();
    machine.prepare("hit").with("damage", 2).send();
    Player.tick(machine, 5);
    machine.stop();
    assertEquals(
        List.of(
            "tick|inputs|state|timers|what happened",
            "1|[hit(damage: 1)]|Hurt|stop 3|Idle -> Hurt on hit and hit.damage > 1 [hit(damage: 2)]",
            "[hit(damage: 2)]|b = 1, show(1), meddle, a = 9, a = 2, b = 0",
            "a = 9",
            "2-3|Hurt (paused)|stop 2..1",
            "4|Hurt (paused)",
            "5|Hurt",
            "5|stop|a = 0, show(0)"),
        timeline.drain(Style.PLAIN).stream()
            .map(line -> line.trim().replaceAll("  +", "|"))
            .toList());
  }

  @Test
  void aSendThatAPauseKeptOutIsExplainedAlsoInAStateEnteredUnderIt() {
    start(
        """
        triggers: [swap, hit]
        transitions: {on: swap, to: B}
        states:
          Fight:
            paused: true
            states:
              A: {transitions: {on: swap, do: show(1)}}
              B: {transitions: {on: hit, do: show(2)}}
        """);
    Timeline timeline = new Timeline(10, Probe.Depth.EVALUATION);
    Instance.of(machine).attach(timeline);
    play("swap+hit .");
    assertEquals(
        List.of(
            "1|[swap]|B (paused)|A -> B on swap [swap]",
            "[hit]",
            "| any state -> B on swap: taken (sent swap)",
            "| Fight.A: do show(1) on swap: not tried (sent swap; Fight is paused)",
            "| Fight.B: do show(2) on hit: not tried (sent hit; Fight is paused)",
            "| Fight is paused",
            "2|B (paused)",
            "| any state -> B on swap: not tried (nothing was sent to it in this tick)",
            "| Fight is paused"),
        timeline.drain(Style.PLAIN).stream()
            .skip(1)
            .map(line -> line.trim().replaceAll("  +", "|"))
            .toList());
  }

  @Test
  void aTimeIsGivenInTicksToo() {
    start(
        """
        timers: {fuse: {lasts: 1 / 0}}
        states:
          A: {enter: start(fuse), transitions: {to: B, when: in(A).time > 9 ticks or fuse.left < 1s}}
          B:
        """);
    play(". . . .");
    assertEquals(List.of("FALSE in(A).time: 0.06667s, 4 ticks; fuse.left: endless"), reasons());
  }
}
