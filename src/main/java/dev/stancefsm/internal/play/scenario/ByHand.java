package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.play.trace.Style;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.run.Executable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Steps a machine by typed commands. Each line becomes a step of a scenario. */
public final class ByHand {
  private static final List<String> HELP =
      List.of(
          "  (Enter)          run one tick",
          "  tick 30, or 30   run 30 ticks",
          "  send jump        send a trigger to the next tick",
          "  send hit(30)     send one with fields; add 'after 0.5s' to delay it",
          "  cancel hit       drop its waiting sends",
          "  jump             send it and run that tick",
          "  grounded = true  set a game's answer, a var or a param; 'set grounded true' does too",
          "  reset speed      give a param the file's value again",
          "  stop             run the exits, and leave no state active",
          "  reset, help, quit");

  /**
   * A name, perhaps with arguments, and a value. Before {@code =}, a state's name may have spaces.
   */
  private static final Pattern SETTING =
      Pattern.compile(
          "(?:set\\s+)?([^=:(]+\\.\\w+(?=\\s*=)|[^\\s=:(]+(?:\\s*\\(.*\\))?)\\s*(?:[=:]|\\s)\\s*(.*)");

  private static final Pattern DELAYED = Pattern.compile("send\\s+(\\S.*?)\\s+after\\s+(.+)");

  /** Spaces and commas part the words of a line, except inside a call's brackets. */
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\s,]++(?![^(]*\\))");

  private final Executable executable;
  private final Supplier<Timeline> timelines;
  private final Style style;
  private final Consumer<String> out;
  private Timeline timeline;
  private Play play;

  /** Makes a machine that has not started. Each reset takes a new timeline. */
  public ByHand(Model machine, Supplier<Timeline> timelines, Style style, Consumer<String> out) {
    this.executable = Executable.withoutGame(machine);
    this.timelines = timelines;
    this.style = style;
    this.out = out;
    this.timeline = timelines.get();
    this.play = new Play(executable, 0, timeline);
  }

  /** Says what can be typed. */
  public void help() {
    Model machine = executable.model();
    List<String> questions = new ArrayList<>();
    for (Signature name : machine.gameNames()) {
      if (name.kind() != Signature.Kind.ACTION) {
        questions.add(name.usage());
      }
    }
    out.accept(style.bold(machine.name()) + " starts with your first tick.");
    out.accept("Triggers: " + Words.list(executable.nameIndex().names(Cell.Kind.TRIGGER)));
    out.accept(
        "The game's answers: " + (questions.isEmpty() ? "none" : String.join(", ", questions)));
    HELP.forEach(out);
  }

  /** Does what one trimmed line asks. */
  public void obey(String line) {
    Matcher setting = SETTING.matcher(line);
    Matcher delayed = DELAYED.matcher(line);
    if (line.equals("help") || line.equals("?")) {
      help();
    } else if (line.equals("reset")) {
      timeline = timelines.get();
      play = new Play(executable, 0, timeline);
    } else if (line.matches("reset\\s+[^=:\\s].*")
        && isParam(line.substring("reset".length()).trim())) {
      step(entry("reset_params", typed(line.substring("reset".length()).trim())), false);
    } else if (line.equals("stop") && executable.nameIndex().find(Cell.Kind.TRIGGER, line) < 0) {
      step(entry("stop", typed("true")), true);
    } else if (line.matches("(tick)?\\s*\\d*")) {
      String count = line.replaceAll("\\D", "");
      step(entry("ticks", typed(count.isEmpty() ? "1" : count)), true);
    } else if (line.matches("tick\\s+[^=:\\s].*")) {
      refuse("'tick' takes a whole number of ticks, as in 'tick 30'.");
    } else if (line.matches("set\\s+[^\\s=:]+")) {
      refuse("The value is missing, as in '" + Words.plain(line) + " 1'.");
    } else if (setting.matches() && isParam(setting.group(1))) {
      step(entry("params", entry(setting.group(1), typed(setting.group(2)))), false);
    } else if (delayed.matches()) {
      Node send =
          new Node.Mapping(
              List.of(
                  new Node.Entry(typed("trigger"), typed(delayed.group(1))),
                  new Node.Entry(typed("after"), typed(delayed.group(2)))),
              typed(line).position());
      step(entry("send", send), false);
    } else if (line.startsWith("cancel ") && !isSettable("cancel")) {
      step(entry("cancel", words(line.substring("cancel ".length()))), false);
    } else if (line.startsWith("send ")) {
      step(entry("send", words(line.substring("send ".length()))), false);
    } else if (setting.matches()) {
      String kind =
          executable.nameIndex().find(Cell.Kind.VAR, setting.group(1)) >= 0 ? "vars" : "set";
      step(entry(kind, entry(setting.group(1), typed(setting.group(2)))), false);
    } else {
      step(entry("send", words(line)), true);
    }
  }

  private boolean isParam(String name) {
    return executable.model().params().stream()
        .anyMatch(param -> param.name().equals(executable.nameIndex().fullName(name)));
  }

  private boolean isSettable(String name) {
    return executable.nameIndex().find(Cell.Kind.VAR, name) >= 0
        || Catalog.of(executable.model().gameNames()).values().containsKey(name);
  }

  private void refuse(String why) {
    out.accept(style.bad(why));
  }

  private void step(Node written, boolean ticks) {
    Problems problems = new Problems();
    Scenario.Step step =
        new StepReader(executable.model(), play.ownParams(), problems).read(written);
    if (problems.hasErrors()) {
      problems.list().forEach(problem -> refuse(problem.message() + ". " + problem.remedy()));
    } else if (!ticks) {
      step.inputs().before().forEach(play::give);
    } else if (play.isBroken()) {
      out.accept("The last tick failed. Type 'reset' to start again.");
    } else if (play.isStopped()) {
      out.accept("The machine has stopped. Type 'reset' to start again.");
    } else {
      List<Mismatch> failures = play.step(step);
      timeline.drain(style).forEach(out);
      failures.forEach(failure -> failure.lines(style).forEach(out));
    }
  }

  private static Node words(String text) {
    List<Node> words = new ArrayList<>();
    for (String word : BETWEEN_WORDS.split(text.trim(), 0)) {
      words.add(typed(word));
    }
    return new Node.Sequence(words, typed(text).position());
  }

  private static Node entry(String key, Node value) {
    return new Node.Mapping(List.of(new Node.Entry(typed(key), value)), value.position());
  }

  private static Node.Scalar typed(String text) {
    return Node.Scalar.of("(typed)", text);
  }
}
