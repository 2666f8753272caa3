package dev.stancefsm.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.MachineException;
import dev.stancefsm.StateMachine;
import dev.stancefsm.internal.play.replay.Player;
import dev.stancefsm.internal.play.trace.Tracer;
import dev.stancefsm.internal.run.recording.BadRecording;
import dev.stancefsm.testing.Texts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bytes of a recording: kept readable, cut and damaged. */
class FormatTest {
  private static final Path FIXTURE = Path.of("src/test/resources/fixtures/recording-1.rec");
  private static final int HEADER = "stance recording 1\n".length();

  /** A recording with each kind of record, and its size after each tick. */
  record Sample(ByteArrayOutputStream stream, int opening, List<Integer> tickEnds) {
    byte[] bytes() {
      return stream.toByteArray();
    }
  }

  static Sample sample() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    List<Integer> ends = new ArrayList<>();
    StateMachine<Hero> machine = Hero.create().seed(7);
    Recorder recorder = Recorder.toStream(machine, bytes);
    int opening = bytes.size();
    String save = "";
    machine.context().onPlay = () -> machine.set("jumps", -0.0);
    for (int i = 1; i <= 24; i++) {
      Hero.play(machine, 1);
      recorder.flush();
      ends.add(bytes.size());
      save = i == 15 ? machine.save() : save;
    }
    machine.load(save);
    machine.context().onPlay =
        () -> {
          throw new IllegalStateException("no audio");
        };
    assertThrows(MachineException.class, machine::tick);
    ends.add(bytes.size());
    machine.load(save);
    machine.migrate(Texts.load("states: {Fall: }", Hero.REGISTRY));
    machine.tick();
    recorder.flush();
    ends.add(bytes.size());
    recorder.close();
    return new Sample(bytes, opening, ends);
  }

  @Test
  void theFixtureOfFormatOnePlays() throws IOException {
    Player player = Recordings.play(Files.readAllBytes(FIXTURE));
    assertEquals(26, player.ticks());
    assertEquals(16, player.machine().tickCount());
    assertEquals(List.of("Fall"), Tracer.standing(player.machine()).leaves());
  }

  @Test
  void aRecordingCutAtAnyBytePlaysUpToItsLastWholeTick() throws IOException {
    Sample sample = sample();
    for (int size = 0; size <= sample.bytes().length; size++) {
      byte[] cut = Arrays.copyOf(sample.bytes(), size);
      if (size < sample.opening()) {
        assertEquals(
            size == 0 ? "this file is empty" : "the recording is cut short before its first tick",
            assertThrows(BadRecording.class, () -> Recordings.play(cut)).getMessage());
      } else {
        Player player = Recordings.play(cut);
        assertEquals(
            sample.tickEnds().stream().filter(end -> end <= cut.length).count(), player.ticks());
        assertEquals(size < sample.bytes().length, player.isCutShort());
      }
    }
  }

  @Test
  void aChangeToAnyByteIsNoticed() throws IOException {
    byte[] whole = sample().bytes();

    for (int at = 0; at < whole.length; at++) {
      byte[] damaged = whole.clone();
      damaged[at] = (byte) (damaged[at] ^ (1 << (at % 8)));
      assertThrows(BadRecording.class, () -> Recordings.play(damaged), "byte " + at);
    }
  }

  /** With the sums mended, damage reaches what reads the records. */
  @Test
  void nonsenseWithRightSumsIsRefusedOrPlayed() throws IOException {
    Sample sample = sample();
    SplittableRandom random = new SplittableRandom(1);
    Set<String> reasons = new HashSet<>();
    for (int i = 0; i < 500; i++) {
      byte[] damaged = sample.bytes().clone();
      damaged[random.nextInt(sample.opening() - 120, damaged.length)] =
          (byte) (random.nextBoolean() ? random.nextInt(256) : '0' + random.nextInt(10));
      try {
        Recordings.play(withSumsMended(damaged));
      } catch (BadRecording bad) {
        reasons.add(String.valueOf(bad.getMessage()).replaceFirst(".*: ", ""));
      }
    }
    assertTrue(reasons.contains("the machine's checksum is not the recorded one"), "" + reasons);
    assertTrue(reasons.contains("a tick does not fit the definition"), "" + reasons);
  }

  private static byte[] withSumsMended(byte[] bytes) {
    CRC32 crc = new CRC32();
    for (int start = HEADER; start + 1 < bytes.length; ) {
      int end =
          bytes[start] >= 0
              ? start + 1 + bytes[start]
              : start + 2 + (bytes[start] & 0x7F) + ((bytes[start + 1] & 0xFF) << 7);
      if (end + 2 > bytes.length) {
        break;
      }
      crc.update(bytes, start, end - start);
      bytes[end] = (byte) (crc.getValue() >> 8);
      bytes[end + 1] = (byte) crc.getValue();
      start = end + 2;
    }
    return bytes;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          states: {A: }                | this is not a Stance recording
          stance recording 0;          | this is not a Stance recording
          stance recording 99999999999 | this is not a Stance recording
          stance recording 4;anything  | format 4, from a newer Stance
          stance recording 1;\u00ff\u00ff\u00ff\u00ff\u00ff | a record is too long
          stance recording 1;\u00ff\u00ff\u00ff\u001fx      | cut short before its first tick
          """)
  void saysWhatIsWrongWithOtherFiles(String text, String message) {
    byte[] bytes = text.replace(';', '\n').getBytes(StandardCharsets.ISO_8859_1);
    String said = assertThrows(BadRecording.class, () -> Recordings.play(bytes)).getMessage();
    assertTrue(String.valueOf(said).contains(message), said);
  }
}
