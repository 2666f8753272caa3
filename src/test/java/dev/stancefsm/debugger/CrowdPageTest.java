package dev.stancefsm.debugger;

import static dev.stancefsm.debugger.Client.await;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stancefsm.Definition;
import dev.stancefsm.Snapshot;
import dev.stancefsm.StateMachine;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** A game of 200 machines. The test's thread is the game's. */
class CrowdPageTest extends BrowserTest {
  private final List<StateMachine<DebuggerTest.Player>> crowd = new ArrayList<>();
  private Debugger debugger;

  @BeforeEach
  void spawn() throws Exception {
    Definition<DebuggerTest.Player> hero =
        Definition.load(Files.writeString(file, DebuggerTest.HERO), DebuggerTest.REGISTRY);
    debugger = Debugger.start();
    running.add(debugger);
    for (int i = 0; i < 200; i++) {
      crowd.add(hero.start(new DebuggerTest.Player()));
      debugger.attach("enemy-" + i, crowd.get(i));
    }
    tick();
    browser.get(debugger.address().toString());
    see("#tick", "Tick 1");
  }

  private void tick() {
    if (debugger.shouldTick()) {
      crowd.forEach(StateMachine::tick);
    }
  }

  @Test
  void aMachineIsFoundByNameOrStateAndKeptThroughAReloadAndItsRemoval() throws Exception {
    crowd.get(137).send("jump");
    tick();
    retype("#machine-search", "jump");
    see("#machine-count", "1 of 200");
    see("#machines", "enemy-137Jump");
    retype("#machine-search", "enemy-13" + Keys.ENTER);
    await("enemy-13", () -> find("#machine").getText().equals("enemy-13"));
    click("#machines [value=enemy-137]");
    see("#machine", "enemy-137");
    browser.navigate().refresh();
    see("#explanation", "impulse(12)");
    assertNotEquals("0", find("#machines").getDomProperty("scrollTop"));

    retype("[data-param=jump_speed] [type=text]", "99");
    debugger.detach(crowd.get(137));
    see("#notices", "enemy-137 has been removed");
    press(Keys.ENTER.toString());
    click("#back");
    see("#tick", "Tick 1");
    see("#machine", "enemy-137");
    tick();
    crowd.forEach(each -> assertEquals(12, each.numberParam("jump_speed")));
  }

  @Test
  void aBreakpointNamesItsMachineAndLetsGoWhenThePageDoes() throws Exception {
    new Client(debugger.address(), "enemy-7").command("break", "Jump", "true");
    new Client(debugger.address(), "enemy-8").command("break", "Jump", "true");
    crowd.get(7).send("jump");
    tick();
    see("#notices", "enemy-7 entered Jump");
    click("#notices button");
    see("#machine", "enemy-7");
    assertFalse(debugger.shouldTick());

    browser.get("about:blank");
    await("the game to play on", debugger::shouldTick);
    crowd.get(8).send("jump");
    tick();
    tick();
    assertEquals(4, crowd.get(8).tickCount());
  }

  @Test
  void aRemovedMachineIsListedWithItsLastTicksWhileOthersDie() throws Exception {
    click("#machines [value=enemy-5]");
    crowd.get(5).send("jump");
    tick();
    see("#explanation", "impulse(12)");
    crowd.subList(5, 100).forEach(debugger::detach);
    see("#notices", "enemy-5 has been removed");

    browser.get("about:blank");
    crowd.subList(100, 190).forEach(debugger::detach);
    browser.get(debugger.address() + "#machine=enemy-5");
    see("#explanation", "impulse(12)");
    see("#machines [value=enemy-5]", "removed");
  }

  @Test
  void aGameIsPausedAtAnEarlierTickAndPlayedOnFromAMachineThatIsGone() throws Exception {
    tick();
    tick();
    see("#tick", "Tick 3");
    back(2, 1);
    click("#play");
    see("#status", "2 ticks back, Game paused");

    debugger.detach(crowd.get(9));
    click("#machines .gone");
    see("#notices", "The game is paused.");
    choose("Play on");
    await("the game to play on", debugger::shouldTick);
  }

  @Test
  void aHeldRewindIsOneMarkAndAMachineThatThrewSaysSo() throws Exception {
    StateMachine<DebuggerTest.Player> first = crowd.get(0);
    List<Snapshot> past = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      past.add(0, first.definition().newSnapshot());
      first.saveTo(past.get(0));
      tick();
    }
    past.subList(0, 15).forEach(first::restore);
    tick();
    see("#marks", "rewound from tick 21 to 6");

    crowd.get(3).context().faulty = true;
    assertThrows(RuntimeException.class, crowd.get(3)::tick);
    see("#machines [value=enemy-3]", "its game code threw");
  }

  @Test
  void aHiddenPageKeepsThePause() throws Exception {
    click("#play");
    see("#status", "Game paused");
    browser.executeScript(
        "Object.defineProperty(document, 'hidden', {value: true}); document.dispatchEvent(new Event('visibilitychange'))");
    // By the time that another debugger has twice been left for good, this one would have noticed.
    try (Debugger other =
        Debugger.start()
            .attach("bat", crowd.get(0).definition().start(new DebuggerTest.Player()))) {
      Client leaver = new Client(other.address(), "bat");

      for (int round = 0; round < 2; round++) {
        leaver.command("pause");
        leaver.news();
        await("the other game to play on", other::shouldTick);
      }
    }
    assertFalse(debugger.shouldTick());
  }
}
