package dev.stancefsm.internal.tools.debugger;

import com.fasterxml.jackson.databind.JsonNode;
import dev.stancefsm.internal.compile.text.Words;

/** Does what the page's controls ask. */
final class Commands {
  private Commands() {}

  /** Returns what to tell the user, which is mostly nothing. */
  static String run(JsonNode request, Subject subject, Pace pace) throws Refusal {
    String command = request.path("command").asText();
    String name = request.path("name").asText();
    String value = request.path("value").asText();
    switch (command) {
      case "play" -> pace.play();
      case "pause" -> pace.pause();
      case "step" -> {
        if (subject.mode() == Subject.Mode.SANDBOX) {
          subject.sandbox().step();
        } else {
          pace.step();
        }
      }
      case "break" -> subject.breakOn(name, Boolean.parseBoolean(value));
      case "tune" -> subject.tunable().tune(name, value);
      case "revert" -> subject.tunable().revert();
      case "write" -> {
        return subject.tunable().write();
      }
      case "answer" -> subject.sandbox().answer(name, value);
      case "send" -> subject.sandbox().send(name);
      case "restart" -> subject.sandbox().restart();
      default -> throw new Refusal("There is no command " + Words.quote(command) + ".");
    }
    return "";
  }
}
