package dev.stancefsm.debugger;

import static dev.stancefsm.debugger.Client.await;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** A large machine's diagram can be read. */
class DiagramPageTest extends BrowserTest {
  private static final String ACTIVE = "#diagram .active:not(.group)";

  @ParameterizedTest
  @ValueSource(ints = {960, 1280})
  void sixtyStatesOpenReadableAndTheViewFollowsTheActiveOne(int width) throws Exception {
    resize(width, 800);
    debug(sixtyStates());
    seeActive("A0");
    assertEquals(5, count(".folded"));
    assertTrue(pixels(".name") >= 11 && pixels(".words") >= 11);

    press("++++");
    await("the zoom", () -> pixels(".name") > 30);
    press(Keys.ARROW_RIGHT.toString().repeat(9));
    seeActive("A9");
    press(Keys.ARROW_RIGHT.toString().repeat(11));
    seeActive("C0");
    see("#diagram .taken .words", "B9: always");
    see("#diagram .folded .name", "GroupA");
    press(Keys.HOME.toString());
    seeActive("A0");
    assertTrue(pixels(".name") > 30);
  }

  @Test
  void aSearchUnfoldsAStateAndOneKeyLeadsBack() throws Exception {
    resize(1280, 800);
    debug(sixtyStates());
    press("/nothing");
    see("#found", "No state has that name.");
    press(Keys.ESCAPE + "/groupf 7" + Keys.ENTER);
    see("#diagram .found .name", "F7");
    await("the state", () -> inView(".found"));
    press("/e" + Keys.ARROW_DOWN + Keys.ENTER);
    see("#diagram .found .name", "E1");

    press("+++++a");
    seeActive("A0");
    act().dragAndDropBy(find("#diagram"), -300, -250).perform();
    assertFalse(inView(ACTIVE));
    press("a");
    seeActive("A0");
  }

  @Test
  void parentsFoldByHandAndAllAtOnce() throws Exception {
    debug(sixtyStates());
    press("f");
    act().click(find("#s1 .toggle circle")).perform();
    seeActive("GroupA");
    see("#s1 .marks", "10 states");
    act().click(find("#s12 .toggle circle")).perform();
    see("#diagram .name", "B9");
    assertEquals(0, count("#breakpoints button"));

    click("#unfold");
    await("all of it", () -> count(".state") == 67);
    seeActive("A0");
    press("u");
    await("the idle ones to fold", () -> count(".folded") == 5);
  }

  @Test
  void aTemplatesUseUnfoldsAsItIsEntered() throws Exception {
    open(Path.of("definitions/fighter.yaml"));
    seeActive("Neutral");
    see("#diagram .folded .marks", "extends attack, 3 states");
    press("1" + Keys.ARROW_RIGHT);
    seeActive("Startup");
    see("#diagram .active.group .name", "Jab");
    see("#diagram .words", "after startup");
  }

  @Test
  void aChainRunsTheWayThatThePaneIsLong() throws Exception {
    resize(1800, 500);
    debug(
        "states: {A: {transitions: B}, B: {transitions: C}, C: {transitions: D}, D: {transitions: E}, E: }"
            .replaceAll("transitions: (.)", "transitions: {to: $1}"));
    assertEquals(find("#s1 .name").getRect().getY(), find("#s5 .name").getRect().getY(), 2);
    resize(960, 1000);
    String script =
        "return ['#s1', '#s5'].map(s => document.querySelector(s).getBBox().y).reduce((a, b) => b - a) > 200";
    await("it to turn", () -> (Boolean) browser.executeScript(script));
  }

  /** Six groups of ten, A0 to F9, each of which leads to the next in a tick. */
  private static String sixtyStates() {
    StringBuilder yaml = new StringBuilder("states:\n");
    for (int i = 0; i < 60; i++) {
      if (i % 10 == 0) {
        yaml.append("  Group" + name(i).charAt(0) + ":\n    states:\n");
      }
      yaml.append("      " + name(i) + ": {transitions: {to: " + name((i + 1) % 60) + "}}\n");
    }
    return yaml.toString();
  }

  private static String name(int state) {
    return Character.toString('A' + state / 10) + state % 10;
  }

  private void seeActive(String name) throws Exception {
    see(ACTIVE + " .name", name);
    await(name + " in view", () -> inView(ACTIVE));
  }

  private boolean inView(String selector) {
    String script =
        """
        const pane = document.querySelector('#diagram').getBoundingClientRect();
        const box = document.querySelector(arguments[0] + ' .name').getBoundingClientRect();
        return box.left >= pane.left && box.right <= pane.right
            && box.top >= pane.top && box.bottom <= pane.bottom;
        """;
    return (Boolean) browser.executeScript(script, selector);
  }

  /** Returns the size on the screen of some text's font. */
  private double pixels(String selector) {
    String script =
        """
        const text = document.querySelector('#diagram ' + arguments[0]);
        return parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
        """;
    return ((Number) browser.executeScript(script, selector)).doubleValue();
  }

  private int count(String selector) {
    return browser.findElements(By.cssSelector(selector)).size();
  }
}
