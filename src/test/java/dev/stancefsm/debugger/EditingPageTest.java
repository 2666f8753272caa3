package dev.stancefsm.debugger;

import static dev.stancefsm.debugger.Client.await;
import static dev.stancefsm.debugger.DebuggerTest.HERO;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** Building a machine in the diagram, the form, the source and the grid. */
class EditingPageTest extends BrowserTest {
  private static final String BUILT =
      """
      params:
        jump_speed: 12
      triggers: [jump]
      states:
        Ground:
          transitions:
            - {to: Jump, when: jump and grounded}
        Jump:
          enter: impulse(jump_speed)
          transitions:
            - {to: Ground, when: grounded}
      """;

  private void answer(String keys) throws Exception {
    find("dialog[open]");
    press(keys + Keys.ENTER);
    awaitNoDialog();
  }

  private void add(String section, String text) throws Exception {
    retype("[name=new-" + section + "]", text + Keys.ENTER);
    see("#source", text);
  }

  private void giveCondition(String text) throws Exception {
    find("[name=when]:focus");
    press(text + Keys.ENTER);
    see("#diagram .label", text);
  }

  private void drag(String from, String to) throws Exception {
    act().clickAndHold(find(from)).moveByOffset(8, 8).moveToElement(find(to)).release().perform();
  }

  @Test
  void aMachineIsBuiltFromNothingByMouse() throws Exception {
    open(folder);
    click("#new-machine");
    answer("hero");
    act().doubleClick(find(state("Start") + " > .name")).perform();
    answer("Ground");
    click("#add-state");
    answer("Jump");
    see("#form h2", "Jump");
    add("enter", "impulse(jump_speed)");
    click("#form header .link");
    see("#form h2", "hero");
    add("params", "jump_speed: 12");
    retype("[name=new-triggers]", "jump" + Keys.ENTER);
    see("#triggers", "jump");
    drag(state("Ground") + " > .handle circle", state("Jump") + " > .name");
    giveCondition("jump and grounded");
    drag(state("Jump") + " > .handle circle", state("Ground") + " > .name");
    giveCondition("grounded");
    await("both", () -> count("#diagram .label") == 2 && !text("#diagram").contains("always"));

    assertEquals(BUILT, save(file));
  }

  @Test
  void statesAndArrowsAreMadeByKeyboard() throws Exception {
    debug("states:\n  Start:\n");
    press("" + Keys.ARROW_DOWN + Keys.F2);
    answer("Ground" + Keys.TAB + Keys.SPACE);
    see("#form h2", "Ground");
    press("n");
    answer("Jump");
    see("#form h2", "Jump");
    press("t");
    answer("");
    giveCondition("grounded");
    press("" + Keys.ESCAPE + Keys.ARROW_UP);
    see("#form h2 ", "Jump");
    press("i");
    see("#form h2", "initial");
    control("s");
    see("#toast", "Saved");

    assertEquals(
        """
        initial: Jump
        states:
          Ground:
          Jump:
            transitions:
              - {to: Ground, when: grounded}
        """,
        Files.readString(file));
  }

  @Test
  void aDialogThatIsConfirmedTwiceActsOnce() throws Exception {
    debug("states:\n  A:\n");
    press(Keys.ARROW_DOWN + "t");
    browser.executeScript(
        "arguments[0].requestSubmit(); arguments[0].requestSubmit()", find("dialog[open] form"));
    giveCondition("again");

    assertEquals("states:\n  A:\n    transitions:\n      - {to: A, when: again}\n", save(file));
  }

  @Test
  void aChoiceShowsInBothAndOneHistoryCoversBoth() throws Exception {
    debug(HERO);
    click(state("Fall"));
    see(".chosen-line", "{to: Ground, when: grounded}");
    browser
        .findElement(By.xpath("//*[contains(@class, 'cm-line')][contains(., 'not grounded}')]"))
        .click();
    see("#diagram .chosen .words", "not grounded");

    press(Keys.END + " # off a ledge");
    see("#source", "# off a ledge");
    click(state("Jump"));
    see("#form h2", "Jump");
    choose("Delete");
    see("#toast.bad", "Jump"); // A timer still reads it.

    click(state("Fall"));
    see("#form h2", "Fall");
    choose("Delete");
    await("Fall to go", () -> count(state("Fall")) == 0);
    control("z");
    find(state("Fall"));
    see("#source", "# off a ledge");
    control("z");
    see("#save", "Saved");
    click("#redo");
    assertEquals(HERO.replace("not grounded}", "not grounded} # off a ledge"), save(file));
  }

  @Test
  void aStateIsNestedByDraggingAndTransitionsChangePlaces() throws Exception {
    debug(
        "states:\n  A:\n    transitions:\n      - {to: B, when: b} # first\n      - {to: C, when: c}\n  B:\n  C:\n");
    drag(state("C") + " > .name", state("B") + " > .name");
    find(state("B.C"));
    click(state("A"));
    see("#form h2", "A");
    click("[aria-label='Try it later']");
    see("#form .row:first-of-type", "C when c");

    assertEquals(
        "states:\n  A:\n    transitions:\n      - {to: C, when: c}\n      - {to: B, when: b} # first\n  B:\n    states:\n      C:\n",
        save(file));
  }

  @Test
  void theSourceHasCompletionProblemsFixesHoverAndRename() throws Exception {
    debug(HERO);
    click(".cm-content");
    control(Keys.END.toString());
    press("      - {to: Gr");
    see(".cm-tooltip-autocomplete", "Ground");
    press("und}");
    // The mark of the half-typed line would be replaced, and its tooltip with it.
    await("the mark", () -> text(".cm-lintRange-error").equals("Grund"));
    // A notice moves the text under the pointer, both as it comes and as it goes.
    see("#notices", "Grund");
    act().moveToElement(find(".cm-lintRange-error")).perform();
    click(".cm-diagnosticAction");
    await("the fix", () -> !text("#source, #notices").contains("Grund"));

    WebElement param = browser.findElement(By.xpath("//*[@class='yaml-key'][. = 'jump_speed']"));
    act().moveToElement(param).perform();
    see(".hover", "12");
    param.click();
    press(Keys.F2.toString());
    answer("lift" + Keys.TAB + Keys.SPACE);
    assertEquals(HERO.replace("jump_speed", "lift") + "      - {to: Ground}", save(file));
  }

  @Test
  void whatIsInheritedSaysSoAndIsChangedThereOrOnlyHere() throws Exception {
    Path base = Files.writeString(folder.resolve("base.yaml"), BUILT);
    debug("extends: base.yaml\n");
    click("#tab-edit");
    see("#form .from", "base.yaml");
    retype("[name='params.jump_speed']", "9" + Keys.ENTER);
    choose("Change it there");
    awaitNoDialog();
    assertEquals(BUILT.replace("12", "9"), save(base));

    retype("[name='params.jump_speed']", "7" + Keys.ENTER);
    choose("Only here");
    awaitNoDialog();
    click(state("Jump"));
    see("#form h2", "Jump");
    retype("[name=new-enter]", "puff" + Keys.ENTER);
    find("[name='enter.1']");
    assertEquals(
        """
        extends: base.yaml
        params:
          jump_speed: 7
        states:
          Jump:
            enter: [inherited, puff]
        """,
        save(file));
  }

  @Test
  void aSheetIsEditedAsAGrid() throws Exception {
    Path sheet =
        Files.writeString(
            folder.resolve("moves.csv"), "name;damage;notes\r\nJab;4;\"quick; weak\"\r\n");
    debug(
        """
        templates: {attack: {params: {damage: 1}, enter: strike(damage)}}
        states: {Moves: {table: {file: moves.csv, extends: attack}}}
        """);
    choose("moves.csv");
    retype("[aria-label='Row 2, damage']", "6" + Keys.ENTER);
    see("#explanation", "strike(6)");
    retype("[aria-label='Row 3, name']", "Kick" + Keys.ENTER);
    find(state("Moves.Kick"));

    assertEquals("name;damage;notes\r\nJab;6;\"quick; weak\"\r\nKick;;\r\n", save(sheet));
  }
}
