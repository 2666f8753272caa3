package dev.stancefsm.replay;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.stancefsm.Definition;
import dev.stancefsm.Listener;
import dev.stancefsm.MachineException;
import dev.stancefsm.Registry;
import dev.stancefsm.Snapshot;
import dev.stancefsm.State;
import dev.stancefsm.StateMachine;
import dev.stancefsm.internal.play.replay.Player;
import dev.stancefsm.internal.run.Checksums;
import dev.stancefsm.internal.run.recording.Entry;
import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Jvm;
import dev.stancefsm.testing.Texts;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecorderTest {
  private final StateMachine<Hero> machine = Hero.create();
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  private void assertEndsAsTheMachineDoes(Player player) {
    assertEquals(machine.checksum(), Checksums.ofState(player.machine().core()));
  }

  @Test
  void theExamplesInTheManualRecord(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("playtest.rec");
    Recorder everything = Recorder.toFile(machine, file);
    Recorder recent = Recorder.keepingLast(machine, 30);
    Hero.play(machine, 3000);
    recent.writeTo(folder.resolve("bug.rec")); // when the tester presses a key
    everything.close(); // when the game ends

    assertEquals(3000, Recordings.play(Files.readAllBytes(file)).ticks());
    assertEndsAsTheMachineDoes(Recordings.play(Files.readAllBytes(folder.resolve("bug.rec"))));
    try (Stream<Path> files = Files.list(folder)) {
      assertEquals(2, files.count());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 119, 120, 121, 179, 180, 181, 20_000})
  void keepsTheLastSecondsAndAtMostOneMore(int ticks) throws IOException {
    machine.start();
    Recorder recorder = Recorder.keepingLast(machine, 2);
    Hero.play(machine, ticks);
    recorder.close();
    long checksum = machine.checksum();
    Hero.play(machine, 5);
    recorder.writeTo(bytes);
    Player player = Recordings.play(bytes.toByteArray());
    assertTrue(player.ticks() >= Math.min(ticks, 120) && player.ticks() < 180, "" + player.ticks());
    assertTrue(ticks == 0 || checksum == Checksums.ofState(player.machine().core()));
    assertTrue(bytes.size() < 3000, "" + bytes.size());
  }

  @Test
  void ticksThatARollbackPlaysAgainTakeLittleOfTheSeconds() throws IOException {
    machine.start();
    Recorder recorder = Recorder.keepingLast(machine, 2);
    Snapshot snapshot = machine.definition().newSnapshot();
    for (int frame = 0; frame < 600; frame++) {
      machine.saveTo(snapshot);
      Hero.play(machine, 7);
      machine.restore(snapshot);
      Hero.play(machine, 1);
    }
    recorder.writeTo(bytes);
    long frames = Recordings.play(bytes.toByteArray()).ticks() / 8;
    assertTrue(frames >= 105 && frames <= 120, "" + frames);
  }

  /** Plays with a rollback in each frame, and returns what the recorder allocated in all. */
  private long rollBackWithWaitingSends(int sends, int frames, double seconds) throws IOException {
    StateMachine<Object> busy =
        Texts.load(
                "{vars: {sum: 0}, triggers: [hit: {damage: 0}],"
                    + " transitions: {on: hit, do: sum += hit.damage}}",
                Registry.builder().build())
            .start("game");
    Random random = new Random(1);
    for (int i = 0; i < sends; i++) {
      busy.prepare("hit").with("damage", i).after(random.nextDouble() * 60).send();
    }
    Snapshot snapshot = busy.definition().newSnapshot();
    busy.saveTo(snapshot);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    Recorder recorder = Recorder.keepingLast(busy, seconds);
    for (int frame = 0; frame < frames; frame++) {
      busy.restore(snapshot);
      busy.prepare("hit").with("damage", frame).after(random.nextDouble() * 60).send();
      busy.tick();
      busy.saveTo(snapshot);
      busy.tick();
    }
    long allocated = threads.getCurrentThreadAllocatedBytes() - before;
    if (seconds < 1) {
      recorder.writeTo(bytes);
      Player player = Recordings.play(bytes.toByteArray());
      assertEquals(busy.checksum(), Checksums.ofState(player.machine().core()));
    }
    return allocated;
  }

  @Test
  void rollbacksDoNotMultiplyTheMemoryOfWaitingSends() throws IOException {
    long thirtyCopies = 30L * 2000 * 3 * Long.BYTES;
    long few = rollBackWithWaitingSends(0, 600, 30);
    long many = rollBackWithWaitingSends(2000, 600, 30);
    assertTrue(many - few < thirtyCopies, many + " against " + few);
    rollBackWithWaitingSends(500, 200, 0.5);
  }

  @Test
  void aCrashLosesUnderAQuarterOfASecond() throws IOException {
    Recorder recorder = Recorder.toStream(machine, bytes);
    Hero.play(machine, 100);
    Player player = Recordings.play(bytes.toByteArray());
    assertTrue(player.ticks() > 85 && player.isCutShort());
    recorder.flush();
    assertEquals(100, Recordings.play(bytes.toByteArray()).ticks());
    recorder.close();
    recorder.close();
    assertFalse(Recordings.play(bytes.toByteArray()).isCutShort());
  }

  @Test
  void aQuietTickTakesSixBytesHoweverLongThePauseBeforeIt() throws IOException {
    Recorder recorder = Recorder.toStream(machine, bytes);
    Hero.play(machine, 2);
    machine.set("jumps", 1);
    machine.tick();
    recorder.flush();
    int before = bytes.size();
    for (int i = 0; i < 1000; i++) {
      machine.set("jumps", (i + 1) / 1000.0);
    }
    machine.tick();
    recorder.flush();
    assertEquals(6, bytes.size() - before);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFailingStreamIsReportedAndTheGamePlaysOn(boolean unchecked) throws IOException {
    IOException full = new IOException("the disk is full");
    OutputStream failing =
        new OutputStream() {
          @Override
          public void write(int next) throws IOException {
            if (bytes.size() < 1500) {
              bytes.write(next);
            } else if (unchecked) {
              throw new UncheckedIOException(full);
            } else {
              throw full;
            }
          }
        };
    List<LogRecord> logged = new ArrayList<>();
    Logger logger = Logger.getLogger("dev.stancefsm.replay");
    logger.setFilter(entry -> !logged.add(entry));
    try {
      Recorder recorder = Recorder.toStream(machine, failing);
      Hero.play(machine, 500);
      IOException failure = recorder.failure().orElseThrow();
      assertSame(full, unchecked ? Objects.requireNonNull(failure.getCause()).getCause() : failure);
      assertThrows(IOException.class, recorder::flush);
      assertThrows(IOException.class, recorder::close);
    } finally {
      logger.setFilter(null);
    }
    assertEquals(500, machine.tickCount());
    assertEquals(1, logged.size());
    assertTrue(Recordings.play(bytes.toByteArray()).ticks() > 0);
  }

  @Test
  void keepsWhatAnActionSendsAndWrites() throws IOException {
    machine.context().onPlay =
        () -> {
          machine.set("jumps", 10);
          machine.send("jump");
        };
    Recorder recorder = Recorder.toStream(machine, bytes);
    Hero.play(machine, 25);
    recorder.close();
    assertEquals(11, machine.getNumber("jumps"));
    assertEndsAsTheMachineDoes(Recordings.play(bytes.toByteArray()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"action", "listener", "null"})
  void keepsATickThatThrewAndWhatFollows(String culprit) throws IOException {
    Hero.play(machine, 8);
    String save = machine.save();
    Recorder recorder = Recorder.toStream(machine, bytes);
    Runnable thrower =
        () -> {
          throw new IllegalStateException("no audio");
        };
    Listener<Hero> listener =
        new Listener<>() {
          @Override
          public void onEnter(StateMachine<? extends Hero> entering, State state) {
            if (state.name().equals("Ground") && culprit.equals("listener")) {
              thrower.run();
            }
          }
        };
    machine.addListener(listener);
    machine.context().onPlay = culprit.equals("action") ? thrower : () -> {};
    machine.context().surface = culprit.equals("null") ? null : "ice";
    MachineException thrown = assertThrows(MachineException.class, () -> Hero.play(machine, 30));

    Player player = new Player(new ByteArrayInputStream(bytes.toByteArray()));
    Entry.Tick tick = Recordings.nextTick(player);
    while (Objects.requireNonNull(tick).thrown() == null) {
      tick = Recordings.nextTick(player);
    }
    assertEquals(thrown.getMessage(), tick.thrown());
    assertEquals(machine.tickCount(), player.machine().tickCount());
    assertTrue(player.machine().isBroken());

    machine.load(save);
    machine.tick();
    recorder.close();
    assertEndsAsTheMachineDoes(Recordings.play(bytes.toByteArray()));
  }

  @Test
  void mayBeAttachedWrittenAndClosedInsideATick() throws IOException {
    List<Recorder> recorders = new ArrayList<>();
    machine.context().onPlay =
        () -> {
          try {
            if (recorders.isEmpty()) {
              recorders.add(Recorder.keepingLast(machine, 5));
            } else if (bytes.size() == 0) {
              recorders.get(0).writeTo(bytes);
              recorders.get(0).close();
            }
          } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
          }
        };
    Hero.play(machine, 100);
    assertEquals(29, Recordings.play(bytes.toByteArray()).ticks());
    ByteArrayOutputStream later = new ByteArrayOutputStream();
    recorders.get(0).writeTo(later);
    assertArrayEquals(bytes.toByteArray(), later.toByteArray());
  }

  @Test
  void holdsBasesAndOverriddenParams() throws IOException {
    Map<String, String> files =
        Map.of("base/hero.yaml", Hero.YAML, "cast/tall.yaml", "extends: ../base/hero.yaml");
    StateMachine<Hero> tall =
        Definition.loader(Hero.REGISTRY)
            .param("jump_speed", 5)
            .load("cast/tall.yaml", Texts.files(files))
            .create(new Hero());
    Recorder recorder = Recorder.toStream(tall, bytes);
    Hero.play(tall, 5);
    recorder.close();
    Player player = new Player(new ByteArrayInputStream(bytes.toByteArray()));
    List<Object> actions = new ArrayList<>();
    for (Entry.Tick tick = Recordings.nextTick(player);
        tick != null;
        tick = Recordings.nextTick(player)) {
      tick.actions().forEach(action -> actions.add(action.name().call(action.arguments())));
    }
    assertEquals("[impulse(5)]", actions.toString());
  }

  @Test
  void refusesWhatMakesNoSense() {
    for (double seconds : List.of(0.0, -1.0, Double.NaN, Double.POSITIVE_INFINITY)) {
      assertThrows(IllegalArgumentException.class, () -> Recorder.keepingLast(machine, seconds));
    }
    Recorder streaming = Recorder.toStream(machine, bytes);
    assertThrows(IllegalStateException.class, () -> streaming.writeTo(bytes));
  }

  /** Plays on after its recorder's stream has failed. */
  public static final class FullDisk {
    public static void main(String[] arguments) throws IOException {
      StateMachine<Hero> machine = Hero.create();
      OutputStream stream = OutputStream.nullOutputStream();
      Recorder recorder = Recorder.toStream(machine, stream);
      stream.close();
      Hero.play(machine, 60);
      System.out.print(machine.tickCount() + " " + recorder.failure().isPresent());
    }
  }

  @Test
  void theGamePlaysOnInARuntimeWithNoLogging() throws Exception {
    Expect.contains(
        Jvm.run(
            System.getProperty("java.home"),
            Path.of("."),
            List.of("--limit-modules", "java.base"),
            FullDisk.class.getName()),
        "60 true");
  }
}
