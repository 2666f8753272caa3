package dev.stancefsm;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.run.save.Mapping;
import java.util.ArrayList;
import java.util.List;

/**
 * Something of a machine's state that an edited definition has no place for.
 *
 * @param kind what it was
 * @param name its name, or the old path of the state that it belonged to
 * @param message a sentence for a log
 */
public record Loss(Kind kind, String name, String message) {
  /** What can be lost. */
  public enum Kind {
    /** An active state. */
    STATE,
    /** A var's value. */
    VAR,
    /** A running timer. */
    TIMER,
    /** A send that was waiting. */
    TRIGGER,
    /** The length that an {@code after} had come to. */
    WAIT,
    /** The child that a state would have resumed. */
    HISTORY,
    /** The sibling that a state would have gone back to. */
    PREVIOUS,
    /** A machine's own value of a param. */
    PARAM,
    /** A whole definition, whose file has left the watched folder. */
    MACHINE,
    /** The value of a trigger's field, in the last send to arrive or in one that was waiting. */
    FIELD,
    /** Since when a name had been true, or that it had just ended. */
    SAMPLE,
    /** The steps that a sequence had taken. */
    SEQUENCE
  }

  static List<Loss> of(List<Mapping.Lost> all) {
    List<Loss> losses = new ArrayList<>();
    for (Mapping.Lost lost : all) {
      losses.add(new Loss(kindOf(lost.kind()), lost.name(), lost.message()));
    }
    return List.copyOf(losses);
  }

  private static Kind kindOf(Cell.Kind cell) {
    return switch (cell) {
      case AGE, PAUSED, SCALE -> Kind.STATE;
      case WAIT, ACTED -> Kind.WAIT;
      case HISTORY -> Kind.HISTORY;
      case PREVIOUS -> Kind.PREVIOUS;
      case TIMER -> Kind.TIMER;
      case VAR, VALUE -> Kind.VAR;
      case TRIGGER -> Kind.TRIGGER;
      case PARAM -> Kind.PARAM;
      case FIELD -> Kind.FIELD;
      case SAMPLE, TIME, MISSED -> Kind.SAMPLE;
      case STEP -> Kind.SEQUENCE;
    };
  }

  @Override
  public String toString() {
    return message;
  }
}
