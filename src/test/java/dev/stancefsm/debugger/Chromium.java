package dev.stancefsm.debugger;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Starts the browser on the PATH. Both programs are named, so Selenium downloads nothing. */
final class Chromium {
  private Chromium() {}

  /** Skips the calling tests, and says why, if there is no browser. */
  static ChromeDriver start(Path downloads) {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(find("chromium", "chromium-browser", "google-chrome"))
            .addArguments(
                "--headless",
                "--window-size=1500,1000",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync")
            .setExperimentalOption(
                "prefs", Map.of("download.default_directory", downloads.toString()));
    if ("root".equals(System.getProperty("user.name"))) {
      options.addArguments("--no-sandbox");
    }
    LoggingPreferences logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.WARNING);
    options.setCapability("goog:loggingPrefs", logs);
    return new ChromeDriver(
        new ChromeDriverService.Builder().usingDriverExecutable(find("chromedriver")).build(),
        options);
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
