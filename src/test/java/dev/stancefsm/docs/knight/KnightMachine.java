// KnightMachine.java is written by 'stance generate', which will undo any edit.
package dev.stancefsm.docs.knight;

import dev.stancefsm.Send;
import dev.stancefsm.StateMachine;

/** The names in knight.yaml. */
public final class KnightMachine {
  /** The name to load it by. */
  public static final String FILE = "knight.yaml";

  private KnightMachine() {}

  /** For isIn, timeIn and Definition.state. */
  public static final class States {
    public static final String GROUND = "Ground";
    public static final String THROWN = "Thrown";

    private States() {}
  }

  /** For isTagged. */
  public static final class Tags {
    public static final String HELPLESS = "helpless";

    private Tags() {}
  }

  /** For getNumber, getBoolean, getText and set. */
  public static final class Vars {
    /** Holds a number. */
    public static final String HEALTH = "health";

    private Vars() {}
  }

  /** For setParam and Loader.param. */
  public static final class Params {
    /** Holds a number. */
    public static final String SPEED = "speed";

    private Params() {}
  }

  /** For cancel and Definition.trigger. */
  public static final class Triggers {
    public static final String HIT = "hit";

    private Triggers() {}
  }

  /** The words that hit.kind lists. */
  public enum HitKind {
    BLUNT("blunt"),
    FIRE("fire");

    private final String word;

    HitKind(String word) {
      this.word = word;
    }

    /** Returns it as the file spells it. */
    public String word() {
      return word;
    }

    /** Returns the constant for a word, which must be listed. */
    public static HitKind of(String word) {
      return switch (word) {
        case "blunt" -> BLUNT;
        case "fire" -> FIRE;
        default -> throw new IllegalArgumentException("hit.kind does not list " + word);
      };
    }
  }

  /** Sends hit with its fields' defaults. */
  public static void sendHit(StateMachine<?> machine) {
    machine.send("hit");
  }

  /** Sends hit. */
  public static void sendHit(StateMachine<?> machine, double damage, HitKind kind) {
    prepareHit(machine, damage, kind).send();
  }

  /** Begins a delayed send of hit: go on with after(seconds).send(). */
  public static Send prepareHit(StateMachine<?> machine, double damage, HitKind kind) {
    return machine.prepare("hit").with("damage", damage).with("kind", kind.word());
  }
}
