package dev.stancefsm.internal.tools.debugger;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.run.Probe;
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
  private static final int PERIOD_MILLISECONDS = 20;

  /** An empty event now and then finds out that a page has closed. */
  private static final int MAX_SILENT_PERIODS = 22;

  /** A crowd's states change in nearly every tick, and nobody reads a list that fast. */
  private static final int PERIODS_A_CROWD = 12;

  /** What a page wants to hear of. */
  enum Interest {
    /** The machine that it names, or the first if there is no such machine. */
    ANY,
    /** The machine that it names, however long that takes to come. */
    NAMED,
    /** Nothing: the stream only shows that the page is still there. */
    NONE
  }

  private final Session session;
  private final Extension extension;
  private final Interest interest;
  private final Map<String, Object> sent = new HashMap<>();
  private String wanted;
  private @Nullable WatchedMachine shown;
  private @Nullable Model outlined;
  private long serial;
  private long periods;

  EventStream(Session session, Extension extension, String machine, Interest interest) {
    this.extension = extension;
    this.session = session;
    this.wanted = machine;
    this.interest = interest;
  }

  void run(OutputStream out, ObjectMapper json) throws IOException, InterruptedException {
    session.pauseControl().connected(true, System.nanoTime());
    try {
      for (int silent = 0; ; periods++) {
        Map<String, Object> news = interest == Interest.NONE ? Map.of() : news();
        if (!news.isEmpty() || ++silent == MAX_SILENT_PERIODS) {
          silent = 0;
          out.write(
              ("data: " + json.writeValueAsString(news) + "\n\n").getBytes(StandardCharsets.UTF_8));
          out.flush();
        }
        Thread.sleep(PERIOD_MILLISECONDS);
      }
    } finally {
      show(null);
      session.pauseControl().connected(false, System.nanoTime());
    }
  }

  private void show(@Nullable WatchedMachine next) {
    if (shown != null) {
      shown.viewed(false);
    }
    if (next != null) {
      next.viewed(true);
    }
    shown = next;
    outlined = null;
    sent.clear();
  }

  private Map<String, Object> news() {
    Map<String, Object> news = new LinkedHashMap<>();
    Map<String, Object> further = extension.news(wanted);
    List<WatchedMachine> all = session.machines();
    WatchedMachine watched = session.find(wanted);
    if (interest == Interest.ANY
        && shown == null
        && (watched == null || watched.isGone())
        && !all.isEmpty()) {
      watched = all.get(0);
      wanted = watched.name();
    }
    if (watched != shown || sent.isEmpty()) {
      show(watched);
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
            "gone", watched != null && watched.isGone(),
            "paused", pauseControl.isPaused(),
            "canPause", pauseControl.isObeyed(),
            "hits", pauseControl.lastHit().stream().toList(),
            "warnings", session.warnings()));
    if (periods % PERIODS_A_CROWD == 0) {
      offer(
          news,
          "crowd",
          session.all().stream()
              .map(each -> List.of(each.name(), each.state(), each.isGone()))
              .toList());
    }
    further.forEach((part, value) -> offer(news, part, value));
    if (watched != null) {
      synchronized (watched.lock()) {
        addNews(watched, news);
      }
    }
    return news;
  }

  @SuppressWarnings("ReferenceEquality") // Comparing whole definitions by value would be slow.
  private void addNews(WatchedMachine watched, Map<String, Object> news) {
    Model machine = watched.running();
    if (machine != outlined) {
      outlined = machine;
      offer(news, "definition", Views.outline(machine));
    }
    Breakpoints points = watched.breakpoints();
    offer(news, "breakpoints", points);
    if (news.containsKey("definition") || news.containsKey("breakpoints")) {
      // The ticks name transitions and breakpoints as they are now, so they are all sent again.
      serial = 0;
    }
    // Read before the ticks, so that the page never hears of a stop at a tick that it lacks.
    offer(news, "stop", watched.stop());

    offer(news, "params", watched.params());
    if (watched.mode() != WatchedMachine.Mode.SANDBOX) {
      offer(
          news,
          "problems",
          watched.problems().stream()
              .map(each -> Views.problem(each, each.span().start().file()))
              .toList());
    }
    watched.ownSandbox().ifPresent(sandbox -> offer(news, "inputs", sandbox.inputs()));
    KeptTicks.Excerpt ticks = watched.history().since(serial);
    if (ticks != null) {
      serial = ticks.serial();
      List<Views.TickSummary> frames =
          session
              .replayer()
              .play(ticks, Probe.Depth.STATES, points, played -> Views.frame(played, machine));
      news.put("history", Map.of("first", ticks.first(), "last", ticks.to(), "frames", frames));
    }
  }

  private void offer(Map<String, Object> news, String part, Object value) {
    if (!value.equals(sent.put(part, value))) {
      news.put(part, value);
    }
  }
}
