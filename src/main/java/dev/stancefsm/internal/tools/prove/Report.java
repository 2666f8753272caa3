package dev.stancefsm.internal.tools.prove;

import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.play.scenario.Rule;
import dev.stancefsm.internal.play.scenario.Script;
import dev.stancefsm.internal.play.trace.Style;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.run.Probe;
import java.util.ArrayList;
import java.util.List;

/** A verdict, for a designer. */
public final class Report {
  private static final int MAX_ROWS = 200;
  private static final String INDENT = "           ";

  private Report() {}

  /** Returns the verdict with the rule's name, and below it all that backs it up. */
  public static List<String> lines(Verdict verdict, Style style) {
    Rule rule = verdict.rule();
    String word = Style.pad(verdict.outcome().id(), INDENT.length());
    List<String> lines = new ArrayList<>();
    lines.add(
        switch (verdict.outcome()) {
          case HOLDS -> style.good(word) + Words.plain(rule.name());
          case BROKEN -> style.bad(word) + style.bold(rule.name());
          case UNDECIDED -> style.notable(word) + style.bold(rule.name());
        });
    Script play = verdict.play();
    if (!verdict.holds()) {
      lines.add(INDENT + Words.plain(rule.position() + ": " + rule.text()));
    }
    if (play != null) {
      lines.add(INDENT + ending(verdict, play.lastTick()));
      Timeline timeline = new Timeline(MAX_ROWS, Probe.Depth.EVENTS);
      play.play(rule.executable(), timeline);
      if (timeline.dropped() > 0) {
        lines.add(style.dim("  (" + Words.count(timeline.dropped(), "earlier row") + " left out)"));
      }
      lines.addAll(timeline.drain(style));
    }
    verdict.notes().forEach(note -> lines.add(INDENT + style.notable(note)));
    return lines;
  }

  private static String ending(Verdict verdict, int tick) {
    String when = tick == 0 ? "at the start" : "in tick " + tick;
    return switch (verdict.rule().kind()) {
      case CAN_HAPPEN -> "It happens " + when + " of this play:";
      case CAN_ALWAYS_REACH -> "It is out of reach for good " + when + " of this play:";
      case NEVER, ALWAYS, AFTER, WHENEVER -> "This play breaks it " + when + ":";
    };
  }

  /** Returns what a rule's verdict takes for granted. */
  public static List<String> assumptions(Rule rule, Style style) {
    List<String> lines = new ArrayList<>();
    for (String line : rule.assumed().lines(rule.executable().model())) {
      lines.add(
          style.dim((lines.isEmpty() ? Style.pad("assuming", INDENT.length()) : INDENT) + line));
    }
    return lines;
  }
}
