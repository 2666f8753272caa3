package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.cli.Cli;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.document.EditRefused;
import dev.stancefsm.internal.document.ParamEdits;
import dev.stancefsm.replay.Recorder;
import dev.stancefsm.testing.Expect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rows of a {@code variants} sheet, as a game and each tool see them. */
class VariantsTest {
  private static final String GUARD =
      """
      variants: guards.csv
      params: {patience: 1s, most: 3, twice: most * 2, cry: hey, then: Watch}
      vars: {health: twice}
      triggers: [{hit: {damage: most}}]
      transitions: {on: hit, do: health -= hit.damage}
      states:
        Watch: {transitions: {to: Alarm, after: patience}}
        Alarm: {params: {volume: 1}, enter: "shout(cry, volume)", transitions: {to: then, after: 1 tick}}
        Flee: {final: true}
      """;
  private static final String SHEET =
      "guard,patience (ms),most,cry,Alarm.volume,then\nRookie,,,,,\nVeteran,50,5,to arms!,2,\nCoward,100,,,,Flee\n";
  private static final Registry<List<String>> GAME =
      Registry.<List<String>>builder()
          .action(
              "shout",
              List.of(Type.TEXT, Type.NUMBER),
              (log, args) -> log.add(args.text(0) + " " + args.asInt(1)))
          .build();

  @TempDir Path folder;
  private Path file;
  private Path sheet;
  private Definition<List<String>> guard;

  @BeforeEach
  void load() throws IOException {
    file = Files.writeString(folder.resolve("guard.yaml"), GUARD);
    sheet = Files.writeString(folder.resolve("guards.csv"), SHEET);
    guard = Definition.load(file, GAME);
  }

  private static StateMachine<List<String>> played(Definition<List<String>> definition, int ticks) {
    StateMachine<List<String>> machine = definition.start(new ArrayList<>());
    machine.send("hit");
    for (int i = 0; i < ticks; i++) {
      machine.tick();
    }
    return machine;
  }

  @Test
  void aRowIsTheMachineWithOtherParams() {
    assertEquals(List.of("Rookie", "Veteran", "Coward"), List.copyOf(guard.variants().keySet()));
    StateMachine<List<String>> veteran = played(guard.variants().get("Veteran"), 3);
    assertEquals(List.of("to arms! 2"), veteran.context());
    assertEquals(5, veteran.getNumber("health"));
    assertTrue(played(guard.variant("Coward"), 7).isIn("Flee"));
    assertSame(guard.variant("Veteran"), guard.variant("Coward").variant("Veteran"));
    assertSame(guard, guard.variant("Veteran").variant(""));
    Expect.contains(
        assertThrows(IllegalArgumentException.class, () -> guard.variant("Vetran")).getMessage(),
        "Did you mean 'Veteran'?");
  }

  @Test
  void aCopyIsNotCompiledAndYetIsWhatCompilingGives() throws IOException {
    Map<String, String> params = Map.of("most", "-4", "cry", "halt", "Alarm.volume", "7");
    for (Definition<List<String>> copy :
        List.of(
            guard.variant("Veteran"),
            guard.withParams(params),
            guard.variant("Veteran").withParams(params))) {
      Model model = copy.executable().model();
      assertSame(guard.executable().model().root(), model.root());
      Loader<List<String>> loader = Definition.loader(GAME);
      for (Map.Entry<String, String> param : model.givenParams().entrySet()) {
        loader = loader.param(param.getKey(), param.getValue());
      }
      Definition<List<String>> compiled = loader.load(file);
      assertTrue(copy.newSnapshot().fits(compiled));
      for (int ticks : List.of(0, 2, 61)) {
        assertEquals(played(compiled, ticks).checksum(), played(copy, ticks).checksum());
        assertEquals(played(compiled, ticks).context(), played(copy, ticks).context());
      }
    }
  }

  @Test
  void theGamesParamsLieOverTheRowsInEitherOrder() {
    Map<String, String> formula = Map.of("most", "patience * 20");
    assertEquals(2, guard.withParams(formula).variant("Veteran").numberParam("twice"));
    assertEquals(2, guard.variant("Veteran").withParams(formula).numberParam("twice"));
    assertEquals(40, guard.variant("Veteran").withParams(formula).variant("").numberParam("twice"));
  }

  @Test
  void aSaveNamesItsVariant() throws IOException {
    String save = played(guard.variant("Veteran"), 1).save();
    StateMachine<List<String>> other = guard.variant("Coward").create(new ArrayList<>());
    assertEquals(List.of(), other.load(save));
    assertSame(guard.variant("Veteran"), other.definition());
    other.load(played(guard, 1).save());
    assertSame(guard, other.definition());

    Files.writeString(sheet, SHEET.replace("Veteran", "Elder"));
    assertEquals(
        "[the variant 'Veteran' is gone, so the machine has the file's own params]",
        Definition.load(file, GAME).create(new ArrayList<>()).load(save).toString());
  }

  @Test
  void aCellThatDecidesATargetIsCheckedAtLoad() throws IOException {
    Files.writeString(sheet, SHEET.replace("Flee", "Flea"));
    Expect.contains(
        assertThrows(DefinitionException.class, () -> Definition.load(file, GAME)).getMessage(),
        "guards.csv:4:15: error: there is no state 'Flea'");
  }

  @Test
  void hotReloadFollowsASheetThatIsSavedByRenaming() throws Exception {
    try (HotReload<List<String>> live = HotReload.watch(folder, GAME)) {
      StateMachine<List<String>> veteran =
          live.track(played(live.definition("guard.yaml").variant("Veteran"), 0));
      Files.writeString(folder.resolve("~$guards.csv"), "locked");
      Path draft =
          Files.writeString(
              folder.resolve("A1B2C3D4"),
              "\uFEFF" + SHEET.replace("50,5", "50,8").replace("\n", "\r\n"));
      Files.move(sheet, folder.resolve("E5F6.tmp"));
      Files.move(draft, sheet);
      Optional<HotReload.Result> result = live.poll();
      for (int i = 0; i < 2000 && result.isEmpty(); i++) {
        Thread.sleep(10);
        result = live.poll();
      }
      assertEquals("reloaded", result.orElseThrow().toString());
      assertEquals(16, veteran.numberParam("twice"));
      assertSame(live.definition("guard.yaml").variant("Veteran"), veteran.definition());
    }
  }

  @Test
  void aRecordingHoldsTheSheet() throws IOException {
    Path recording = folder.resolve("run.stancerec");
    StateMachine<List<String>> machine = played(guard.variant("Veteran"), 0);
    Recorder recorder = Recorder.toFile(machine, recording);
    for (int i = 0; i < 9; i++) {
      machine.tick();
    }
    recorder.close();
    Files.writeString(sheet, SHEET.replace("50,5", "100,5"));
    assertEquals(1, Cli.run("replay", recording, "--against", file).status());
    Files.delete(sheet);
    Cli replay = Cli.run("replay", recording);
    assertEquals(0, replay.status(), replay.out());
    Expect.contains(replay.out(), "shout('to arms!', 2)");
  }

  @Test
  void checkSaysOnceWhatSeveralRowsShare() throws IOException {
    Files.writeString(
        file,
        "variants: guards.csv\nparams: {need: 1}\nvars: {keys: 0}\ntriggers: [take]\ntransitions: {on: take, do: keys = 1}\nstates:\n  Shut: {transitions: {to: Open, when: keys >= need}}\n  Open: {final: true}\n");
    Files.writeString(sheet, "door,need\nA,1\nB,2\nC,3\n");
    String out = Cli.run("check", file).out();
    Expect.contains(out, "in the variants B, C, ", "0 errors");
    assertFalse(out.contains("in the variant B"), out);
  }

  @Test
  void rulesAndMeasuresCoverEveryMachineAndRow() throws IOException {
    Files.writeString(
        folder.resolve("slow.yaml"),
        GUARD.replace("variants: guards.csv\n", "").replace("1s", "2s"));
    Path tests =
        Files.writeString(
            folder.resolve("guard.test.yaml"),
            """
            machine: [guard.yaml, slow.yaml]
            variants: all
            scenarios:
              - steps: [{until: in(Alarm), measure: alarm, ticks: 100}]
            rules:
              - {name: soon, whenever: in(Watch), then: in(Alarm), within: 0.5s}
            """);
    String out = Cli.run("test", tests).out().replaceAll(" +", " ");
    Expect.contains(
        out,
        "guard.yaml, Rookie 60 ticks (1s)\n guard.yaml, Veteran 3 ticks (0.05s)\n guard.yaml, Coward 6 ticks (0.1s)\n slow.yaml -",
        "waited 100 ticks",
        "As with soon (guard.yaml, Rookie), so with soon (slow.yaml).",
        "5 passed, 3 failed");
  }

  @Test
  void diffPlaysTheRowThatChanged(@TempDir Path next) throws IOException {
    Files.copy(file, next.resolve("guard.yaml"));
    Files.writeString(next.resolve("guards.csv"), SHEET.replace("Veteran,50", "Veteran,100"));
    Cli diff = Cli.run("diff", file, next.resolve("guard.yaml"));
    assertEquals(1, diff.status());
    Expect.contains(
        diff.out(),
        "variant Veteran\n    - patience: 50ms\n    + patience: 100ms",
        "With Veteran:",
        "tick 3");
    assertFalse(diff.out().contains("Rookie"), diff.out());
  }

  @Test
  void generateNamesThem() throws IOException {
    Cli.run("generate", file, "--package=game", "--output=" + folder.resolve("out"));
    Expect.contains(
        Files.readString(folder.resolve("out/game/GuardMachine.java")),
        "String VETERAN = \"Veteran\";");
  }

  @Test
  void aTunedParamGoesInItsRow() {
    Origin origin = guard.variant("Rookie").executable().model().origin();
    Catalog game = Catalog.of(guard.executable().model().gameNames());
    assertEquals(
        SHEET.replace("Rookie,,", "Rookie,250,"),
        ParamEdits.apply(origin, Map.of("patience", "250ms"), game).get(1).text());
    assertThrows(EditRefused.class, () -> ParamEdits.apply(origin, Map.of("twice", "1"), game));
  }
}
