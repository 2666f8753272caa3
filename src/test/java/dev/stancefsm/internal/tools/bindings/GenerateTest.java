package dev.stancefsm.internal.tools.bindings;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.stancefsm.cli.Cli;
import dev.stancefsm.testing.Expect;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Generates bindings, compiles them with a game, and runs that. */
class GenerateTest {
  private static final String ODD = "src/test/resources/bindings/odd.yaml";

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private Cli tryToGenerate(Object... arguments) {
    Stream<Object> command =
        Stream.of("generate", "--package", "game", "-o", folder.resolve("java"));
    return Cli.run(Stream.concat(command, Stream.of(arguments)).toArray());
  }

  private String generate(Object... arguments) {
    Cli result = tryToGenerate(arguments);
    assertEquals(0, result.status(), result.err());
    return result.out();
  }

  private String source(String type) throws IOException {
    return Files.readString(folder.resolve("java/game/" + type + ".java"));
  }

  private List<Path> sources() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("java/game"))) {
      return files.sorted().toList();
    }
  }

  /** Returns what the compiler says. */
  private String compile() throws IOException {
    List<String> options =
        new ArrayList<>(
            List.of(
                "-Xlint:all,-path",
                "-Xdoclint:all,-missing",
                "-Werror",
                "-proc:none",
                "-encoding",
                "US-ASCII",
                "-d",
                folder.toString()));
    options.addAll(List.of("-cp", System.getProperty("java.class.path")));
    sources().forEach(file -> options.add(file.toString()));
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    ToolProvider.getSystemJavaCompiler().run(null, said, said, options.toArray(String[]::new));
    return said.toString(java.nio.charset.Charset.defaultCharset());
  }

  /** Runs a game with the given methods and body, and returns what it logged. */
  private String play(String methods, String body) throws Exception {
    write(
        "java/game/Game.java",
        """
        package game;
        import dev.stancefsm.*;
        public class Game implements Bindings, java.util.concurrent.Callable<String> {
          final java.util.List<Object> log = new java.util.ArrayList<>();
          final FileSource files = FileSource.classpath(Game.class.getClassLoader());
        """
            + methods
            + "public String call() {"
            + body
            + "return log.toString(); } }");
    assertEquals("", compile());
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      return (String)
          ((Callable<?>) loader.loadClass("game.Game").getConstructor().newInstance()).call();
    }
  }

  @Test
  void everyKindOfNameReachesTheGameAndSendsMakeNoGarbage() throws Exception {
    write(
        "machines/parts/dies.yaml",
        """
        vars: {health: 10, mood: [calm, angry]}
        triggers: [jump, {hit: {damage: 1, heavy: false, kind: [blunt, fire]}}]
        transitions: {on: hit, do: [health -= hit.damage, "hurt(hit.damage, hit.heavy, hit.kind)"]}
        """);
    write(
        "machines/cast/knight.yaml",
        """
        extends: ../parts/dies.yaml
        templates:
          attack:
            params: {speed: 3}
            timers: {cooldown: {lasts: 1s}}
            tags: [busy]
            enter: [start(cooldown), impulse(speed)]
        states:
          Idle:
            transitions: {to: [Kick, Punch], via: pick, when: "jump and near(2) and height > 1 and weapon == 'axe'"}
          Punch: {extends: attack}
          Kick: {extends: attack}
        """);
    write("machines/cast/bat.yaml", "states: {Fly: {enter: impulse(1)}}");
    generate(folder.resolve("machines"), "--assets", folder);
    Expect.contains(source("Bindings"), "void impulse(double speed);");
    String log =
        play(
            """
        boolean quiet;
        public boolean near(double distance) { return distance == 2; }
        public double height() { return 2; }
        public String weapon() { return "axe"; }
        public String pick() { return KnightMachine.States.KICK; }
        public void impulse(double speed) { log.add(speed); }
        public void hurt(double damage, boolean heavy, String kind) { if (!quiet) log.add(damage + " " + heavy + " " + kind); }
        """,
            """
        var all = Definition.<Game>loader(REGISTRY).loadAll(FILES, files);
        log.add(all.keySet());
        StateMachine<Game> knight = all.get(KnightMachine.FILE).start(this);
        knight.setParam(KnightMachine.Params.KICK_SPEED, 7);
        knight.set(KnightMachine.Vars.MOOD, KnightMachine.Mood.ANGRY.word());
        KnightMachine.prepareHit(knight, 4, false, KnightMachine.HitKind.BLUNT).after(2 / 60.0).send();
        KnightMachine.sendHit(knight, 2, true, KnightMachine.HitKind.FIRE);
        KnightMachine.sendHit(knight);
        KnightMachine.sendJump(knight);
        knight.tick();
        log.add(knight.isIn(KnightMachine.States.KICK) && knight.isTagged(KnightMachine.Tags.BUSY));
        log.add(knight.ticksLeft(KnightMachine.Timers.KICK_COOLDOWN));
        knight.tick();
        log.add(knight.getNumber(KnightMachine.Vars.HEALTH) + " " + knight.getText(KnightMachine.Vars.MOOD));
        quiet = true;
        var threads = (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 10; round++) {
          long before = threads.getCurrentThreadAllocatedBytes();
          for (int i = 0; i < 100; i++) {
            KnightMachine.sendJump(knight);
            KnightMachine.sendHit(knight, i, true, KnightMachine.HitKind.FIRE);
            KnightMachine.prepareHit(knight, i, true, KnightMachine.HitKind.FIRE).after(0.1).send();
            knight.tick();
          }
          least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        log.add(least + " bytes");
        """);
    assertEquals(
        "[[machines/cast/bat.yaml, machines/cast/knight.yaml], 2.0 true fire, 1.0 false blunt, 7.0, true, 60, 4.0 false blunt, 3.0 angry, 0 bytes]",
        log);
  }

  @Test
  void oddNamesComeOutValidAndKeepTheirMeaning() throws Exception {
    generate(ODD, "--assets", "src/test/resources");
    String log =
        play(
            """
        public boolean toString_() { return true; }
        public double hashCode_() { return 5; }
        public String getClass_() { return "x"; }
        public double clone_() { return 6; }
        public boolean equals_(double number) { return true; }
        public boolean crouch() { return true; }
        public boolean isUp() { return true; }
        public boolean isUp_2() { return true; }
        public boolean isUp2() { return true; }
        public boolean unnamed() { return true; }
        public String default_(double size) { return OddMachine.States.WALL_RUN_2; }
        public void waitFor(double a, boolean b, double c, double d, double e) { log.add(a + " " + b + " " + c); }
        public void notify_() { log.add("notify"); }
        public void finalize_() { log.add("finalize"); }
        public void doCrouch() { log.add("crouch"); }
        public void switch_(double a, boolean b, String c, double d) { log.add(a + " " + b + " " + c + " " + d); }
        public void buildRegistry_2() { log.add("build"); }
        public void \\u8df3\\u3076() { log.add("leap"); }
        """,
            """
        StateMachine<Game> odd = Definition.<Game>load(OddMachine.FILE, files, REGISTRY).start(this);
        log.add(odd.isIn(OddMachine.States._2ND_WIND));
        log.add(odd.activeTags().equals(java.util.Set.of(OddMachine.Tags.SAY_HI, OddMachine.Tags.BACK_U0022SLASH,
            OddMachine.Tags.UNNAMED, OddMachine.Tags.UNNAMED_2, OddMachine.Tags.\\u901f\\u3044)));
        log.add(odd.numberParam(OddMachine.Params.FAST_SPEED_2) + " " + odd.numberParam(OddMachine.Params.FAST_SPEED_3));
        log.add(OddMachine.String_.A_2.word() + OddMachine.String_.of("A"));
        OddMachine.sendHit(odd, 1, true, OddMachine.HitKind.FIRE, 2);
        odd.tick();
        log.add(odd.activeStates());
        """);
    assertEquals(
        "[true, true, 4.0 3.0, AA_2, 5.0 true 6.0, notify, finalize, crouch, 1.0 true fire 2.0, build, leap, [WallRun]]",
        log);
  }

  @Test
  void aNewPredicateIsACompileErrorThatNamesIt() throws IOException {
    generate(write("hero.yaml", "states: {A: {transitions: {to: A, when: on_ladder}}}"));
    write("java/game/Hero.java", "package game; class Hero implements Bindings {}");
    Expect.contains(compile(), "onLadder()");
  }

  @Test
  void filesOfAnyNameGetClassesOfTheirOwn() throws IOException {
    for (String name :
        List.of(
            "state.yaml",
            "a/door.yaml",
            "b/DOOR.yml",
            "b/do-or.yaml",
            "1.yaml",
            "x".repeat(240) + ".yaml",
            "hero.yaml")) {
      write(
          "machines/" + name,
          "triggers: [go]\nvars: {" + "v".repeat(300) + ": [a, b]}\nstates: {A: }");
    }
    generate(folder.resolve("machines"), "--interface", "HeroMachine");
    assertEquals(
        8,
        sources().stream()
            .map(file -> file.toString().toLowerCase(Locale.ROOT))
            .distinct()
            .count());
    assertEquals("", compile());
  }

  @Test
  void aFileThatTellsATypeWinsOverOneThatDoesNotInAnyOrder() throws IOException {
    Path vague = write("a.yaml", "states: {A: {enter: say(name)}}");
    Path exact = write("b.yaml", "states: {A: {enter: say('hello')}}");
    generate(vague, exact);
    Expect.contains(source("Bindings"), "String name();", "void say(String name);");
    assertEquals("", generate(exact, vague));
  }

  @Test
  void typesAreGatheredFromSeveralFilesAndPassThroughOthers() throws IOException {
    generate(
        write("a.yaml", "states: {A: {enter: [hold(item), keep(item)], exit: \"mix('x', wet)\"}}"),
        write("b.yaml", "states: {A: {enter: hold(spare), exit: 'mix(name, true)'}}"),
        write("c.yaml", "states: {A: {enter: keep('x'), exit: drop(weight)}}"));
    Expect.contains(
        source("Bindings"),
        "String item();",
        "String spare();",
        "void mix(String name, boolean wet);",
        "double weight();");
  }

  @Test
  void filesThatDisagreeAreRefusedWithBothTheirNames() throws IOException {
    Cli result =
        tryToGenerate(
            write("a.yaml", "states: {A: {enter: say(1)}}"),
            write("b.yaml", "states: {A: {enter: say('x')}}"));
    assertEquals(1, result.status());
    Expect.contains(result.err(), "a.yaml:1:", "b.yaml needs the action say(text)");
    assertFalse(Files.exists(folder.resolve("java")));
  }

  @Test
  void aManifestGivesTypesAndDescriptionsAndNewNamesAreStillInferred() throws Exception {
    String manifest =
        dev.stancefsm.Registry.builder()
            .sensor("ear", body -> {})
            .text("name", body -> "")
            .needs("ear")
            .describedAs("Who \"it\" is */\r\n\\u0022")
            .predicate("spare", body -> true)
            .build()
            .manifest();
    generate(
        write("a.yaml", "states: {A: {enter: say(name)}}"),
        "--bindings",
        write("game.json", manifest));
    Expect.contains(source("Bindings"), "/** Who \"it\" is *&#47; &#92;u0022 The text name");
    String log =
        play(
            "public String name() { return \"\"; } public void say(String name) {}",
            "log.add(REGISTRY.manifest());");
    Expect.contains(log, "\"description\": \"Who \\\"it\\\" is */\\r\\n\\\\u0022\"");
  }

  @Test
  void onlyGeneratedFilesAreReplacedOrRemoved() throws IOException {
    Path bat = write("bat.yaml", "states: {A: }");
    generate(bat, write("rat.yaml", "states: {A: }"));
    write("java/game/Copy.java", source("RatMachine"));
    Path unchanged =
        Files.setLastModifiedTime(
            folder.resolve("java/game/BatMachine.java"), FileTime.fromMillis(0));
    Expect.contains(generate(bat), "removed ", "RatMachine.java");
    assertEquals(
        List.of("BatMachine.java", "Bindings.java", "Copy.java"),
        sources().stream().map(file -> file.getFileName().toString()).toList());
    assertEquals(0, Files.getLastModifiedTime(unchanged).toMillis());

    write("java/game/CatMachine.java", "// Mine.");
    String before = source("Bindings");
    Cli refused = tryToGenerate(write("cat.yaml", "states: {A: }"));
    assertEquals(1, refused.status());
    Expect.contains(refused.err(), "CatMachine.java is in the way");
    assertEquals("// Mine.", source("CatMachine"));
    assertEquals(before, source("Bindings"));
    assertEquals(4, sources().size());
  }

  @Test
  void badFilesAreAllReportedAndNothingIsWritten() throws IOException {
    write("machines/a.yaml", "states: {A: {transitions: {to: Nowhere}}}");
    write("machines/b.yaml", "states: [");
    write("machines/c.yaml", "states: {A: }");
    Cli result = tryToGenerate(folder.resolve("machines"), "missing.yaml");
    assertEquals(1, result.status());
    Expect.contains(result.err(), "a.yaml:1:32", "b.yaml:1:", "missing.yaml");
    Expect.contains(
        tryToGenerate(write("library.yaml", "params: {a: 1}")).err(),
        "none of these files is a machine");
    Expect.contains(
        tryToGenerate(folder.resolve("machines/c.yaml"), "--assets", "docs").err(), "is not below");
    assertFalse(Files.exists(folder.resolve("java")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--package=a.new",
        "--package=../up",
        "--package=",
        "--package=a --interface=Registry",
        "--package=a --interface=var"
      })
  void aNameThatJavaWouldRefuseIsWrongUsage(String options) {
    Cli result =
        Cli.run(
            Stream.concat(Stream.of("generate", ODD, "-o", folder), Stream.of(options.split(" ")))
                .toArray());
    assertEquals(2, result.status());
    Expect.contains(result.err(), "cannot be");
  }
}
