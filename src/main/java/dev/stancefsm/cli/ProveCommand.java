package dev.stancefsm.cli;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.document.AtomicFiles;
import dev.stancefsm.internal.document.YamlWriter;
import dev.stancefsm.internal.play.scenario.Rule;
import dev.stancefsm.internal.play.scenario.ScenarioFile;
import dev.stancefsm.internal.play.scenario.Script;
import dev.stancefsm.internal.play.scenario.ScriptWriter;
import dev.stancefsm.internal.play.trace.Style;
import dev.stancefsm.internal.tools.check.Folders;
import dev.stancefsm.internal.tools.prove.Prover;
import dev.stancefsm.internal.tools.prove.Report;
import dev.stancefsm.internal.tools.prove.Verdict;
import dev.stancefsm.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code stance prove}. */
@Command(
    name = "prove",
    description = "Prove the rules in scenario files, or show a play that breaks one.")
final class ProveCommand extends Subcommand {
  private static final int JSON_VERSION = 1;
  private static final String MARK =
      "# A play that 'stance prove' found. It writes this file again.\n";

  @Parameters(
      paramLabel = "PATH",
      arity = "1..*",
      description = "Scenario files, or folders that hold them.")
  List<String> paths = new ArrayList<>();

  @Option(names = "--json", description = "Print one JSON object, for editors and CI.")
  boolean json;

  @Option(
      names = "--output",
      paramLabel = "DIR",
      description = "Write each play there as a scenario file.")
  @Nullable Path output;

  @Mixin EffortOption effort = new EffortOption();
  @Mixin Watch watch = new Watch();

  /** A verdict, with the file that its play is written to. */
  private record Result(Verdict verdict, @Nullable Path scenario) {}

  @Override
  int run(Terminal terminal) {
    return watch.run(paths, terminal, opener -> prove(opener, terminal));
  }

  private int prove(FileOpener opener, Terminal terminal) {
    Problems ofPaths = new Problems();
    List<String> files =
        Folders.expand(paths, Disk::isScenarios, "*.test.yaml or *.test.json files", ofPaths);
    boolean sound = report(ofPaths.list(), terminal);
    Prover prover = new Prover(effort.effort(terminal));
    List<Result> results = new ArrayList<>();
    Map<Path, String> plays = new LinkedHashMap<>();
    for (String name : files) {
      ScenarioFile file = ScenarioFile.read(name, null, opener);
      sound &= report(file.problems(), terminal);
      List<String> assumed = null;
      SharedFailures shared = new SharedFailures();
      for (Rule rule : file.rules()) {
        List<String> own = Report.assumptions(rule, terminal.style());
        print(assumed == null ? List.of(terminal.style().bold(name)) : List.of(), terminal);
        print(own.equals(assumed) ? List.of() : own, terminal);
        assumed = own;
        effort.begin(rule.name());
        Verdict verdict = prover.prove(rule);
        boolean isNew =
            verdict.holds()
                || shared.isNew(List.of(rule.position(), verdict.outcome()), rule.name());
        print(isNew ? Report.lines(verdict, terminal.style()) : List.of(), terminal);
        results.add(new Result(verdict, addPlay(verdict, file, plays)));
      }
      print(shared.lines(terminal.style()), terminal);
      print(assumed == null ? List.of() : List.of(""), terminal);
    }
    try {
      if (output != null && !plays.isEmpty()) {
        Files.createDirectories(output);
        AtomicFiles.write(plays, true);
      }
      terminal.print(json ? json(results) : summary(results, plays.size(), terminal.style()));
    } catch (IOException failure) {
      return terminal.fail("error: cannot write to " + output + ": " + failure.getMessage());
    }
    if (results.isEmpty() && sound) {
      return terminal.fail(
          "error: there are no rules to prove. Write them under 'rules' in a scenario file.");
    }
    return sound && results.stream().allMatch(result -> result.verdict().holds())
        ? Main.FINE
        : Main.FAILED;
  }

  /** Prints problems, and returns whether none is an error. */
  private boolean report(List<Problem> problems, Terminal terminal) {
    if (json) {
      terminal.complain(problems);
    } else {
      terminal.report(problems);
    }
    return problems.stream().noneMatch(Problem::isError);
  }

  private void print(List<String> lines, Terminal terminal) {
    terminal.print(json ? List.of() : lines);
    terminal.flush();
  }

  /** Adds a verdict's play to those that are to be written, and returns where. */
  private @Nullable Path addPlay(Verdict verdict, ScenarioFile file, Map<Path, String> plays) {
    Script play = verdict.play();
    if (output == null || play == null) {
      return null;
    }
    Rule rule = verdict.rule();
    String own =
        String.valueOf(Path.of(rule.position().file()).getFileName()).replaceFirst("\\..*", "");
    String stem =
        (own + " " + rule.name())
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", " ")
            .trim()
            .replace(' ', '-');
    stem = stem.isEmpty() ? "play" : stem.substring(0, Math.min(stem.length(), 80));
    Path path = output.resolve(stem + ".test.yaml");
    for (int copy = 2; plays.containsKey(path) || isSomeoneElses(path); copy++) {
      path = output.resolve(stem + "-" + copy + ".test.yaml");
    }
    YamlWriter head = new YamlWriter();
    String machine = rule.executable().model().origin().file();
    boolean inPlace = machine.equals(rule.position().file());
    if (inPlace) {
      head.entry(
          "machine",
          file.compiled().stream()
              .map(each -> Objects.requireNonNull(each.tree()).root())
              .filter(root -> root.position().equals(rule.executable().model().root().position()))
              .findFirst()
              .orElseThrow());
    } else {
      head.entry("machine", YamlWriter.scalar(AtomicFiles.reference(path, Path.of(machine))));
    }
    plays.put(
        path,
        MARK
            + ScriptWriter.text(
                head, inPlace, rule.name(), rule.executable(), play, rule.wanted()));
    return path;
  }

  private static boolean isSomeoneElses(Path file) {
    try {
      return Files.exists(file) && !Files.readString(file).startsWith(MARK);
    } catch (IOException unreadable) {
      return true;
    }
  }

  private String summary(List<Result> results, int written, Style style) {
    String line =
        Stream.of(Verdict.Outcome.values())
            .map(
                outcome -> {
                  long count =
                      results.stream()
                          .filter(result -> result.verdict().outcome() == outcome)
                          .count();
                  return count
                      + " "
                      + (outcome == Verdict.Outcome.HOLDS && count != 1 ? "hold" : outcome.id());
                })
            .collect(Collectors.joining(", "));
    line += written == 0 ? "" : "; " + Words.count(written, "play") + " written to " + output;
    return results.stream().allMatch(result -> result.verdict().holds())
        ? style.good(line)
        : style.bad(line);
  }

  private static String json(List<Result> results) throws IOException {
    JsonMapper mapper = JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    ObjectNode root = mapper.createObjectNode().put("stance_prove", JSON_VERSION);
    ArrayNode rules = root.putArray("rules");
    for (Result result : results) {
      Verdict verdict = result.verdict();
      Script play = verdict.play();
      ObjectNode item =
          rules
              .addObject()
              .put("file", verdict.rule().position().file())
              .put("line", verdict.rule().position().line())
              .put("name", verdict.rule().name())
              .put("verdict", verdict.outcome().id())
              .put("ticks", play == null ? null : Integer.valueOf(play.lastTick()))
              .put("scenario", result.scenario() == null ? null : result.scenario().toString());
      verdict
          .rule()
          .assumed()
          .lines(verdict.rule().executable().model())
          .forEach(item.putArray("assumptions")::add);
      verdict.notes().forEach(item.putArray("notes")::add);
    }
    return mapper.writeValueAsString(root);
  }
}
