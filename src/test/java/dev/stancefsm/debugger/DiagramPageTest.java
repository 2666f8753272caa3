package dev.stancefsm.debugger;

import static dev.stancefsm.debugger.Client.await;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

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
    press(Keys.ENTER.toString());
    see("#find", "No state has that name.");
    press("/");
    retype("#find input", "groupf 7" + Keys.ENTER);
    see("#diagram .chosen .name", "F7");
    await("the state", () -> inView(".chosen"));
    press("/e");
    see(".suggestions", "E1");
    press("" + Keys.ARROW_DOWN + Keys.ARROW_DOWN + Keys.ENTER);
    see("#diagram .chosen .name", "E1");

    press("+++++a");
    seeActive("A0");
    act()
        .moveToElement(find("#diagram"), 250, 150)
        .clickAndHold()
        .moveByOffset(-500, -300)
        .release()
        .perform();
    assertFalse(inView(ACTIVE));
    press("a");
    seeActive("A0");
  }

  @Test
  void parentsFoldByHandAndAllAtOnce() throws Exception {
    debug(sixtyStates());
    press("f");
    act().click(find(state("GroupA") + " .toggle circle")).perform();
    seeActive("GroupA");
    see(state("GroupA") + " .marks", "10 states");
    act().click(find(state("GroupB") + " .toggle circle")).perform();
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
    see("#diagram .folded .marks", "48 states");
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
    assertEquals(top("A"), top("E"), 2);
    resize(960, 1000);
    await("it to turn", () -> top("E") - top("A") > 200);
  }

  private int top(String path) throws Exception {
    return find(state(path) + " .name").getRect().getY();
  }

  @Test
  void eachLayersActiveStateIsNamedAndOneClickAway() throws Exception {
    resize(1280, 800);
    open(Path.of("definitions/boss.yaml"));
    find("#overview .here");
    List<WebElement> chips = browser.findElements(By.cssSelector("#active .chip"));
    assertEquals(count("#lanes li.layer"), chips.size());
    assertTrue(chips.size() > 1);

    for (WebElement chip : chips) {
      chip.click();
      await("its state", () -> inView(state(chip.getDomProperty("title"))));
    }
  }

  @Test
  void aLayoutThatIsAwaitedIsSaid() throws Exception {
    debug(DebuggerTest.HERO);
    browser.executeScript("window.fetch = () => new Promise(() => {})");
    click("#tidy");
    see("#diagram .working", "Laying it out");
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
}
