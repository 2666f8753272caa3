package dev.stancefsm.examples.platformer.game;

import dev.stancefsm.Definition;
import dev.stancefsm.HotReload;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Trigger;
import dev.stancefsm.Type;
import dev.stancefsm.examples.platformer.physics.Body;
import dev.stancefsm.examples.platformer.physics.Tape;
import java.util.List;

/** A portcullis, run by door.yaml. The game plays its animation and says when that is over. */
public final class Door {
  static final Registry<Door> REGISTRY =
      Registry.<Door>builder()
          .action(
              "animate",
              List.of(Type.TEXT),
              (d, a) -> d.direction = a.text(0).equals("open") ? 1 : -1)
          .build();

  private static final int TRAVEL_TICKS = 30;
  private static final double ARM_LENGTH = 3;

  public final StateMachine<Door> machine;

  private final Trigger interact;
  private final Trigger animationComplete;
  private int raised;
  private int direction;

  Door(HotReload<Door> file) {
    Definition<Door> definition = file.definition();
    interact = definition.trigger("interact");
    animationComplete = definition.trigger("animation_complete");
    machine = file.track(definition.create(this));
  }

  /** Returns how far it is raised, from 0 to 1, a fraction of the way through the latest tick. */
  public float openness(double fraction) {
    return (float) Math.max(0, Math.min(1, (raised + direction * fraction) / TRAVEL_TICKS));
  }

  void useFrom(Body body) {
    if (Math.abs(body.x - (Level.GATE.left() + Level.GATE.right()) / 2) < ARM_LENGTH) {
      machine.send(interact);
    }
  }

  void animate() {
    raised += direction;
    if (direction != 0 && (raised <= 0 || raised >= TRAVEL_TICKS)) {
      raised = direction > 0 ? TRAVEL_TICKS : 0;
      direction = 0;
      machine.send(animationComplete);
    }
  }

  void transfer(Tape tape) {
    raised = tape.pass(raised);
    direction = tape.pass(direction);
  }
}
