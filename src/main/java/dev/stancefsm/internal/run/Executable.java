package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.lower.Lowered;
import dev.stancefsm.internal.compile.lower.Lowering;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.program.Linkage;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.program.Runner;
import dev.stancefsm.internal.run.interpreter.Interpreter;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A model that is lowered and linked to a game: all that its machines share. Thread-safe. */
public class Executable {
  /**
   * A program that is ready to run.
   *
   * @param notes the expressions whose values it shows, by their numbers
   */
  record Code(Runner runner, int slots, int texts, boolean fillsArguments, List<Expr> notes) {
    Code(Runner runner, Program program, List<Expr> notes) {
      this(runner, program.slots(), program.texts(), program.fillsArguments(), notes);
    }
  }

  /** The executable that this is an edit of, and the names that had been retired by then. */
  private record Predecessor(Object identity, RetiredNames retired) {}

  /** Tells handles of this executable from others, without their keeping it alive. */
  private final Object identity = new Object();

  private final Model model;
  private final Layout layout;
  private final Linkage linkage;
  private final @Nullable Catalog game;
  private final Directory directory;
  private final Code plain;
  private final long[] initialSlots;

  /** The code for deeper probes, made when it is first needed. */
  private final Map<Probe.Depth, Code> probed = new EnumMap<>(Probe.Depth.class);

  private volatile @Nullable Long fingerprint;
  private volatile @Nullable Predecessor predecessor;
  private volatile Wiring wiring;

  /** Links a model to a game, whose catalog is null if it only stands in for one. */
  protected Executable(
      Model model, Linkage linkage, @Nullable Catalog game, BackendChoice backend) {
    this.model = model;
    this.layout = new Layout(model);
    this.linkage = linkage;
    this.game = game;
    this.directory = new Directory(model, layout);
    Program program = Lowering.machine(model, layout, false).program();
    this.plain = new Code(backend.runner(program, linkage), program, List.of());
    this.initialSlots = new long[program.slots()];
    for (VarDef variable : model.vars()) {
      initialSlots[layout.variable(variable.index())] = variable.initial().bits();
    }
    this.wiring = new Wiring(this, RetiredNames.NONE);
  }

  /** Makes an executable whose machines each have an {@link Answers} for their context. */
  public static Executable withoutGame(Model model) {
    return new Executable(model, Callbacks.toAnswers(model), null, BackendChoice.byDefault());
  }

  /** Returns whether machines with no deep probe run on the interpreter. */
  public final boolean isInterpreted() {
    return plain.runner() instanceof Interpreter;
  }

  public final Object identity() {
    return identity;
  }

  public final Model model() {
    return model;
  }

  public final Layout layout() {
    return layout;
  }

  public final Linkage linkage() {
    return linkage;
  }

  public final Directory directory() {
    return directory;
  }

  /** Returns all that the game provides, or null if there is no game. */
  public final @Nullable Catalog game() {
    return game;
  }

  public @Nullable Object owner() {
    return null;
  } // TEMP

  public final @Nullable Catalog catalog() {
    return game;
  } // TEMP

  /** Makes this the next version of an executable, so that new machines also know the old names. */
  public final void succeed(Executable old) {
    RetiredNames before = old.wiring.retired;
    wiring = new Wiring(this, retiredAfter(old, before));
    predecessor = new Predecessor(old.identity, before);
  }

  /** Returns the retired names of a machine that comes to this executable from another. */
  final RetiredNames retiredAfter(Executable old, RetiredNames before) {
    Predecessor known = predecessor;
    if (known != null && known.identity() == old.identity && known.retired() == before) {
      return wiring.retired;
    }
    return old == this ? before : before.passedOn(old, this);
  }

  /** Returns a hash of all that decides how the machine behaves. */
  public final long fingerprint() {
    Long known = fingerprint;
    if (known == null) {
      known = Checksums.ofDefinition(model);
      fingerprint = known;
    }
    return known;
  }

  /** Returns the slots of a machine that has not started. */
  public final long[] newSlots() {
    return initialSlots.clone();
  }

  /** Returns what to throw at whoever was running a machine when game code failed. */
  protected RuntimeException reported(Failure failure) {
    return failure;
  }

  final void clear(long[] slots) {
    System.arraycopy(initialSlots, 0, slots, 0, initialSlots.length);
  }

  /** Returns the wiring of a new machine. */
  final Wiring wiring() {
    return wiring;
  }

  final Code code(Probe.Depth depth) {
    return depth == Probe.Depth.STATES ? plain : probed(depth);
  }

  private synchronized Code probed(Probe.Depth depth) {
    Code known = probed.get(depth);
    if (known == null) {
      Lowered lowered = Lowering.machine(model, layout, depth == Probe.Depth.EVALUATION);
      known =
          new Code(
              Callbacks.tapped(lowered.program(), model, linkage, plain.runner()),
              lowered.program(),
              lowered.notes());
      probed.put(depth, known);
    }
    return known;
  }
}
