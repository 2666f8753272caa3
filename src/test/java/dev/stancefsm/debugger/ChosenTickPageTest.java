package dev.stancefsm.debugger;

import static dev.stancefsm.debugger.Client.await;
import static dev.stancefsm.debugger.DebuggerTest.HERO;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.Definition;
import dev.stancefsm.Snapshot;
import dev.stancefsm.StateMachine;
import dev.stancefsm.cli.Cli;
import dev.stancefsm.replay.Recorder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Every panel shows the chosen tick, or says that it does not. */
class ChosenTickPageTest extends BrowserTest {
  private static final String SPEED = "[data-param=jump_speed] [type=text]";

  private void tune(String speed) throws Exception {
    retype(SPEED, speed + Keys.ENTER);
    see(".changed", "jump_speed");
    click("#tick");
  }

  private StateMachine<DebuggerTest.Player> hero() throws IOException {
    return Definition.load(Files.writeString(file, HERO), DebuggerTest.REGISTRY)
        .start(new DebuggerTest.Player());
  }

  private static void tick(StateMachine<?> machine, int ticks) {
    for (int i = 0; i < ticks; i++) {
      machine.tick();
    }
  }

  @Test
  void answersAreThoseOfTheChosenTick() throws Exception {
    debug(HERO);
    step(2, 2);
    click("[name=grounded]");
    step(1, 3);
    back(1, 2);
    await("the answer of then", () -> !find("[name=grounded]").isSelected());

    click("#latest");
    await("the answer of now", () -> find("[name=grounded]").isSelected());
  }

  @Test
  void aTriggerPlaysOnFromTheChosenTick() throws Exception {
    debug(HERO);
    click("[name=grounded]");
    step(3, 3);
    click("[name=grounded]");
    step(9, 12);
    back(10, 2);
    press("1");
    step(1, 3);
    see("#explanation", "impulse(12)");
    see("#toast", "Play goes on from tick 2");
    assertTrue(find("[name=grounded]").isSelected());
    click("#scenario");
    Path scenario = download("hero-played.test.yaml");
    assertFalse(Files.readString(scenario).contains("Warning"));
    assertEquals("1 passed, 0 failed", Cli.run("test", scenario).lastLine());
  }

  @Test
  void keysThatComeBeforeAnInputIsAnsweredGoOnFromIt() throws Exception {
    debug(HERO);
    step(12, 12);
    back(10, 2);
    browser.executeScript(
        "for (const key of ['1', 'ArrowRight', 'ArrowRight', '1', 'ArrowRight'])"
            + " dispatchEvent(new KeyboardEvent('keydown', {key}))");
    see("#tick", "Tick 5");
  }

  @Test
  void aTimerStillRanOutAfterAParamOrTheFileHasChanged() throws Exception {
    debug(HERO);
    click("[name=grounded]");
    step(1, 1);
    click("[name=grounded]");
    step(6, 7);
    tune("20");
    press("1");
    step(1, 8);
    see("#explanation", "coyote: ran out 2 ticks ago");
    Files.writeString(file, HERO + "  Island:\n");
    see("#diagram", "Island");
    step(1, 9);
    see("#explanation", "coyote: ran out 3 ticks ago");
  }

  @Test
  void theSameArrowStaysLitWhenAnotherIsPutAboveIt() throws Exception {
    String text = "states:\n  A:\n    transitions:\n      - {to: B, when: not late}\n  B:\n  C:\n";
    debug(text);
    step(1, 1);
    see("#diagram .transition.taken", "not late");
    Files.writeString(file, text.replace("      - ", "      - {to: C, when: early}\n      - "));
    see("#diagram", "early");

    see("#diagram .transition.taken", "not late");
  }

  @Test
  void aRestartForgetsWhereABreakpointWasHit() throws Exception {
    debug("triggers: [go]\nstates: {A: {transitions: {to: B, when: go}}, B: }");
    breakAt("B");
    step(4, 4);
    press("1");
    step(1, 5);
    see("#status", "entered B");
    click("#restart");
    see("#tick", "Tick 0");
    step(5, 5);
    assertEquals("Paused", text("#status"));
    Files.writeString(file, "states: {A: }");
    see("#breakpoints", "B (no such state now)");
  }

  @Test
  void aSilentGameAnAgedTickAndADisconnectAreEachSaid() throws Exception {
    StateMachine<?> machine = hero();
    Debugger debugger = Debugger.start().attach("player", machine);
    running.add(debugger);
    tick(machine, 5);
    browser.get(debugger.address().toString());
    see("#status", "Nothing has ticked");
    see("#diagram", "Jump");
    back(1, 4);
    tick(machine, 7300);
    see("#explanation", "no longer kept");
    assertEquals("", text("#tick"));
    click("#latest");
    see("#tick", "Tick 7305");

    debugger.close();
    see("#notices", "open its new address");
    press(Keys.ARROW_LEFT.toString());
    see("#explanation", "Tick 7304 cannot be explained");
    click(state("Jump"));
    see("#toast", "open its new address");
  }

  @Test
  void aRecordingMarksItsRewindReloadAndDamageAndShowsEachTicksParams() throws Exception {
    StateMachine<DebuggerTest.Player> machine = hero();
    Path recording = folder.resolve("play.recording");
    Recorder recorder = Recorder.toFile(machine, recording);
    tick(machine, 2);
    Snapshot snapshot = machine.definition().newSnapshot();
    machine.saveTo(snapshot);
    tick(machine, 3);
    machine.restore(snapshot);
    tick(machine, 2);
    machine.migrate(
        Definition.load(Files.writeString(file, HERO.replace("12", "15")), DebuggerTest.REGISTRY));
    tick(machine, 30);
    recorder.close();
    byte[] bytes = Files.readAllBytes(recording);
    bytes[bytes.length - 40] ^= 1;
    open(Files.write(recording, bytes));

    see("#notices", "The recording is damaged");
    see("#marks", "Tick 5: reloaded");
    see("#params-when", "As in tick");
    assertEquals("15", find(SPEED).getDomProperty("value"));
    click("#marks button");
    see("#explanation", "rewound from tick 5 to 2");
    see("#params-when", "As in tick 3");
    assertEquals("12", find(SPEED).getDomProperty("value"));
  }

  @Test
  void aScenarioHoldsTheFileToATunedParamAndSaysSo() throws Exception {
    debug(HERO);
    tune("20");
    click("[name=grounded]");
    press("1");
    step(1, 1);
    click("#scenario");
    see("#toast", "until you write to file");

    Path scenario = download("hero-played.test.yaml");
    click("#write");
    see("#toast", "Wrote");
    assertEquals("1 passed, 0 failed", Cli.run("test", scenario).lastLine());
    Files.writeString(file, HERO);
    assertEquals("0 passed, 1 failed", Cli.run("test", scenario).lastLine());
  }

  @Test
  void aBrokenEditIsSaidWhereNothingScrolls() throws Exception {
    debug(HERO);
    Files.writeString(file, HERO.replace("to: Ground", "to: Grund"));
    see("header #notices", "Grund");
    see("header #notices", "The last good definition plays on");
    Files.writeString(file, HERO);
    await("the notice to go", () -> text("#notices").isEmpty());
  }

  @Test
  void oneClickWritesAValueThatIsStillBeingTyped() throws Exception {
    debug(HERO);
    retype(SPEED, "20");
    click("#write");
    see("#toast", "Wrote");
    assertEquals(HERO.replace("12", "20"), Files.readString(file));
  }

  @Test
  void aTriggerIsSentWithItsFieldsAndSavedWithThem() throws Exception {
    debug(
        """
        vars: {health: 100, burn: [blunt, fire]}
        triggers:
          - hit: {damage: 1, heavy: false, kind: [blunt, fire]}
        states:
          Well:
            transitions:
              - {on: hit, do: [health -= hit.damage, burn = hit.kind]}
              - {on: hit, to: Hurt, when: hit.heavy}
          Hurt:
            transitions: {to: back, after: 2 ticks}
        """);
    click("[name=hit]");
    retype("[name='hit.damage']", "30" + Keys.ENTER);
    retype("[name='hit.damage']", "7" + Keys.ESCAPE);
    click("[name='hit.heavy']");
    click("[name='hit.kind'] option:last-child");
    click("[name=hit]");
    see("#sends", "hit(damage: 30, heavy: true, kind: 'fire'), due in 1 tick");
    click("#step");
    see("#explanation", "hit(damage: 30");
    see("#explanation", "health = 69");
    see("#explanation", "burn = 'fire'");
    see("#explanation", "\u2192 back");
    click("#scenario");
    Path scenario = download("hero-played.test.yaml");
    assertTrue(Files.readString(scenario).contains("hit(30"), Files.readString(scenario));
    assertEquals("1 passed, 0 failed", Cli.run("test", scenario).lastLine());

    back(1, 0);
    retype("[name='hit.damage']", "much" + Keys.ENTER + "1");
    see("#toast", "takes a number");
    see("#status", "1 tick back");
  }
}
