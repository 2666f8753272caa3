package dev.stancefsm.internal.compile.lower;

/** The procedures that are made for a state. Each is made once, and only if something calls it. */
enum Routine {
  /** Tries a state's transitions, and goes on to {@link #STAY} unless one leaves it. */
  STEP,
  /** Runs a state's {@code tick} actions and steps its children. */
  STAY,
  /** Settles every instant state that is waiting to. */
  SETTLE,
  /** Settles the first such state in or below a state, and returns whether there was one. */
  SETTLE_FIRST,
  /** Runs the {@code tick} actions that are owed on entry, in and below a state. */
  TICK_FRESH,
  /** Runs the {@code frame} actions in and below a state. */
  FRAME,
  /** Enters a state but none of its children. */
  ENTER_ONLY,
  /** Enters a state, and on to its initial or remembered children. */
  ENTER,
  /** Enters a state, and resumes every level below it. */
  ENTER_DEEP,
  /** Enters the child whose id has been put in its lane. */
  RESUME,
  /** Likewise, and resumes every level below it. */
  RESUME_DEEP,
  /** Enters a range of a state's layers. */
  ENTER_LAYERS,
  /** Exits whatever is in the way of a state, and enters down to it but no further. */
  REACH,
  /** Enters the layers that come after a layer, and after each layer around it. */
  FINISH_LAYERS,
  /** Exits what is active inside a state, and then the state. */
  EXIT,
  /** Exits a state's active child. */
  EXIT_CHILD,
  /** Works out what {@code previous} will mean after a state's active child is left. */
  NOTE_PREVIOUS,
  /**
   * Records in a state, and in those around it, that an outer transition has led inside it. Their
   * own transitions are then passed over for the rest of the tick.
   */
  MARK_LED
}
