package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.run.Instance;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The machines that one debugger shows. Its public methods are for the game's thread. */
public final class Session implements AutoCloseable {
  private final List<Subject> subjects = new CopyOnWriteArrayList<>();
  private final Pace pace = new Pace();
  private volatile boolean closed;

  public void attach(String name, Instance machine) {
    add(new Subject(name, machine, pace, Subject.Mode.GAME));
  }

  void add(Subject subject) {
    if (closed) {
      throw new IllegalStateException("the debugger is closed");
    }
    subject.machine().requireIdle("be attached to the debugger");
    remove(subject.machine());
    Subject namesake = find(subject.name());
    if (namesake == null) {
      subjects.add(subject);
    } else {
      namesake.release();
      subject.takeOverFrom(namesake);
      subjects.set(subjects.indexOf(namesake), subject);
    }
    subject.watch();
  }

  public void detach(Instance machine) {
    remove(machine);
    if (subjects.isEmpty()) {
      // With no machine to show, the page has no way to end a pause.
      pace.play();
    }
  }

  @SuppressWarnings("ReferenceEquality") // A machine is itself and no other.
  private void remove(Instance machine) {
    for (Subject subject : subjects()) {
      if (subject.machine() == machine) {
        subject.release();
        subjects.remove(subject);
      }
    }
  }

  public boolean shouldTick() {
    // In this order, so that a param that was changed before a step is in force for that step.
    boolean allowed = pace.take();
    subjects.forEach(Subject::retune);
    return allowed || closed;
  }

  @Override
  public void close() {
    closed = true;
    subjects.forEach(Subject::release);
    subjects.clear();
  }

  List<Subject> subjects() {
    return List.copyOf(subjects);
  }

  @Nullable Subject find(String name) {
    return subjects.stream().filter(each -> each.name().equals(name)).findFirst().orElse(null);
  }

  Pace pace() {
    return pace;
  }
}
