package dev.stancefsm.internal.compile.expand;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.tools.check.Analysis;
import dev.stancefsm.problem.Problem;
import dev.stancefsm.testing.Expect;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UseProblemsTest {
  private static Compilation compile(String text, String... otherNamesAndTexts) {
    Map<String, String> files = new HashMap<>(Map.of("m.yaml", text));
    for (int i = 0; i < otherNamesAndTexts.length; i += 2) {
      files.put(otherNamesAndTexts[i], otherNamesAndTexts[i + 1]);
    }
    FileOpener opener =
        name -> new ByteArrayInputStream(files.get(name).getBytes(StandardCharsets.UTF_8));
    return Compiler.compile("m.yaml", opener, Map.of(), null);
  }

  private static List<String> check(String text, String... otherNamesAndTexts) {
    return Analysis.problems(compile(text, otherNamesAndTexts).forChecking()).stream()
        .map(problem -> problem.line() + " " + problem.code().id() + ": " + problem.message())
        .toList();
  }

  @Test
  void aProblemThatAllUsesShareIsSaidOnce() {
    StringBuilder text = new StringBuilder("templates:\n  t: {enter: 'go(', tock: x}\nstates:\n");
    for (int i = 0; i < 1200; i++) {
      text.append("  S" + i + ": {extends: t}\n");
    }
    List<String> found = check(text.toString());
    assertEquals(2, found.size(), found::toString);
    assertEquals("2 unknown-key: 'tock' is not a key of a state", found.get(1));
  }

  @Test
  void anErrorThatManyUsesRepeatKeepsTheRemedyThatWasFoundFirst() {
    StringBuilder text =
        new StringBuilder("templates:\n  t: {vars: {count: 0}, enter: cont = 1}\nstates:\n");
    for (int i = 0; i < 1200; i++) {
      text.append("  S" + i + ": {extends: t}\n");
    }
    assertEquals(
        List.of("there is no var called 'cont' Did you mean 'count'?"),
        compile(text.toString()).problems().stream()
            .map(each -> each.message() + " " + each.remedy())
            .toList());
  }

  @Test
  void aProblemOfOneUseNamesIt() {
    assertEquals(
        List.of("2 ambiguous-state: 'Near' could mean 2 states (where B extends 't')"),
        check(
            """
            templates:
              t: {transitions: {to: Near, when: x}}
            states:
              A: {extends: t, states: {Near: }}
              B: {extends: t}
              C: {extends: t, states: {Near: }}
            """));
  }

  private static final String FINISHER =
      """
      templates:
        t:
          states:
            X: {transitions: {to: X, after: 1s}}
            Y: {final: true}COMMENT
      states:
        A: {extends: t, transitions: {to: B, when: b}}
        B: {extends: t, transitions: {to: TARGET, when: a}}USE
      """;

  private static List<String> unreachable(String target, String inTemplate, String atUse) {
    return check(
            FINISHER.replace("TARGET", target).replace("COMMENT", inTemplate).replace("USE", atUse))
        .stream()
        .filter(problem -> problem.contains("unreachable-state"))
        .toList();
  }

  @Test
  void whatOneUseNeedsIsNotCalledNeedlessInAnother() {
    assertEquals(List.of(), unreachable("A.Y", "", ""));
    List<String> shared = unreachable("A", "", "");
    assertEquals(1, shared.size(), shared::toString);
    assertTrue(
        shared.get(0).startsWith("5 ") && !shared.get(0).contains("where"), shared::toString);
  }

  @Test
  void aCommentSilencesAtTheTemplateOrAtOneUse() {
    String comment = " # stance-ignore: unreachable-state";
    assertEquals(List.of(), unreachable("A", comment, ""));
    List<String> left = unreachable("A", "", comment);
    assertEquals(1, left.size(), left::toString);
    assertTrue(left.get(0).endsWith("(where A extends 't')"), left::toString);
  }

  @Test
  void anUnusedTemplateIsCheckedAndWarnedOfInItsOwnMachine() {
    assertEquals(
        List.of(
            "2 unused: template 't' is never used",
            "3 unknown-key: 'entr' is not a key of a state"),
        check(
            "templates:\n  t:\n    entr: x\n    initial: Later\n    exit: inherited\nstates: {A: }"));
    assertEquals(
        List.of(),
        check("extends: b.yaml\nstates: {A: {final: true}}", "b.yaml", "templates: {t: }"));
  }

  @Test
  void aLibraryMayNameWhatOnlyItsUsersHave() {
    String library =
        """
        params: {gravity: 30}
        enter: [inherited, start(cooldown), lives -= 1]
        transitions: {to: Dead, when: in(Air)}
        templates: {t: {transitions: {to: Neutral}}}
        """;
    assertTrue(compile(library).isLibrary());
    assertNull(compile(library).model());
    assertEquals(List.of(), check(library));
    assertEquals(
        List.of("5 unknown-key: 'sates' is not a key of a definition"),
        check(library + "sates: {A: }"));
    assertNotNull(compile("tick: go").model());
    assertFalse(compile("extends: b.yaml", "b.yaml", "states: {A: }").isLibrary());
  }

  @Test
  void whatStillNamesARemovedStateIsToldWhereItWent() {
    String base =
        """
        conditions: {busy: in(Swing), ready: not Slam.rest, odd: in(Slim)}
        states: {Idle: , Slam: {timers: {rest: {lasts: 1s}}, states: {Swing: }}}
        """;
    List<Problem> found =
        compile("extends: b.yaml\nstates: {Slam: removed}", "b.yaml", base).problems();
    assertEquals(3, found.size(), found::toString);
    Expect.contains(found.get(0).remedy(), "'Swing' is removed at m.yaml:2:16");
    Expect.contains(found.get(1).remedy(), "'Slam' is removed at m.yaml:2:16");
    assertEquals("The states are: Idle.", found.get(2).remedy());
  }

  @Test
  void aFileThatIsNoBaseSaysWhatMayHaveBeenMeant() {
    Expect.contains(compile("extends: a.yaml, b.yaml").problems().toString(), "[a.yaml, b.yaml]");
    Expect.contains(
        compile("extends: attack").problems().toString(), "only a state can extend a template");
  }

  @Test
  void usesMustAgreeOnTheValuesOfATriggersFields() {
    String text =
        """
        templates:
          t: {params: {usual: 1}, triggers: {hit: {damage: usual, heavy: no}}}
        triggers: {hit: {damage: 1.0, heavy: false}}
        layers: {A: {extends: t}, B: {extends: t, params: {usual: USUAL}}}
        """;
    assertEquals(List.of(), compile(text.replace("USUAL", "2 - 1")).problems());
    assertEquals(
        List.of(
            "2 duplicate-name: trigger 'hit' is already declared with other fields: damage: 1, heavy: false (where B extends 't')"),
        check(text.replace("USUAL", "50")));
  }

  @Test
  void eachDeclarationOfAFieldRefersToIt() {
    List<Reference> fields =
        compile("layers: {A: {triggers: {hit: {n: 0}}}, B: {triggers: {hit: {n: 0}}}}")
            .references()
            .stream()
            .filter(each -> each.span().text().equals("n"))
            .toList();
    assertEquals(2, fields.size());
    assertEquals(fields.get(0).target(), fields.get(1).target());
  }

  @Test
  void eachNameInAnExtendsIsLinkedOnce() {
    Compilation compiled =
        compile(
            "extends: b.yaml\nstates: {A: {extends: u}, B: {extends: u}}",
            "b.yaml",
            "templates:\n  t:\n  u: {extends: t}");
    assertEquals(
        List.of(
            "m.yaml:1:10 b.yaml:1:1",
            "m.yaml:2:23 b.yaml:3:3",
            "b.yaml:3:16 b.yaml:2:3",
            "m.yaml:2:40 b.yaml:3:3"),
        compiled.links().stream()
            .map(link -> link.name().start() + " " + link.target().start())
            .toList());
  }
}
