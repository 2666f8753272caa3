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
  /** Runs the {@code tick} actions that {@code tick_on_enter} asks for, in and below a state. */
  TICK_ON_ENTER,
  /** Runs the {@code tick} actions that are owed to a delivery's entering, in and below a state. */
  TICK_DELIVERED,
  /** Offers the send that is being delivered to a state, and goes on to {@link #DELIVER_INSIDE}. */
  DELIVER,
  DELIVER_INSIDE,
  /** Reads {@code paused} and {@code time_scale} in and below a state. */
  READ_CLOCKS,
  /** Goes on to {@link #POSTPONE} for each frozen state in and below a state. */
  FIND_FROZEN,
  /** Puts back the sends that the transitions in and below a state listen for. */
  POSTPONE,
  /** Advances the states' own clocks, in and below a state. */
  ADVANCE,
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
  /** Works out what {@code back} will mean, and returns whether that is to be remembered. */
  NOTE_BACK,
  /** Takes one step on the way back, and returns whether to go on. */
  FOLLOW_BACK,

  /**
   * Records in a state, and in those around it, that an outer transition has led inside it. Their
   * own transitions are then passed over for the rest of the tick.
   */
  MARK_OVERRULED
}
