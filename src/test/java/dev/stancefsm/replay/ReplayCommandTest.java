package dev.stancefsm.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.Definition;
import dev.stancefsm.MachineException;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Type;
import dev.stancefsm.cli.Cli;
import dev.stancefsm.testing.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayCommandTest {
  private final Path folder;
  private final Path hero;
  private final Path recording;
  private final Path test;

  ReplayCommandTest(@TempDir Path folder) throws IOException {
    this.folder = folder;
    hero = Files.writeString(folder.resolve("hero.yaml"), Hero.YAML);
    recording = folder.resolve("bug.rec");
    test = folder.resolve("bug.test.yaml");
    StateMachine<Hero> machine = Definition.load(hero, Hero.REGISTRY).create(new Hero());
    Recorder recorder = Recorder.toFile(machine, recording);
    Hero.play(machine, 30);
    recorder.close();
  }

  private static void assertHas(String part, String text) {
    assertTrue(text.contains(part), text);
  }

  private static void assertInManual(String text) throws IOException {
    assertTrue(Files.readString(Path.of("docs/recordings.md")).contains(text), text);
  }

  private Cli against(String yaml, String... more) throws IOException {
    Path edited = Files.writeString(folder.resolve("edited.yaml"), yaml);
    return Cli.run(
        Stream.concat(Stream.of("replay", recording, "--against", edited), Stream.of(more))
            .toArray());
  }

  private <C> void record(String yaml, Registry<C> registry, C game, int ticks) throws IOException {
    StateMachine<C> machine = Texts.load(yaml, registry).create(game);
    Recorder recorder = Recorder.toFile(machine, recording);
    for (int i = 0; i < ticks; i++) {
      machine.tick();
    }
    recorder.close();
  }

  private String writtenTestThatPasses(Object... options) throws IOException {
    Cli made =
        Cli.run(
            Stream.concat(Stream.of("replay", recording, "--to-test"), Stream.of(options))
                .toArray());
    assertEquals(0, made.status(), made.err());
    Cli tested = Cli.run("test", test);
    assertEquals(0, tested.status(), tested.out());
    return Files.readString(test);
  }

  @Test
  void printsTheTimelineWithNoOtherFile() throws IOException {
    Files.delete(hero);
    Cli cli = Cli.run("replay", recording);
    assertEquals(0, cli.status(), cli.err());
    assertInManual(cli.out().replace(hero.toString(), "hero.yaml"));
  }

  @Test
  void explainsChosenTicks() {
    String out = Cli.run("replay", recording, "--explain", "--from", 5, "--to", 5).out();
    assertHas("| ", out);
    assertHas("Ground -> Jump", out);
    assertFalse(out.contains("Jump -> Fall"), out);
  }

  @Test
  void showsRestoresExceptionsAndReloads() throws IOException {
    Files.write(recording, FormatTest.sample().bytes());
    String out = Cli.run("replay", recording).out();
    assertHas("-- restored to the state after tick 15\n", out);
    assertHas("-- the game threw: test.yaml:17:", out);
    assertHas(
        "-- reloaded as test (test.yaml, 60 ticks a second), with the state after tick 15", out);
  }

  @Test
  void playsUpToACutOrDamageAndSaysWhich() throws IOException {
    byte[] bytes = Files.readAllBytes(recording);
    int inLastTick = bytes.length - 18; // The record that ends a recording takes 16 bytes.
    Files.write(recording, Arrays.copyOf(bytes, inLastTick));
    Cli cut = Cli.run("replay", recording);
    assertEquals(0, cut.status());
    assertEquals("29 ticks replayed as recorded", cut.lastLine());
    assertHas("warning: the recording was not closed", cut.err());

    bytes[inLastTick]++;
    Files.write(recording, bytes);
    Cli damaged = Cli.run("replay", recording);
    assertEquals(1, damaged.status());
    assertHas("Fall -> Ground", damaged.out());
    assertHas("bug.rec: error: the recording is damaged near byte", damaged.err());
    assertEquals(1, Cli.run("replay", recording, "--to-test").status());
    assertHas("name: ticks 0 to 29", Files.readString(test));
  }

  @ParameterizedTest
  @CsvSource({"hero.yaml, not a Stance recording", "none.rec, no such file", "., cannot be read"})
  void refusesOtherFiles(String name, String message) {
    Cli cli = Cli.run("replay", folder.resolve(name));
    assertEquals(1, cli.status());
    assertHas(message, cli.err());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--force", "--to-test --against a", "--from 3 --to 2", "--against a --to 2"})
  void refusesOptionsThatDoNotGoTogether(String options) {
    assertEquals(2, Cli.run((Object[]) ("replay a.rec " + options).split(" ", -1)).status());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          lasts: 0.1s             | lasts: 0.2s                      | the same in all 30 ticks
          jump and coyote         | grounded and grounded and jump   | the same in all 30 ticks
          jump_speed: 3           | jump_speed: 4                    | tick 5: the edited machine's actions differ
          ', do: play(surface)'   | ''                               | tick 20: the edited machine's actions differ
          'to: Fall, when: not r' | 'to: Ground, when: not r'        | tick 12: the edited machine's states differ
          jump and coyote         | jump and not rising              | tick 5: the edited machine needs an answer that was never recorded: rising
          not rising              | not rising or surface == biome   | tick 6: the edited machine needs an answer that was never recorded: surface
          jump and coyote         | jump and stamina > 0             | tick 5: the edited machine needs an answer that was never recorded: stamina
          """)
  void comparesAnEdit(String from, String to, String verdict) throws IOException {
    Cli cli = against(Hero.YAML.replace(from, to));
    assertEquals(verdict, cli.out().lines().findFirst().orElse(cli.err()));
    assertEquals(verdict.startsWith("the same") ? 0 : 1, cli.status());
  }

  @Test
  void showsADifferenceSideBySide() throws IOException {
    String edited = Hero.YAML.replace("jump_speed: 3", "jump_speed: 4");
    assertInManual(against(edited).out());
    assertHas("In the edited machine:\n    | ", against(edited, "--explain").out());
  }

  @Test
  void saysWhereTheEditAsks() throws IOException {
    String out = against(Hero.YAML.replace("jump and coyote", "jump and rising")).out();
    assertHas("edited.yaml:9:35, asking for rising)", out);
  }

  @Test
  void questionsWithSensorsMayComeInAnotherOrder() throws IOException {
    Registry<int[]> probes =
        Registry.<int[]>builder()
            .sensor("down", game -> game[0]++)
            .sensor("ahead", game -> game[1]++)
            .predicate("ground", game -> game[0] > 0)
            .needs("down")
            .predicate("wall", game -> game[1] > 2)
            .needs("ahead")
            .number("casts", game -> game[1])
            .action("show", List.of(Type.NUMBER), (game, args) -> {})
            .build();
    String yaml =
        "vars: {v: 0}\ntransitions: [{do: v = casts}, {when: ground and wall, do: show(casts - v)}]";
    record(yaml, probes, new int[2], 5);
    assertEquals(0, against(yaml.replace("ground and wall", "wall and ground")).status());
    assertHas(
        "tick 3: the edited machine needs", against(yaml.replace("ground and wall", "wall")).out());
  }

  @Test
  void aRenamedStateIsTheSameState() throws IOException {
    String renamed = Hero.YAML.replace("Fall", "Drop");
    assertEquals(1, against(renamed).status());
    assertEquals(
        0, against(renamed.replace("  Drop:\n", "  Drop:\n    formerly: Fall\n")).status());
  }

  @Test
  void aBrokenEditIsReportedWhereItIsBroken() throws IOException {
    Cli cli = against(Hero.YAML.replace("play(surface)", "play(3)"));
    assertEquals(1, cli.status());
    assertHas("edited.yaml:17:", cli.err());
  }

  @Test
  void anAnswerFromBeforeAnActionIsNotUsedAfterIt() throws IOException {
    Registry<int[]> counter =
        Registry.<int[]>builder()
            .number("count", game -> game[0])
            .predicate("even", game -> game[0] % 2 == 0)
            .action("bump", game -> game[0]++)
            .build();
    String yaml = "vars: {v: 5}\ntransitions: [{when: count >= 0 and (even or v > 0), do: bump}]";
    record(yaml, counter, new int[1], 4);
    assertEquals(
        0, against(yaml.replace("count >= 0 and (even or v > 0)", "even or count > 0")).status());
    assertHas("tick 1: the edited machine needs", against(yaml + "\ntick: v = count").out());
    assertHas(
        "tick 2: the edited machine's actions", against(yaml.replace("v > 0", "v > 5")).out());
  }

  @Test
  void findsTheFirstTickAtWhichAVarDiffers() throws IOException {
    String yaml =
        "vars: {gold: 0}\nstates: {A: {transitions: {after: 3 ticks, to: B}}, B: {tick: gold += 1}}";
    record(yaml, Registry.builder().build(), new Object(), 10);
    Cli larger = against(yaml.replace("+= 1", "+= 100"));
    assertEquals(1, larger.status());
    assertHas("tick 4: the edited machine's vars differ", larger.out());
    assertHas("gold = 1 ", larger.out());
    assertHas("gold = 100", larger.out());

    String renamed = "renamed: {gold: coins}\n" + yaml.replace("gold", "coins");
    assertEquals(0, against(renamed).status());
    assertHas("coins = 100", against(renamed.replace("+= 1", "+= 100")).out());
  }

  @Test
  void writesATestOfTheDefinitionsFile() throws IOException {
    assertInManual(writtenTestThatPasses());
    Files.writeString(hero, Hero.YAML.replace("tick: gravity(dt)", "tick: gravity(2 * dt)"));
    assertEquals(1, Cli.run("test", test).status());
  }

  @Test
  void holdsACopyOfADefinitionThatHasChanged() throws IOException {
    Files.writeString(hero, Hero.YAML.replace("jump_speed: 3", "jump_speed: 4"));
    assertHas("    jump_speed: 3\n", writtenTestThatPasses());
    Cli named = Cli.run("replay", recording, "--to-test", "--force", "--machine", hero);
    assertEquals(1, named.status());
    assertHas("does not pass", named.err());
    assertHas("machine: hero.yaml\n", Files.readString(test));
  }

  @Test
  void aTestMayBeginInMidPlay() throws IOException {
    String text = writtenTestThatPasses("--from", 8, "--to", 20);
    assertHas("name: ticks 8 to 20\n    load: |\n", text);
  }

  @Test
  void overwritesNothingSilently() throws IOException {
    Files.writeString(test, "mine");
    Cli cli = Cli.run("replay", recording, "--to-test");
    assertEquals(1, cli.status());
    assertHas("--force", cli.err());
    assertEquals("mine", Files.readString(test));
    assertEquals(1, Cli.run("replay", recording, "--to-test", hero, "--force").status());
    assertEquals(Hero.YAML, Files.readString(hero));
    // The first line has the definition's path, which is relative to where the test goes.
    assertEquals(
        Cli.run("replay", recording, "--to-test", "-").out().lines().skip(1).toList(),
        writtenTestThatPasses("--force").lines().skip(1).toList());
  }

  @Test
  void aTickThatThrewIsKeptAsAComment() throws IOException {
    StateMachine<Hero> machine = Hero.create();
    machine.context().onPlay = () -> List.of().get(0);
    Recorder recorder = Recorder.toFile(machine, recording);
    assertThrows(MachineException.class, () -> Hero.play(machine, 30));
    recorder.close();
    assertHas("# Tick 20 ended in an exception: test.yaml:17:", writtenTestThatPasses());
    assertEquals(0, against(Hero.YAML).status());
  }

  @Test
  void oddNumbersAndTextsSurvive() throws IOException {
    List<Double> numbers =
        List.of(-0.0, 0.0, Double.NaN, -1 / 0.0, Double.MIN_VALUE, 1e300, 0.1f + 0.0);
    List<String> texts =
        List.of(
            "",
            " a ",
            "null",
            "~",
            "it's",
            "'\"",
            "'\"\u201d",
            "a, b",
            "a: #b",
            "\n\t\0\u0085\u2028",
            "\ud83d",
            "\ud83d\ude00",
            "- x",
            "f(",
            "\\n",
            "\u00e9\u00a0",
            "x".repeat(2000));
    Registry<int[]> odd =
        Registry.<int[]>builder()
            .number("n", game -> numbers.get(game[0] % numbers.size()))
            .text("t", game -> texts.get(game[0] % texts.size()))
            .number("size", List.of(Type.TEXT), (game, args) -> args.text(0).length())
            .number("inverse", List.of(Type.NUMBER), (game, args) -> 1 / args.number(0))
            .action("say", List.of(Type.TEXT, Type.NUMBER), (game, args) -> game[0]++)
            .build();
    record(
        """
        vars: {v: 0, w: 0}
        tick:
          - v = 1 / n
          - w = inverse(n) + inverse(-n) + inverse(0) + size(t) + size('k')
          - say(t, v)
          - say(t, w)
          - say('next', n)
        """,
        odd,
        new int[1],
        130);
    assertEquals(0, Cli.run("replay", recording).status());
    assertHas("n: 5e-324", writtenTestThatPasses());
  }
}
