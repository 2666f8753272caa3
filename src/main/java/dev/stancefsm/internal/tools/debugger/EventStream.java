package dev.stancefsm.internal.tools.debugger;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.stancefsm.internal.compile.model.Model;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One page's stream of events. Each holds just the parts that differ from what it was last sent.
 */
final class EventStream {
  private static final int PERIOD_MILLISECONDS = 30;

  /** An empty event now and then finds out that a page has closed. */
  private static final int MOST_SILENT_PERIODS = 60;

  private final Session session;
  private final Map<String, Object> sent = new HashMap<>();
  private String wanted;
  private @Nullable WatchedMachine shown;
  private @Nullable Model outlined;
  private long serial;

  EventStream(Session session, String machine) {
    this.session = session;
    this.wanted = machine;
  }

  void run(OutputStream out, ObjectMapper json) throws IOException, InterruptedException {
    int silent = 0;
    while (true) {
      Map<String, Object> news = news();
      if (!news.isEmpty() || ++silent == MOST_SILENT_PERIODS) {
        silent = 0;
        out.write(
            ("data: " + json.writeValueAsString(news) + "\n\n").getBytes(StandardCharsets.UTF_8));
        out.flush();
      }
      Thread.sleep(PERIOD_MILLISECONDS);
    }
  }

  @SuppressWarnings("ReferenceEquality") // Comparing whole definitions by value would be slow.
  private Map<String, Object> news() {
    Map<String, Object> news = new LinkedHashMap<>();
    List<WatchedMachine> all = session.machines();
    WatchedMachine watched = session.find(wanted);
    if (watched == null && !all.isEmpty()) {
      watched = all.get(0);
      wanted = watched.name();
    }
    if (watched != shown || sent.isEmpty()) {
      shown = watched;
      outlined = null;
      serial = 0;
      sent.clear();
      news.put("fresh", true);
    }
    PauseControl pauseControl = session.pauseControl();
    offer(
        news,
        "session",
        Map.of(
            "machines", all.stream().map(WatchedMachine::name).toList(),
            "machine", wanted,
            "mode", watched == null ? "none" : watched.mode().name().toLowerCase(Locale.ROOT),
            "paused", pauseControl.isPaused(),
            "canPause", pauseControl.isObeyed()));
    if (watched == null) {
      return news;
    }
    watched.viewed();
    Model machine = watched.running();
    if (machine != outlined) {
      outlined = machine;
      offer(news, "definition", Views.outline(machine));
    }
    // Read before the records, so that the page never hears of a stop at a tick that it lacks.
    offer(news, "stop", watched.stop());
    offer(news, "breakpoints", watched.breakpoints().stream().sorted().toList());
    offer(news, "params", watched.params());
    offer(news, "problems", watched.problems().stream().map(Views::problem).toList());
    watched.inputs().ifPresent(inputs -> offer(news, "inputs", inputs));
    KeptTicks.News records = watched.history().since(serial);
    if (records != null) {
      serial = records.serial();
      news.put("history", Views.history(records));
    }
    return news;
  }

  private void offer(Map<String, Object> news, String part, Object value) {
    if (!value.equals(sent.put(part, value))) {
      news.put(part, value);
    }
  }
}
