package dev.stancefsm.debugger;

import static dev.stancefsm.debugger.Client.await;
import static dev.stancefsm.debugger.DebuggerTest.HERO;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.cli.Debugging;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Nothing that was typed is lost. */
class UnsavedPageTest extends BrowserTest {
  private void append(String text) throws Exception {
    click(".cm-content");
    control(Keys.END.toString());
    press(text);
    see("#source", text.strip());
  }

  @Test
  void brokenTextOutlastsAReloadAndTheServer() throws Exception {
    Debugging first = debug(HERO);
    append("  Half: {done");
    see("#notices", "The last good definition plays on");
    browser.navigate().refresh();
    see("#source", "Half: {done");

    first.close();
    first.thread().join();
    see("#notices", "Your unsaved edits are kept");
    append(": yes");
    Debugging second = Debugging.start(file, first.address().getPort());
    running.add(second);
    browser.get(second.address().toString());
    assertEquals(HERO + "  Half: {done: yes", save(file));
  }

  @Test
  void aChangeOnTheDiskOffersBothVersions() throws Exception {
    debug(HERO);
    append("  Mine:");
    Files.writeString(file, HERO + "  Theirs:\n");
    see("#notices", "has changed on the disk");
    click("#save");
    see("#toast", "Choose a version first");
    assertEquals(HERO + "  Theirs:\n", Files.readString(file));

    choose("Compare");
    see(".versions .differs", "  Mine:,  Theirs:");
    choose("Take the disk\u2019s");
    find(state("Theirs"));
    click("#undo");
    assertEquals(HERO + "  Mine:", save(file));
  }

  @Test
  void aFileThatIsDeletedIsWrittenAgain() throws Exception {
    debug(HERO);
    append("  Mine:");
    Files.delete(file);
    click("#machine");
    await("the list to know", () -> count("#library .cards button") == 0);
    assertEquals(HERO + "  Mine:", save(file));
  }

  @Test
  void aRequestThatArrivesLateDoesNotBringBackAnOlderText() throws Exception {
    debug(HERO);
    watchCommands("complete");
    append("  Sw");
    control(" ");
    await("a look for problems", () -> lastSent("problems").contains("Sw"));
    press("im:");
    await("another", () -> lastSent("problems").contains("Swim:"));
    release();

    await("the late request", () -> !lastSent("complete").isEmpty());
    await("the text of now", () -> lastSent("").contains("Swim:"));
    find(state("Swim"));
  }

  /** Returns the unsaved texts in the last command whose name begins with some letters. */
  private String lastSent(String name) {
    return (String)
        browser.executeScript(
            "return Object.values(sent.findLast(each => each.command.startsWith(arguments[0]))?.drafts ?? {}).join()",
            name);
  }

  @Test
  void lineEndsAndAByteOrderMarkStay() throws Exception {
    String text = "\uFEFF" + HERO.replace("\n", "\r\n");
    debug(text);
    click("#add-state");
    retype("dialog [name=name]", "Swim" + Keys.ENTER);
    assertEquals(text + "  Swim:\r\n", save(file));
  }
}
