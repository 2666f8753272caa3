package dev.stancefsm.internal.play.replay;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.KeptFiles;
import dev.stancefsm.internal.compile.model.Semantics;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.document.AtomicFiles;
import dev.stancefsm.internal.play.scenario.Play;
import dev.stancefsm.internal.play.scenario.ScenarioFile;
import dev.stancefsm.internal.play.scenario.ScenarioWriter;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.run.Probe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a scenario file of a recording's ticks, and finds a definition for it to name. */
public final class RecordedTest {
  /** Why no file can be made, in words for the user. */
  public static final class Unfit extends Exception {
    private static final long serialVersionUID = 1;

    Unfit(Object file, String why) {
      super(file + ": error: " + why, null, false, false);
    }
  }

  /**
   * A scenario file that is yet to be written.
   *
   * @param machine the definition that it names, or null if it holds a copy
   * @param passes false only with a definition that the user chose
   * @param notes what the user should know of it
   */
  public record Result(String text, @Nullable Path machine, boolean passes, List<String> notes) {}

  private final ScenarioWriter writer;
  private final String recording;

  /** Takes a writer that has watched the recording of that name. */
  public RecordedTest(ScenarioWriter writer, String recording) throws Unfit {
    if (writer.isEmpty()) {
      throw new Unfit(recording, "there is no whole tick to make a test of");
    } else if (writer.isTooLong()) {
      throw new Unfit(
          recording, "it is too long for one scenario file; choose ticks with --from and --to");
    }
    this.writer = writer;
    this.recording = recording;
  }

  /**
   * Makes the text of a file.
   *
   * @param given the definition to name even if the scenarios fail with it, or null
   */
  public Result make(Path out, @Nullable Path given) throws Unfit, IOException {
    if (given != null && !Files.isRegularFile(given)) {
      throw new Unfit(given, "there is no such file");
    } else if (out.toString().toLowerCase(Locale.ROOT).endsWith(".json")) {
      throw new Unfit(out, "the scenarios are written as YAML; end the name in .test.yaml");
    }
    List<Path> definitions = given != null ? List.of(given) : definitions(out);
    List<Path> inputs = new ArrayList<>(definitions);
    inputs.add(Paths.get(recording));
    for (Path input : inputs) {
      if (Files.exists(out) && Files.isSameFile(out, input)) {
        throw new Unfit(out, "the test is made from this file, and cannot replace it");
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
      throw new Unfit(
          recording,
          "these ticks make no scenario file that passes"
              + (writer.machine().semantics() == Semantics.CURRENT
                  ? ""
                  : ", perhaps since the rules have changed since they were recorded, which --against shows")
              + "; choose fewer with --from and --to");
    }
    List<String> notes = new ArrayList<>();
    if (machine == null) {
      notes.add(
          "no file that plays as recorded was found for "
              + Words.quote(writer.machine().origin().file())
              + ", so the test holds a copy of the definition; to test a file, name it with --machine");
    }
    if (writer.droppedEarlierTicks()) {
      notes.add(
          "the definition was edited during the recording, and the test begins at the last edit; for earlier ticks use --to");
    }
    return new Result(text, machine, passes, notes);
  }

  /** Looks for the definition where the game read it, then beside the recording and the test. */
  private List<Path> definitions(Path out) {
    Path named;
    try {
      named = Paths.get(writer.machine().origin().file());
    } catch (InvalidPathException notAPath) {
      return List.of();
    }
    Path alone = named.getFileName();
    if (alone == null || !Disk.isDefinition(alone.toString())) {
      return List.of();
    }
    Path beside = Paths.get(recording);
    return Stream.of(
            named,
            beside.resolveSibling(named),
            beside.resolveSibling(alone),
            out.resolveSibling(alone))
        .distinct()
        .filter(Files::isRegularFile)
        .collect(Collectors.toList());
  }

  private String text(@Nullable Path machine, Path out) {
    return writer.text(machine == null ? null : AtomicFiles.reference(out, machine));
  }

  private static boolean passes(String text, Path out) {
    String own = out.toAbsolutePath().normalize().toString();
    ScenarioFile file =
        ScenarioFile.read(own, null, new KeptFiles(List.of(new Source(own, text)), Disk.DEFAULT));
    return file.unplayable() == 0
        && file.scenarios().stream()
            .allMatch(
                scenario ->
                    Play.all(scenario, List.of(), new Timeline(1, Probe.Depth.STATES)).isEmpty());
  }
}
