package dev.stancefsm.debugger;

import static dev.stancefsm.debugger.Client.await;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.Definition;
import dev.stancefsm.StateMachine;
import dev.stancefsm.cli.Cli;
import dev.stancefsm.replay.Recorder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.WheelInput;

/** The page, in a real browser. */
class PageTest extends BrowserTest {
  @Test
  void aLateJumpIsSteppedScrubbedAndExplained() throws Exception {
    debug(DebuggerTest.HERO);
    click("[name=grounded]");
    click("#step");
    click("[name=grounded]");
    click("#step");
    see("#diagram .active .name", "Fall");
    see("#diagram .transition.taken .words", "not grounded");
    press(Keys.ARROW_RIGHT.toString().repeat(5) + "1" + Keys.ARROW_RIGHT);
    see("#tick", "Tick 8");
    see("#explanation", "coyote: ran out 2 ticks ago");

    int tick = find("#lanes .body .cursor").getRect().getWidth();
    act().moveToElement(find("#lanes .ruler .cursor"), -7 * tick, 0).click().perform();
    see("#status", "7 ticks back");
    see("#diagram .active .name", "Ground");
    see("#explanation", "jump_buffer: not started");
    click("#latest");
    see("#tick", "Tick 8");
  }

  @Test
  void aSliderAppliesAtOnceAndIsWrittenBackInItsUnit() throws Exception {
    debug(DebuggerTest.HERO);
    find("[data-param=jump_speed] [type=range]").sendKeys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
    find("[data-param=coyote_threshold] [type=range]").sendKeys(Keys.ARROW_LEFT);
    await("both", () -> browser.findElements(By.cssSelector(".changed")).size() == 2);
    click("[name=grounded]");
    click("#triggers button");
    click("#step");
    see("#explanation", "impulse(14)");
    click("#write");
    see("#toast", "Wrote");
    assertEquals(
        DebuggerTest.HERO.replace("100 ms", "99 ms").replace("speed: 12", "speed: 14"),
        Files.readString(file));
    await("no change", () -> browser.findElements(By.cssSelector(".changed")).isEmpty());
  }

  @Test
  void slidersThatOutrunTheServerAreWrittenAsTheyWereLeft() throws Exception {
    debug(DebuggerTest.HERO);
    watchCommands("tune");
    find("[data-param=jump_speed] [type=range]").sendKeys(Keys.ARROW_RIGHT.toString().repeat(5));
    find("[data-param=coyote_threshold] [type=range]").sendKeys(Keys.ARROW_LEFT);
    click("#write");
    release();

    see("#toast", "Wrote");
    assertEquals(
        DebuggerTest.HERO.replace("100 ms", "99 ms").replace("speed: 12", "speed: 17"),
        Files.readString(file));
    Object tunes =
        browser.executeScript("return sent.filter(each => each.command == 'tune').length");
    assertTrue((Long) tunes <= 3, "Values that wait are merged, but six moves took " + tunes);
  }

  @Test
  void aBareNumberInAFieldGetsTheOldUnit() throws Exception {
    debug(DebuggerTest.HERO);
    retype("[data-param=coyote_threshold] [type=text]", "250" + Keys.ENTER);
    await("the change", () -> browser.findElements(By.cssSelector(".changed")).size() == 1);
    click("#write");
    see("#toast", "Wrote");
    assertEquals(DebuggerTest.HERO.replace("100 ms", "250 ms"), Files.readString(file));
  }

  @Test
  void playStopsAtAStateThatWasClicked() throws Exception {
    debug("states: {A: {transitions: {to: B, after: 5 ticks}}, B: }");
    breakAt("B");
    click("#play");
    see("#status", "entered B");
    see("#tick", "Tick 5");
  }

  @Test
  void theDiagramPansAndZooms() throws Exception {
    debug(DebuggerTest.HERO);
    WebElement state = find(state("Ground") + " > .shape");
    int width = state.getRect().getWidth();
    int left = state.getRect().getX();
    act().dragAndDropBy(find("#diagram .root .heading"), 60, 0).perform();
    assertEquals(left + 60, state.getRect().getX(), 1);
    act().scrollFromOrigin(WheelInput.ScrollOrigin.fromElement(state), 0, -200).perform();
    await("a zoom", () -> state.getRect().getWidth() > width);
    click("#fit");
    assertEquals(left, state.getRect().getX());
  }

  @Test
  void savingTheFileRefreshesProblemsAndTheMachine() throws Exception {
    debug(DebuggerTest.HERO);
    click("#tab-checks");
    Files.writeString(file, DebuggerTest.HERO.replace("to: Ground", "to: Grund"));
    see("#problems .error pre", "- {to: Grund, when: grounded}");
    Files.writeString(file, DebuggerTest.HERO + "  Island:\n");
    see("#problems .warning", "Island");
    see("#diagram", "Island");
  }

  @Test
  void whatWasPlayedDownloadsAsAScenarioThatPasses() throws Exception {
    debug(DebuggerTest.HERO);
    click("[name=grounded]");
    press(Keys.ARROW_RIGHT + "1" + Keys.ARROW_RIGHT);
    see("#tick", "Tick 2");
    click("#scenario");
    Path scenario = download("hero-played.test.yaml");
    assertEquals("1 passed, 0 failed", Cli.run("test", scenario).lastLine());
    Files.writeString(file, DebuggerTest.HERO.replace("speed: 12", "speed: 13"));
    assertEquals("0 passed, 1 failed", Cli.run("test", scenario).lastLine());
  }

  @Test
  void aRecordingPlaysUpToAChosenState() throws Exception {
    Definition<DebuggerTest.Player> hero =
        Definition.load(Files.writeString(file, DebuggerTest.HERO), DebuggerTest.REGISTRY);
    StateMachine<DebuggerTest.Player> machine = hero.create(new DebuggerTest.Player());
    Path recording = folder.resolve("play.recording");
    Recorder recorder = Recorder.toFile(machine, recording);
    machine.send("jump");
    for (int i = 0; i < 20; i++) {
      machine.tick();
    }
    recorder.close();
    open(recording);
    see("#tick", "Tick 20");
    click(state("Fall"));
    see("#breakpoints", "Fall");
    click("#play");
    see("#tick", "Tick 4");
    see("#explanation", "its wait of 3 ticks is over");
    assertFalse(find("[data-param=jump_speed] input").isEnabled());
  }

  @Test
  void aNameLikeATagStaysText() throws Exception {
    String tag = "<img src=x onerror=alert(1)>";
    debug(
        """
        machine: TAG
        params: {unused: "'TAG'"}
        states:
          TAG: {description: TAG, transitions: {to: TAG, when: "said == 'TAG'"}}
        """
            .replace("TAG", tag));
    breakAt(tag);
    click("#step");
    for (String place : List.of("#source", "#diagram", "#active", "#explanation", "#lanes")) {
      see(place, tag);
    }
    click(state(tag));
    see("#form", tag);
    click("#tab-checks");
    see("#problems", tag);
    assertEquals(0, count("img[src=x]"));
  }

  @Test
  void anAddressWithNoTokenShowsNothing() throws Exception {
    browser.get(debug(DebuggerTest.HERO).address().resolve("/").toString());
    assertEquals("Open the whole address that the debugger printed.", find("body").getText());
  }

  @Test
  void aGamesMachinesAreListedAndThePageReconnects() throws Exception {
    Definition<DebuggerTest.Player> hero =
        Definition.load(Files.writeString(file, DebuggerTest.HERO), DebuggerTest.REGISTRY);
    StateMachine<DebuggerTest.Player> twin = hero.start(new DebuggerTest.Player());
    Debugger debugger = Debugger.start();
    running.add(debugger);
    browser.get(debugger.address().toString());
    see("#status", "no machine yet");
    debugger.attach("player", hero.start(new DebuggerTest.Player())).attach("twin", twin);
    twin.send("jump");
    twin.tick();
    see("#machines", "twin");
    click("#machines [value=twin]");
    see("#diagram .active .name", "Jump");

    // So many other pages push this one out.
    for (int i = 0; i < 16; i++) {
      running.add(new Client(debugger.address(), "twin").listen());
    }
    see("#status", "Disconnected");
    twin.tick();
    see("#tick", "Tick 2");
  }
}
