package dev.stancefsm.cli;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.run.Directory;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.tools.scenario.Mismatch;
import dev.stancefsm.internal.tools.scenario.Play;
import dev.stancefsm.internal.tools.scenario.Scenario;
import dev.stancefsm.internal.tools.scenario.StepReader;
import dev.stancefsm.internal.tools.timeline.Table;
import dev.stancefsm.internal.tools.timeline.Timeline;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Steps a machine by typed commands. Each line becomes a step of a scenario. */
final class ByHand {
  private static final List<String> HELP =
      List.of(
          "  (Enter)          run one tick",
          "  tick 30, or 30   run 30 ticks",
          "  send jump        send a trigger to the next tick",
          "  jump             send it and run that tick",
          "  grounded = true  set one of the game's answers, or a var; 'set grounded true' does too",
          "  reset, help, quit");

  private static final Pattern SETTING =
      Pattern.compile("(?:set\\s+)?([^\\s=:(]+(?:\\s*\\(.*\\))?)\\s*(?:[=:]|\\s)\\s*(.*)");

  private final Executable executable;
  private final Explain explain;
  private final Terminal terminal;
  private Timeline timeline = new Timeline(RunCommand.MOST_ROWS);
  private Play play;

  ByHand(Model machine, Explain explain, Terminal terminal) {
    this.explain = explain;
    this.executable = Executable.withoutGame(machine);
    this.terminal = terminal;
    this.play = new Play(executable, 0, explain.probes(timeline), timeline);
  }

  int play() {
    help();
    try {
      while (true) {
        terminal.out().print("> ");
        terminal.flush();
        String line = terminal.in().readLine();
        if (line == null || List.of("quit", "exit").contains(line.trim())) {
          terminal.out().println();
          return Main.FINE;
        }
        obey(line.trim());
      }
    } catch (IOException unreadable) {
      terminal.err().println("cannot read the input: " + unreadable.getMessage());
      return Main.FAILED;
    }
  }

  private void help() {
    List<String> questions =
        executable.model().gameNames().stream()
            .filter(name -> name.kind() != Signature.Kind.ACTION)
            .map(Signature::usage)
            .toList();
    terminal
        .out()
        .println(
            terminal.style().bold(executable.model().name()) + " starts with your first tick.");
    terminal
        .out()
        .println("Triggers: " + Words.list(executable.directory().names(Directory.Kind.TRIGGER)));
    terminal
        .out()
        .println(
            "The game's answers: " + (questions.isEmpty() ? "none" : String.join(", ", questions)));
    terminal.print(HELP);
  }

  private void obey(String line) {
    Matcher setting = SETTING.matcher(line);
    if (line.equals("help") || line.equals("?")) {
      help();
    } else if (line.equals("reset")) {
      timeline = new Timeline(RunCommand.MOST_ROWS);
      play = new Play(executable, 0, explain.probes(timeline), timeline);
    } else if (line.matches("(tick)?\\s*\\d*")) {
      String count = line.replaceAll("\\D", "");
      step(entry("ticks", typed(count.isEmpty() ? "1" : count)), true);
    } else if (line.matches("tick\\s+[^=:\\s].*")) {
      refuse("'tick' takes a whole number of ticks, as in 'tick 30'.");
    } else if (line.matches("set\\s+[^\\s=:]+")) {
      refuse("The value is missing, as in '" + Words.plain(line) + " 1'.");
    } else if (setting.matches() && isParam(setting.group(1))) {
      refuse(
          Words.quote(setting.group(1))
              + " is a param. Change it in the file, or try values with 'stance debug'.");
    } else if (line.startsWith("send ")) {
      step(entry("send", words(line.substring("send ".length()))), false);
    } else if (setting.matches()) {
      String kind =
          executable.directory().find(Directory.Kind.VAR, setting.group(1)) >= 0 ? "vars" : "set";
      step(entry(kind, entry(setting.group(1), typed(setting.group(2)))), false);
    } else {
      step(entry("send", words(line)), true);
    }
  }

  private boolean isParam(String name) {
    return executable.model().params().stream().anyMatch(param -> param.name().equals(name));
  }

  private void refuse(String why) {
    terminal.out().println(terminal.style().bad(why));
  }

  private void step(Node written, boolean ticks) {
    Problems problems = new Problems();
    Scenario.Step step = new StepReader(executable.model(), problems).read(written);
    if (problems.hasErrors()) {
      problems.list().forEach(problem -> refuse(problem.message() + ". " + problem.remedy()));
    } else if (!ticks) {
      play.prepare(step);
    } else if (play.machine().isBroken()) {
      terminal.out().println("The last tick failed. Type 'reset' to start again.");
    } else {
      List<Mismatch> failures = play.step(step);
      terminal.print(Table.lines(timeline.drain(), terminal.style()));
      failures.forEach(failure -> terminal.print(failure.lines(terminal.style())));
    }
  }

  private static Node words(String text) {
    return new Node.Sequence(
        Stream.of(text.trim().split("[\\s,]+")).<Node>map(ByHand::typed).toList(),
        typed(text).position());
  }

  private static Node entry(String key, Node value) {
    return new Node.Mapping(List.of(new Node.Entry(typed(key), value)), value.position());
  }

  private static Node.Scalar typed(String text) {
    return Node.Scalar.of("(typed)", text);
  }
}
