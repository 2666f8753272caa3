package dev.stancefsm.internal.run;

/** A public type that wraps an internal one. Tools look inside through {@link Facades}. */
public abstract class Facade<T> {
  /** Not part of the public API. */
  protected final T inner;

  protected Facade(T inner) {
    this.inner = inner;
  }
}
