package dev.stancefsm.internal.tools.debugger;

import java.util.concurrent.ThreadFactory;

/** Makes threads that let the game end without closing the debugger. */
record Daemons(String name) implements ThreadFactory {
  @Override
  public Thread newThread(Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }
}
