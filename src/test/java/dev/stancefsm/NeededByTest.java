package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.testing.Expect;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class NeededByTest {
  private final Registry<List<String>> plain =
      Registry.<List<String>>builder()
          .predicate("grounded", log -> log.contains("ground"))
          .number("slope", log -> 1)
          .action("land", log -> log.add("land"))
          .build();

  @Test
  void anIncludedNameRunsTheSensorsThatAreAddedForIt() {
    String before = plain.manifest();
    Registry<List<String>> sensed =
        Registry.<List<String>>builder()
            .include(plain)
            .sensor("ground", log -> log.add("ground"))
            .neededBy("grounded", "slope")
            .describedAs("A ray downwards.")
            .sensor("normal", log -> log.add("normal"))
            .neededBy("slope")
            .build();
    String yaml =
        "states: {Air: {transitions: {to: Down, when: grounded and slope > 0}}, Down: {enter: land}}";
    FileSource files = name -> new ByteArrayInputStream(yaml.getBytes(StandardCharsets.UTF_8));
    List<String> log = new ArrayList<>();
    Definition.load("hero.yaml", files, sensed).start(log).tick();
    assertEquals(List.of("ground", "normal", "land"), log);
    assertEquals(before, plain.manifest());
  }

  @Test
  void aNameThatComesThroughTwoRegistriesNeedsTheSensorsOfBoth() {
    Registry.Builder<List<String>> both = Registry.<List<String>>builder().include(plain);
    for (String sensor : List.of("ground", "normal")) {
      both.include(
          Registry.<List<String>>builder()
              .include(plain)
              .sensor(sensor, log -> log.add(sensor))
              .neededBy("slope")
              .build());
    }
    String yaml = "states: {Air: {transitions: {to: Air, when: slope < 0}}}";
    FileSource files = name -> new ByteArrayInputStream(yaml.getBytes(StandardCharsets.UTF_8));
    List<String> log = new ArrayList<>();
    Definition.load("hero.yaml", files, both.include(plain).build()).start(log).tick();
    assertEquals(List.of("ground", "normal"), log);
  }

  @Test
  void itFollowsASensorAndNamesWhatCanNeedOne() {
    Registry.Builder<List<String>> builder = Registry.<List<String>>builder().include(plain);
    Expect.thrown(IllegalStateException.class, () -> builder.neededBy("grounded"), "adds a sensor");
    builder.sensor("ground", log -> {});
    Expect.thrown(IllegalArgumentException.class, () -> builder.neededBy("groundd"), "'grounded'");
    Expect.thrown(IllegalArgumentException.class, () -> builder.neededBy("land"), "no predicate");
  }
}
