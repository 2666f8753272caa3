package dev.stancefsm.internal.run;

/** Lets the tools reach what a public type wraps, without adding to the public API. */
public final class Facades {
  private Facades() {}

  public static <T> T open(Facade<T> facade) {
    return facade.inner;
  }
}
