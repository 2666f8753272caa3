package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.cli.Cli;
import dev.stancefsm.replay.Recorder;
import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Player;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TickTogetherTest {
  private static final Definition<Player> DUELLIST =
      Player.load(
          """
          triggers: [go, poke, {hit: {damage: 0}}]
          transitions:
            - {when: go, do: meddle}
            - {when: poke, do: show(state_time * 60)}
            - {on: hit, do: show(hit.damage * 100 + state_time * 60)}
          """);

  private final StateMachine<Player> one = DUELLIST.create(new Player());
  private final StateMachine<Player> other = DUELLIST.start(new Player());

  private static void aim(StateMachine<Player> from, StateMachine<Player> at) {
    from.context().meddling =
        () -> {
          at.prepare("hit").with("damage", 1).send();
          at.prepare("hit").with("damage", 2).after(3 / 60.0).send();
          at.cancel("go");
          at.send("poke");
        };
    from.send("go");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void neitherGainsByItsPlace(boolean reversed, @TempDir Path folder) throws IOException {
    aim(one, other);
    aim(other, one);
    try (Recorder recorder = Recorder.keepingLast(other, 1)) {
      for (int tick = 0; tick < 5; tick++) {
        StateMachine.tickTogether(reversed ? List.of(other, one) : List.of(one, other));
      }
      recorder.writeTo(folder.resolve("duel.rec"));
    }
    assertEquals(List.of("102.0", "2.0", "204.0"), one.context().log);
    assertEquals(one.context().log, other.context().log);
    Expect.contains(Cli.run("replay", folder.resolve("duel.rec")).out(), "5 ticks replayed");
  }

  @Test
  void aMachineThatIsListedTwiceTicksNone() {
    Expect.thrown(
        IllegalArgumentException.class,
        () -> StateMachine.tickTogether(List.of(one, other, one)),
        "twice");
    Player.press(other, "poke");
    assertEquals(List.of("1.0"), other.context().log);
  }

  @Test
  void whatWasSentBeforeGameCodeThrewIsKept() {
    one.context().meddling =
        () -> {
          other.send("poke");
          throw new IllegalStateException("boom");
        };
    one.send("go");
    Expect.thrown(
        MachineException.class, () -> StateMachine.tickTogether(List.of(one, other)), "boom");
    other.tick();
    assertEquals(List.of("1.0"), other.context().log);
  }

  @Test
  void aListThatChangesIsRefused() {
    List<StateMachine<Player>> all = new ArrayList<>(List.of(one, other));
    one.context().meddling = () -> all.remove(one);
    one.send("go");
    Expect.thrown(
        ConcurrentModificationException.class,
        () -> StateMachine.tickTogether(all),
        "between calls");
  }
}
