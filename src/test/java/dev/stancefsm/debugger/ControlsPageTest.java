package dev.stancefsm.debugger;

import static dev.stancefsm.debugger.Client.await;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.WheelInput;

/** Keys, focus and room. */
class ControlsPageTest extends BrowserTest {
  private static final String SPEED = "[data-param=jump_speed] [type=text]";
  private static final String SLIDER = "[data-param=jump_speed] [type=range]";

  @Test
  void aSliderThatWasClickedLeavesTheKeysToTime() throws Exception {
    debug(DebuggerTest.HERO);
    click(SLIDER);
    see(".changed", "jump_speed");
    String tuned = value(SLIDER);
    press(Keys.ARROW_RIGHT.toString().repeat(2));
    see("#tick", "Tick 2");
    click(SLIDER);
    press(Keys.HOME.toString());
    see("#tick", "Tick 0");
    press(Keys.END.toString());
    see("#tick", "Tick 2");
    assertEquals(tuned, value(SLIDER));
  }

  @Test
  void soDoesASwitch() throws Exception {
    debug(DebuggerTest.HERO);
    click("[name=grounded]");
    press(" ");
    see("#status", "Playing");
    assertTrue(find("[name=grounded]").isSelected());
  }

  @Test
  void aSliderThatWasReachedByTabKeepsItsKeysUntilEscape() throws Exception {
    debug(DebuggerTest.HERO);
    click(SPEED);
    act().keyDown(Keys.SHIFT).sendKeys(Keys.TAB).keyUp(Keys.SHIFT).perform();
    press("" + Keys.ARROW_RIGHT + Keys.ESCAPE + Keys.ARROW_RIGHT);
    see("#tick", "Tick 1");
    assertEquals("13", value(SPEED));
  }

  @Test
  void enterAppliesAFieldAndEscapeDiscardsItAndBothLeaveIt() throws Exception {
    Client client = new Client(debug(DebuggerTest.HERO).address(), "");
    retype(SPEED, "99" + Keys.ESCAPE + Keys.ARROW_RIGHT);
    see("#tick", "Tick 1");
    assertEquals("12", value(SPEED));
    assertFalse(client.news().get("params").toString().contains("99"));
    retype(SPEED, "15" + Keys.ENTER + Keys.ARROW_RIGHT);
    see("#tick", "Tick 2");
    see(".changed", "jump_speed");
    assertEquals("15", value(SPEED));
  }

  @Test
  void paramsAreGroupedByStateAndNoNameIsCut() throws Exception {
    resize(960, 800);
    debug(
        """
        params: {jump_buffer_threshold_when_falling: 1}
        states:
          Air: {states: {Kick: {params: {startup: 3 ticks, damage: 4}}}}
          Punch: {params: {startup: 2 ticks}}
        """);
    assertEquals(
        List.of("Air.Kick startup damage", "Punch startup"),
        browser.findElements(By.cssSelector("#params details")).stream()
            .map(group -> group.getText().replaceAll("\\s+", " "))
            .toList());
    String cut =
        "return [...document.querySelectorAll('#right, .param > .label, #status')]"
            + ".filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)";
    assertEquals(List.of(), browser.executeScript(cut));
    click("#params summary");
    assertFalse(find("[data-param='Air.Kick.damage'] input").isDisplayed());
  }

  @Test
  void panelsResizeAndStaySoOverAReload() throws Exception {
    debug(DebuggerTest.HERO);
    int left = find("#left").getRect().getWidth();
    int right = find("#right").getRect().getWidth();
    int lanes = find("#dock").getRect().getHeight();
    act()
        .dragAndDropBy(find("#left-bar"), 100, 0)
        .dragAndDropBy(find("#right-bar"), 50, 0)
        .dragAndDropBy(find("#dock-bar"), 0, -70)
        .perform();
    assertEquals(left + 100, find("#left").getRect().getWidth(), 1);
    assertEquals(right - 50, find("#right").getRect().getWidth(), 1);
    assertEquals(lanes + 70, find("#dock").getRect().getHeight(), 1);
    find("#left-bar").sendKeys(Keys.ARROW_LEFT);
    assertEquals(left + 76, find("#left").getRect().getWidth(), 1);
    act().doubleClick(find("#right-bar")).perform();
    assertEquals(right, find("#right").getRect().getWidth());

    browser.navigate().refresh();
    see("#tick", "Tick 0");
    assertEquals(left + 76, find("#left").getRect().getWidth(), 1);
    assertEquals(right, find("#right").getRect().getWidth());
    assertEquals(lanes + 70, find("#dock").getRect().getHeight(), 1);
  }

  @Test
  void theWheelReachesTheLastLaneWhoseNameIsUnderThePointer() throws Exception {
    String triggers =
        String.join(", ", "abcdefghijklmnopqrstuvwxyz".split("")).replace(",", "_pressed,");
    debug("{triggers: [" + triggers + "_is_the_last_and_longest_of_them_all], states: {A: }}");
    choose("Show 26 idle lanes");
    WebElement lanes = find("#lanes");
    WebElement last = find("#lanes li:last-child .path");
    await(
        "the last lane",
        () -> {
          act().scrollFromOrigin(WheelInput.ScrollOrigin.fromElement(lanes), 0, 400).perform();
          return last.getRect().getY() < lanes.getRect().getY() + lanes.getRect().getHeight();
        });
    assertEquals("z_is_the_last_and_longest_of_them_all", last.getDomProperty("title"));
  }

  @Test
  void keysMoveAmongTheBreakpointsOnOfferAndOnlyEnterSetsOne() throws Exception {
    debug(DebuggerTest.HERO);
    find("[name=break-on]").sendKeys(Keys.ARROW_DOWN);
    see(".suggestions", "Fall");
    press("" + Keys.ARROW_DOWN + Keys.ARROW_DOWN + Keys.ARROW_DOWN + Keys.ARROW_UP);
    see(".suggestions [aria-selected=true]", "Jump");
    press(Keys.ENTER.toString());

    see("#breakpoints", "Jump");
    assertEquals(1, count("#breakpoints button"));
  }

  @Test
  void aRefusalGoesAsSoonAsTheValueIsCorrected() throws Exception {
    debug(DebuggerTest.HERO);
    retype(SPEED, "12 +" + Keys.ENTER);
    find("[data-param=jump_speed] .error");

    retype(SPEED, "13" + Keys.ENTER);
    see(".changed", "jump_speed");
    assertEquals("", text("#params .error, #toast.bad").replace(",", ""));
  }

  @Test
  void aDurationIsReadAndTypedWithItsUnit() throws Exception {
    debug(
        """
        vars: {rest: 40 ticks}
        triggers: [{hit: {stun: 40 ticks}}]
        states:
          Well: {transitions: {on: hit, to: Hurt, do: rest = hit.stun}}
          Hurt: {transitions: {to: Well, after: rest}}
        """);
    see("#explanation", "rest = 40 ticks");
    assertEquals("40 ticks", value("[name='hit.stun']"));

    press("1");
    step(1, 1);
    see("#explanation", "sent hit(stun: 40 ticks)");

    step(40, 41);
    retype("[name='hit.stun']", "0.25s" + Keys.ENTER + "1");
    step(1, 42);
    see("#explanation", "rest = 0.25s");
  }
}
