package dev.stancefsm.debugger;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Level;
import org.openqa.selenium.bidi.module.LogInspector;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import org.openqa.selenium.remote.RemoteWebDriver;

/**
 * The browser on the PATH: Chromium, or Firefox under {@code -Dbrowser=firefox}. Both it and its
 * driver are named, so Selenium downloads nothing.
 */
final class HeadlessBrowser implements AutoCloseable {
  final Path downloads;
  final RemoteWebDriver driver;
  private final List<String> scriptErrors = new CopyOnWriteArrayList<>();

  /** Skips the calling tests, and says why, if there is no browser. */
  HeadlessBrowser() {
    try {
      downloads = Files.createTempDirectory("stance-downloads");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    downloads.toFile().deleteOnExit();
    String name = System.getProperty("browser", "chromium");
    driver =
        switch (name) {
          case "chromium" -> chromium();
          case "firefox" -> firefox();
          default -> throw new IllegalArgumentException("Choose chromium or firefox, not " + name);
        };
  }

  /** Returns the script errors since the last call, and in Chromium any breach of the policy. */
  List<String> takeComplaints() {
    List<String> complaints = new ArrayList<>(scriptErrors);
    scriptErrors.clear();
    if (driver instanceof ChromeDriver) {
      driver.manage().logs().get(LogType.BROWSER).forEach(line -> complaints.add(line.toString()));
    }
    // A refusal is an answer, not a fault.
    complaints.removeIf(line -> line.contains("Failed to load resource"));
    return complaints;
  }

  void deleteDownloads() throws IOException {
    for (File download : downloads.toFile().listFiles()) {
      Files.deleteIfExists(download.toPath());
    }
  }

  @Override
  public void close() {
    driver.quit();
  }

  private RemoteWebDriver firefox() {
    FirefoxOptions options =
        new FirefoxOptions()
            .setBinary(find("firefox-esr", "firefox").toPath())
            .addArguments("-headless")
            .addPreference("browser.download.folderList", 2)
            .addPreference("browser.download.dir", downloads.toString())
            .addPreference("browser.download.alwaysOpenPanel", false)
            .enableBiDi();
    FirefoxDriver firefox =
        new FirefoxDriver(
            new GeckoDriverService.Builder().usingDriverExecutable(find("geckodriver")).build(),
            options);
    new LogInspector(firefox).onJavaScriptException(error -> scriptErrors.add(error.getText()));
    return firefox;
  }

  private RemoteWebDriver chromium() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(find("chromium", "chromium-browser", "google-chrome"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync")
            // No history, toolbar or new process for a page, which are much of what one costs.
            .addArguments(
                "--incognito",
                "--kiosk",
                "--disable-site-isolation-trials",
                "--disable-features=BackForwardCache,RenderDocument,SpareRendererForSitePerProcess,"
                    + "WebUIOmniboxPopup,WebUIOmniboxAimPopup");
    if ("root".equals(System.getProperty("user.name"))) {
      options.addArguments("--no-sandbox");
    }
    LoggingPreferences logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.WARNING);
    options.setCapability("goog:loggingPrefs", logs);
    ChromeDriver chromium =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(find("chromedriver")).build(),
            options);
    chromium.executeCdpCommand(
        "Page.setDownloadBehavior",
        Map.of("behavior", "allow", "downloadPath", downloads.toString()));
    return chromium;
  }

  private static File find(String... names) {
    for (String name : names) {
      for (String folder : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
        for (File program : List.of(new File(folder, name), new File(folder, name + ".exe"))) {
          if (program.isFile() && program.canExecute()) {
            return program;
          }
        }
      }
    }
    String reason =
        "Skipped the debugger's browser tests: there is no " + names[0] + " on the PATH.";
    System.out.println(reason);
    return abort(reason);
  }
}
