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
    await("the diagram", () -> !browser.findElements(By.id("s1")).isEmpty());
    return debugging;
  }

  WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  void click(String selector) {
    WebElement element = find(selector);
    if (element.getTagName().equals("g")) {
      // Firefox's driver refuses to click a group of an SVG picture itself.
      act().click(find(selector + " > text")).perform();
    } else {
      element.click();
    }
  }

  /** Types over what a field holds. */
  void retype(String selector, String keys) {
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
    String script =
        "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent).join()";
    await(
        text + " in " + selector,
        () -> String.valueOf(browser.executeScript(script, selector)).contains(text));
  }
}
