package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.lower.Lowered;
import dev.stancefsm.internal.compile.lower.Lowering;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.compile.program.Host;
import dev.stancefsm.internal.compile.program.Linkage;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.program.Runner;
import dev.stancefsm.internal.run.interpreter.Interpreter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A machine that is lowered and linked to a game: all that its instances share. Thread-safe. */
public final class Executable {
  /** Tells handles of this executable from others, without their keeping it alive. */
  private final Object identity = new Object();

  private final Model machine;
  private final Layout layout;
  private final Linkage linkage;
  private final Runner runner;
  private final long[] initialSlots;
  private final int texts;
  private final boolean fillsArguments;
  private final Directory directory;

  /** These are made when they are first needed, under this object's lock. */
  private @Nullable Runner tapped;

  private @Nullable Runner traced;
  private volatile List<Expr> notes = List.of();
  private volatile @Nullable Long fingerprint;

  /** The public face of this executable, if it has one. */
  private volatile @Nullable Object owner;

  private volatile @Nullable Catalog catalog;

  /** What a new machine inherits, and the heritage and identity that this was worked out from. */
  private record Descent(Heritage heritage, Heritage from, @Nullable Object ancestor) {}

  private volatile Descent descent = new Descent(Heritage.NONE, Heritage.NONE, null);

  public Executable(Model machine, Linkage linkage) {
    this(machine, linkage, Choice.byDefault());
  }

  public Executable(Model machine, Linkage linkage, Choice backend) {
    this.machine = machine;
    this.layout = new Layout(machine);
    this.linkage = linkage;
    Program program = Lowering.machine(machine, layout, false).program();
    this.runner = backend.runner(program, linkage);
    this.texts = program.texts();
    this.fillsArguments = program.fillsArguments();
    this.directory = new Directory(machine);
    this.initialSlots = new long[program.slots()];
    for (VarDef variable : machine.vars()) {
      initialSlots[layout.variable(variable.index())] = variable.initial().bits();
    }
  }

  /** Makes an executable whose instances each have an {@link Answers} for their context. */
  public static Executable withoutGame(Model machine) {
    return new Executable(machine, Callbacks.toAnswers(machine));
  }

  /** Returns whether machines with no deep probe run on the interpreter. */
  public boolean isInterpreted() {
    return runner instanceof Interpreter;
  }

  public Object identity() {
    return identity;
  }

  public Model model() {
    return machine;
  }

  public Layout layout() {
    return layout;
  }

  public Linkage linkage() {
    return linkage;
  }

  public Directory directory() {
    return directory;
  }

  public @Nullable Object owner() {
    return owner;
  }

  /** Returns all that the owner's game provides, or null if there is no game. */
  public @Nullable Catalog catalog() {
    return catalog;
  }

  /** Returns all that the game provides, or null if there is no game. */
  public @Nullable Catalog game() {
    return catalog;
  }

  public void setOwner(Object owner, Catalog catalog) {
    this.owner = owner;
    this.catalog = catalog;
  }

  /** Makes this the next version of an executable, so that new machines also know the old names. */
  public void succeed(Executable old) {
    descent = new Descent(heritageAfter(old, old.heritage()), old.heritage(), old.identity);
  }

  Heritage heritage() {
    return descent.heritage();
  }

  /** Returns the heritage of a machine that comes to this executable from another. */
  Heritage heritageAfter(Executable old, Heritage own) {
    if (old == this) {
      return own;
    }
    Descent known = descent;
    return known.ancestor() == old.identity && known.from() == own
        ? known.heritage()
        : own.passedOn(old, this);
  }

  /** Returns a hash of all that decides how the machine behaves. */
  public long fingerprint() {
    Long known = fingerprint;
    if (known == null) {
      known = Checksums.ofDefinition(machine);
      fingerprint = known;
    }
    return known;
  }

  /** Returns the slots of a machine that has not started. */
  public long[] newSlots() {
    return initialSlots.clone();
  }

  void clear(long[] slots) {
    System.arraycopy(initialSlots, 0, slots, 0, initialSlots.length);
  }

  @Nullable Arguments newArguments(long[] slots) {
    return fillsArguments ? linkage.arguments().get().over(slots, texts) : null;
  }

  Expr note(int index) {
    return notes.get(index);
  }

  Runner runner(Probe.Depth depth) {
    return depth == Probe.Depth.STATES ? runner : probed(depth == Probe.Depth.EVALUATION);
  }

  private synchronized Runner probed(boolean evaluation) {
    Runner known = evaluation ? traced : tapped;
    if (known == null) {
      Lowered lowered = Lowering.machine(machine, layout, evaluation);
      known =
          new Tapped(
              new Interpreter(lowered.program(), Callbacks.tapped(machine, linkage)), runner);
      if (evaluation) {
        notes = lowered.notes();
        traced = known;
      } else {
        tapped = known;
      }
    }
    return known;
  }

  /** Hands tapped callbacks the instance for their context. Frames are not tapped. */
  private static final class Tapped extends Runner {
    private final Runner tapped;
    private final Runner plain;

    Tapped(Runner tapped, Runner plain) {
      this.tapped = tapped;
      this.plain = plain;
    }

    @Override
    public void start(long[] slots, Object context, Host host) {
      tapped.start(slots, host, host);
    }

    @Override
    public void tick(long[] slots, Object context, Host host) {
      tapped.tick(slots, host, host);
    }

    @Override
    public void frame(long[] slots, Object context, Host host) {
      plain.frame(slots, context, host);
    }
  }
}
