package dev.stancefsm;

import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.Retuning;
import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.tools.check.Analysis;
import dev.stancefsm.internal.tools.check.EveryVariant;
import dev.stancefsm.problem.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A loaded, checked and linked machine. Immutable and thread-safe: every entity of a kind shares
 * one.
 *
 * <p>Methods that look up a name allocate, and throw {@link IllegalArgumentException} for an
 * unknown one, so call them once and keep the handle.
 *
 * @param <C> the context that the game's callbacks are given
 */
public final class Definition<C> {
  private final GameExecutable<C> inner;
  private final Loader<C> loader;
  private final List<Problem> warnings;

  /** The one whose model a copy with other params is made from. */
  private final Definition<C> compiled;

  /** Those that differ from this only in their variant, as far as they have been asked for. */
  private final Map<String, Definition<C>> family;

  Definition(
      Model model, Loader<C> loader, List<Problem> warnings, @Nullable Definition<C> sibling) {
    boolean isCopy =
        sibling != null
            && (!model.origin().variant().isEmpty()
                || sibling.compiled.inner.model().root() == model.root());
    this.compiled = sibling != null && isCopy ? sibling.compiled : this;
    this.family =
        sibling != null && sibling.loader == loader ? sibling.family : new ConcurrentHashMap<>();
    this.loader = loader;
    this.warnings = warnings;
    this.inner =
        new GameExecutable<>(
            this,
            model,
            loader.registry(),
            loader.backendChoice(),
            sibling == null ? null : (isCopy ? compiled : sibling).inner);
  }

  /**
   * Loads a YAML or JSON file.
   *
   * @throws DefinitionException with every problem, if the file is missing or wrong
   */
  public static <C> Definition<C> load(Path file, Registry<? super C> registry) {
    return Definition.<C>loader(registry).load(file);
  }

  /**
   * Loads a file from a source, through which {@code extends} is also resolved.
   *
   * @throws DefinitionException with every problem, if the file is missing or wrong
   */
  public static <C> Definition<C> load(
      String name, FileSource files, Registry<? super C> registry) {
    return Definition.<C>loader(registry).load(name, files);
  }

  /** Returns a loader, to override params, choose a back end or load a whole folder. */
  public static <C> Loader<C> loader(Registry<? super C> registry) {
    return new Loader<>(registry, Map.of(), null);
  }

  /**
   * Makes a machine and starts it, which runs the {@code enter} actions of its first states. Its
   * seed is 0, so all such machines draw the same random numbers.
   *
   * @throws MachineException if game code throws
   */
  public StateMachine<C> start(C context) {
    return start(context, 0);
  }

  /**
   * Makes a machine with its own seed for {@code random} and {@code chance}, and starts it.
   *
   * @throws MachineException if game code throws
   */
  public StateMachine<C> start(C context, long seed) {
    StateMachine<C> machine = new StateMachine<C>(inner, context).seed(seed);
    inner.introduce(machine);
    machine.start();
    return machine;
  }

  /** Makes a machine that has not started, to seed, tune, listen to or restore first. */
  public StateMachine<C> create(C context) {
    StateMachine<C> machine = new StateMachine<>(inner, context);
    inner.introduce(machine);
    return machine;
  }

  /**
   * Makes an empty snapshot that any machine of this definition can be saved to, again and again.
   */
  public Snapshot newSnapshot() {
    return new Snapshot(inner);
  }

  /**
   * Returns this definition with other values for some params, spelt as in a file. No file is read,
   * and the copies share their code. Only a formula, or a param that decides a target or a tag, has
   * the text compiled again. For one entity, use {@link StateMachine#setParam(String, double)}.
   *
   * @throws DefinitionException if a param is unknown or its value is wrong
   */
  public Definition<C> withParams(Map<String, String> params) {
    Loader<C> changed = loader;
    for (Map.Entry<String, String> param : new TreeMap<>(params).entrySet()) {
      changed = changed.param(param.getKey(), param.getValue());
    }
    return copy(changed, variantName());
  }

  /** Returns this definition with these params in place of all that it was given. */
  Definition<C> withOnly(Map<String, String> params) {
    return copy(loader.with(params), variantName());
  }

  private Definition<C> copy(Loader<C> changed, String variant) {
    Model base = compiled.inner.model();
    Model retuned =
        Retuning.of(base, variant, changed.params(), compiled.inner.nameIndex()::fullName);
    Definition<C> copy =
        retuned != null
            ? new Definition<>(retuned, changed, compiled.warnings, this)
            : changed.link(
                changed == loader
                    ? Compiler.variant(inner.model(), variant, inner.game())
                    : Compiler.compile(
                        new Origin(base.origin().sources(), changed.params(), variant),
                        inner.game()),
                this);
    copy.inner.succeed(inner);
    return copy;
  }

  /**
   * Returns this machine with the params of one row of its {@code variants}, and always the same
   * definition for one row. Params that the game gave lie over the row's. The empty name is that of
   * the file's own values.
   */
  public Definition<C> variant(String name) {
    if (name.equals(variantName())) {
      return this;
    } else if (!inner.model().variants().has(name)) {
      throw UnknownName.name(inner, "variant", name, inner.model().variants().rows().keySet());
    }
    family.putIfAbsent(variantName(), this);
    if (!family.containsKey(name)) {
      family.putIfAbsent(name, copy(loader, name));
    }
    return Objects.requireNonNull(family.get(name));
  }

  /**
   * Returns the variants by name, in the order of their sheet. Each is made when it is first
   * needed.
   */
  public Map<String, Definition<C>> variants() {
    return new VariantMap<>(inner.model().variants().rows().keySet(), this);
  }

  /** Returns the row of the {@code variants} that this is, or empty text if it is none. */
  public String variantName() {
    return inner.model().origin().variant();
  }

  /** Returns the file's {@code machine}, or else the file's name without its extension. */
  public String name() {
    return inner.model().name();
  }

  /** Returns the file's {@code description}, or empty text. */
  public String description() {
    return inner.model().root().traits().description();
  }

  /** Returns the ticks a second. */
  public int tickRate() {
    return inner.model().tickRate();
  }

  /** Returns the back end that its machines run on, which is never {@link Backend#AUTO}. */
  public Backend backend() {
    return inner.isInterpreted() ? Backend.INTERPRETER : Backend.BYTECODE;
  }

  /** Returns the warnings that loading found, such as a name that hides another. */
  public List<Problem> warnings() {
    return warnings;
  }

  /**
   * Analyses this definition as {@code stance check} does, and returns every warning that its files
   * do not silence, {@link #warnings()} included. Loading does none of this work, and each call
   * does it afresh, so call it from a test or a tool. Allocates; any thread may call it.
   */
  public List<Problem> check() {
    return Finding.problems(
        EveryVariant.findings(
            Compiler.compile(inner.model().origin(), inner.game()), Analysis::findings));
  }

  /** Returns the value of a numeric param; that of a duration is in seconds. */
  public double numberParam(String name) {
    return param(name, ValueType.NUMBER).number();
  }

  /** Returns the value of a param that is true or false. */
  public boolean booleanParam(String name) {
    return param(name, ValueType.BOOLEAN).isTrue();
  }

  /** Returns the value of a text param. */
  public String textParam(String name) {
    return param(name, ValueType.TEXT).text();
  }

  /** Returns every state and layer, in file order. */
  public List<State> states() {
    return inner.states();
  }

  /** Returns the state that a name, a dotted path or the tail of one path means. */
  public State state(String reference) {
    StateDef state = inner.nameIndex().state(reference);
    if (state == null) {
      throw UnknownName.state(inner, reference);
    }
    inner.noteAsked(Cell.Kind.AGE, state.path());
    return new State(inner, state);
  }

  /** Returns a handle for a trigger. */
  public Trigger trigger(String name) {
    return new Trigger(inner, name);
  }

  /**
   * Returns a handle for a var, a named value or condition, or a field such as {@code hit.damage}.
   */
  public Var variable(String name) {
    return new Var(inner, name);
  }

  /** Returns a handle for a param that is a number or a boolean. */
  public Param param(String name) {
    return new Param(inner, name);
  }

  /** Returns a handle for a timer. */
  public Timer timer(String name) {
    return new Timer(inner, name);
  }

  /**
   * Returns a view of the machine's states as the game's own enum.
   *
   * @throws DefinitionException if the enum and the file disagree; see {@link EnumView}
   */
  public <E extends Enum<E>> EnumView<E> view(Class<E> type) {
    return new EnumView<>(inner, inner.model().root(), type);
  }

  /**
   * Returns a view of the states inside one layer or state as the game's own enum.
   *
   * @throws DefinitionException if the enum and the file disagree; see {@link EnumView}
   */
  public <E extends Enum<E>> EnumView<E> view(String layer, Class<E> type) {
    return new EnumView<>(inner, Objects.requireNonNull(state(layer).in(inner)), type);
  }

  Loader<C> loader() {
    return loader;
  }

  @Override
  public String toString() {
    return "Definition "
        + Words.quote(name())
        + (variantName().isEmpty() ? "" : " as " + Words.quote(variantName()));
  }

  GameExecutable<C> executable() {
    return inner;
  }

  private Value param(String name, ValueType type) {
    List<String> names = new ArrayList<>();
    for (ParamDef param : inner.model().params()) {
      if (param.value().type() == type) {
        if (param.name().equals(inner.nameIndex().fullName(name))) {
          return param.value();
        }
        names.add(param.name());
      }
    }
    throw UnknownName.name(inner, type.id() + " param", name, names);
  }
}
