package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.lower.Lowered;
import dev.stancefsm.internal.compile.lower.Lowering;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.ConditionDef;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.program.Linkage;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.program.Runner;
import dev.stancefsm.internal.run.interpreter.Interpreter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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

  /**
   * A hash of all that decides how the machine behaves, and the one that old snapshots have, in
   * which a param's zero has no sign.
   */
  public record Fingerprints(long exact, long ofFormat1) {}

  /** What a program is for. All but the first are made when they are first needed. */
  enum Use {
    PLAY,
    /** Playing, while a probe sees {@link Probe.Depth#CALLS}. */
    TAP,
    /** Playing, while a probe sees {@link Probe.Depth#EVENTS}. */
    TRACE,
    STOP,
    /** Stopping, while a probe sees {@link Probe.Depth#CALLS}. */
    TAP_STOP,
    /** Working out what is made from params. */
    DERIVE
  }

  /** An executable that machines come from, with their retired names there and here. */
  private record Predecessor(Object identity, RetiredNames before, RetiredNames after) {
    boolean is(Executable old, RetiredNames retired) {
      return identity == old.identity && before == retired;
    }
  }

  /** Tells handles of this executable from others, without their keeping it alive. */
  private final Object identity = new Object();

  private final Model model;
  private final Layout layout;
  private final Linkage linkage;
  private final @Nullable Catalog game;
  private final BackendChoice backend;
  private final NameIndex directory;
  private final long[] initialSlots;

  /** By trigger, and one more: the slot of its first field. */
  private final int[] firstFields;

  private final int sendWidth;
  private final int queueSlots;

  @SuppressWarnings("ThreadLocalUsage") // Drafts fit one executable, and go when it does.
  private final ThreadLocal<SendDraft.@Nullable Spares> spareDrafts = new ThreadLocal<>();

  /** The executable whose tunable code this one plays with, since they differ only in params. */
  private final @Nullable Executable original;

  /** By use, and then by whether params are in slots. Each is made once, under the lock. */
  private final @Nullable Code[] codes = new Code[2 * Use.values().length];

  /** The named values that a game has read, by index and then by whether params are in slots. */
  private final @Nullable Query[] queries;

  /** The names that the game has looked up, here or in an earlier version. States count as ages. */
  private volatile Map<Cell.Kind, Set<String>> asked = new ConcurrentHashMap<>();

  private volatile @Nullable Fingerprints fingerprints;
  private volatile @Nullable Predecessor predecessor;

  /** The last other that a machine came from, since a game migrates many in a row. */
  private volatile @Nullable Predecessor latest;

  private volatile Wiring wiring;

  /**
   * Links a model to a game.
   *
   * @param game null if the linkage only stands in for one
   * @param sibling made from the same text and game, with other params; it may have code to share
   */
  protected Executable(
      Model model,
      Linkage linkage,
      @Nullable Catalog game,
      BackendChoice backend,
      @Nullable Executable sibling) {
    this.model = model;
    this.layout = new Layout(model);
    this.linkage = linkage;
    this.game = game;
    this.backend = backend;
    this.directory = new NameIndex(model, layout);
    this.initialSlots = layout.initialSlots();
    this.queries = new Query[2 * model.conditions().size()];
    this.sendWidth = SendQueue.width(model);
    // About a cache line, which is two hits in a tick if a hit has two fields.
    this.queueSlots =
        layout.hasDeliveries() ? SendQueue.words(Math.max(1, 8 / sendWidth), sendWidth) : 0;
    this.firstFields = new int[model.triggers().size() + 1];
    firstFields[0] = layout.field(0);
    for (TriggerDef trigger : model.triggers()) {
      firstFields[trigger.index() + 1] = firstFields[trigger.index()] + trigger.fields().size();
    }
    boolean shares =
        sibling != null
            && (sibling.model.root() == model.root()
                || Checksums.ofCode(sibling.model) == Checksums.ofCode(model));
    this.original =
        sibling == null || !shares ? null : sibling.original != null ? sibling.original : sibling;
    this.wiring = new Wiring(this, RetiredNames.NONE);
  }

  /** Makes an executable whose machines each have an {@link Answers} for their context. */
  public static Executable withoutGame(Model model) {
    return new Executable(model, Callbacks.toAnswers(model), null, BackendChoice.byDefault(), null);
  }

  /** Returns that of the same text and game with just these params overridden, which must fit. */
  public Executable withOverrides(Map<String, String> params) {
    Origin origin = model.origin().with(params);
    return withoutGame(
        Objects.requireNonNull(Compiler.compile(origin, Catalog.of(model.gameNames())).model()));
  }

  /**
   * Returns that of a row of the variants, or of the file's own values for empty text; null if
   * there is no such row.
   */
  public final @Nullable Executable withVariant(String row) {
    return row.equals(model.origin().variant())
        ? this
        : model.variants().has(row) ? variant(row) : null;
  }

  protected Executable variant(String row) {
    return withoutGame(
        Objects.requireNonNull(
            Compiler.variant(model, row, Catalog.of(model.gameNames())).model()));
  }

  /** Returns whether machines with no deep probe run on the interpreter. */
  public final boolean isInterpreted() {
    return wiring.code.runner() instanceof Interpreter;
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

  public final NameIndex nameIndex() {
    return directory;
  }

  /** Returns all that the game provides, or null if there is no game. */
  public final @Nullable Catalog game() {
    return game;
  }

  /** Notes that the game uses a name. Only the first time allocates. */
  public final void noteAsked(Cell.Kind kind, String name) {
    if (!askedFor(kind).contains(name)) {
      asked.putIfAbsent(kind, Collections.newSetFromMap(new ConcurrentHashMap<>()));
      askedFor(kind).add(name);
    }
  }

  public final Set<String> askedFor(Cell.Kind kind) {
    return asked.getOrDefault(kind, Set.of());
  }

  /** Returns the retired names of a new machine. */
  public final RetiredNames retired() {
    return wiring.retired;
  }

  /** Makes this the next version of an executable, so that new machines also know the old names. */
  public final void succeed(Executable old) {
    RetiredNames before = old.wiring.retired;
    asked = old.asked;
    wiring = new Wiring(this, retiredAfter(old, before));
    predecessor = new Predecessor(old.identity, before, wiring.retired);
  }

  /** Returns the retired names of a machine that comes to this executable from another. */
  final RetiredNames retiredAfter(Executable old, RetiredNames before) {
    Predecessor known = predecessor;
    if (known == null || !known.is(old, before)) {
      known = latest;
    }
    if (known == null || !known.is(old, before)) {
      known =
          new Predecessor(old.identity, before, old == this ? before : before.passedOn(old, this));
      latest = known;
    }
    return known.after();
  }

  public final Fingerprints fingerprints() {
    Fingerprints known = fingerprints;
    if (known == null) {
      known =
          new Fingerprints(
              Checksums.ofDefinition(model, true), Checksums.ofDefinition(model, false));
      fingerprints = known;
    }
    return known;
  }

  /** Does now what moving machines here from an earlier version would do on the game's thread. */
  public final void prepareAfter(Executable old) {
    for (int i = 0; i < codes.length; i++) {
      if (old.codes[i] != null) {
        code(Use.values()[i / 2], i % 2 == 1);
      }
    }
  }

  /** Returns what to throw at whoever was running a machine when game code failed. */
  protected RuntimeException reported(Failure failure) {
    return failure;
  }

  /** Makes the kind of draft that whoever runs these machines expects. */
  protected SendDraft newDraft() {
    return new SendDraft(this);
  }

  final SendDraft.Spares spareDrafts() {
    SendDraft.Spares spares = spareDrafts.get();
    if (spares == null) {
      spares = new SendDraft.Spares();
      spareDrafts.set(spares);
    }
    return spares;
  }

  /** Returns how many slots at the end of a machine's are for its {@link SendQueue}. */
  final int queueSlots() {
    return queueSlots;
  }

  final int fieldCount(int trigger) {
    return firstFields[trigger + 1] - firstFields[trigger];
  }

  final int firstField(int trigger) {
    return firstFields[trigger];
  }

  /** Returns what {@link SendQueue#width} gives. */
  public final int sendWidth() {
    return sendWidth;
  }

  /** Returns what {@link Layout#initialSlots} gave, not to be changed. */
  final long[] initialSlots() {
    return initialSlots;
  }

  /** Returns whether params are in slots even in a machine that has none of its own. */
  final boolean isAlwaysTunable() {
    return original != null;
  }

  /** Returns the wiring of a new machine. */
  final Wiring wiring() {
    return wiring;
  }

  @SuppressWarnings("EnumOrdinal") // An array is read without a lock, which a map cannot be.
  final Code code(Use use, boolean tunable) {
    int index = 2 * use.ordinal() + (tunable ? 1 : 0);
    // A record's fields are final, so one that is seen without the lock is whole.
    Code known = codes[index];
    if (known == null) {
      synchronized (codes) {
        known = codes[index];
        known = known != null ? known : compile(use, tunable);
        codes[index] = known;
      }
    }
    return known;
  }

  /** Two threads may each make one, and either will do: its fields are final. */
  final Query query(int condition, boolean tunable) {
    int index = 2 * condition + (tunable ? 1 : 0);
    Query known = queries[index];
    if (known == null) {
      ConditionDef named = model.conditions().get(condition);
      known = new Query(this, tunable, named.body(), named.owner(), null);
      queries[index] = known;
    }
    return known;
  }

  private Code compile(Use use, boolean tunable) {
    if (use == Use.PLAY && original != null) {
      return original.code(use, true);
    }
    Lowering lowering = new Lowering(model, layout, tunable);
    Lowered lowered =
        switch (use) {
          case PLAY, TAP, TRACE -> lowering.play(use == Use.TRACE);
          case STOP, TAP_STOP -> lowering.stop(use == Use.TAP_STOP);
          case DERIVE -> lowering.derive();
        };
    Program program = lowered.program();
    Runner runner =
        switch (use) {
          case PLAY -> backend.runner(program, linkage);
          case TAP, TRACE, TAP_STOP ->
              Callbacks.tapped(program, model, linkage, code(Use.PLAY, tunable).runner());
          case STOP, DERIVE -> new Interpreter(program, linkage);
        };
    return new Code(runner, program, lowered.notes());
  }
}
