package dev.stancefsm.internal.run.web;

/** As much of a lock as Jackson uses. A page has one thread, so there is never a wait. */
public class WebReentrantLock {
  public void lock() {}

  public boolean tryLock() {
    return true;
  }

  public void unlock() {}
}
