package dev.stancefsm.internal.compile.expand;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.Loaded;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExtendsTest {
  private static Loaded over(String base, String own) {
    return Loaded.files("m.yaml", "extends: base.yaml\n" + own, "base.yaml", base);
  }

  @Test
  void mapsMergeKeyByKeyWithTheBasesKeysFirst() {
    assertEquals(
        "{params: {a: 1, b: 3, c: 4}, timers: {t: {start: x, lasts: 2}}}",
        over(
                "params: {a: 1, b: 2}\ntimers: {t: {start: x, lasts: 1}}",
                "timers: {t: {lasts: 2}}\nparams: {c: 4, b: 3}")
            .clean());
  }

  @Test
  void keysIgnoreCaseButNamesDoNot() {
    assertEquals(
        "{States: {Tags: {ENTER: b}, tags: <empty>}, params: {a: 1, A: 2}}",
        over(
                "states: {Tags: {enter: a}}\nparams: {a: 1}",
                "States: {Tags: {ENTER: b}, tags: }\nparams: {A: 2}")
            .clean());
  }

  @Test
  void anEmptyValueKeepsTheBasesAndAnEmptyListClearsIt() {
    assertEquals("{enter: a, exit: []}", over("enter: a\nexit: b", "enter:\nexit: []").clean());
  }

  @Test
  void triggersAndTagsAreJoined() {
    assertEquals(
        "{triggers: [a, b, c], tags: [x, y]}",
        over("triggers: [a, b]\ntags: x", "triggers: [c, a, inherited]\ntags: y").clean());
  }

  @Test
  void aLoneTransitionReplacesRatherThanMerges() {
    assertEquals(
        "{transitions: {to: B}}",
        over("transitions: {to: A, when: x}", "transitions: {to: B}").clean());
  }

  @Test
  void inheritedStandsForTheBasesList() {
    assertEquals(
        "{enter: [x, a, b, y], transitions: [{to: A}, {to: B}], states: {New: {exit: [z]}}}",
        over(
                "enter: [a, b]\ntransitions: {to: A}",
                """
                enter: [x, inherited, y]
                transitions: [inherited, {to: B}]
                states: {New: {exit: [inherited, z]}}
                """)
            .clean());
  }

  @Test
  void inheritedIsRefusedWhereItMeansNothing() {
    Loaded.yaml("enter: [inherited]").refused(Code.NOT_ALLOWED, ":1:9", "extends nothing");
    over("enter: inherited", "").refused(Code.NOT_ALLOWED, "base.yaml:1:8", "extends nothing");
    over("enter: a", "enter: [inherited, inherited]").refused(Code.BAD_VALUE, ":2:20", "twice");
    over("enter: a", "transitions: {do: inherited}").refused(Code.NOT_ALLOWED, ":2:19", "'do'");
  }

  @Test
  void theBasesNameIsNotInherited() {
    assertEquals("{tick_rate: 50}", over("Machine: base\ntick_rate: 50", "").clean());
  }

  @Test
  void eachFileIsRelativeToTheOneThatNamesIt() {
    Loaded loaded =
        Loaded.files(
            "a/m.yaml", "extends: ..\\b\\mid.json\nenter: [inherited, z]",
            "b/mid.json", "{\"Extends\": \"./top.yaml\", \"enter\": [\"inherited\", \"y\"]}",
            "b/top.yaml", "enter: x");
    assertEquals("{enter: [x, y, z]}", loaded.clean());
    assertEquals(
        List.of("a/m.yaml", "b/mid.json", "b/top.yaml"),
        loaded.document().sources().stream().map(Source::name).toList());
  }

  @ParameterizedTest
  @CsvSource({
    "m.yaml, b.yaml, b.yaml",
    "m.yaml, ../../b.yaml, ../../b.yaml",
    "../m.yaml, ../b.yaml, ../../b.yaml",
    "/x/y/m.yaml, .././z//b.yaml, /x/z/b.yaml",
    "x/m.yaml, /b.yaml, /b.yaml",
    "C:\\x\\y\\m.yaml, ..\\b.yaml, C:\\x\\b.yaml",
    "x/m.yaml, D:\\b.yaml, D:/b.yaml"
  })
  void namesAreResolvedByTheirSpelling(String file, String reference, String meant) {
    assertEquals(meant, Documents.sibling(file, reference));
  }

  @Test
  void aBadLinkIsReportedWhereItIsWritten() {
    Loaded.yaml("extends: gone.yaml").refused(Code.UNREADABLE_FILE, "m.yaml:1:10", "gone.yaml");
    Loaded.yaml("extends:").refused(Code.MISSING_VALUE, ":1:1", "one file");
    Loaded.yaml("extends: {a: b}").refused(Code.BAD_VALUE, ":1:1", "one file");
    over("- a", "").refused(Code.BAD_VALUE, "m.yaml:1:10", "not a definition");
    over("extends: ./m.yaml", "")
        .refused(Code.CYCLE, "base.yaml:1:10", "m.yaml, base.yaml, m.yaml");
  }

  @Test
  void theChainIsBoundedInLengthAndSize() {
    assertEquals("{a: 1}", chain(Lineage.LONGEST_CHAIN, "a: 1").clean());
    chain(Lineage.LONGEST_CHAIN + 1, "a: 1").refused(Code.LIMIT, "32.yaml:1:10", "32 files");
    chain(20, "#" + "x".repeat(1 << 20) + "\na: 1").refused(Code.LIMIT, ":1:10", "characters");
  }

  private static Loaded chain(int bases, String body) {
    List<String> files = new ArrayList<>();
    for (int i = 0; i <= bases; i++) {
      files.add(i + ".yaml");
      files.add((i < bases ? "extends: " + (i + 1) + ".yaml\n" : "") + body);
    }
    return Loaded.files(files.toArray(String[]::new));
  }

  @Test
  void nothingElseIsSaidOfANewerFormat() {
    Loaded.yaml("a: !x\na: 1\nFormat: 2").refused(Code.NEWER_FORMAT, ":3:9", "format 2");
    Loaded.yaml("format: 99\na: [[").refused(Code.NEWER_FORMAT, ":1:9", "99");
    Loaded.json("{\"format\": 3, ?").refused(Code.NEWER_FORMAT, ":1:12", "3");
    over("format: 2\nextends: gone", "format: 1").refused(Code.NEWER_FORMAT, "base.yaml:1:9", "2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "one", "[1]", "", "-1"})
  void aFormatThatIsNoVersionIsRefused(String version) {
    Loaded.yaml("format: " + version).refused(Code.BAD_VALUE, ":1:1", "format: 1");
  }
}
