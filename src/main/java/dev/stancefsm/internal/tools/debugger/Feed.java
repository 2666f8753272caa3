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
final class Feed {
  private static final int PERIOD_MILLISECONDS = 30;

  /** An empty event now and then finds out that a page has closed. */
  private static final int MOST_SILENT_PERIODS = 60;

  private final Session session;
  private final Map<String, Object> sent = new HashMap<>();
  private String wanted;
  private @Nullable Subject shown;
  private @Nullable Model outlined;
  private long serial;

  Feed(Session session, String machine) {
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
    List<Subject> all = session.subjects();
    Subject subject = session.find(wanted);
    if (subject == null && !all.isEmpty()) {
      subject = all.get(0);
      wanted = subject.name();
    }
    if (subject != shown || sent.isEmpty()) {
      shown = subject;
      outlined = null;
      serial = 0;
      sent.clear();
      news.put("fresh", true);
    }
    Pace pace = session.pace();
    offer(
        news,
        "session",
        Map.of(
            "machines", all.stream().map(Subject::name).toList(),
            "machine", wanted,
            "mode", subject == null ? "none" : subject.mode().name().toLowerCase(Locale.ROOT),
            "paused", pace.isPaused(),
            "canPause", pace.isObeyed()));
    if (subject == null) {
      return news;
    }
    subject.viewed();
    Model machine = subject.running();
    if (machine != outlined) {
      outlined = machine;
      offer(news, "definition", Views.outline(machine));
    }
    // Read before the frames, so that the page never hears of a stop at a tick that it lacks.
    offer(news, "stop", subject.stop());
    offer(news, "breakpoints", subject.breakpoints().stream().sorted().toList());
    offer(news, "params", subject.params());
    offer(news, "problems", subject.problems().stream().map(Views::problem).toList());
    subject.inputs().ifPresent(inputs -> offer(news, "inputs", inputs));
    History.News frames = subject.history().since(serial);
    if (frames != null) {
      serial = frames.serial();
      news.put("history", Views.history(frames));
    }
    return news;
  }

  private void offer(Map<String, Object> news, String part, Object value) {
    if (!value.equals(sent.put(part, value))) {
      news.put(part, value);
    }
  }
}
