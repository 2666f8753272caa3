package dev.stancefsm.internal.tools.diagram;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.GameCall;
import dev.stancefsm.internal.compile.model.History;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words of a chart. */
final class Labels {
  /** By owner, the full names of what the states below the root declare. */
  private final Map<StateDef, List<String>> declared = new HashMap<>();

  Labels(Model machine) {
    machine.params().forEach(each -> declare(each.owner(), each.name()));
    machine.vars().forEach(each -> declare(each.owner(), each.name()));
    machine.timers().forEach(each -> declare(each.owner(), each.name()));
    machine.conditions().forEach(each -> declare(each.owner(), each.name()));
  }

  private void declare(StateDef owner, String name) {
    declared.computeIfAbsent(owner, key -> new ArrayList<>()).add(name);
  }

  /** Returns what is special about a state, in the format's own words; empty if nothing. */
  String marks(StateDef state, boolean folded) {
    List<String> marks = new ArrayList<>();
    if (state.isLayer()) {
      marks.add("layer");
    }
    if (state.traits().instant()) {
      marks.add("instant");
    }
    if (state.traits().isFinal()) {
      marks.add("final");
    }
    if (state.traits().history() != History.NONE) {
      marks.add(state.traits().history() == History.DEEP ? "deep history" : "shallow history");
    }
    List<String> templates = Folding.templates(state);
    if (!templates.isEmpty()) {
      marks.add("extends " + String.join(" and ", templates));
    }
    Expr paused = state.behaviour().paused();
    if (paused != null) {
      marks.add("paused while " + ExprText.of(paused));
    }
    Expr scale = state.behaviour().timeScale();
    if (scale != null) {
      marks.add("time scale " + ExprText.of(scale));
    }
    if (folded) {
      marks.add(Words.count(state.lastId() - state.id(), "state"));
    }
    return seenFrom(state, String.join(", ", marks));
  }

  /** Returns what a transition waits for and does. */
  String transition(TransitionDef transition) {
    String guard = ExprText.guard(transition);
    String text = guard.isEmpty() ? "always" : guard;
    if (transition.reenter() && transition.via() == null) {
      text += " (reenter)";
    }
    if (!transition.actions().isEmpty()) {
      text += " / " + actions(transition.actions());
    }
    TransitionDef.Each each = transition.each();
    if (each != null) {
      text =
          "each "
              + each.tags()
              + ": "
              + text.replace(each.it().path() + ".", "it.")
                  .replace("in(" + each.it().name() + ")", "in(it)");
    }
    return seenFrom(transition.source(), text);
  }

  /** Returns the steps of a timer that is a sequence. */
  String sequence(TimerDef timer) {
    String steps =
        Stream.concat(timer.steps().stream(), Stream.ofNullable(timer.start()))
            .map(ExprText::of)
            .collect(Collectors.joining(", then "));
    String within = ExprText.of(Objects.requireNonNull(timer.within()));
    return seenFrom(timer.owner(), timer.name() + ": " + steps + ", within " + within);
  }

  static String destination(TransitionDef transition) {
    GameCall via = transition.via();
    if (!transition.hasTarget()) {
      return "";
    }
    return arrowTo(transition.writtenTargets() + (via == null ? "" : " via " + ExprText.of(via)));
  }

  static String arrowTo(String place) {
    return Captions.of(" \u2192 " + place);
  }

  /** Returns the path of a state from one around it. */
  static String within(StateDef outer, StateDef inner) {
    return Captions.of(inner.path().substring(outer.path().length() + 1));
  }

  static String anyState(StateDef state) {
    return state.isRoot() ? "any state" : Captions.of("anywhere in " + state.name());
  }

  static String actions(List<Action> actions) {
    return actions.stream().map(ExprText::of).collect(Collectors.joining(", "));
  }

  /** Spells the names of a state and of those around it without their paths, as a file does. */
  private String seenFrom(StateDef state, String text) {
    String plain = text;
    Set<String> taken = new HashSet<>();
    for (StateDef owner = state; !owner.isRoot(); owner = owner.parent()) {
      for (String name : declared.getOrDefault(owner, List.of())) {
        String own = name.substring(owner.path().length() + 1);
        // A name that an inner state hides keeps its path.
        if (taken.add(own) && plain.contains(name)) {
          String whole = "(?U)(?<![\\w.])" + Pattern.quote(name) + "(?!\\w)";
          plain = plain.replaceAll(whole, Matcher.quoteReplacement(own));
        }
      }
    }
    return Captions.of(plain);
  }
}
