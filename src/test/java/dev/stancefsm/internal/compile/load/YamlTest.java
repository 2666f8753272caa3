package dev.stancefsm.internal.compile.load;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class YamlTest {
  static Stream<Arguments> accepted() {
    return Stream.of(
        arguments("On: 010\nno: 1_0\nnull: Null", "{On: 010, no: 1_0, null: Null}"),
        arguments("a:\nb: ~\nc: null\nd: 'null'", "{a: <empty>, b: <empty>, c: <empty>, d: null}"),
        arguments("a: !!str null\nb: !!int 1\nc: !!map {}", "{a: null, b: 1, c: {}}"),
        arguments("a:\t[x,\ty]\t\n\t\n\t# c\nb: 'p\tq'\t# c", "{a: [x, y], b: p\tq}"),
        arguments("{\n\t\"a\": [\n\t\t1\n\t]\n}", "{a: [1]}"),
        arguments("a: |\n  x\n  \ty\nb: 1", "{a: x\n\ty\n, b: 1}"),
        arguments("a: x and\n  \ty", "{a: x and y}"),
        arguments("a:\u00A0x\u00A0and y\u00A0\n\u00A0\nb: z\u200B", "{a: x and y, b: z}"),
        arguments("a: {b: Sure?, c: f('who ?')}", "{a: {b: Sure?, c: f('who ?')}}"),
        arguments("? a\n: 1", "{a: 1}"),
        arguments("a: 1\rb: 2\r", "{a: 1, b: 2}"),
        arguments("%YAML 1.2\n---\na: 1\n...\n# end", "{a: 1}"),
        arguments("---\n---\na: 1\n---\n", "{a: 1}"),
        arguments("a: [1,2]\nb: {a: 0,b: 1}", "{a: [1, 2], b: {a: 0, b: 1}}"),
        arguments("a: {Idle, Run}", "{a: {Idle: <empty>, Run: <empty>}}"),
        arguments("a: ['(', x, ')', f(1), g(2)]", "{a: [(, x, ), f(1), g(2)]}"),
        arguments("a: f(1, 2)\nb: [\"f(1, 2)\"]", "{a: f(1, 2), b: [f(1, 2)]}"),
        arguments("a: x && !y #it's z\nb: '!y'\nc: #todo", "{a: x && !y, b: !y, c: <empty>}"),
        arguments("a: it's fine # isn't it", "{a: it's fine}"),
        arguments("a: &x 1\nb: &y [*x]\nc: *y\n*x : d", "{a: 1, b: [1], c: [1], 1: d}"),
        arguments("a: &x 1\nb: &x 2\nc: *x", "{a: 1, b: 2, c: 2}"),
        arguments(
            "a: &m {x: 1, y: 1}\nb: {y: 2, <<: *m}\nc: {<<: *m, x: 3}",
            "{a: {x: 1, y: 1}, b: {y: 2, x: 1}, c: {x: 3, y: 1}}"),
        arguments("<<: [{x: 1}, {x: 2, y: 2}]\n'<<': z", "{x: 1, y: 2, <<: z}"));
  }

  @ParameterizedTest
  @MethodSource("accepted")
  void reads(String text, String tree) {
    assertEquals(tree, Loaded.yaml(text).clean());
  }

  @Test
  void offsetsPointIntoTheFileAsSaved() {
    String door = Character.toString(0x1F6AA);
    String text =
        "# "
            + door
            + "\r\n"
            + door
            + ": &k !!str 'x'\r\nb:\t[1 ,\"\\u0041\"] # c\r\nc: >\r\n  p\r\n\r\n";
    assertEquals(
        List.of(door, "'x'", "b", "1", "\"\\u0041\"", "c", ">\r\n  p"),
        Loaded.yaml(text).spellings());
  }

  static Stream<Arguments> traps() {
    Code syntax = Code.BAD_SYNTAX;
    return Stream.of(
        arguments("a: !x", Code.YAML_TAG, ":1:4", "not x", "{a: !x}"),
        arguments("a: ! x", Code.YAML_TAG, ":1:4", "not x", "{a: ! x}"),
        arguments("a: [!(x) && y]", Code.YAML_TAG, ":1:5", "not (x) && y", "{a: [!(x) && y]}"),
        arguments("a: !!binary x", Code.YAML_TAG, ":1:4", "Remove", "{a: !!binary x}"),
        arguments("a: [f(1, 'b'), g]", syntax, ":1:8", "\"f(1, 'b')\"", "{a: [f(1, 'b'), g]}"),
        arguments("{a: f(g(1,2),3) > 0}", syntax, ":1:10", "quote", "{a: f(g(1,2),3) > 0}"),
        arguments("{a: x == 'p, q'}", syntax, ":1:12", "quote", "{a: x == 'p, q'}"),
        arguments("{a: 0,15, b: 1}", syntax, ":1:6", "0.15", "{a: 0, b: 1}"),
        arguments("a: [x = 0,5]", syntax, ":1:10", "x = 0.5", "{a: [x = 0]}"),
        arguments("{a: opens, then shuts}", syntax, ":1:12", "quote", "{a: opens}"),
        arguments("{to:Open}", syntax, ":1:4", "space", "{to: Open}"),
        arguments("a: f('no #1') # c", syntax, ":1:10", "\"f('no #1')\"", "{a: f('no #1')}"),
        arguments("a: #ff8800", syntax, ":1:4", "\"#ff8800\"", "{a: '#ff8800'}"),
        arguments("- f('a: b')", syntax, ":1:7", "\"f('a: b')\"", "[f('a: b')]"),
        arguments("- x += 1\n  - y", syntax, ":2:3", "dashes", "[x += 1 - y]"),
        arguments(
            "a: {x: 1}\na: {y: 2}", Code.DUPLICATE_KEY, ":2:1", "line 1", "{a: {x: 1, y: 2}}"),
        arguments("a: 1\n---\nb: [[", Code.EXTRA_DOCUMENT, ":2:1", "document", "{a: 1}"),
        arguments("a: 1\n<<: x", Code.BAD_ALIAS, ":2:5", "map", "{a: 1}"));
  }

  @ParameterizedTest
  @MethodSource("traps")
  void reportsATrapAndKeepsTheTree(String text, Code code, String at, String words, String tree) {
    assertEquals(tree, Loaded.yaml(text).refused(code, at, words).tree());
  }

  static Stream<Arguments> broken() {
    Code syntax = Code.BAD_SYNTAX;
    return Stream.of(
        arguments("", Code.MISSING_VALUE, ":1:1", "empty"),
        arguments("# c\n---\n", Code.MISSING_VALUE, ":1:1", "empty"),
        arguments("a:\n\tb: 1", Code.BAD_CHARACTER, ":2:1", "tab"),
        arguments("a:\n  b: x\n  \tc: y", Code.BAD_CHARACTER, ":3:3", "tab"),
        arguments("a: |\n  x\n\t\tb: 1", Code.BAD_CHARACTER, ":3:1", "tab"),
        arguments("a:\n  b:\n  \u00A0\u00A0c: 1", Code.BAD_CHARACTER, ":3:3", "no-break space"),
        arguments("a:\n\u3000b: 1", Code.BAD_CHARACTER, ":2:1", "U+3000"),
        arguments("a: &noisy 1\nb: *noisey", Code.BAD_ALIAS, ":2:4", "Did you mean 'noisy'"),
        arguments("a: &x [*x]", Code.BAD_ALIAS, ":1:8", "&x"),
        arguments("a: 1\n...\nb: 2", Code.EXTRA_DOCUMENT, ":3:1", "'...'"),
        arguments("when: || b", syntax, ":1:7", "'|'"),
        arguments("when: && b", syntax, ":1:7", "'&'"),
        arguments("when: > 5", syntax, ":1:7", "'>'"),
        arguments("a: @b", syntax, ":1:4", "quotes"),
        arguments("when: 'a' == b", syntax, ":1:11", "quotes"),
        arguments("a: f('b: c')", syntax, ":1:8", "quote"),
        arguments("a:\n  Idle\n    b: 1", syntax, ":2:3", "no colon"),
        arguments("a:\n  A:\n  Idle\n  B:", syntax, ":3:3", "no colon"),
        arguments("- to:Open\n  when: x", syntax, ":1:5", "space"),
        arguments("a:\n  -to: A\n   when: x", syntax, ":2:3", "dash"),
        arguments("a:\n  \u2013 to: A\n    when: x", syntax, ":2:3", "dash"),
        arguments("a\uFF1A1\nb: 2", syntax, ":1:2", "full-width"),
        arguments("a:\n  - to: A\n  when: x", syntax, ":3:3", "dashes"),
        arguments("- to: A\n    when: x", syntax, ":2:5", "Line it up"),
        arguments("a:\n    b: 1\n  c: 2", syntax, ":3:3", "indentation"),
        arguments("a: - b", syntax, ":1:4", "next line"),
        arguments("a: [x, y\nb:\n  c: 1", syntax, ":1:4", "not closed"),
        arguments("a: [x]]", syntax, ":1:7", "closes nothing"),
        arguments("a: [x,,y]", syntax, ":1:7", "comma"),
        arguments("a: {{b}}", syntax, ":1:5", "key"),
        arguments("a: \"x\nb: 1", syntax, ":1:4", "never closed"),
        arguments("a: 'x\nb: f('y')", syntax, ":1:4", "never closed"),
        arguments("a: \"sfx\\door\"", syntax, ":1:8", "backslash"),
        arguments("a: \"\\UFFFFFFFF\"", syntax, ":1:5", "backslash"),
        arguments("```yaml\na: 1\n```", syntax, ":1:1", "code fence"),
        arguments("a: 1\n// c\nb: 2", syntax, ":2:1", "'#'"),
        arguments("a: 1\n<<<<<<< ours\nb: 1\n=======", syntax, ":2:1", "merge conflict"));
  }

  @ParameterizedTest
  @MethodSource("broken")
  void refuses(String text, Code code, String at, String words) {
    assertNull(Loaded.yaml(text).refused(code, at, words).document());
  }

  @Test
  void reportsEveryProblemThatItCanReach() {
    List<Problem> problems = Loaded.yaml("a: !x\na: [f(1, 2)]\nb: 'open").problems();
    assertEquals(
        List.of(Code.YAML_TAG, Code.DUPLICATE_KEY, Code.BAD_SYNTAX, Code.BAD_SYNTAX),
        problems.stream().map(Problem::code).toList());
  }

  @Test
  void aliasesCannotExpandWithoutBound() {
    StringBuilder text = new StringBuilder("a0: &a0 [x, x]\n");
    for (int i = 1; i < 60; i++) {
      text.append("a" + i + ": &a" + i + " [*a" + (i - 1) + ", *a" + (i - 1) + "]\n");
    }
    Loaded.yaml(text.toString()).refused(Code.LIMIT, "", "keys and values");
    Loaded.yaml("a: &a " + "x".repeat(100_000) + "\nb: [" + "*a, ".repeat(200) + "]")
        .refused(Code.LIMIT, "", "characters");
    Loaded.yaml("{<<: ".repeat(190) + "{a: [" + "x,".repeat(10_000) + "]}" + "}".repeat(190))
        .refused(Code.LIMIT, "", "keys and values");
  }

  @Test
  void nestingIsBoundedThroughAliasesToo() {
    Loaded.yaml("[".repeat(100_000)).refused(Code.LIMIT, ":1:202", "nested");
    String open = "[".repeat(150);
    String close = "]".repeat(150);
    Loaded.yaml("a: &a " + open + close + "\nb: " + open + "*a" + close)
        .refused(Code.LIMIT, ":2:154", "nested");
  }

  @Test
  void aFileMayBeExactlyAsLargeAsTheLimit() {
    String value = "x".repeat(Limits.FILE_BYTES - 3);
    assertEquals(List.of("a", value), Loaded.yaml("a: " + value).spellings());
    Loaded.yaml("a: x" + value).refused(Code.LIMIT, ":1:1", "8 MiB");
  }
}
