package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Durations;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.document.EditRefused;
import dev.stancefsm.internal.document.ParamEdits;
import dev.stancefsm.internal.play.trace.Timeline;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.ParamChange;
import dev.stancefsm.problem.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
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
   * @param from the base or the sheet that has its value; empty for the machine's own file
   */
  record Param(
      String name, String type, String text, String saved, String value, String by, String from) {}

  /** A definition from the game. It equals no other, even if the same one is given again. */
  private static final class Given {
    final Executable executable;

    Given(Executable executable) {
      this.executable = executable;
    }
  }

  /** What the page has set for a machine, with no hold on the machine or its game. */
  record Memo(
      Model base,
      List<Source> sources,
      Map<String, String> written,
      Map<String, String> changed,
      Set<ParamChange> everSet,
      Set<Map.Entry<String, String>> everTexts) {}

  /** A move that waits for the game's thread, and the definition that it was made from. */
  private record Swap(Given over, Executable to) {}

  private static final Pattern UNIT = Pattern.compile("[-+0-9.]+(\\s*(s|ms|tick))s?");

  private final OwnParams own;
  private final AtomicReference<@Nullable Swap> swap = new AtomicReference<>();
  private volatile Given given;
  private Given followed;

  /** The definition that is followed, without the page's changes. */
  private Model base;

  /** What the files are believed to hold: the base's text, with whatever was written since. */
  private List<Source> sources;

  /** Values that were written to the file, and that the base does not have yet. */
  private final Map<String, String> written = new HashMap<>();

  private volatile Map<String, String> changed = Map.of();

  /** The text params in which the machine differs from the base, or soon will. */
  private Map<String, String> texts = Map.of();

  /** All that ever were among them, which a hot reload or a pool may bring back. */
  private final Set<Map.Entry<String, String>> everTexts = new HashSet<>();

  Tuning(Executable definition, OwnParams own) {
    this.own = own;
    given = new Given(definition);
    followed = given;
    base = definition.model();
    sources = base.origin().sources();
  }

  /** Notes that the game itself has put the machine on a definition. */
  void given(Executable definition) {
    given = new Given(definition);
  }

  synchronized Memo memo() {
    refresh();
    return new Memo(
        base, sources, Map.copyOf(written), changed, own.everSet(), Set.copyOf(everTexts));
  }

  /**
   * Takes on what was set for the machine that this one replaces. A game that has not read the file
   * again also gets the values that were written to it.
   */
  synchronized void resume(Memo old) {
    if (old.base().name().equals(base.name())) {
      own.everSet().addAll(old.everSet());
      everTexts.addAll(old.everTexts());
      follow(followed, old.base());
      if (old.base().origin().hasTextOf(base.origin())) {
        sources = old.sources();
        written.putAll(old.written());
      }
      carryOver(old.changed(), saved(old.base(), old.written()));
    }
  }

  /**
   * Returns the definition as it would be after {@link #write}, or null if that would be refused.
   */
  synchronized @Nullable Model asWritten() {
    refresh();
    Catalog game = Catalog.of(base.gameNames());
    try {
      return Compiler.compile(origin(ParamEdits.apply(origin(sources), changed, game)), game)
          .model();
    } catch (EditRefused tangled) {
      return null;
    }
  }

  private Origin origin(List<Source> texts) {
    return new Origin(texts, Map.of(), base.origin().variant());
  }

  Map<String, String> changed() {
    return changed;
  }

  /** Returns the definition that the machine should move to, once; or null. */
  @Nullable Executable take() {
    Swap next = swap.get() == null ? null : swap.getAndSet(null);
    return next != null && next.over().equals(given) ? next.to() : null;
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
    if (latest.equals(followed)) {
      return;
    }
    Map<String, String> before = saved();
    written.clear();
    follow(latest, base);
    carryOver(kept, before);
  }

  /** Takes a definition for the base, less the page's texts, which a hot reload carries along. */
  private void follow(Given definition, Model earlier) {
    Model model = definition.executable.model();
    Map<String, String> carried = new HashMap<>(model.origin().overrides());
    carried.entrySet().retainAll(everTexts);
    carried.entrySet().removeAll(earlier.origin().overrides().entrySet());
    Map<String, String> games = new LinkedHashMap<>(model.origin().overrides());
    carried
        .keySet()
        .forEach(name -> games.compute(name, (key, page) -> earlier.origin().overrides().get(key)));
    Model bare = carried.isEmpty() ? null : compile(model, games).model();
    followed = definition;
    base = bare == null ? model : bare;
    texts = bare == null ? Map.of() : carried;
    sources = model.origin().sources();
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
      written.clear();
      give(Map.of(), base);
    }
  }

  /** Like {@link #revert} and {@link #write}, it returns what to tell the user. */
  synchronized String tune(String name, String value) throws Declined {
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
    return "";
  }

  synchronized String revert() throws Declined {
    refresh();
    change(Map.of());
    return "";
  }

  /**
   * Writes the changed values to the definition's own file or its sheets, and says what was done.
   */
  synchronized String write(Predicate<Path> mayWrite) throws Declined {
    refresh();
    if (changed.isEmpty()) {
      return "No param has changed.";
    }
    List<Source> edited = ParamEdits.apply(origin(sources), changed, Catalog.of(base.gameNames()));
    String report = ParamEdits.report(base, changed.keySet(), sources, edited);
    for (int i = 0; i < edited.size(); i++) {
      if (!edited.get(i).text().equals(sources.get(i).text())) {
        if (DefinitionFile.exists(sources.get(i).name())
            && !mayWrite.test(Path.of(sources.get(i).name()))) {
          throw new Declined(
              sources.get(i).name()
                  + " is outside the folder that was opened, so it was not written.");
        }
        DefinitionFile.replace(sources.get(i), edited.get(i).text());
        // The next file may yet be refused.
        sources = new ArrayList<>(sources);
        sources.set(i, edited.get(i));
      }
    }
    written.putAll(changed);
    change(Map.of());
    return report;
  }

  private void change(Map<String, String> next) throws Declined {
    Map<String, String> overrides = merged(written, next);
    give(
        next,
        overrides.isEmpty()
            ? base
            : check(compile(base, merged(base.origin().overrides(), overrides))));
  }

  /** Hands the machine some changes, whose values are those in a model. */
  private void give(Map<String, String> next, Model tuned) {
    Map<String, String> overrides = merged(written, next);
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
      Executable from = followed.executable;
      Map<String, String> all = merged(base.origin().overrides(), nextTexts);
      boolean same = all.equals(from.model().origin().overrides());
      swap.set(new Swap(followed, same ? from : from.withOverrides(all)));
      texts = nextTexts;
      everTexts.addAll(Map.copyOf(nextTexts).entrySet());
    }
    changed = next;
    own.want(values);
  }

  private static Map<String, String> merged(Map<String, String> under, Map<String, String> over) {
    Map<String, String> all = new LinkedHashMap<>(under);
    all.putAll(over);
    return all;
  }

  private static Compilation compile(Model machine, Map<String, String> overrides) {
    return Compiler.compile(machine.origin().with(overrides), Catalog.of(machine.gameNames()));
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
    base.params().forEach(param -> types.put(param.name(), param.value().type()));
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
    return saved(base, written);
  }

  private static Map<String, String> saved(Model machine, Map<String, String> written) {
    Map<String, String> saved = new HashMap<>(written);
    for (ParamDef param : machine.params()) {
      saved.putIfAbsent(param.name(), param.written().text());
    }
    return saved;
  }

  synchronized List<Param> params(Durations durations) {
    refresh();
    Map<String, String> saved = saved();
    OwnParams.Seen seen = own.seen();
    Map<String, Value> values = new HashMap<>(seen.all());
    values.putAll(own.wanted());
    List<Param> all = new ArrayList<>();
    for (ParamDef param : base.params()) {
      String name = param.name();
      String inFile = Objects.requireNonNull(saved.get(name));
      Value games = seen.ofGame().get(name);
      String text = changed.getOrDefault(name, games == null ? inFile : spell(games, inFile, base));
      String by = changed.containsKey(name) ? "page" : games == null ? "file" : "game";
      Value value = values.getOrDefault(name, param.value());
      all.add(
          new Param(
              name,
              value.type().id(),
              text,
              inFile,
              words(name, value, durations),
              by,
              from(param, base)));
    }
    return List.copyOf(all);
  }

  /** Returns the params as a machine has them. Its own are "own", whoever set them. */
  static List<Param> paramsOf(Instance machine, Durations durations) {
    List<Param> all = new ArrayList<>();
    for (ParamDef param : machine.model().params()) {
      Cell cell = machine.executable().nameIndex().cell(Cell.Kind.PARAM, param.name());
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
              words(param.name(), value, durations),
              own ? "own" : "file",
              from(param, machine.model())));
    }
    return all;
  }

  static String words(String name, Value value, Durations durations) {
    return durations.includes(name) && value.type() == ValueType.NUMBER
        ? durations.spell(value.number())
        : Timeline.brief(value).toString();
  }

  private static String from(ParamDef param, Model machine) {
    Source source = param.written().position().source();
    return machine.origin().sources().indexOf(source) > 0 ? source.fileName() : "";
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
