package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stancefsm.internal.compile.value.SplitMix;
import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Player;
import dev.stancefsm.testing.Texts;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadingTest {
  private final Loader<Player> loader = Definition.loader(Player.REGISTRY);

  @TempDir Path folder;

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  @Test
  void fromTheClasspath() {
    assertEquals(
        "hero",
        Definition.load("conformance/hero.yaml", FileSource.classpath(), Player.REGISTRY).name());
    Expect.thrown(
        DefinitionException.class,
        () -> loader.load("conformance/villain.yaml", FileSource.classpath()),
        "villain.yaml",
        "unreadable-file");
  }

  @Test
  void extendsIsResolvedThroughTheGamesOwnSource() {
    FileSource packed =
        Texts.files(
            Map.of(
                "base/walker.yaml",
                "machine: walker\nparams: {speed: 1}",
                "enemies/bat.json",
                "{\"extends\": \"../base/walker.yaml\"}"));
    Definition<Player> bat = loader.load("enemies/bat.json", packed);
    assertEquals(List.of("bat", 1.0), List.of(bat.name(), bat.numberParam("speed")));
  }

  @Test
  void fromAnArchive() throws IOException {
    try (FileSystem zip =
        FileSystems.newFileSystem(folder.resolve("assets.zip"), Map.of("create", "true"))) {
      Files.copy(Player.HERO, zip.getPath("hero.yaml"));
      Files.writeString(zip.getPath("slow.yaml"), "extends: hero.yaml\ntick_rate: 30");
      assertEquals(30, loader.loadAll(zip.getPath("/")).get("slow.yaml").tickRate());
    }
  }

  @Test
  void aFolderLoadsWholeOrReportsAllItsProblemsOnce() throws IOException {
    write("a.yaml", "states: {A: }");
    write("a.test.yaml", "scenarios: []");
    write("notes.txt", "not a machine");
    write(".hidden/x.yaml", "nonsense");
    write("deep/b.JSON", "{\"extends\": \"../a.yaml\"}");
    assertEquals(List.of("a.yaml", "deep/b.JSON"), List.copyOf(loader.loadAll(folder).keySet()));

    write("a.yaml", "states: {A: {enter: plya('x')}}");
    write("c.yml", "tick_rate: 0");
    List<Problem> problems =
        assertThrows(DefinitionException.class, () -> loader.loadAll(folder)).problems();
    assertEquals(
        List.of(Code.UNKNOWN_NAME, Code.BAD_VALUE), problems.stream().map(Problem::code).toList());
    Expect.thrown(
        DefinitionException.class,
        () -> loader.loadAll(folder.resolve("missing")),
        "folder is missing");
  }

  @Test
  void overriddenParamsFeedThoseThatDependOnThem() {
    FileSource files = Texts.files(Map.of("m.yaml", "params: {a: 1, b: a * 2, hard: no, clip: x}"));
    Definition<Player> tuned =
        loader
            .param("a", "250ms")
            .param("hard", true)
            .param("clip", "sfx/y.wav")
            .load("m.yaml", files);
    assertEquals(
        List.of(0.5, true, "sfx/y.wav"),
        List.of(tuned.numberParam("b"), tuned.booleanParam("hard"), tuned.textParam("clip")));
    assertEquals(
        Double.NEGATIVE_INFINITY,
        loader.param("a", Double.NEGATIVE_INFINITY).load("m.yaml", files).numberParam("b"));

    Definition<Player> retuned = tuned.withParams(Map.of("a", "3"));
    assertEquals(
        List.of(6.0, true), List.of(retuned.numberParam("b"), retuned.booleanParam("hard")));
    Expect.thrown(
        DefinitionException.class,
        () -> tuned.withParams(Map.of("hrad", "no")),
        "Did you mean 'hard'?");
  }

  @Property(tries = 300, seed = "1")
  void anyNumberSurvivesBeingWrittenAndRead(@ForAll long bits) {
    double number = Double.longBitsToDouble(SplitMix.fold(bits, 0));
    assertEquals(
        number,
        loader
            .param("a", number)
            .load("m.yaml", Texts.files(Map.of("m.yaml", "params: {a: 1}")))
            .numberParam("a"));
  }

  @Test
  void aSourceMaySayInItsOwnWayThatAFileIsMissing() {
    FileSource files =
        name -> {
          if (!name.equals("hero.yaml")) {
            throw new IllegalStateException("File not found: " + name);
          }
          return new ByteArrayInputStream("extends: bsae.yaml".getBytes(StandardCharsets.UTF_8));
        };
    Expect.thrown(
        DefinitionException.class,
        () -> Definition.load("hero.yaml", files, Player.REGISTRY),
        "hero.yaml:1:10",
        "File not found: bsae.yaml");
  }

  @Test
  void aLibraryIsPassedOverUnlessItIsWrongInItself() throws IOException {
    write("dies.yaml", "transitions: {to: Dead, when: hp <= 0}");
    write(
        "bat.yaml",
        "extends: dies.yaml\nvars: {hp: 1}\nparams: {wings: 2}\nstates: {Fly: , Dead: }");
    assertEquals(Set.of("bat.yaml"), loader.param("wings", 3).loadAll(folder).keySet());

    write("spare.yaml", "conditions: {low: hp <}");
    Expect.thrown(DefinitionException.class, () -> loader.loadAll(folder), "spare.yaml:1");
  }

  @Test
  void aStatesParamGoesToTheFilesThatHaveItUnderAnyOfItsNames() throws IOException {
    write("monk.yaml", "states: {Ground: {states: {Kick: {params: {damage: 1}}}}}");
    write("mule.yaml", "params: {load: 1}\nstates: {Kick: {params: {damage: 1}}}");
    write("door.yaml", "states: {Shut: }");

    Map<String, Definition<Player>> all =
        loader.param("Kick.damage", 9).param("load", 2).loadAll(folder);

    assertEquals(9, all.get("monk.yaml").numberParam("Ground.Kick.damage"));
    assertEquals(9, all.get("mule.yaml").numberParam("Kick.damage"));
  }

  @Test
  void aParamGoesToTheFilesThatHaveIt() throws IOException {
    write("bat.yaml", "params: {hp: 1, wings: 2}\nstates: {A: }");
    write("door.yaml", "states: {A: }");
    write("rat.yaml", "params: {hp: 1, tail: 1}\nstates: {A: }");

    Map<String, Definition<Player>> all = loader.param("hp", 5).param("wings", 4).loadAll(folder);

    assertEquals(4, all.get("bat.yaml").numberParam("wings"));
    assertEquals(5, all.get("rat.yaml").withParams(Map.of("tail", "2")).numberParam("hp"));
    assertEquals(3, all.size());
    Expect.thrown(
        DefinitionException.class,
        () -> loader.param("wigns", 4).loadAll(folder),
        "Did you mean 'wings'?");
    Expect.thrown(
        DefinitionException.class,
        () -> loader.param("wings", "wings + 1").loadAll(folder),
        "cycle");
  }
}
