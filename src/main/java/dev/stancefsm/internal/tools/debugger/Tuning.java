package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.Definition;
import dev.stancefsm.StateMachine;
import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.recording.ParamChange;
import dev.stancefsm.internal.run.save.Migration;
import dev.stancefsm.internal.tools.Instances;
import dev.stancefsm.problem.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The params that the page has changed, as they were typed. Numbers and booleans become the
 * machine's {@link OwnParams}; text, and whatever decides a target, takes another definition. The
 * game's thread takes the lock only to attach or detach the machine.
 */
final class Tuning {
  /**
   * A param's text now and in the file, and the value that it has now.
   *
   * @param by who gave it that text: "file", "game" or "page"
   */
  record Param(String name, String type, String text, String saved, String value, String by) {}

  /**
   * A definition from the game. It equals no other, even if the same one is given again.
   *
   * @param withTexts makes the move to this definition with other text params, which is then for
   *     the game's thread to run
   */
  record Given(Model model, Function<Map<String, String>, Runnable> withTexts) {
    /** A game's machine moves through the public API, so that it keeps the game's callbacks. */
    static <C> Given ofGame(StateMachine<C> machine) {
      Definition<C> definition = machine.definition();
      return new Given(
          Instances.of(machine).model(),
          texts -> {
            Definition<C> tuned = texts.isEmpty() ? definition : definition.withParams(texts);
            return () -> machine.migrate(tuned);
          });
    }

    static Given withoutGame(Instance machine) {
      Model model = machine.model();
      return new Given(
          model,
          texts -> {
            Executable tuned =
                Executable.withoutGame(Objects.requireNonNull(compile(model, texts).model()));
            return () -> Migration.move(machine, tuned);
          });
    }
  }

  /** What the page has set for a machine, with no hold on the machine or its game. */
  record Memo(
      Model base,
      List<Source> sources,
      Map<String, String> written,
      Map<String, String> changed,
      Set<ParamChange> everSet) {}

  /** A move that waits for the game's thread, and the definition that it was made from. */
  private record Swap(Given over, Runnable move) {}

  private static final Pattern UNIT = Pattern.compile("[-+0-9.]+(\\s*(s|ms|tick))s?");

  private final OwnParams own;
  private final AtomicReference<@Nullable Swap> swap = new AtomicReference<>();
  private volatile Given given;
  private Given base;

  /** What the files are believed to hold: the base's text, with whatever was written since. */
  private List<Source> sources;

  /** Values that were written to the file, and that the base does not have yet. */
  private final Map<String, String> written = new HashMap<>();

  private volatile Map<String, String> changed = Map.of();

  /** The text params in which the machine differs from the base, or soon will. */
  private Map<String, String> texts = Map.of();

  Tuning(Given definition, OwnParams own) {
    this.own = own;
    base = definition;
    given = definition;
    sources = definition.model().origin().sources();
  }

  /** Notes that the game itself has put the machine on a definition. */
  void given(Given definition) {
    given = definition;
  }

  synchronized Memo memo() {
    refresh();
    return new Memo(base.model(), sources, Map.copyOf(written), changed, own.everSet());
  }

  /**
   * Takes on what was set for the machine that this one replaces. A game that has not read the file
   * again also gets the values that were written to it.
   */
  synchronized void resume(Memo old) {
    if (old.base().name().equals(base.model().name())) {
      own.everSet().addAll(old.everSet());
      if (old.base().origin().hasTextOf(base.model().origin())) {
        sources = old.sources();
        written.putAll(old.written());
      }
      carryOver(old.changed(), saved(old.base(), old.written()));
    }
  }

  /** Returns the definition as it would be after {@link #write}, and writes nothing. */
  synchronized Model asWritten() throws Declined {
    refresh();
    Catalog game = Catalog.of(base.model().gameNames());
    return check(
        Compiler.compile(new Origin(ParamEdits.apply(sources, changed, game), Map.of()), game));
  }

  Map<String, String> changed() {
    return changed;
  }

  /** Returns the move that the machine should make, once; or null. */
  @Nullable Runnable take() {
    Swap next = swap.get() == null ? null : swap.getAndSet(null);
    return next != null && next.over().equals(given) ? next.move() : null;
  }

  /**
   * Catches up with the game. A changed param stays so, unless the game or the file changed it too.
   */
  synchronized void refresh() {
    Map<String, String> kept = new LinkedHashMap<>(changed);
    kept.keySet().removeIf(own::wasOverruled);
    written.keySet().forEach(own::wasOverruled);
    changed = kept;
    Given latest = given;
    if (latest.equals(base)) {
      return;
    }
    Map<String, String> before = saved();
    base = latest;
    written.clear();
    texts = Map.of();
    sources = latest.model().origin().sources();
    carryOver(kept, before);
  }

  /** Keeps the changes to params that the file still has as it had them before. */
  private void carryOver(Map<String, String> kept, Map<String, String> before) {
    Map<String, String> after = saved();
    Map<String, String> next = new LinkedHashMap<>(kept);
    next.keySet()
        .removeIf(name -> !after.containsKey(name) || !after.get(name).equals(before.get(name)));
    try {
      change(next);
    } catch (Declined noLongerFit) {
      changed = Map.of();
      own.want(Map.of());
    }
  }

  synchronized void tune(String name, String value) throws Declined {
    refresh();
    String saved = saved().get(name);
    if (saved == null) {
      throw new Declined("There is no param " + Words.quote(name) + ".");
    }
    Map<String, String> next = new LinkedHashMap<>(changed);
    next.put(name, value.strip());
    if (!own.seen().ofGame().containsKey(name)) {
      next.remove(name, saved);
    }
    change(next);
  }

  synchronized void revert() throws Declined {
    refresh();
    change(Map.of());
  }

  /** Writes the changed values to the definition's own file, and says what was done. */
  synchronized String write() throws Declined {
    refresh();
    if (changed.isEmpty()) {
      return "No param has changed.";
    }
    Model machine = base.model();
    List<Source> edited = ParamEdits.apply(sources, changed, Catalog.of(machine.gameNames()));
    DefinitionFile.replace(sources.get(0), edited.get(0).text());
    String report = "Wrote " + Words.list(changed.keySet()) + " to " + machine.origin().file();
    sources = edited;
    written.putAll(changed);
    change(Map.of());
    return report;
  }

  private void change(Map<String, String> next) throws Declined {
    Map<String, String> overrides = new LinkedHashMap<>(written);
    overrides.putAll(next);
    Model tuned = overrides.isEmpty() ? base.model() : check(compile(base.model(), overrides));
    Map<String, Value> values = new HashMap<>();
    Map<String, String> nextTexts = new LinkedHashMap<>();
    for (ParamDef param : tuned.params()) {
      String name = param.name();
      if (overrides.containsKey(name)
          && (param.value().type() == ValueType.TEXT || tuned.pinned().contains(name))) {
        nextTexts.put(name, overrides.get(name));
      } else if (next.containsKey(name)
          || (written.containsKey(name) && !own.seen().ofGame().containsKey(name))) {
        values.put(name, param.value());
      }
    }
    if (!nextTexts.equals(texts)) {
      swap.set(new Swap(base, base.withTexts().apply(nextTexts)));
      texts = nextTexts;
    }
    changed = next;
    own.want(values);
  }

  private static Compilation compile(Model machine, Map<String, String> params) {
    Map<String, String> all = new LinkedHashMap<>(machine.origin().overrides());
    all.putAll(params);
    return Compiler.compile(
        new Origin(machine.origin().sources(), all), Catalog.of(machine.gameNames()));
  }

  /** Returns the model, if it has no errors and each param has kept its type. */
  private Model check(Compilation compiled) throws Declined {
    Model after = compiled.model();
    if (after == null) {
      Problem first =
          compiled.problems().stream().filter(Problem::isError).findFirst().orElseThrow();
      throw new Declined("That value does not fit: " + first.message() + ". " + first.remedy());
    }
    Map<String, ValueType> types = new HashMap<>();
    base.model().params().forEach(param -> types.put(param.name(), param.value().type()));
    for (ParamDef param : after.params()) {
      ValueType type = types.getOrDefault(param.name(), param.value().type());
      if (type != param.value().type()) {
        throw new Declined(
            "That value does not fit: "
                + Words.quote(param.name())
                + " is "
                + type.phrase()
                + (type == ValueType.TEXT ? ". Put quotes around it: 'like this'." : "."));
      }
    }
    return after;
  }

  private Map<String, String> saved() {
    return saved(base.model(), written);
  }

  private static Map<String, String> saved(Model machine, Map<String, String> written) {
    Map<String, String> saved = new HashMap<>(written);
    for (ParamDef param : machine.params()) {
      saved.putIfAbsent(param.name(), param.written().text());
    }
    return saved;
  }

  synchronized List<Param> params() {
    refresh();
    Map<String, String> saved = saved();
    OwnParams.Seen seen = own.seen();
    Map<String, Value> values = new HashMap<>(seen.all());
    values.putAll(own.wanted());
    List<Param> all = new ArrayList<>();
    for (ParamDef param : base.model().params()) {
      String name = param.name();
      String inFile = Objects.requireNonNull(saved.get(name));
      Value games = seen.ofGame().get(name);
      String text =
          changed.getOrDefault(name, games == null ? inFile : spell(games, inFile, base.model()));
      String by = changed.containsKey(name) ? "page" : games == null ? "file" : "game";
      Value value = values.getOrDefault(name, param.value());
      all.add(new Param(name, param.value().type().id(), text, inFile, value.toString(), by));
    }
    return List.copyOf(all);
  }

  /** Returns the params as a machine has them. Its own are "own", whoever set them. */
  static List<Param> paramsOf(Instance machine) {
    List<Param> all = new ArrayList<>();
    for (ParamDef param : machine.model().params()) {
      Cell cell = machine.executable().directory().cell(Cell.Kind.PARAM, param.name());
      boolean own = cell != null && machine.isOwn(cell);
      Value value = machine.paramValue(param.name());
      String inFile = param.written().text();
      String text = own ? spell(value, inFile, machine.model()) : inFile;
      all.add(
          new Param(
              param.name(),
              value.type().id(),
              text,
              inFile,
              value.toString(),
              own ? "own" : "file"));
    }
    return all;
  }

  /** Spells a value in the unit that the file has, which is the unit of its slider. */
  private static String spell(Value value, String inFile, Model machine) {
    Matcher unit = UNIT.matcher(inFile);
    if (!unit.matches() || !Double.isFinite(value.number())) {
      return value.expression();
    }
    boolean ticks = unit.group(2).equals("tick");
    int perSecond = ticks ? machine.tickRate() : unit.group(2).equals("ms") ? 1000 : 1;
    double count = Math.rint(value.number() * perSecond * 1e6) / 1e6;
    return Words.number(count) + unit.group(1) + (ticks && count != 1 ? "s" : "");
  }
}
