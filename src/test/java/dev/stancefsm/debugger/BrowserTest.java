package dev.stancefsm.debugger;

import static dev.stancefsm.debugger.Client.await;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.cli.Debugging;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/**
 * What the tests of the page share, which includes one browser. Their names end in PageTest, so
 * that {@code -Dtest='*PageTest' -Dbrowser=firefox} runs them all in Firefox.
 */
abstract class BrowserTest {
  /** Closed after each test. */
  final List<AutoCloseable> running = new ArrayList<>();

  RemoteWebDriver browser;
  Path folder;
  Path file;
  private HeadlessBrowser shared;

  @RegisterExtension
  final BeforeEachCallback share =
      test ->
          shared =
              test.getRoot()
                  .getStore(ExtensionContext.Namespace.GLOBAL)
                  .getOrComputeIfAbsent(HeadlessBrowser.class);

  @BeforeEach
  void prepare(@TempDir Path temporary) {
    folder = temporary;
    file = folder.resolve("hero.yaml");
    browser = shared.driver;
    resize(1500, 1000);
  }

  @AfterEach
  void theConsoleIsClean() throws Exception {
    if (browser == null) {
      return;
    }
    List<String> complaints = shared.takeComplaints();
    browser.get("about:blank");
    for (AutoCloseable each : running) {
      each.close();
    }
    shared.deleteDownloads();
    assertEquals(List.of(), complaints);
  }

  void resize(int width, int height) {
    Dimension size = new Dimension(width, height);
    if (!size.equals(browser.manage().window().getSize())) {
      browser.manage().window().setSize(size);
    }
  }

  Debugging debug(String definition) throws Exception {
    Debugging debugging = open(Files.writeString(file, definition));
    see("#tick", "Tick 0");
    return debugging;
  }

  Debugging open(Path path) throws Exception {
    Debugging debugging = Debugging.start(path);
    running.add(debugging);
    browser.get(debugging.address().toString());
    find("#diagram .state, #library");
    if (!path.toString().endsWith(".recording")) {
      // The diagram can be there before the page knows its file.
      find(".cm-content, #library");
    }
    return debugging;
  }

  /**
   * Lists the page's commands in its variable {@code sent}, and holds back those of some names
   * until {@link #release}.
   */
  void watchCommands(String... held) {
    browser.executeScript(
        """
        const held = arguments[0], send = fetch, gate = new Promise(open => window.release = open);
        window.sent = [];
        window.fetch = async (to, what) => {
          const body = JSON.parse(what?.body ?? '{}');
          if (held.includes(body.command)) await gate;
          if (body.command) sent.push(body);
          return send(to, what);
        };
        """,
        List.of(held));
  }

  void release() {
    browser.executeScript("release()");
  }

  /** Waits for an element. */
  WebElement find(String selector) throws Exception {
    return findAll(By.cssSelector(selector)).get(0);
  }

  /** Waits until there is at least one. */
  List<WebElement> findAll(By wanted) throws Exception {
    List<WebElement> found = new ArrayList<>();
    await(wanted.toString(), () -> found.addAll(browser.findElements(wanted)));
    return found;
  }

  int count(String selector) {
    return browser.findElements(By.cssSelector(selector)).size();
  }

  String value(String selector) throws Exception {
    return find(selector).getDomProperty("value");
  }

  /** Returns the selector of a state's box. */
  static String state(String path) {
    return "#diagram .state[data-state='" + path + "']";
  }

  void click(String selector) throws Exception {
    WebElement element = find(selector);
    if (element.getTagName().equals("g")) {
      // Firefox's driver refuses to click a group of an SVG picture itself.
      act().click(find(selector + " > text")).perform();
    } else {
      element.click();
    }
  }

  /** Clicks the button that has some words. */
  void choose(String words) throws Exception {
    List<WebElement> all = findAll(By.xpath("//button[normalize-space() = '" + words + "']"));
    all.get(all.size() - 1).click();
  }

  void awaitNoDialog() throws Exception {
    await("the dialog to close", () -> count("dialog") == 0);
  }

  void breakAt(String path) throws Exception {
    act().click(find(state(path) + " > .stop")).perform();
    see("#breakpoints", path);
  }

  void step(int ticks, int to) throws Exception {
    press(Keys.ARROW_RIGHT.toString().repeat(ticks));
    see("#tick", "Tick " + to);
  }

  void back(int ticks, int to) throws Exception {
    press(Keys.ARROW_LEFT.toString().repeat(ticks));
    see("#tick", "Tick " + to);
  }

  void control(String key) {
    act().keyDown(Keys.CONTROL).sendKeys(key).keyUp(Keys.CONTROL).perform();
  }

  /** Saves, once the page has something to save, and returns a file's text. */
  String save(Path saved) throws Exception {
    click("#save.primary");
    see("#save", "Saved");
    return Files.readString(saved);
  }

  /** Returns the text of all the elements that a selector finds. */
  String text(String selector) {
    String script =
        "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent).join()";
    return String.valueOf(browser.executeScript(script, selector));
  }

  /** Types over what a field holds. */
  void retype(String selector, String keys) throws Exception {
    find(selector).sendKeys(Keys.chord(Keys.CONTROL, "a"));
    press(keys);
  }

  /** Waits for a download, and moves it beside the definition. */
  Path download(String name) throws Exception {
    Path download = shared.downloads.resolve(name);
    await("the download", () -> Files.exists(download) && Files.size(download) > 0);
    return Files.move(download, folder.resolve(name));
  }

  /** Starts a gesture in which the pointer takes no time to move. */
  Actions act() {
    return new Actions(browser, Duration.ZERO);
  }

  void press(String keys) {
    act().sendKeys(keys).perform();
  }

  void see(String selector, String text) throws Exception {
    try {
      await(text + " in " + selector, () -> text(selector).contains(text));
    } catch (AssertionError never) {
      throw new AssertionError(never.getMessage() + ", which has: " + text(selector), never);
    }
  }
}
