package example.arena;

import dev.stancefsm.Definition;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import example.arena.machines.Bindings;
import example.arena.machines.KnightMachine;
import java.util.List;

/** Answers the machines' questions and does their actions. A new name in a file is a new method. */
final class Fighter implements Bindings {
  static final Registry<Fighter> REGISTRY =
      Registry.<Fighter>builder()
          .include(Bindings.REGISTRY)
          .sensor("reach", Fighter::lookAround)
          .neededBy("foe_in_reach")
          .build();

  final StateMachine<Fighter> machine;

  private final List<Fighter> everyone;
  private Fighter foe = this;

  Fighter(Definition<Fighter> definition, List<Fighter> everyone) {
    this.everyone = everyone;
    machine = definition.start(this);
  }

  @Override
  public boolean foeInReach() {
    return foe != this;
  }

  @Override
  public void strike(double damage) {
    // Every fighter has the trigger and the tag, so any one's class can name them.
    KnightMachine.sendHit(foe.machine, damage, KnightMachine.HitKind.BLUNT);
  }

  boolean isBeaten() {
    return machine.isTagged(KnightMachine.Tags.BEATEN);
  }

  private void lookAround() {
    foe = this;
    for (Fighter other : everyone) {
      if (other != this && !other.isBeaten()) {
        foe = other;
      }
    }
  }
}
