package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.tools.replay.BadRecording;
import dev.stancefsm.internal.tools.replay.Player;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Plays a recording through, so that the page can look at its ticks. */
public final class Recording {
  private Recording() {}

  /** Adds a recording's machine to a session, and returns warnings about what is not shown. */
  public static List<String> open(Player player, Session session) throws IOException {
    String name = player.machine().model().name();
    Subject subject = new Subject(name, player.machine(), session.pace(), Subject.Mode.RECORDING);
    session.add(subject);
    List<String> warnings = new ArrayList<>();
    try {
      while (player.step() != null) {}
    } catch (BadRecording damaged) {
      if (player.ticks() == 0) {
        throw damaged;
      }
      warnings.add(damaged.getMessage() + "; the ticks before that are shown");
    }
    if (player.isCutShort()) {
      warnings.add("the recording was not closed; it is shown up to its last whole tick");
    }
    if (subject.history().last() > 0 && subject.history().at(0) == null) {
      warnings.add("the recording is long, and only its last ticks are shown");
    }
    return warnings;
  }
}
