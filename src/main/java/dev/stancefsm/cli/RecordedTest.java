package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.tools.scenario.Play;
import dev.stancefsm.internal.tools.scenario.ScenarioFile;
import dev.stancefsm.internal.tools.scenario.ScenarioWriter;
import dev.stancefsm.internal.tools.timeline.Timeline;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the scenario file of {@code replay --to-test}, and finds a definition for it to name. */
final class RecordedTest {
  private static final String PRINT = "-";

  private final ScenarioWriter writer;
  private final String recording;
  private final Terminal terminal;

  RecordedTest(ScenarioWriter writer, String recording, Terminal terminal) {
    this.writer = writer;
    this.recording = recording;
    this.terminal = terminal;
  }

  /**
   * Writes the file, and returns the exit status.
   *
   * @param target a file, "-" to print it, or empty for a file beside the recording
   * @param machineFile the definition to name even if the scenarios fail with it, or null
   */
  int write(String target, @Nullable String machineFile, boolean force) {
    if (writer.isEmpty()) {
      return fail(recording, "there is no whole tick to make a test of");
    } else if (writer.isTooLong()) {
      return fail(
          recording, "it is too long for one scenario file; choose ticks with --from and --to");
    }
    String name =
        target.isEmpty() ? recording.replaceFirst("\\.[^./\\\\]*$", "") + ".test.yaml" : target;
    try {
      return write(name, machineFile == null ? null : Path.of(machineFile), force);
    } catch (FileAlreadyExistsException exists) {
      return fail(name, "this file exists; name another, or replace it with --force");
    } catch (NoSuchFileException missing) {
      return fail(name, "its folder does not exist");
    } catch (IOException | InvalidPathException unwritable) {
      return fail(name, "this file cannot be written: " + unwritable.getMessage());
    }
  }

  private int write(String name, @Nullable Path given, boolean force) throws IOException {
    Path out = Path.of(name.equals(PRINT) ? "printed.test.yaml" : name);
    if (given != null && !Files.isRegularFile(given)) {
      return fail(given.toString(), "there is no such file");
    } else if (out.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
      return fail(name, "the scenarios are written as YAML; end the name in .test.yaml");
    }
    List<Path> definitions = given != null ? List.of(given) : definitions(out);
    for (Path input : Stream.concat(definitions.stream(), Stream.of(Path.of(recording))).toList()) {
      if (Files.exists(out) && Files.isSameFile(out, input)) {
        return fail(name, "the test is made from this file, and cannot replace it");
      }
    }
    Path machine =
        definitions.stream()
            .filter(path -> given != null || passes(text(path, out), out))
            .findFirst()
            .orElse(null);
    String text = text(machine, out);
    boolean passes = passes(text, out);
    if (!passes && given == null) {
      return fail(
          recording,
          "these ticks make no scenario file that passes; choose fewer with --from and --to");
    } else if (name.equals(PRINT)) {
      terminal.out().print(text);
    } else {
      Files.writeString(
          out,
          text,
          force ? StandardOpenOption.CREATE : StandardOpenOption.CREATE_NEW,
          StandardOpenOption.TRUNCATE_EXISTING);
      terminal
          .out()
          .println(
              Words.plain("wrote " + name + (machine == null ? "" : ", which tests " + machine)));
      terminal.out().flush();
    }
    if (machine == null) {
      note(
          "no file that plays as recorded was found for "
              + Words.quote(writer.machine().origin().file())
              + ", so the test holds a copy of the definition; to test a file, name it with --machine");
    }
    if (writer.droppedEarlierTicks()) {
      note(
          "the definition was edited during the recording, and the test begins at the last edit; for earlier ticks use --to");
    }
    return passes
        ? Main.FINE
        : fail(name, "it does not pass with " + machine + "; 'stance test' says why");
  }

  /** Looks for the definition where the game read it, then beside the recording and the test. */
  private List<Path> definitions(Path out) {
    Path named;
    try {
      named = Path.of(writer.machine().origin().file());
    } catch (InvalidPathException notAPath) {
      return List.of();
    }
    Path alone = named.getFileName();
    if (alone == null || !Disk.isDefinition(alone.toString())) {
      return List.of();
    }
    Path beside = Path.of(recording);
    return Stream.of(
            named,
            beside.resolveSibling(named),
            beside.resolveSibling(alone),
            out.resolveSibling(alone))
        .distinct()
        .filter(Files::isRegularFile)
        .toList();
  }

  private String text(@Nullable Path machine, Path out) {
    if (machine == null) {
      return writer.text(null);
    }
    Path folder = Objects.requireNonNull(out.toAbsolutePath().normalize().getParent());
    Path file = machine.toAbsolutePath().normalize();
    Path path = Objects.equals(folder.getRoot(), file.getRoot()) ? folder.relativize(file) : file;
    return writer.text(path.toString().replace(path.getFileSystem().getSeparator(), "/"));
  }

  private static boolean passes(String text, Path out) {
    String own = out.toAbsolutePath().normalize().toString();
    FileOpener files =
        name ->
            name.equals(own)
                ? new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8))
                : Disk.DEFAULT.open(name);
    ScenarioFile file = ScenarioFile.read(own, null, files);
    return file.unplayable() == 0
        && file.scenarios().stream()
            .allMatch(scenario -> Play.all(scenario, List.of(), new Timeline(1)).isEmpty());
  }

  private void note(String message) {
    terminal.err().println(terminal.style().notable("note: " + message));
  }

  private int fail(String file, String message) {
    terminal.err().println(terminal.style().bad(file + ": error: " + message));
    return Main.FAILED;
  }
}
