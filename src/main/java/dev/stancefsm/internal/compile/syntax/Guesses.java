package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.text.Remedy;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The words that people bring from other tools, or guess, with what to write for each. */
public final class Guesses {
  public static final String BACK = "To return to the state that was left, write 'to: back'.";
  private static final String WORDS_FOR_BACK = "back pop return resume last prev";

  private static final String REMOVED =
      "Only a base's state can be deleted, with 'Name: removed' in lower case. To empty a list, write [].";

  /**
   * Each is a key that must be allowed in that place, the guesses, and a remedy unless it is that
   * key.
   */
  private static final String[][] KEYS = {
    {"enter", "entry onentry onenter entered start onstart begin"},
    {"exit", "onexit leave onleave exited"},
    {
      "tick", "update onupdate onlogic logic during do ontick fixedupdate physicsprocess activities"
    },
    {"frame", "render draw onframe lateupdate process"},
    {"initial", "default defaultstate initialstate startstate"},
    {"states", "children substates"},
    {"layers", "parallel parallelstates regions orthogonal"},
    {"vars", "context data datamodel variables blackboard"},
    {"params", "parameters constants settings with args arguments overrides"},
    {"triggers", "events signals messages"},
    {"conditions", "guards"},
    {"machine", "id name title"},
    {"templates", "template prefabs macros"},
    {"extends", "import include inherit inherits base template use uses mixin mixins prefab"},
    {
      "extends",
      "templates",
      "Templates stand at the top of the file. A state names one with 'extends'."
    },
    {"extends", "removed remove deleted delete", REMOVED},
    {"paused", "pause frozen freeze"},
    {"time_scale", "speed scale pace rate"},
    {"else", "otherwise"},
    {"transitions", "always anystate any global edges"},
    {
      "transitions",
      "on",
      "Write 'transitions: {on: trigger, to: State}', and list the trigger under 'triggers'."
    },
    {"transitions", "after duration timeout", "Write 'transitions: {to: State, after: 2s}'."},
    {
      "transitions",
      "to when target next",
      "That belongs to a transition: 'transitions: {to: State, when: test}'."
    },
    {
      "transitions",
      "type",
      "Write 'final: true' or 'history: deep', or put parallel states under 'layers'."
    },
    {
      "transitions",
      "invoke",
      "Start the work under 'enter', stop it under 'exit', and let the game send a trigger when it is done."
    },
    {
      "transitions",
      "ondone",
      "Write 'transitions: {to: State, when: in(Done)}', naming the final state."
    },
    {
      "machine",
      "statechart",
      "This is how a Sismic file starts. Put 'states' at the top, with each state's name as a key; 'on entry' is 'enter', and 'target' is 'to'."
    },
    {"to", "target goto next dest destination state destinationstate push"},
    {"to", WORDS_FOR_BACK, BACK},
    {"when", "cond condition conditions guard if"},
    {"on", "event events trigger signal"},
    {"do", "action actions effect then run"},
    {"after", "delay timeout wait exittime hasexittime"},
    {"weight", "probability odds chance"},
    {"reenter", "internal external cantransitiontoself"},
    {
      "to",
      "for heldfor hold",
      "To wait until a condition has held for a while, name it under 'conditions' and write 'when: unseen.time >= 2s'."
    },
    {
      "to",
      "from source",
      "A transition stands under the state that it leaves; one at the top level leaves any state."
    },
    {"to", "priority order", "Transitions are tried from the top, so move this one up or down."},
    {"to", "unless", "Write 'when: not ...'."},
    {
      "to",
      "duration transitionduration blend",
      "A transition takes no time. To wait before it, write 'after'."
    },
    {"lasts", "duration length time for seconds waittime"},
    {"start", "when on trigger"},
    {"within", "window"}
  };

  /** What a name that is not built in was probably meant to do. */
  public enum Call {
    CHOOSE("if iif iff ifelse", "Write 'a if test else b'."),
    STATE_TIME(
        "timein timeinstate statetimeof ticksin elapsedin",
        "Write in(State).time, or state_time for this state."),
    IN_STATE("instate isin isinstate isactive active isstate", "Write in(State)."),
    GO(
        "goto transition transitionto setstate changestate switchto travel",
        "Only a transition changes state: 'transitions: {to: State}'."),
    TIME_LEFT(
        "timeleft left remaining timeremaining ticksleft", "Write the timer's name and .left."),
    ENDED(
        "expired finished done ended elapsed timeout timedout",
        "Write the timer's name and .ended, or 'not' and its name."),
    START("restart starttimer settimer", "To start the timer, write start(timer)."),
    STOP(
        "stop cancel clear reset stoptimer resettrigger",
        "To stop a timer or use up a trigger, write consume(name)."),
    SEND("emit raise trigger post dispatch sendevent settrigger", "Write send(trigger)."),
    EDGE(
        "pressed justpressed released justreleased rising falling became began changed",
        "Write the condition's name and .began or .ended."),
    HELD("heldfor timesince since duration", "Write the condition's name and .time."),
    RANDOM(
        "rand randf randi randrange randomrange randint", "Write random(low, high), or chance(p)."),
    WAIT(
        "wait sleep delay",
        "An action takes no time. Wait in a state, with 'after' on its transition."),
    CLOCK(
        "time now deltatime delta",
        "Write state_time for the time in this state, or dt for the length of a tick.");

    private final String words;
    private final String remedy;

    Call(String words, String remedy) {
      this.words = words;
      this.remedy = remedy;
    }

    public String remedy() {
      return remedy;
    }
  }

  private Guesses() {}

  /** Returns the remedy for a key that is not among those allowed in its place, or null. */
  static @Nullable Remedy forKey(String written, List<String> allowed) {
    for (String[] row : isOfADefinition(allowed) ? KEYS : new String[0][]) {
      if (allowed.contains(row[0]) && lists(row[1], written)) {
        return row.length > 2
            ? Remedy.of(row[2])
            : Remedy.replacing(row[0], "Here that is written '" + row[0] + "'.");
      }
    }
    return null;
  }

  private static boolean isOfADefinition(List<String> keys) {
    return List.of(
            Shape.FILE.keys(),
            Shape.STATE.keys(),
            Shape.TRANSITION.keys(),
            Shape.TIMER.keys(),
            Shape.ACTION.keys())
        .contains(keys);
  }

  /** Returns the remedy for a word of reuse that stands where it means nothing, or null. */
  public static @Nullable String forReuse(String written) {
    if (lists("inherited inherit super", written)) {
      return "The word 'inherited', in lower case, keeps a base's list when it is an item of one. Anything else is replaced whole.";
    }
    return lists("removed", written) ? REMOVED : null;
  }

  /** Returns whether a word is a guess at how to go back. */
  public static boolean meansBack(String written) {
    return lists(WORDS_FOR_BACK, written);
  }

  /** Returns what a name is a guess at, or null. */
  public static @Nullable Call forName(String written) {
    for (Call call : Call.values()) {
      if (lists(call.words, written)) {
        return call;
      }
    }
    return null;
  }

  /** Takes on_entry, onEntry and 'on entry' for one word. */
  private static boolean lists(String words, String written) {
    String word =
        written.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "").replace(" ", "");
    return (" " + words + " ").contains(" " + word + " ");
  }
}
