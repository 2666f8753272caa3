package dev.stancefsm.internal.run;

/**
 * One thing that a game does to a machine. Scenarios, recordings, the page and the prover all play
 * these. An input names what it is about, so an edit of the machine can be given it too.
 */
public sealed interface Input
    permits TickEvent.AnswerSet,
        ParamChange,
        TickEvent.Assigned,
        TickEvent.Cancelled,
        TickEvent.Sent {
  /** Does it, as far as the machine still has a place for it. */
  void giveTo(Instance machine);
}
