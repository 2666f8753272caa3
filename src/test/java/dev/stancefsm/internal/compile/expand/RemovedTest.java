package dev.stancefsm.internal.compile.expand;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.internal.compile.load.Loaded;
import dev.stancefsm.problem.Code;
import org.junit.jupiter.api.Test;

class RemovedTest {
  private static Loaded over(String base, String own) {
    return Loaded.files("m.yaml", "extends: base.yaml\n" + own, "base.yaml", base);
  }

  @Test
  void aStateTakesTheBasesTransitionsToItAndIntoIt() {
    assertEquals(
        "{transitions: [{to: A}], states: {A: {transitions: [{to: [A], via: pick}]}}}",
        over(
                """
            transitions: [{to: B}, {to: A}, {to: Inner}]
            states:
              A: {transitions: [{to: B.Inner}, {to: [A, B], via: pick}, {to: [B, Inner], via: pick}]}
              B: {states: {Inner: }}
            """,
                "states: {B: removed}")
            .clean());
  }

  @Test
  void aReferenceToANamesakeStays() {
    assertEquals(
        "{states: {A: {states: {X: {transitions: {to: B}}, B: <empty>}}}}",
        over("states: {A: {states: {X: {transitions: {to: B}}, B: }}, B: }", "states: {B: removed}")
            .clean());
  }

  @Test
  void theRemoversOwnTransitionsStayToBeReported() {
    assertEquals(
        "{transitions: [{to: B, when: own}], states: {A: <empty>, C: {transitions: {to: B}}}}",
        over(
                "{transitions: {to: B}, states: {A: , B: }}",
                """
            transitions: [inherited, {to: B, when: own}]
            templates: {t: {transitions: {to: B}}}
            states: {B: removed, C: {extends: t}}
            """)
            .clean());
  }

  @Test
  void transitionsOfTemplatesGoEvenThroughAParam() {
    assertEquals(
        "{states: {A: {params: {then: B}, transitions: []}, C: {params: {then: A}, transitions: [{to: then}]}}}",
        over(
                """
            templates:
              t: {params: {then: B}, transitions: [{to: then}, {to: Deep}]}
              deep: {states: {Deep: }}
            states: {A: {extends: t}, B: {extends: deep}, C: {extends: t, params: {then: A}}}
            """,
                "states: {B: removed}")
            .clean());
  }

  @Test
  void aUseRemovesItsOwnCopyOfAChild() {
    assertEquals(
        "{states: {A: {states: {X: {transitions: []}}}, B: {states: {X: {transitions: {to: Y}}, Y: <empty>}}, C: {}}}",
        Loaded.yaml(
                """
            templates:
              t: {states: {X: {transitions: {to: Y}}, Y: }}
            states:
              A: {extends: t, states: {Y: removed}}
              B: {extends: t}
              C: {extends: t, states: {X: removed, Y: removed}}
            """)
            .clean());
  }

  @Test
  void aLaterVariantMayHaveANewStateOfThatName() {
    assertEquals(
        "{transitions: [{to: B, when: new}], states: {A: <empty>, B: {exit: new}}}",
        Loaded.files(
                "m.yaml",
                    "{extends: mid.yaml, transitions: [inherited, {to: B, when: new}], states: {B: {exit: new}}}",
                "mid.yaml", "{extends: base.yaml, states: {B: removed}}",
                "base.yaml", "{transitions: {to: B}, states: {B: {enter: old}, A: }}")
            .clean());
  }

  @Test
  void twoMixinsMayRemoveOneState() {
    String mixin = "{extends: base.yaml, states: {B: removed}}";
    assertEquals(
        "{states: {A: <empty>}}",
        Loaded.files(
                "m.yaml",
                "extends: [a.yaml, b.yaml]",
                "a.yaml",
                mixin,
                "b.yaml",
                mixin,
                "base.yaml",
                "states: {A: , B: }")
            .clean());
  }

  @Test
  void removingTheInitialStateNeedsAnother() {
    String base = "{initial: B, states: {A: , B: }}";
    over(base, "states: {B: removed}").refused(Code.UNKNOWN_STATE, "m.yaml:2:13", "'initial'");
    assertEquals(
        "{initial: A, states: {A: <empty>}}",
        over(base, "initial: A\nstates: {B: removed}").clean());
  }

  @Test
  void removingWhatNoBaseHasIsAnError() {
    over("states: {Idle: }", "states: {Idel: removed}")
        .refused(Code.UNKNOWN_STATE, "m.yaml:2:10", "Did you mean 'Idle'?");
  }

  @Test
  void elsewhereTheWordIsOrdinary() {
    assertEquals(
        "{params: {a: removed}, states: {removed: {enter: removed}}}",
        over("params: {a: 1}", "params: {a: removed}\nstates: {removed: {enter: removed}}")
            .clean());
  }
}
