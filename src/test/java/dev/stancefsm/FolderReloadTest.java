package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Player;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class FolderReloadTest {
  private static final String GRUNT = "params: {hp: 10, speed: 1}\nstates: {Idle: }\n";
  private static final String DOOR = "params: {width: 1}\nstates: {Shut: }\n";

  @TempDir Path folder;
  private final Loader<Player> loader =
      Definition.<Player>loader(Player.REGISTRY).param("speed", 7);
  private final List<HotReload.Result> results = new ArrayList<>();
  private HotReload<Player> live;

  @BeforeEach
  void watch() throws IOException {
    write("grunt.yaml", GRUNT);
    write("big/boss.yaml", "extends: ../grunt.yaml\nparams: {rage: hp * 2}\n");
    write("door.yaml", DOOR);
    write("door.test.yaml", "scenarios: []");
    live = loader.watch(folder);
  }

  @AfterEach
  void stop() {
    live.close();
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private StateMachine<Player> spawn(String path) {
    return live.track(live.definition(path).start(new Player()));
  }

  private void playUntil(BooleanSupplier done) throws InterruptedException {
    while (!done.getAsBoolean()) {
      Thread.sleep(5);
      live.poll().ifPresent(results::add);
    }
  }

  @Test
  void itBeginsAsLoadAllDoes() throws IOException {
    assertEquals(
        List.copyOf(loader.loadAll(folder).keySet()), List.copyOf(live.definitions().keySet()));
    Expect.thrown(IllegalStateException.class, live::definition, "definition(path)");
    Expect.thrown(
        IllegalArgumentException.class, () -> live.definition("boss.yaml"), "big/boss.yaml");
    Expect.thrown(
        DefinitionException.class,
        () -> loader.param("sped", 1).watch(folder),
        "Did you mean 'speed'?");
    write("door.yaml", "states: [");
    Expect.thrown(DefinitionException.class, () -> loader.watch(folder), "door.yaml");
  }

  @Test
  void anEditOfABaseReachesItsVariantsAndNoOthers() throws Exception {
    StateMachine<Player> boss = spawn("big/boss.yaml");
    Definition<Player> door = live.definition("door.yaml");

    write("grunt.yaml", GRUNT.replace("10", "20"));
    playUntil(() -> !results.isEmpty());

    assertEquals(List.of(40.0, 7.0), List.of(boss.numberParam("rage"), boss.numberParam("speed")));
    assertSame(live.definition("big/boss.yaml"), boss.definition());
    assertSame(door, live.definition("door.yaml"));
  }

  @Test
  void aBrokenFileHoldsUpNoOther() throws Exception {
    StateMachine<Player> grunt = spawn("grunt.yaml");
    write("door.yaml", "states: [");
    write("grunt.yaml", GRUNT.replace("10", "20"));
    playUntil(() -> results.size() == 2);
    assertEquals(20, grunt.numberParam("hp"));
    assertEquals(1, live.definition("door.yaml").numberParam("width"));

    write("grunt.yaml", GRUNT.replace("10", "30"));
    playUntil(() -> grunt.numberParam("hp") == 30);
    assertEquals(Optional.empty(), live.poll());
    Expect.contains(live.problems().toString(), "door.yaml");

    write("door.yaml", DOOR);
    playUntil(() -> live.problems().isEmpty());
  }

  @Test
  void librariesAndFilesThatServeAsStatesAreFollowed() throws Exception {
    write("parts/dies.yaml", "params: {lives: 1}\ntransitions: {to: Dead, when: lives < 1}");
    write(".parts/patrol.yaml", "states: {Left: }");
    write(
        "guard.yaml",
        "extends: [grunt.yaml, parts/dies.yaml]\nstates: {Dead: , Walk: {extends: .parts/patrol.yaml}}");
    playUntil(() -> live.definitions().containsKey("guard.yaml"));
    StateMachine<Player> guard = spawn("guard.yaml");
    assertFalse(live.definitions().containsKey("parts/dies.yaml"));

    write("parts/dies.yaml", "params: {lives: 2}");
    playUntil(() -> guard.numberParam("lives") == 2);
    write(".parts/patrol.yaml", "states: {Right: }");
    playUntil(() -> guard.definition().states().toString().contains("Right"));
    assertEquals(List.of(), live.problems());
  }

  @Test
  void aRenameWithNoRenamedIsToldWithAllThatItCutsLoose() throws Exception {
    String base =
        "params: {pace: 1}\nvars: {coins: 0, idle: 0}\ntriggers: jump\nstates: {Run: {tick: show(pace), transitions: {to: Air, when: jump}}, Air: }";
    write("hero.yaml", base);
    write("fast.yaml", "extends: hero.yaml\nparams: {pace: 5}");
    playUntil(() -> live.definitions().containsKey("fast.yaml"));
    assertEquals(0, spawn("fast.yaml").getNumber("coins"));
    live.definition("hero.yaml").state("Air");
    results.clear();
    write(
        "hero.yaml",
        base.replace("pace", "rate")
            .replace("jump", "leap")
            .replace("Air", "Sky")
            .replace("coins", "gold"));
    playUntil(() -> !results.isEmpty());
    Expect.contains(
        results.toString(),
        "trigger 'jump' is gone, but the game sends it",
        "state 'Air' is gone",
        "var 'coins'",
        "fast.yaml:2:10 overrode a name that its base no longer has");
    assertEquals(
        Set.of("jump", "Air", "coins", "pace"),
        results.get(0).losses().stream().map(Loss::name).collect(Collectors.toSet()));
  }

  @Test
  void aFileThatLosesItsStatesIsABrokenEdit() throws Exception {
    write("door.yaml", "params: {width: 1}");
    playUntil(() -> !results.isEmpty());
    Expect.contains(results.toString(), "not reloaded", "door.yaml", "now has no states");
    assertTrue(spawn("door.yaml").isIn("Shut"));
  }

  @Test
  void filesComeAndGo() throws Exception {
    StateMachine<Player> door = spawn("door.yaml");
    Files.delete(folder.resolve("door.yaml"));
    write("new/bat.yaml", "extends: ../grunt.yaml\n");
    playUntil(() -> live.definitions().containsKey("new/bat.yaml"));
    assertEquals(
        Set.of("big/boss.yaml", "grunt.yaml", "new/bat.yaml"), live.definitions().keySet());
    assertEquals(
        "[reloaded\nthe file 'door.yaml' is gone; its machines play on as they are]",
        results.toString());
    assertTrue(door.isIn("Shut"));

    write("door.yaml", DOOR.replace("1", "2"));
    playUntil(() -> door.numberParam("width") == 2);
  }

  @Test
  void aLoadersParamFollowsARenameOrIsReportedLostWhileAnotherFileHasIt() throws Exception {
    StateMachine<Player> grunt = spawn("grunt.yaml");
    write("door.yaml", GRUNT);
    write("grunt.yaml", GRUNT.replace("speed", "pace") + "renamed: {speed: pace}\n");
    playUntil(() -> !results.isEmpty());
    assertEquals(7, grunt.numberParam("pace"));
    assertEquals(7, live.definition("grunt.yaml").numberParam("pace"));
    write("grunt.yaml", GRUNT.replace("speed", "gait"));
    playUntil(() -> !results.get(results.size() - 1).losses().isEmpty());
    Expect.contains(results.toString(), "param 'pace' was given '7', but is gone");
  }

  @Test
  void theGameMayGiveAParamByItsOldName() throws IOException {
    write(
        "kicker.yaml",
        """
        params: {pace: 1}
        renamed: {speed: pace}
        states:
          Fight: {states: {Kick: {params: {harm: 2}, renamed: {damage: harm}}}}
        """);
    Definition<Player> kicker = loader.load(folder.resolve("kicker.yaml"));
    assertEquals(7, kicker.numberParam("pace"));
    assertEquals(9, kicker.withParams(Map.of("Kick.damage", "9")).numberParam("Kick.harm"));
    Definition<Player> faster = kicker.withParams(Map.of("pace", "8"));
    assertEquals(8, faster.numberParam("pace"));
    assertEquals(9, faster.withParams(Map.of("speed", "9")).numberParam("pace"));
  }

  @Test
  void aPackedFileThatCouldBeEitherOfTwoIsLeftAlone() throws Exception {
    write("small/boss.yaml", DOOR);
    playUntil(() -> live.definitions().containsKey("small/boss.yaml"));
    FileSource packed = name -> Files.newInputStream(folder.resolve("small").resolve(name));
    StateMachine<Player> small =
        live.track(
            Definition.<Player>load("boss.yaml", packed, Player.REGISTRY).start(new Player()));
    assertEquals(Optional.empty(), live.poll());
    assertTrue(small.isIn("Shut"));
  }

  @Test
  void aParamThatTheLastFileLosesIsReported() throws Exception {
    write("grunt.yaml", GRUNT.replace("speed", "pace"));
    playUntil(() -> results.size() == 2);
    assertEquals(1, live.definition("grunt.yaml").numberParam("pace"));
    Expect.contains(results.get(1).toString(), "'speed'");
  }

  @Test
  void aVariantElsewhereKeepsItsRegistryAndIsFollowedThroughALink(@TempDir Path other)
      throws Exception {
    Path link = Files.createSymbolicLink(other.resolve("link"), folder.resolve("big"));
    write("big/.elite.yaml", "extends: ../grunt.yaml\nstates: {Idle: {tick: roar}}\n");
    Registry<Player> more =
        Registry.<Player>builder()
            .include(Player.REGISTRY)
            .action("roar", p -> p.log.add("roar"))
            .build();
    StateMachine<Player> elite =
        live.track(Definition.load(link.resolve(".elite.yaml"), more).start(new Player()));

    write("grunt.yaml", GRUNT.replace("10", "20"));
    playUntil(() -> elite.numberParam("hp") == 20 || !live.problems().isEmpty());

    assertEquals(List.of(), live.problems());
    elite.tick();
    assertEquals(List.of("roar"), elite.context().log);
  }
}
