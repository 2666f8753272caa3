package example.web.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stancefsm.Definition;
import dev.stancefsm.StateMachine;
import example.web.Hero;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.teavm.jso.ajax.XMLHttpRequest;

/** The browser's side of the check: it fetches the cases, and posts what they gave. */
public final class InBrowser {
  private InBrowser() {}

  public static void main(String[] arguments) {
    String[] parts = ask("GET", "cases", "").split("\0", -1);
    Map<String, String> cases = new LinkedHashMap<>();
    for (int i = 0; i + 1 < parts.length; i += 2) {
      cases.put(parts[i], parts[i + 1]);
    }
    long cost = nanosForATick(ask("GET", "hero.yaml", ""));
    ask("POST", "result", cost + "\n" + String.join("\n", Transcript.of(cases)));
  }

  private static String ask(String method, String path, String body) {
    XMLHttpRequest request = new XMLHttpRequest();
    request.open(method, path, false);
    request.send(body);
    return request.getResponseText();
  }

  /** Returns the median of nine rounds, in each of which 1,000 heroes play 100 ticks. */
  private static long nanosForATick(String yaml) {
    Definition<Hero> definition =
        Definition.load(
            "hero.yaml", name -> new ByteArrayInputStream(yaml.getBytes(UTF_8)), Hero.REGISTRY);
    List<StateMachine<Hero>> machines = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      machines.add(definition.start(new Hero()));
    }
    long[] rounds = new long[9];
    for (int round = 0; round < rounds.length; round++) {
      long start = System.nanoTime();
      for (int tick = 0; tick < 100; tick++) {
        for (int i = 0; i < machines.size(); i++) {
          Hero hero = machines.get(i).context();
          int phase = (tick + i) % 100;
          hero.right = phase < 35;
          hero.left = phase >= 50 && phase < 85;
          hero.jumpHeld = phase % 50 < 10;
          machines.get(i).tick();
          hero.move();
        }
      }
      rounds[round] = (System.nanoTime() - start) / 100_000;
    }
    Arrays.sort(rounds);
    return rounds[rounds.length / 2];
  }
}
