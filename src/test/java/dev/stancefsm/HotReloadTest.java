package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Player;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.mockito.stubbing.Answer;

/** These tests keep step with the watcher's thread by its looks at the files, not by the clock. */
@Timeout(60)
class HotReloadTest {
  /** Enough for a change to come to rest, be read, and be handed over. */
  private static final int LOOKS_TO_READ = 12;

  private static final String BASE =
      """
      params: {power: 1}
      vars: {coins: 0}
      triggers: [go]
      timers: {boost: {start: go, lasts: 1s}}
      states:
        Idle: {transitions: {to: Run, when: go, do: coins += 1}}
        Run: {tick: [show(power), meddle]}
      """;

  @TempDir Path folder;

  /** The watcher runs one of these before each of its looks at hero.yaml. */
  private final Queue<Callable<?>> beforeLooks = new ConcurrentLinkedQueue<>();

  private HotReload<Player> live;
  private StateMachine<Player> machine;

  @BeforeEach
  void watch() throws IOException {
    Files.writeString(folder.resolve("base.yaml"), BASE);
    Files.writeString(folder.resolve("hero.yaml"), "extends: base.yaml\n");
    live = HotReload.watch(observed(folder.resolve("hero.yaml")), Player.REGISTRY);
    machine = live.start(new Player());
    Player.press(machine, "go");
  }

  @AfterEach
  void stop() {
    live.close();
  }

  /** Returns the same path, on a file system that is the real one but for {@link #beforeLooks}. */
  private Path observed(Path file) {
    Answer<Object> look =
        call -> {
          Object result = call.getMethod().invoke(file.getFileSystem(), call.getRawArguments());
          Callable<?> step = file.equals(result) ? beforeLooks.poll() : null;
          if (step != null) {
            step.call();
          }
          return result;
        };
    FileSystem system = mock(FileSystem.class, look);
    Path observed = mock(Path.class, file.toString());
    when(observed.getFileSystem()).thenReturn(system);
    return observed;
  }

  private void awaitLooks(int count) throws InterruptedException {
    Semaphore looks = new Semaphore(0);
    for (int i = 0; i < count; i++) {
      beforeLooks.add(Executors.callable(() -> looks.release()));
    }
    looks.acquire(count);
  }

  private HotReload.Result next() throws InterruptedException {
    Optional<HotReload.Result> result = live.poll();
    while (result.isEmpty()) {
      awaitLooks(1);
      result = live.poll();
    }
    return result.get();
  }

  private String shown() {
    machine.tick();
    return machine.context().log.get(machine.context().log.size() - 1);
  }

  @Test
  void anEditOfABaseArrivesOnlyAtAPollAndKeepsTheState() throws Exception {
    Timer boost = live.definition().timer("boost");
    Path base = folder.resolve("base.yaml");
    var unchangedTime = Files.getLastModifiedTime(base);
    Files.writeString(base, BASE.replace("power: 1", "power: 2"));
    Files.setLastModifiedTime(base, unchangedTime);
    awaitLooks(LOOKS_TO_READ);
    assertEquals("1.0", shown());
    assertEquals(new HotReload.Result(true, List.of(), List.of()), live.poll().orElseThrow());
    assertEquals("2.0", shown());
    assertEquals(List.of(58L, 1.0), List.of(machine.ticksLeft(boost), machine.getNumber("coins")));
    assertSame(live.definition(), machine.definition());
  }

  @Test
  void aSaveByRenamingIsSeenAndSoIsANewBase() throws Exception {
    Files.writeString(folder.resolve("hero.tmp"), "extends: other.yaml\n");
    Files.move(
        folder.resolve("hero.tmp"),
        folder.resolve("hero.yaml"),
        StandardCopyOption.REPLACE_EXISTING);
    assertFalse(next().applied());
    Files.writeString(folder.resolve("other.yaml"), BASE.replace("power: 1", "power: 3"));
    assertTrue(next().applied());
    assertEquals("3.0", shown());
  }

  @Test
  void aSaveInSeveralWritesCountsAsOne() throws Exception {
    Path base = folder.resolve("base.yaml");
    String rest = BASE.substring(BASE.indexOf("vars"));
    beforeLooks.add(() -> Files.writeString(base, "params: {power: 4}\n"));
    beforeLooks.add(() -> "a second look at half a file");
    beforeLooks.add(() -> Files.writeString(base, rest, StandardOpenOption.APPEND));
    assertEquals(new HotReload.Result(true, List.of(), List.of()), next());
    assertEquals("4.0", shown());
  }

  @Test
  void aBrokenEditIsReportedAndPlayGoesOn() throws Exception {
    Files.writeString(folder.resolve("hero.yaml"), "extends: base.yaml\nenter: shwo(1)\n");
    HotReload.Result broken = next();
    Expect.contains(broken.toString(), "not reloaded", "hero.yaml:2:8", "Did you mean 'show'?");
    assertEquals(broken.problems(), live.problems());
    assertEquals("1.0", shown());

    Files.writeString(folder.resolve("hero.yaml"), "states: {Rest: }\n");
    Expect.contains(next().toString(), "state 'Run' was active, but is gone");
    assertEquals(List.of(), live.problems());
    assertTrue(machine.isIn("Rest"));
  }

  @Test
  void aMachineWhoseTickFailedCatchesUpOnceItIsReset() throws Exception {
    machine.context().meddling = () -> fail("boom");
    assertThrows(MachineException.class, machine::tick);
    Files.writeString(folder.resolve("hero.yaml"), "states: {Rest: }\n");
    assertTrue(next().applied());
    assertTrue(machine.isBroken());
    assertEquals(Optional.empty(), live.poll());
    machine.reset();
    Expect.contains(live.poll().orElseThrow().toString(), "var 'coins' was 0, but is gone");
    assertTrue(machine.isIn("Rest"));
    assertEquals(Optional.empty(), live.poll());
  }

  private void edit(String yaml) throws IOException {
    Files.writeString(folder.resolve("hero.yaml"), yaml);
  }

  @Test
  void aGoodEditAndABrokenOneAfterItAreEachReported() throws Exception {
    edit("states: {Rest: }\n");
    awaitLooks(LOOKS_TO_READ);
    edit("states: [\n");
    awaitLooks(LOOKS_TO_READ);
    assertTrue(live.poll().orElseThrow().applied());
    assertTrue(machine.isIn("Rest"));
    assertFalse(live.poll().orElseThrow().applied());
    assertFalse(live.problems().isEmpty());
  }

  @Test
  void lossesOutliveGameCodeThatThrowsInThePoll() throws Exception {
    StateMachine<Player> other = live.start(new Player());
    machine.context().meddling = () -> fail("boom");
    edit("states: {Rest: {enter: meddle}}\n");
    assertThrows(MachineException.class, this::next);
    Expect.contains(live.poll().orElseThrow().toString(), "state 'Idle' was active, but is gone");
    assertTrue(other.isIn("Rest"));
  }

  @Test
  void aMachineSpawnedAfterAnEditAlsoKnowsTheOldNames() throws Exception {
    Var coins = live.definition().variable("coins");
    edit("vars: {coins: no}\nstates: {Rest: }\n");
    next();
    for (Definition<Player> definition :
        List.of(live.definition(), live.definition().withParams(Map.of()))) {
      StateMachine<Player> spawned = definition.start(new Player());
      spawned.send("go");
      spawned.set(coins, 3);
      assertFalse(spawned.isIn("Run") || spawned.getBoolean("coins"));
      assertEquals(0, spawned.ticksLeft("boost"));
      assertThrows(IllegalArgumentException.class, () -> spawned.send("boost"));
    }
  }

  @Test
  void aMachineKeepsItsOwnParams() throws Exception {
    machine = live.track(live.definition().withParams(Map.of("power", "9")).start(new Player()));
    edit("extends: base.yaml\nstates: {Idle: {tick: show(power + 1)}}\n");
    next();
    assertEquals("10.0", shown());
  }

  @Test
  void aLateComerCatchesUpAndAnUntrackedMachineStays() throws Exception {
    Definition<Player> old = live.definition();
    StateMachine<Player> untracked = old.start(new Player());
    edit("states: {Rest: }\n");
    next();
    StateMachine<Player> late = live.track(old.start(new Player()));
    assertTrue(live.poll().orElseThrow().applied());
    assertTrue(late.isIn("Rest"));
    assertSame(old, untracked.definition());
  }

  @Test
  void aMachineThatIsGivenACopyOfAnOldVersionCatchesUp() throws Exception {
    Definition<Player> elite = live.definition().withParams(Map.of("power", "5"));
    edit(BASE.replace("show(power)", "show(power * 2)"));
    next();
    machine.migrate(elite);
    assertEquals(new HotReload.Result(true, List.of(), List.of()), next());
    assertEquals("10.0", shown());
  }

  @Test
  void nothingIsAppliedAfterClosing() throws Exception {
    edit("states: {Rest: }\n");
    awaitLooks(LOOKS_TO_READ);
    live.close();
    assertEquals(Optional.empty(), live.poll());
    assertTrue(machine.isIn("Run"));
  }

  private static List<String> lost(HotReload.Result result) {
    return result.losses().stream().map(loss -> loss.kind() + " " + loss.name()).toList();
  }

  private void tune(Map<String, String> params) {
    machine.migrate(live.definition().withParams(params));
  }

  @Test
  void theParamsThatCountAreThoseAtTheTimeOfTheReload() throws Exception {
    tune(Map.of("power", "500"));
    edit("extends: base.yaml # a comment\n");
    assertEquals(List.of(), lost(next()));
    assertEquals("500.0", shown());

    machine.migrate(live.definition());
    edit("extends: base.yaml # another\n");
    next();
    assertEquals("1.0", shown());

    edit("extends: base.yaml # read before the game tunes\n");
    awaitLooks(LOOKS_TO_READ);
    tune(Map.of("power", "7"));
    next();
    assertEquals("7.0", shown());
  }

  @Test
  void paramsThatNoLongerFitAreDroppedOneByOne() throws Exception {
    edit(
        "extends: base.yaml\nparams: {fly: no, gone: 1, made: 1, old: 1, odd: 1, set: 1, unset: 1}\n");
    next();
    tune(
        Map.of(
            "power",
            "500",
            "fly",
            "yes",
            "gone",
            "2",
            "made",
            "gone * 2",
            "old",
            "power + 1",
            "odd",
            "yes"));
    machine.setParam("set", 8);
    machine.setParam("unset", 9);

    edit(
        "extends: base.yaml\nparams: {fly: 3, made: 1, young: 1, odd: 1, set: 1}\nrenamed: {old: young}\n");

    assertEquals(List.of("PARAM fly", "PARAM gone", "PARAM made", "PARAM unset"), lost(next()));
    assertEquals(
        List.of(500.0, 3.0, 1.0, 501.0, 8.0),
        Stream.of("power", "fly", "made", "young", "set").map(machine::numberParam).toList());
    assertTrue(machine.booleanParam("odd"));
  }

  @Test
  void aStatesParamFollowsItsState() throws Exception {
    edit("states: {Ground: {states: {Kick: {params: {damage: 1}}}}}");
    next();
    tune(Map.of("Kick.damage", "9"));

    edit("states: {Ground: {states: {Boot: {formerly: Kick, params: {damage: 2}}}}}");

    assertEquals(List.of(), lost(next()));
    assertEquals(9, machine.numberParam("Boot.damage"));
  }

  @Test
  void aTrackedVariantStaysItselfAndFollowsItsOwnFiles() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("boss.yaml"), "extends: hero.yaml\nparams: {rage: power * 10}\n");
    Definition<Player> loaded = Definition.load(file, Player.REGISTRY);
    StateMachine<Player> boss = live.track(loaded.start(new Player()));
    assertEquals(Optional.empty(), live.poll());
    awaitLooks(LOOKS_TO_READ);
    assertEquals(Optional.empty(), live.poll());
    assertSame(loaded, boss.definition());

    Files.writeString(folder.resolve("base.yaml"), BASE.replace("power: 1", "power: 2"));
    next();
    assertEquals(
        List.of("boss", 20.0), List.of(boss.definition().name(), boss.numberParam("rage")));

    Definition<Player> hero = machine.definition();
    Files.writeString(file, "extends: hero.yaml\nparams: {rage: 5}\n");
    next();
    assertEquals(5, boss.numberParam("rage"));
    assertSame(hero, machine.definition());
    assertEquals(Set.of("hero.yaml"), live.definitions().keySet());
  }

  @Test
  void aFileIsKnownUnderAnotherSpellingAndFromAnotherSource() throws Exception {
    FileSource packed = name -> Files.newInputStream(folder.resolve(name));
    List<StateMachine<Player>> others =
        Stream.of(
                Definition.<Player>load(folder.resolve("./hero.yaml"), Player.REGISTRY),
                Definition.<Player>load("hero.yaml", packed, Player.REGISTRY),
                Definition.<Player>load(
                    "/hero.yaml", name -> packed.open("." + name), Player.REGISTRY))
            .map(definition -> live.track(definition.start(new Player())))
            .toList();
    StateMachine<Player> stranger = live.track(Player.start("states: {Own: }"));

    edit("states: {Rest: }\n");
    next();

    others.forEach(other -> assertSame(live.definition(), other.definition()));
    assertTrue(stranger.isIn("Own"));
  }

  @Test
  void theWatcherOutlivesAnythingThatIsThrownAtAnyStep() throws Exception {
    beforeLooks.add(
        () -> {
          throw new OutOfMemoryError("while looking");
        });
    assertFalse(next().applied());
    Expect.contains(live.problems().toString(), "hero.yaml", "OutOfMemoryError: while looking");

    edit("extends: base.yaml\nparams: {power: 2}\n");
    assertTrue(next().applied());
    assertEquals(List.of(), live.problems());

    beforeLooks.add(this::throwOnceItIsRead);
    edit("extends: base.yaml\nparams: {power: 3}\n");
    Expect.contains(next().toString(), "not reloaded", "StackOverflowError: while reading");
    assertEquals("2.0", shown());

    edit("extends: base.yaml\nparams: {power: 4}\n");
    assertTrue(next().applied());
    assertEquals(List.of("4.0", List.of()), List.of(shown(), live.problems()));
  }

  private boolean throwOnceItIsRead() {
    if (StackWalker.getInstance()
        .walk(
            frames ->
                frames.anyMatch(frame -> frame.getClassName().equals(Loader.class.getName())))) {
      throw new StackOverflowError("while reading");
    }
    return beforeLooks.add(this::throwOnceItIsRead);
  }

  @Test
  void trackingTwiceDoesNoHarmAndHoldsNothing() throws Exception {
    StateMachine<Player> back = live.start(new Player());
    live.track(back);
    WeakReference<?> dropped = new WeakReference<>(live.start(new Player()));

    edit("states: {Rest: }\n");
    next();

    assertTrue(back.isIn("Rest"));
    while (dropped.get() != null) {
      System.gc();
    }
  }
}
