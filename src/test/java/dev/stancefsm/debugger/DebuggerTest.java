package dev.stancefsm.debugger;

import static dev.stancefsm.debugger.Client.await;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.stancefsm.Definition;
import dev.stancefsm.FixedStep;
import dev.stancefsm.HotReload;
import dev.stancefsm.MachineException;
import dev.stancefsm.Registry;
import dev.stancefsm.Snapshot;
import dev.stancefsm.StateMachine;
import dev.stancefsm.TransitionLog;
import dev.stancefsm.Trigger;
import dev.stancefsm.Type;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A game with the debugger attached. The test's thread is the game's. */
class DebuggerTest {
  static final String HERO =
      """
      params:
        coyote_threshold: 100 ms   # forgiving
        jump_speed: 12
      triggers: [jump]
      timers:
        coyote: {start: grounded and not in(Jump), lasts: coyote_threshold}
        jump_buffer: {start: jump, lasts: 0.15s}
      states:
        Ground:
          transitions:
            - {to: Jump, when: jump_buffer and coyote}
            - {to: Fall, when: not grounded}
        Jump:
          enter:
            - consume(jump_buffer, coyote)
            - impulse(jump_speed)
          transitions: {to: Fall, after: 3 ticks}
        Fall:
          transitions:
            - {to: Jump, when: jump_buffer and coyote}
            - {to: Ground, when: grounded}
      """;

  static final class Player {
    boolean grounded = true;
    boolean faulty;
    double vy;
    int steps;

    void step() {
      steps++;
    }

    boolean isGrounded() {
      if (faulty) {
        throw new IllegalStateException("no floor");
      }
      return grounded;
    }
  }

  static final Registry<Player> REGISTRY =
      Registry.<Player>builder()
          .predicate("grounded", Player::isGrounded)
          .action("impulse", List.of(Type.NUMBER), (p, args) -> p.vy = args.number(0))
          .build();

  @TempDir Path folder;
  private final Player player = new Player();
  private Path file;
  private StateMachine<Player> machine;
  private Debugger debugger;
  private Client page;

  @BeforeEach
  void attach() throws IOException {
    file = Files.writeString(folder.resolve("hero.yaml"), HERO);
    machine = Definition.<Player>load(file, REGISTRY).start(player);
    Debugger debugger = Debugger.start().attach("player", machine);
    this.debugger = debugger;
    page = new Client(debugger.address(), "player");
  }

  @AfterEach
  void close() {
    debugger.close();
  }

  private void play(int ticks) {
    Player physics = player;
    FixedStep clock = new FixedStep(60, Double.POSITIVE_INFINITY);
    double frameSeconds = ticks / 60.0;
    for (int due = clock.advance(frameSeconds); due > 0 && debugger.shouldTick(); due--) {
      machine.tick();
      physics.step();
    }
  }

  @Test
  void aPauseHoldsTheWholeGameAndAStepLetsOneTickThrough() throws IOException {
    play(2);
    page.command("pause");
    play(5);
    assertEquals(2, player.steps);
    page.command("step");
    play(5);
    assertEquals(3, player.steps);
    debugger.close();
    play(5);
    assertEquals(8, machine.tickCount());
  }

  @Test
  void enteringAChosenStatePauses() throws IOException {
    page.command("break", "Fall", "true");
    machine.send("jump");
    play(20);
    assertEquals(4, machine.tickCount());
    assertEquals("entered Fall", page.news().at("/stop/why").asText());
  }

  @Test
  void aParamChangesBetweenTicksAndHandlesAndListenersStay() throws IOException {
    Trigger jump = machine.definition().trigger("jump");
    TransitionLog log = new TransitionLog(4);
    machine.addListener(log);
    machine.send(jump);
    page.command("tune", "jump_speed", "20");
    assertEquals(12, machine.numberParam("jump_speed"));
    play(1);
    assertEquals(20, player.vy);
    assertTrue(log.toString().contains("Jump"), log.toString());
    machine.send(jump);
    page.command("revert");
    play(1);
    assertEquals(12, machine.numberParam("jump_speed"));
  }

  @Test
  void tuningKeepsTheDefinitionAndOutlastsTheGamesSnapshots() throws IOException {
    Definition<Player> plain = machine.definition();
    Snapshot before = plain.newSnapshot();
    Snapshot after = plain.newSnapshot();
    machine.saveTo(before);
    page.command("tune", "jump_speed", "coyote_threshold * 200");
    play(1);
    machine.saveTo(after);
    machine.restore(before);
    assertTrue(plain == machine.definition());
    assertEquals(20, machine.numberParam("jump_speed"));
    page.command("tune", "coyote_threshold", "150ms");
    play(1);
    assertEquals(30, machine.numberParam("jump_speed"));
    page.command("revert");
    play(1);
    machine.restore(after);
    assertEquals(12, machine.numberParam("jump_speed"));
  }

  @Test
  void theGamesOwnValuesAreShownAndComeBackAtARevert() throws IOException {
    machine.setParam("coyote_threshold", 0.25);
    assertEquals("250 ms", page.news().at("/params/params/0/text").asText());
    assertEquals("game", page.news().at("/params/params/0/by").asText());
    page.command("tune", "coyote_threshold", "100 ms");
    play(1);
    assertEquals(0.1, machine.numberParam("coyote_threshold"));
    page.command("revert");
    play(1);
    assertEquals(0.25, machine.numberParam("coyote_threshold"));

    page.command("tune", "jump_speed", "20");
    play(1);
    machine.setParam("jump_speed", 30);
    play(1);
    assertEquals(30, machine.numberParam("jump_speed"));
    assertEquals("No param has changed.", page.attempt("write", "", "").body());
  }

  @Test
  void aTextParamTakesAnotherDefinitionAndKeepsTheNumbers() throws IOException {
    Files.writeString(file, HERO.replace("params:", "params:\n  cry: hup"));
    machine.migrate(Definition.load(file, REGISTRY));
    page.command("tune", "jump_speed", "20");
    page.command("tune", "cry", "yah");
    play(1);
    assertEquals("yah", machine.definition().textParam("cry"));
    assertEquals(20, machine.numberParam("jump_speed"));
    page.command("revert");
    play(1);
    assertEquals("hup", machine.definition().textParam("cry"));
  }

  @Test
  void aGameThatNeverAsksIsStillTuned() throws IOException {
    page.command("tune", "jump_speed", "20");
    machine.tick();
    machine.tick();
    assertEquals(20, machine.numberParam("jump_speed"));
    assertFalse(page.news().at("/session/canPause").asBoolean());
    assertTrue(page.tick(2).path("seen").asBoolean());
  }

  @Test
  void aValueOfTheWrongTypeIsRefused() throws IOException {
    assertEquals(409, page.attempt("tune", "jump_speed", "fast").status());
    assertEquals(409, page.attempt("tune", "nothing", "1").status());
    play(1);
    assertEquals(12, machine.numberParam("jump_speed"));
  }

  @Test
  void valuesAreWrittenAgainAndAgainButNeverOverAnEdit() throws IOException {
    page.command("tune", "coyote_threshold", "120 ms");
    page.command("write");
    page.command("tune", "jump_speed", "9");
    page.command("write");
    String written = HERO.replace("100 ms", "120 ms").replace("speed: 12", "speed: 9");
    assertEquals(written, Files.readString(file));
    play(1);
    assertEquals(0.12, machine.numberParam("coyote_threshold"));

    page.command("tune", "jump_speed", "10");
    Files.writeString(file, written + "# mine\n");
    assertTrue(page.attempt("write", "", "").body().contains("has changed since"));
    assertEquals(written + "# mine\n", Files.readString(file));
  }

  @Test
  void aChangedParamOutlivesAHotReloadUnlessTheFileChangesItToo() throws Exception {
    try (HotReload<Player> reload = HotReload.watch(file, REGISTRY)) {
      reload.track(machine);
      page.command("tune", "jump_speed", "20");
      page.command("tune", "coyote_threshold", "1s");
      play(1);
      Files.writeString(file, HERO.replace("100 ms", "0.5s"));
      await("the reload", () -> reload.poll().isPresent());
      assertEquals(20, machine.numberParam("jump_speed"));
      await(
          "the file's value",
          () -> debugger.shouldTick() && machine.numberParam("coyote_threshold") == 0.5);
      page.command("write");
      assertEquals(
          HERO.replace("100 ms", "0.5s").replace("speed: 12", "speed: 20"), Files.readString(file));
    }
  }

  @Test
  void aTextThatAHotReloadCarriesAlongIsStillThePages() throws Exception {
    String hero = HERO.replace("params:", "params:\n  cry: hup");
    Files.writeString(file, hero);
    try (HotReload<Player> reload = HotReload.watch(file, REGISTRY)) {
      machine = reload.start(player);
      debugger.attach("player", machine);
      page.command("tune", "cry", "yah");
      play(1);
      Files.writeString(file, hero + "# edited\n");
      await("the reload", () -> reload.poll().isPresent());
      assertEquals(
          "{'name':'cry','type':'text','text':'yah','saved':'hup','value':''yah'','by':'page','from':''}",
          page.news().at("/params/params/0").toString().replace('"', '\''));
      page.command("revert");
      play(1);
      assertEquals("hup", machine.definition().textParam("cry"));

      page.command("tune", "cry", "ho");
      play(1);
      page.command("write");
      await("the written file", () -> reload.poll().isPresent());
      Files.writeString(file, hero.replace("hup", "hey"));
      await("the edit", () -> reload.poll().isPresent());
      await(
          "the file's text",
          () -> debugger.shouldTick() && machine.definition().textParam("cry").equals("hey"));
    }
  }

  @Test
  void aPooledMachinesTextIsStillThePagesAndRevertsToTheGames() throws IOException {
    Files.writeString(file, HERO.replace("params:", "params:\n  cry: hup"));
    machine.migrate(Definition.<Player>loader(REGISTRY).param("cry", "grr").load(file));
    page.command("tune", "cry", "yah");
    play(1);
    debugger.detach(machine);
    machine.reset(player, 1);
    debugger.attach("player", machine);
    assertEquals("yah", machine.definition().textParam("cry"));
    page.command("revert");
    play(1);
    assertEquals("grr", machine.definition().textParam("cry"));
  }

  @Test
  void anEditIsCheckedAgainstTheGamesNames() throws Exception {
    Files.writeString(file, HERO.replace("when: grounded}", "when: landed}"));
    await("a problem", () -> !page.news().path("problems").isEmpty());
    assertEquals(
        "      - {to: Ground, when: landed}", page.news().at("/problems/0/sourceLine").asText());
  }

  @Test
  void aRollbackReplacesTheTicksThatItUndid() throws IOException {
    play(3);
    Snapshot snapshot = machine.definition().newSnapshot();
    machine.saveTo(snapshot);
    machine.send("jump");
    play(5);
    machine.restore(snapshot);
    assertEquals(3, page.news().at("/history/last").asLong());
    assertTrue(page.tick(3).path("seen").asBoolean());
    play(1);
    assertTrue(page.tick(4).path("triggers").isEmpty());
  }

  @Test
  void theTicksBeforeAResetAreKept() throws IOException {
    play(3);
    machine.reset();
    play(1);
    assertEquals(
        List.of("0", "1", "2", "3", "0", "1"),
        page.news().at("/history/frames").findValuesAsText("tick"));
  }

  @Test
  void aPageThatStopsReadingHoldsNothingUpAndOnlyTheLatestTicksAreKept() throws Exception {
    try (Socket stalled = page.listen()) {
      assertEquals('H', stalled.getInputStream().read());
      play(30_000);
      JsonNode history = page.news().path("history");
      assertEquals(30_000, history.path("last").asLong());
      assertEquals(7201, history.path("frames").size());
    }
  }

  @Test
  void aStopIsShownOnceAndTheTicksGoOnAfterAReset() throws IOException {
    play(2);
    machine.stop();
    machine.reset();
    play(1);
    JsonNode frames = page.news().at("/history/frames");
    assertEquals(List.of("0", "1", "2", "2", "0", "1"), frames.findValuesAsText("tick"));
    assertEquals(List.of("", "", "", "stopped", "reset", ""), frames.findValuesAsText("mark"));
  }

  @Test
  void aTickThatGameCodeCutShortIsShown() throws IOException {
    player.faulty = true;
    assertThrows(MachineException.class, machine::tick);
    assertTrue(page.tick(1).path("failure").asText().contains("no floor"));
  }

  @Test
  void aNameTakesANewMachineAndADetachedOneIsGone() throws IOException {
    StateMachine<Player> respawned = machine.definition().create(player);
    debugger.attach("bat", machine).attach("player", respawned);
    assertEquals("[\"bat\",\"player\"]", page.news().at("/session/machines").toString());
    debugger.detach(machine);
    assertEquals("[\"player\"]", page.news().at("/session/machines").toString());
  }

  @Test
  void detachingTheLastMachineEndsAPause() throws IOException {
    page.command("pause");
    debugger.attach("player", machine);
    assertFalse(debugger.shouldTick());
    debugger.detach(machine);
    assertTrue(debugger.shouldTick());
  }

  @Test
  void aRespawnKeepsTheChangedParams() throws IOException {
    Definition<Player> plain = machine.definition();
    page.command("tune", "jump_speed", "7");
    machine = plain.start(player);
    debugger.attach("player", machine);
    page.command("write");
    play(1);
    assertEquals(7, machine.numberParam("jump_speed"));
    assertTrue(Files.readString(file).contains("jump_speed: 7"));
  }

  @Test
  void aRespawnIsTunedFromItsFirstTickAndKeepsWhatWasWrittenAndTheTicksBefore() throws IOException {
    Files.writeString(file, HERO.replace("params:", "params:\n  cry: hup"));
    Definition<Player> stale = Definition.load(file, REGISTRY);
    machine.migrate(stale);
    page.command("tune", "jump_speed", "7");
    page.command("write");
    page.command("tune", "cry", "yah");
    play(3);
    debugger.detach(machine);

    machine = stale.start(player);
    debugger.attach("player", machine);
    assertEquals("yah", machine.definition().textParam("cry"));
    machine.send("jump");
    machine.tick();
    assertEquals(7, player.vy);
    JsonNode frames = page.news().at("/history/frames");
    assertEquals(List.of("0", "1", "2", "3", "0", "1"), frames.findValuesAsText("tick"));
    assertEquals("respawned", frames.at("/4/mark").asText());
    page.command("write");
    assertTrue(Files.readString(file).contains("cry: yah"));
  }

  @Test
  void aMachineThatWasLetGoCanBeReadButNotChangedAndHoldsNothingOfTheGame() throws Exception {
    Player entity = new Player();
    WeakReference<Player> held = new WeakReference<>(entity);
    StateMachine<Player> bat = machine.definition().start(entity);
    debugger.attach("bat", bat);
    bat.tick();
    debugger.detach(bat);
    entity = null;
    bat = null;
    await(
        "the entity to be collected",
        () -> {
          System.gc();
          return held.get() == null;
        });
    Client gone = new Client(debugger.address(), "bat");
    assertEquals("grounded = true", gone.tick(1).at("/answers/0").asText());
    assertTrue(gone.attempt("tune", "jump_speed", "1").body().contains("has been removed"));
  }

  @Test
  void aSmallerBudgetDropsTheOldestTicks() throws IOException {
    play(5000);
    debugger.memoryBudget(25_000);
    JsonNode history = page.news().path("history");
    long first = history.path("first").asLong();
    assertTrue(first > 0 && first < 4900, "first is " + first);
    assertEquals(5001 - first, history.path("frames").size());
    assertEquals(first, page.tick(first).path("tick").asLong());
    assertThrows(IllegalArgumentException.class, () -> debugger.memoryBudget(0));
  }

  @Test
  void onlyItsOwnPageIsAnswered() throws IOException {
    String events = "GET " + page.path("events");
    assertEquals("127.0.0.1", debugger.address().getHost());
    assertEquals(403, page.request("GET /", page.host(), "").status());
    assertEquals(403, page.request("GET /" + "0".repeat(32) + "/", page.host(), "").status());
    assertEquals(403, page.request(events, "Host: elsewhere.invalid", "").status());
    assertEquals(
        403,
        page.request(events, page.host() + "\r\nOrigin: http://elsewhere.invalid", "").status());
    assertEquals(405, page.get("command").status());
    assertEquals(404, page.get("../Debugger.class").status());
    assertEquals(409, page.request("POST " + page.path("command"), page.host(), "{").status());
    assertTrue(
        page.get("")
            .head()
            .toLowerCase(Locale.ROOT)
            .contains("content-security-policy: default-src 'none'"));
  }
}
