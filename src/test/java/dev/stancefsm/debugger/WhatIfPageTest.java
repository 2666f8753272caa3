package dev.stancefsm.debugger;

import static dev.stancefsm.debugger.Client.await;
import static dev.stancefsm.debugger.DebuggerTest.HERO;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** With no game, a change plays the same inputs again, and plays come from scenarios and rules. */
class WhatIfPageTest extends BrowserTest {
  private void jumpLate() throws Exception {
    debug(HERO);
    click("[name=grounded]");
    step(1, 1);
    click("[name=grounded]");
    step(6, 7);
    press("1");
    step(1, 8);
    see("#explanation", "coyote: ran out");
  }

  @Test
  void aLongerCoyoteTimeForgivesTheSamePress() throws Exception {
    jumpLate();
    retype("[data-param=coyote_threshold] [type=text]", "0.25s" + Keys.ENTER);
    see("#explanation", "impulse(12)");
    see("#marks", "It now plays differently from tick 8");
    see("#explanation", "Before the change: Fall");

    click("#revert");
    await("the first play", () -> count(".differs") == 0);
    Files.writeString(file, HERO.replace("100 ms", "200 ms"));
    see("#marks", "It now plays differently from tick 8");
  }

  @Test
  void anInputIsDraggedToAnotherTick() throws Exception {
    jumpLate();
    int tick = find("#lanes .body .cursor").getRect().getWidth();
    act().dragAndDropBy(find("[data-lane=jump] .input"), -3 * tick, 0).perform();

    see("#marks", "It now plays differently from tick 5");
    click("#marks .differs");
    see("#explanation", "impulse(12)");
  }

  @Test
  void playGoesOnFromAnEarlierTickAndStopsAtACondition() throws Exception {
    debug("vars: {count: 0}\nstates: {A: {tick: count += 1}}");
    step(30, 30);
    retype("[name=break-on]", "count == 12" + Keys.ENTER);
    see("#breakpoints", "count == 12");
    press(Keys.HOME.toString());
    see("#tick", "Tick 0");

    click("#play");
    see("#status", "count == 12");
    see("#tick", "Tick 12");
  }

  @Test
  void aHitStopHasOneCountAndItsTicksAreMarked() throws Exception {
    debug(
        """
        triggers: [hit]
        timers:
          hit_stop: {start: hit, lasts: 8 ticks}
          idle: {lasts: 1s}
        states:
          Fighting: {paused: hit_stop, tick: fight}
        """);
    press("1");
    step(3, 3);

    see("#explanation > .callout.frozen", "Fighting is paused");
    String lane = text("[data-lane=hit_stop] .running:last-of-type text");
    see("#explanation", "paused by hit_stop: " + lane + " ticks left");
    assertEquals(1, count("[data-lane=state] .frozen"));
    assertFalse(find("#explanation").getText().contains("idle"));
  }

  @Test
  void aSequencesStepsAreOnTheTimeline() throws Exception {
    debug(
        """
        timers: {quarter: {start: [down, diagonal, forward], within: 9 ticks, lasts: 3 ticks}}
        states: {Idle: {transitions: {to: Fireball, when: quarter}}, Fireball: }
        """);
    step(1, 1);
    click("[name=down]");
    step(1, 2);
    click("[name=diagonal]");
    step(1, 3);
    see("[data-lane=quarter] .step text", "1/3,2/3");
  }

  @Test
  void aFailureIsPutOnTheTimelineAndItsVerdictFollowsASave() throws Exception {
    Files.writeString(
        folder.resolve("hero.test.yaml"),
        """
        machine: hero.yaml
        scenarios:
          - name: a high jump
            steps:
              - {set: {grounded: true}, ticks: 2}
              - {send: jump, expect: {actions: [impulse(15)]}}
        """);
    debug(HERO);
    click("#tab-checks");
    click("#scenarios .failed button");
    see("#tick", "Tick 3");
    see("#explanation", "impulse(12)");

    choose("Back to your own");
    see("#tick", "Tick 0");
    click("#tab-checks");
    Files.writeString(file, HERO.replace("speed: 12", "speed: 15"));
    see("#scenarios .passed", "a high jump");
  }

  @Test
  void aRuleIsWrittenAndProvedAndItsPlayIsShown() throws Exception {
    debug(HERO);
    click("#tab-checks");
    click("#add-rule");
    retype("dialog [name=name]", "no jump in the air");
    retype("dialog [name=never]", "did(impulse) and not grunded(" + Keys.ENTER);
    find("dialog .error");
    watchCommands();
    retype("dialog [name=never]", "did(impulse) and not grounded" + Keys.ENTER);
    awaitNoDialog();
    // A second run would take the verdict away from under the pointer.
    assertEquals(false, browser.executeScript("return sent.some(each => each.command == 'prove')"));

    click("#rules .broken button");
    see("#notices", "no jump in the air");
    see("#explanation", "impulse(12)");
    assertEquals(
        """
        machine: hero.yaml
        rules:
          - {name: no jump in the air, never: did(impulse) and not grounded}
        """,
        Files.readString(folder.resolve("hero.test.yaml")));
  }

  @Test
  void aRuleAmongUnsavedEditsIsProvedAndNotSaved() throws Exception {
    String saved = "machine: hero.yaml\nrules:\n  - {name: it jumps, can_happen: in(Jump)}\n";
    Path rules = Files.writeString(folder.resolve("hero.test.yaml"), saved);
    debug(HERO);
    choose("hero.test.yaml");
    see("#source", "it jumps");
    click(".cm-content");
    control(Keys.END.toString());
    press("# unsaved");
    see("#source", "# unsaved");
    click("#tab-checks");
    click("#add-rule");
    retype("dialog [name=name]", "no falling");
    retype("dialog [name=never]", "in(Fall)" + Keys.ENTER);

    see("#rules .broken", "no falling");
    assertEquals(saved, Files.readString(rules));
  }

  @Test
  void writingABasesParamSaysThatItNowHidesIt() throws Exception {
    Files.writeString(folder.resolve("base.yaml"), HERO);
    debug("extends: base.yaml\n");
    retype("[data-param=jump_speed] [type=text]", "20");
    click("#write");
    see("#toast", "hides");
    see("#toast", "base.yaml");
  }
}
