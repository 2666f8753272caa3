package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.stancefsm.internal.compile.load.Shape;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the schemas to the loader and to every shipped file. */
class SchemasTest {
  private static final String DEFINITION = "definition.schema.json";
  private static final String SCENARIO = "scenario.schema.json";

  /** Types scalars as an editor does, by YAML 1.2. */
  private static final ObjectMapper YAML =
      YAMLMapper.builder()
          .enable(YAMLParser.Feature.PARSE_BOOLEAN_LIKE_WORDS_AS_STRINGS)
          .enable(YAMLParser.Feature.EMPTY_STRING_AS_NULL)
          .build();

  private static final SchemaRegistry SCHEMAS =
      SchemaRegistry.withDefaultDialect(
          SpecificationVersion.DRAFT_7,
          builder ->
              builder.schemas(
                  Map.of(
                      "stance:/" + DEFINITION, text(DEFINITION),
                      "stance:/" + SCENARIO, text(SCENARIO))));

  private static String text(String schema) {
    try {
      return Files.readString(Path.of("schemas", schema));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonNode tree(String schema) throws IOException {
    return new ObjectMapper().readTree(text(schema));
  }

  private static List<?> errors(String schema, JsonNode value) {
    return SCHEMAS.getSchema(SchemaLocation.of("stance:/" + schema)).validate(value);
  }

  static List<Path> shippedFiles() throws IOException {
    List<Path> found = new ArrayList<>();
    for (String folder :
        List.of("definitions", "src/test/resources/conformance", "src/test/resources/rules")) {
      try (Stream<Path> files = Files.walk(Path.of(folder))) {
        files.filter(file -> file.toString().matches(".*\\.(yaml|json)")).forEach(found::add);
      }
    }
    return found;
  }

  @ParameterizedTest
  @MethodSource("shippedFiles")
  void everyShippedFileIsValid(Path file) throws IOException {
    String schema = file.toString().contains(".test.") ? SCENARIO : DEFINITION;
    assertEquals(List.of(), errors(schema, YAML.readTree(file.toFile())));
  }

  @ParameterizedTest
  @ValueSource(strings = {DEFINITION, SCENARIO})
  void isItselfAValidSchema(String name) throws IOException {
    Schema meta = SCHEMAS.getSchema(SchemaLocation.of(SpecificationVersion.DRAFT_7.getDialectId()));
    assertEquals(List.of(), meta.validate(tree(name)));
  }

  @ParameterizedTest
  @ValueSource(strings = {DEFINITION, SCENARIO})
  void everyKeyHasADescriptionAndValidExamples(String name) throws IOException {
    JsonNode schema = tree(name);
    List<String> maps = new ArrayList<>(List.of("/properties"));
    schema
        .get("definitions")
        .fieldNames()
        .forEachRemaining(each -> maps.add("/definitions/" + each + "/properties"));
    for (String map : maps) {
      for (String key : keys(schema, map)) {
        JsonNode entry = schema.at(map).get(key);
        String pointer =
            entry.has("$ref") ? entry.get("$ref").asText().substring(1) : map + "/" + key;
        assertFalse(schema.at(pointer + "/description").asText().isEmpty(), pointer);
        assertFalse(schema.at(pointer + "/examples").isEmpty(), pointer);
        for (JsonNode example : schema.at(pointer + "/examples")) {
          assertEquals(List.of(), errors(name + "#" + pointer, example), pointer);
        }
      }
    }
  }

  /** After a change of the table, run this with {@code -Dschemas.rewrite=true}. */
  @Test
  void theyAreWhatTheTableOfKeysGives() throws IOException {
    Map<String, String> written =
        Map.of(
            DEFINITION,
                SchemaWriter.write(
                    Shape.FILE,
                    "Stance definition",
                    "A game state machine. The file is itself the root state."),
            SCENARIO,
                SchemaWriter.write(
                    Shape.SCENARIO_FILE,
                    "Stance scenarios",
                    "Plays of a definition with no game attached, and rules that hold in every play."));
    for (String name : written.keySet()) {
      if (Boolean.getBoolean("schemas.rewrite")) {
        Files.writeString(Path.of("schemas", name), written.get(name));
      }
      assertEquals(written.get(name), text(name));
    }
  }

  private static Set<String> keys(JsonNode schema, String pointer) {
    Set<String> keys = new TreeSet<>();
    schema.at(pointer).fieldNames().forEachRemaining(keys::add);
    return keys;
  }

  /** Each mistake stands beside its mend, which shows that it is refused for the right reason. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {states: {A: {transtions: []}}}        | {states: {A: {transitions: []}}}
          {states: [A, B]}                       | {states: {A: , B: }}
          {states: {A.B: }}                      | {states: {A B: }}
          {states: {previous: }}                 | {states: {Previous: }}
          {states: {A: {templates: {}}}}         | {templates: {}, states: {A: {params: {}}}}
          {templates: {t: {entry: go}}}          | {templates: {t: {enter: go}}}
          {states: {A: gone}}                    | {states: {A: removed}}
          {triggers: [{hit: 3}]}                 | {triggers: [jump, {hit: {damage: 3}}]}
          {transitions: {on: [], do: go}}        | {transitions: {on: [hit], do: go}}
          {transitions: {to: A, weight: true}}   | {transitions: {to: A, weight: 2}}
          {paused: [a]}                          | {paused: a}
          {timers: {t: {start: []}}}             | {timers: {t: {start: [a, b], within: 1, paused: c}}}
          {vars: {mood: []}}                     | {vars: {mood: [calm, angry]}}
          {values: {v: true}}                    | {values: {v: 1 if a else 2}}
          {enter: {when: a, else: go}}           | {enter: {when: a, do: [go], else: stop}}
          {states: {A: }, layers: {B: }}         | {layers: {A: , B: }}
          {states: {A: {instant: maybe}}}        | {states: {A: {instant: yes}}}
          {history: true}                        | {history: deep}
          {tick_rate: 0}                         | {tick_rate: 10000}
          {tick_rate: 59.94}                     | {tick_rate: 60}
          {format: 2}                            | {format: 1}
          {extends: {a.yaml: }}                  | {extends: [a.yaml, b.yaml]}
          {triggers: [big jump]}                 | {triggers: [big_jump]}
          {params: {a: [1]}}                     | {params: {a: 1}}
          {timers: {t: 0.1s}}                    | {timers: {t: {lasts: 0.1s}}}
          {timers: {t: {length: 1}}}             | {timers: {t: {lasts: 1}}}
          {transitions: [{when: x}]}             | {transitions: [{when: x, do: y}]}
          {transitions: [{to: A, when: }]}       | {transitions: [{to: A}]}
          {transitions: [{to: A, if: x}]}        | {transitions: {to: A, when: x}}
          {transitions: [{to: [A, B]}]}          | {transitions: [{to: [A, B], via: pick}]}
          {transitions: [A]}                     | {transitions: [inherited]}
          {enter: {play: land}}                  | {enter: play('land')}
          """)
  void refusesMistakesInDefinitions(String wrong, String right) throws IOException {
    assertNotEquals(List.of(), errors(DEFINITION, YAML.readTree(wrong)));
    assertEquals(List.of(), errors(DEFINITION, YAML.readTree(right)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          m.yaml        | {tick: 2}               | {ticks: 2}
          m.yaml        | {ticks: -1}             | {ticks: 0}
          m.yaml        | {in: A}                 | {expect: {in: A}}
          m.yaml        | {expect: {state: A}}    | {expect: {not_in: [A]}}
          m.yaml        | {set: [grounded]}       | {set: {grounded: true}}
          {states: {A: }} | {send: {jump: true}}  | {send: jump}
          """)
  void refusesMistakesInSteps(String machine, String wrong, String right) throws IOException {
    assertNotEquals(List.of(), errors(SCENARIO, scenarios(machine, wrong)));
    assertEquals(List.of(), errors(SCENARIO, scenarios(machine, right)));
  }

  @Test
  void checksADefinitionWrittenInPlace() throws IOException {
    assertNotEquals(List.of(), errors(SCENARIO, scenarios("{stats: {A: }}", "{}")));
    assertEquals(List.of(), errors(SCENARIO, scenarios("{states: {A: }}", "{}")));
  }

  private static JsonNode scenarios(String machine, String step) throws IOException {
    return YAML.readTree("machine: " + machine + "\nscenarios: [{name: n, steps: [" + step + "]}]");
  }
}
