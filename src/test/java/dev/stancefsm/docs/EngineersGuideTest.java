package dev.stancefsm.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.Definition;
import dev.stancefsm.EnumView;
import dev.stancefsm.Explainer;
import dev.stancefsm.FileSource;
import dev.stancefsm.HotReload;
import dev.stancefsm.Listener;
import dev.stancefsm.Loader;
import dev.stancefsm.Loss;
import dev.stancefsm.Registry;
import dev.stancefsm.State;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Timer;
import dev.stancefsm.Trigger;
import dev.stancefsm.Type;
import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Player;
import dev.stancefsm.testing.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The code of the engineer's guide and of the pages on saves and hot reload. */
class EngineersGuideTest {
  private enum Motion {
    GROUND,
    JUMP,
    FALL
  }

  private static final class Body {
    boolean onGround;
    float vy;
    StateMachine<?> machine;
    double toughness;
    final List<String> heard = new ArrayList<>();

    void probeGround() {
      onGround = vy <= 0;
    }

    void drawProbe() {
      heard.add("probe");
    }
  }

  private final List<String> log = new ArrayList<>();
  private final Body body = new Body();

  private static Registry<Body> registry() {
    Registry<Body> registry =
        Registry.<Body>builder()
            .sensor("ground_probe", Body::probeGround, Body::drawProbe)
            .predicate("grounded", b -> b.onGround)
            .needs("ground_probe")
            .describedAs("The feet touch something solid.")
            .number("vertical_speed", b -> b.vy)
            .action("impulse", List.of(Type.NUMBER), (b, args) -> b.vy = args.asFloat(0))
            .action("apply_gravity", List.of(Type.NUMBER), (b, args) -> b.vy -= args.asFloat(0))
            .action("play", List.of(Type.TEXT), (b, args) -> b.heard.add(args.text(0)))
            .build();
    return registry;
  }

  @Test
  void loadingAndRunning() {
    Registry<Body> registry = registry();
    FileSource assets = name -> Files.newInputStream(Player.HERO.resolveSibling(name));
    Loader<Body> loader = Definition.loader(registry);
    Definition<Body> hero = loader.param("jump_speed", 14).load("hero.yaml", assets);

    Trigger jump = hero.trigger("jump");
    Timer coyote = hero.timer("coyote");
    EnumView<Motion> motion = hero.view(Motion.class);

    StateMachine<Body> machine = hero.create(body).seed(42);
    machine.addListener(
        new Listener<>() {
          @Override
          public void onEnter(StateMachine<? extends Body> source, State state) {
            log.add(state.name());
          }
        });
    machine.start();

    for (boolean first : List.of(true, false)) {
      machine.send(jump);
      machine.tick();
      boolean rising = motion.of(machine) == Motion.JUMP;
      double grace = machine.timeLeft(coyote);

      assertEquals(List.of(first, 0.0, first ? 14f : -1f), List.of(rising, grace, body.vy));
      body.vy = -1;
    }
    assertEquals(List.of("Ground", "Jump", "Fall"), log);
  }

  @Test
  void theFirstActionsReachTheirMachine() {
    Registry<Body> registry = registry();
    Registry<Body> handing =
        Registry.<Body>builder()
            .include(registry)
            .onMachine((b, own) -> b.machine = own)
            .action("hop", b -> b.machine.send("jump"))
            .build();

    Texts.load("triggers: jump\nenter: hop\ntransitions: {when: jump, do: play('hup')}", handing)
        .start(body)
        .tick();

    assertEquals(List.of("hup"), body.heard);
  }

  @Test
  void aPooledMachineStartsFromItsOwnParams() {
    Registry<Body> registry = registry();
    Registry<Body> tuning =
        Registry.<Body>builder()
            .include(registry)
            .onMachine((b, own) -> own.setParam("max_health", b.toughness))
            .build();
    StateMachine<Body> machine =
        Texts.load("params: {max_health: 1}\nvars: {health: max_health}", tuning).start(body);

    body.toughness = 80;
    machine.reset(body, 1);

    assertEquals(80, machine.getNumber("health"));
  }

  @Test
  void tuningOneEntity() {
    StateMachine<Body> machine = Definition.<Body>load(Player.HERO, registry()).start(body);

    machine.setParam("jump_speed", 18);
    machine.setParam("coyote_threshold", 0.2); // a duration is in seconds
    double speed = machine.numberParam("jump_speed");
    machine.resetParam("jump_speed"); // follows the definition again

    machine.tick();
    assertEquals(12, machine.ticksLeft("coyote"));
    Player.press(machine, "jump");
    assertEquals(List.of(18.0, 12f), List.of(speed, body.vy));
  }

  @Test
  @Timeout(60)
  void reloadingAFolder(@TempDir Path folder) throws Exception {
    Registry<Body> registry = registry();
    long seed = 3;
    Path base = Files.copy(Player.HERO, folder.resolve("hero.yaml"));
    Files.writeString(
        Files.createDirectory(folder.resolve("heroes")).resolve("tall.yaml"),
        "extends: ../hero.yaml");

    HotReload<Body> live = HotReload.watch(folder, registry);
    StateMachine<Body> machine = live.track(live.definition("heroes/tall.yaml").start(body, seed));

    try (live) {
      Files.writeString(base, Files.readString(base).replace("jump_speed: 12", "jump_speed: 20"));
      while (live.poll().isEmpty()) {
        Thread.sleep(16);
      }
    }
    assertEquals(
        List.of("tall", 20.0),
        List.of(machine.definition().name(), machine.numberParam("jump_speed")));
  }

  @Test
  void explaining() {
    StateMachine<Body> machine = Definition.<Body>load(Player.HERO, registry()).start(body);
    try (Explainer explainer = Explainer.attach(machine)) {
      machine.tick();
      log.add(explainer.lastTick().toString());
    }
    Expect.contains(log.get(0), "Ground -> Jump when can_jump: false (jump_buffer: not started)");
  }

  @Test
  void saving(@TempDir Path folder) throws IOException {
    Definition<Body> hero = Definition.load(Player.HERO, registry());
    StateMachine<Body> machine = hero.start(body);
    Player.press(machine, "jump");
    assertEquals(machine.checksum(), copy(machine, hero).checksum());
    assertEquals(List.of(), log);

    String edited = Files.readString(Player.HERO).replace("Jump", "Leap");
    copy(
        machine,
        Definition.load(Files.writeString(folder.resolve("hero.yaml"), edited), registry()));
    Expect.contains(log.get(0), "state 'Jump' was active, but is gone");
  }

  private StateMachine<Body> copy(StateMachine<Body> machine, Definition<Body> hero) {
    String saved = machine.save();

    StateMachine<Body> restored = hero.create(body);
    for (Loss loss : restored.load(saved)) {
      log.add(loss.message());
    }
    return restored;
  }

  @Test
  void anAnimationResumesAtItsStatesAge() {
    Definition<Body> hero = Definition.load(Player.HERO, registry());
    StateMachine<Body> played = hero.start(body);
    for (int tick = 0; tick < 30; tick++) {
      played.tick();
    }
    StateMachine<Body> machine = hero.create(body);
    machine.load(played.save());
    Map<String, Double> clips = new HashMap<>();
    for (State state : machine.activeStates()) {
      clips.put(state.name(), machine.timeIn(state));
    }
    assertEquals(Map.of("Ground", 0.5), clips);
  }

  @Test
  void theSavesPageShowsARealSave() throws IOException {
    StateMachine<Body> machine = Definition.<Body>load(Player.HERO, registry()).create(body);
    assertEquals(
        List.of(), machine.load(Page.read(Path.of("docs/saves.md")).blocksIn("json").get(0)));
    assertTrue(machine.isIn("Fall"));
  }

  @Test
  @Timeout(60)
  void reloading(@TempDir Path folder) throws Exception {
    Registry<Body> registry = registry();
    Path file = Files.copy(Player.HERO, folder.resolve("hero.yaml"));
    HotReload<Body> live = HotReload.watch(file, registry);
    StateMachine<Body> machine = live.start(body);

    try (live) {
      Files.writeString(file, Files.readString(file).replace("jump_speed: 12", "jump_speed: 20"));
      while (log.isEmpty()) {
        Thread.sleep(16);
        // Once a frame, between ticks:
        live.poll().ifPresent(result -> log.add(result.toString()));
      }
    }
    Player.press(machine, "jump");
    assertEquals(List.of("reloaded"), log);
    assertEquals(20f, body.vy);
  }

  @Test
  void sendsCarryDataAndCanWait() {
    String yaml =
        """
        vars: {health: 100}
        triggers: [alerted, {hit: {damage: 0, kind: [blunt, fire]}}]
        transitions: [{on: hit, do: health -= hit.damage}, {on: alerted, do: play('who goes there')}]
        """;
    StateMachine<Body> machine = Texts.load(yaml, registry()).start(body);

    machine.prepare("hit").with("damage", 10).send();
    machine.prepare("hit").with("damage", 30).with("kind", "fire").send();
    machine.prepare("alerted").after(0.5).send();
    machine.cancel("alerted");

    for (int tick = 0; tick < 60; tick++) {
      machine.tick();
    }
    assertEquals(List.of(60.0, List.of()), List.of(machine.getNumber("health"), body.heard));
  }
}
