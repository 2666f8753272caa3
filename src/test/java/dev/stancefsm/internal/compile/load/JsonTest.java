package dev.stancefsm.internal.compile.load;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.stancefsm.problem.Code;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class JsonTest {
  @Test
  void keepsSpellingsAndTheirPlaces() {
    String door = "\"" + Character.toString(0x1F6AA) + "\"";
    Loaded loaded =
        Loaded.files(
            "M.JSON",
            "// c\r\n{"
                + door
                + ":-1.50e3, /* c */\u00A0\"b\" :\t[010, true, \"\\\"\",],\r\n\"c\": null,}");
    assertEquals(
        List.of(door, "-1.50e3", "\"b\"", "010", "true", "\"\\\"\"", "\"c\""), loaded.spellings());
    assertTrue(loaded.clean().endsWith(": -1.50e3, b: [010, true, \"], c: <empty>}"));
  }

  @Test
  void hasNoneOfYamlsTraps() {
    assertEquals("{<<: !a, b: null}", Loaded.json("{\"<<\": \"!a\", \"b\": \"null\"}").clean());
  }

  static Stream<Arguments> broken() {
    return Stream.of(
        arguments("{\"a\": \"x\"\n \"b\": 2}", ":1:10", "comma is missing"),
        arguments("{\"a\": 0.5s}", ":1:7", "double quotes"),
        arguments("{\"a\": True}", ":1:7", "double quotes"),
        arguments("{\"a\": 0,5}", ":1:8", "0.5"),
        arguments("{'a': 1}", ":1:2", "straight double"),
        arguments("{\"a\": \u201Cx\u201D}", ":1:7", "straight double"),
        arguments("{a: 1}", ":1:2", "key in double quotes"),
        arguments("{\"a\": \"x\n}", ":1:7", "never closed"),
        arguments("{\"a\": [1,\n2}", ":2:2", "does not match"),
        arguments("{\"a\": {\n\"b\": 1\n", ":1:7", "file ends"),
        arguments("{\"a\": \"f(\"x\")\"}", ":1:10", "single quotes"),
        arguments("{\"a\": \"c:\\door\"}", ":1:10", "backslash"),
        arguments("{\"a\" 1}", ":1:6", "colon"),
        arguments("{\"a\":1,,}", ":1:8", "comma too many"),
        arguments("{\"a\": 1 /* c", ":1:9", "comment"),
        arguments("{}\n```", ":2:1", "code fence"),
        arguments("{\n<<<<<<< ours\n}", ":2:1", "merge conflict"),
        arguments("# c\n{}", ":1:1", "'//'"),
        arguments("states:\n  A:", ":1:1", ".yaml"));
  }

  @ParameterizedTest
  @MethodSource("broken")
  void rewordsSyntaxErrors(String text, String at, String words) {
    Loaded.json(text).refused(Code.BAD_SYNTAX, at, words);
  }

  @Test
  void refusesWhatTheParserWouldLetPass() {
    Loaded.json("{\"a\": 1,\n\"a\": 2}").refused(Code.DUPLICATE_KEY, ":2:1", "'a'");
    Loaded.json("{}\n{}").refused(Code.EXTRA_DOCUMENT, ":2:1", "document");
    Loaded.json(" // c").refused(Code.MISSING_VALUE, ":1:1", "empty");
    Loaded.json("[".repeat(100_000)).refused(Code.LIMIT, ":1:202", "nested");
  }
}
