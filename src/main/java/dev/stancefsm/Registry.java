package dev.stancefsm;

import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.text.Spelling;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.tools.bindings.Verification;
import dev.stancefsm.internal.tools.manifest.ManifestWriter;
import dev.stancefsm.problem.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The names that a game offers to its definitions. Immutable and thread-safe.
 *
 * <p>Predicates and values must have no side effects, and must give the same answer until the next
 * action, sensor run or tick: a machine may ask as often as it likes. Callbacks run on the thread
 * that ticks the machine.
 *
 * @param <C> the context that each callback is given, such as an entity
 */
public final class Registry<C> {
  private final Map<String, Registration<? super C>> registrations;
  private final Catalog catalog;
  private final List<MachineHook<? super C>> machineHooks;

  /**
   * Is handed a context and its machine, before any {@code enter} action runs.
   *
   * @param <C> the context
   */
  @FunctionalInterface
  public interface MachineHook<C> {
    /** May keep the machine in the context, and set its params and vars. */
    void accept(C context, StateMachine<? extends C> machine);
  }

  private Registry(
      Map<String, Registration<? super C>> registrations,
      Set<MachineHook<? super C>> machineHooks) {
    this.machineHooks = List.copyOf(machineHooks);
    this.registrations = new LinkedHashMap<>(registrations);
    this.catalog = Registration.catalog(registrations.values());
  }

  /** Returns an empty builder. */
  public static <C> Builder<C> builder() {
    return new Builder<>();
  }

  /**
   * Returns these names, with their types, sensors and descriptions, as versioned JSON. Written to
   * a file, it lets {@code stance check --bindings} check definitions with no game running. Calls
   * none of the game's code. Allocates; any thread may call it.
   */
  public String manifest() {
    return ManifestWriter.write(catalog);
  }

  /**
   * Checks definitions against these names as {@code stance check} does, and plays scenario files
   * as {@code stance test} does, so that a bad file fails a game's own tests. It needs no test
   * framework, and calls none of the game's code. Allocates; any thread may call it.
   *
   * @param path a file, or a folder to search, in the default file system
   * @return the warnings, which fail nothing
   * @throws AssertionError with the place of every problem and failed scenario, if there is an
   *     error or a failure, or a path holds nothing to check
   */
  public List<Problem> verify(Path path, Path... more) {
    List<String> paths = new ArrayList<>(List.of(path.toString()));
    for (Path each : more) {
      paths.add(each.toString());
    }
    return Verification.run(paths, catalog);
  }

  List<MachineHook<? super C>> machineHooks() {
    return machineHooks;
  }

  Catalog catalog() {
    return catalog;
  }

  Registration<? super C> registration(Signature name) {
    return Objects.requireNonNull(registrations.get(name.key()));
  }

  /**
   * Gathers a registry. Actions and sensors each have a namespace of their own; predicates, values
   * and switchers share one. A name that is taken, or that no expression could spell, throws {@link
   * IllegalArgumentException}. Not thread-safe.
   */
  public static final class Builder<C> {
    private final Map<String, Registration<? super C>> registrations = new LinkedHashMap<>();
    private final Set<MachineHook<? super C>> machineHooks = new LinkedHashSet<>();
    private @Nullable Registration<C> latest;

    private Builder() {}

    /** Adds a question whose answer is true or false. */
    public Builder<C> predicate(String name, Predicate<? super C> predicate) {
      return add(Signature.Kind.PREDICATE, name, null, predicate);
    }

    /** Adds a predicate that takes arguments. */
    public Builder<C> predicate(
        String name, List<Type> parameters, BiPredicate<? super C, Args> predicate) {
      return add(Signature.Kind.PREDICATE, name, List.copyOf(parameters), predicate);
    }

    /** Adds a number. */
    public Builder<C> number(String name, ToDoubleFunction<? super C> number) {
      return add(Signature.Kind.NUMBER, name, null, number);
    }

    /** Adds a number that takes arguments. */
    public Builder<C> number(
        String name, List<Type> parameters, ToDoubleBiFunction<? super C, Args> number) {
      return add(Signature.Kind.NUMBER, name, List.copyOf(parameters), number);
    }

    /** Adds a text value. It must never be null. */
    public Builder<C> text(String name, Function<? super C, String> text) {
      return add(Signature.Kind.TEXT, name, null, text);
    }

    /** Adds a text value that takes arguments. */
    public Builder<C> text(
        String name, List<Type> parameters, BiFunction<? super C, Args, String> text) {
      return add(Signature.Kind.TEXT, name, List.copyOf(parameters), text);
    }

    /** Adds something that a definition can make the game do. */
    public Builder<C> action(String name, Consumer<? super C> action) {
      return add(Signature.Kind.ACTION, name, null, action);
    }

    /** Adds an action that takes arguments. */
    public Builder<C> action(
        String name, List<Type> parameters, BiConsumer<? super C, Args> action) {
      return add(Signature.Kind.ACTION, name, List.copyOf(parameters), action);
    }

    /**
     * Adds a switcher, which picks a transition's target. It answers with one of the states under
     * {@code to}: as it is written there, or by its name or its path.
     */
    public Builder<C> switcher(String name, Function<? super C, String> switcher) {
      return add(Signature.Kind.SWITCHER, name, null, switcher);
    }

    /** Adds a switcher that takes arguments. */
    public Builder<C> switcher(
        String name, List<Type> parameters, BiFunction<? super C, Args, String> switcher) {
      return add(Signature.Kind.SWITCHER, name, List.copyOf(parameters), switcher);
    }

    /**
     * Adds a costly check, such as a raycast, that leaves its result in the context. It runs at
     * most once a tick, just before the first read that {@linkplain #needs needs} it.
     */
    public Builder<C> sensor(String name, Consumer<? super C> sensor) {
      return add(Signature.Kind.SENSOR, name, null, sensor);
    }

    /** Adds a sensor with a hook for {@link StateMachine#drawSensors()}. */
    public Builder<C> sensor(
        String name, Consumer<? super C> sensor, Consumer<? super C> debugDraw) {
      return sensor(name, sensor).amend(latest().drawnBy(debugDraw));
    }

    /**
     * Names sensors that the predicate, value or switcher added last needs, in the order to run.
     */
    public Builder<C> needs(String... sensors) {
      return amend(latest().needing(List.of(sensors)));
    }

    /**
     * Names predicates, values or switchers that need the sensor added last. They must be here
     * already, as those of an {@linkplain #include included} registry are.
     */
    public Builder<C> neededBy(String... names) {
      if (latest == null || latest.kind() != Signature.Kind.SENSOR) {
        throw new IllegalStateException("neededBy() follows the call that adds a sensor");
      }
      for (String name : names) {
        Registration<? super C> reader = registrations.get(name);
        if (reader == null) {
          throw new IllegalArgumentException(
              "there is no predicate, value or switcher called "
                  + Words.quote(name)
                  + ". "
                  + Spelling.suggest(name, registrations.keySet(), "Add or include it first."));
        }
        registrations.put(name, reader.needing(List.of(latest.name())));
      }
      return this;
    }

    /** Describes, for designers, what was added last. */
    public Builder<C> describedAs(String description) {
      return amend(latest().describedAs(description));
    }

    /**
     * Adds a hook that runs whenever a machine is made for a context, or {@linkplain
     * StateMachine#reset(Object, long) reset to one}. It lets the first {@code enter} actions reach
     * their own machine, before {@link Definition#start} has returned it.
     */
    public Builder<C> onMachine(MachineHook<? super C> hook) {
      machineHooks.add(Objects.requireNonNull(hook));
      latest = null;
      return this;
    }

    /** Adds all of another registry. What two registries got from a third counts once. */
    public Builder<C> include(Registry<? super C> other) {
      for (Registration<? super C> registration : other.registrations.values()) {
        Registration<? super C> earlier = registrations.get(registration.key());
        if (earlier != null && earlier.differsOnlyInSensors(registration)) {
          registrations.put(earlier.key(), earlier.needing(registration.sensors()));
        } else {
          put(registration);
        }
      }
      machineHooks.addAll(other.machineHooks);
      latest = null;
      return this;
    }

    /**
     * Returns the registry.
     *
     * @throws IllegalArgumentException if something needs a sensor that was never added
     */
    public Registry<C> build() {
      return new Registry<>(registrations, machineHooks);
    }

    private Builder<C> add(
        Signature.Kind kind, String name, @Nullable List<Type> parameters, Object function) {
      Registration<C> registration = Registration.of(kind, name, parameters, function);
      put(registration);
      latest = registration;
      return this;
    }

    private void put(Registration<? super C> registration) {
      Registration<? super C> earlier = registrations.putIfAbsent(registration.key(), registration);
      if (earlier != null && !earlier.equals(registration)) {
        throw new IllegalArgumentException(
            earlier.kind().id() + " " + Words.quote(earlier.name()) + " is already registered");
      }
    }

    private Registration<C> latest() {
      if (latest == null) {
        throw new IllegalStateException(
            "needs() and describedAs() follow the call that adds a name");
      }
      return latest;
    }

    private Builder<C> amend(Registration<C> amended) {
      registrations.put(amended.key(), amended);
      latest = amended;
      return this;
    }
  }
}
