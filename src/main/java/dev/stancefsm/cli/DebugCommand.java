package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.play.replay.Player;
import dev.stancefsm.internal.play.scenario.ScenarioFile;
import dev.stancefsm.internal.run.recording.BadRecording;
import dev.stancefsm.internal.run.recording.EntryReader;
import dev.stancefsm.internal.tools.debugger.Session;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code stance debug}. It runs until it is interrupted. */
@Command(
    name = "debug",
    description = "Open a machine, a scenario's play or a recording in a browser.")
final class DebugCommand extends PageCommand {
  @Parameters(paramLabel = "MACHINE", description = "A definition, a scenario file or a recording.")
  String file = "";

  @Override
  int open(Session session, Terminal terminal) {
    if (isRecording()) {
      return openRecording(session, terminal) ? serve(session, null, 0, terminal) : Main.FAILED;
    }
    boolean isSound;
    if (Disk.isScenarios(file)) {
      ScenarioFile scenarios = ScenarioFile.read(file, null, Disk.DEFAULT);
      terminal.report(scenarios.problems());
      isSound = scenarios.machine() != null;
    } else {
      isSound = terminal.machine(file) != null;
    }
    return isSound
        ? edit(
            Path.of(Disk.DEFAULT.identity(file)).resolveSibling(""),
            Path.of(file),
            session,
            terminal)
        : Main.FAILED;
  }

  private boolean isRecording() {
    try (InputStream in = Disk.DEFAULT.open(file)) {
      return EntryReader.isRecording(in);
    } catch (IOException reportedByTheLoader) {
      return false;
    }
  }

  private boolean openRecording(Session session, Terminal terminal) {
    try (InputStream in = Disk.DEFAULT.open(file)) {
      for (String warning : session.openRecording(new Player(in))) {
        terminal.warn(file + ": warning: " + warning);
      }
      return true;
    } catch (BadRecording | IOException bad) {
      terminal.fail(file + ": error: " + bad.getMessage());
      return false;
    }
  }
}
