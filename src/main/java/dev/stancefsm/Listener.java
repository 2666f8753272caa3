package dev.stancefsm;

/**
 * Hears a machine change state, during the tick and on its thread. A listener may read the machine,
 * send triggers and write vars; if it throws, the tick fails as it does for an action. Restoring a
 * machine tells listeners nothing.
 *
 * @param <C> the context of the machines that it can listen to
 */
public interface Listener<C> {
  /** A state or layer has become active; its {@code enter} actions run next. */
  default void onEnter(StateMachine<? extends C> machine, State state) {}

  /** A state's or layer's {@code exit} actions have run; it becomes inactive next. */
  default void onExit(StateMachine<? extends C> machine, State state) {}

  /**
   * A transition's {@code do} actions have run; its exits and entries follow.
   *
   * @param from the innermost state that is being left; of a state with layers, that state
   * @param to the target, with {@code previous} and switchers settled
   */
  default void onTransition(
      StateMachine<? extends C> machine, Transition transition, State from, State to) {}
}
