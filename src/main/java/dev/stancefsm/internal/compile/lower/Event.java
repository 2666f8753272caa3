package dev.stancefsm.internal.compile.lower;

import java.util.List;

/** What a program signals. All but the first three are signalled only by a traced program. */
public enum Event {
  /** A state has become active; its {@code enter} actions come next. */
  ENTERED,
  /** A state's {@code exit} actions have run; it is about to become inactive. */
  EXITED,
  /** A transition is about to leave its states. The detail is the target's id, or -1 for back. */
  TAKING,
  /** A state's transitions are passed over, since one in this tick has led inside it. */
  OVERRULED,
  /** An instant state that was just entered is about to try its transitions. */
  SETTLING,
  /**
   * A transition is about to be tried. The values of its {@code when} follow, if its wait is over.
   */
  TRYING,
  /** The transition that is being tried holds. */
  HELD,
  /** The transition that held aims at an active state, so nothing is done. */
  STAYED,
  /** The same, but it has {@code on} or a momentary {@code when}, so its {@code do} has run. */
  PROMPTED,
  /** A transition is not tried, since a final state is in its way. */
  PASSED_OVER,
  /** The transition that is being tried may be drawn. The subject is the slot with its weight. */
  WEIGHED,
  /**
   * Among those just weighed, one is about to hold. The subject is the slot with what was drawn.
   */
  DRAWN,
  /** An action has written a var. */
  ASSIGNED,
  /** A timer's {@code start} is about to be read. Its values follow, a sequence's step by step. */
  READING_TIMER,
  TIMER_STARTED,
  /** A timer that was running has been consumed. */
  TIMER_CONSUMED,
  /** A trigger that was true has been consumed. */
  TRIGGER_CONSUMED,
  /** The {@code paused} of a state or a timer is about to be read. Its values follow. */
  READING_PAUSE,
  /** A state's {@code paused} holds in this tick. */
  PAUSED,
  /** The same, by timers alone. */
  FROZEN,
  TIMER_PAUSED;

  private static final List<Event> ALL = List.of(values());

  public static Event of(int code) {
    return ALL.get(code);
  }

  int code() {
    return ALL.indexOf(this);
  }
}
