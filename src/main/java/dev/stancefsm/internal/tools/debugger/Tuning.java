package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The params that the page has changed, laid over whichever definition the game last gave the
 * machine. The game's thread calls only the methods that take no lock.
 */
final class Tuning {
  /** A param's text now and in the file, and the value that it has now. */
  record Param(String name, String type, String text, String saved, String value) {}

  /** A definition from the game. The count tells it apart if the same one is given again. */
  private record Given(Tunable definition, long count) {}

  /** A tuned definition that waits for the game's thread, and the one that it was made from. */
  private record Swap(Given over, Tunable tuned) {}

  private final AtomicReference<@Nullable Swap> swap = new AtomicReference<>();
  private volatile Given given;
  private volatile List<Param> params = List.of();

  private Given base;

  /** What the files are believed to hold: the base's text, with whatever was written since. */
  private List<Source> sources;

  /** Values that were written to the file, and that the base does not have yet. */
  private final Map<String, String> written = new HashMap<>();

  private volatile Map<String, String> changed = Map.of();

  Tuning(Tunable definition) {
    base = new Given(definition, 0);
    given = base;
    sources = definition.model().origin().sources();
    params = describe(definition.model());
  }

  /** Notes that the game itself has put the machine on a definition. */
  void given(Tunable definition) {
    given = new Given(definition, given.count() + 1);
  }

  /** Has the next {@link #refresh} apply another's changes. */
  void takeOverFrom(Tuning old) {
    changed = old.changed;
    given(given.definition());
  }

  /** Returns the definition that the machine should move to, once; or null. */
  @Nullable Tunable take() {
    Swap next = swap.getAndSet(null);
    return next != null && next.over().equals(given) ? next.tuned() : null;
  }

  List<Param> params() {
    return params;
  }

  /** Catches up with a reload. A changed param stays so, unless the file changed it too. */
  synchronized void refresh() {
    Given latest = given;
    if (latest.equals(base)) {
      return;
    }
    Map<String, String> before = saved();
    base = latest;
    written.clear();
    sources = latest.definition().model().origin().sources();
    Map<String, String> after = saved();
    Map<String, String> kept = new LinkedHashMap<>(changed);
    kept.keySet()
        .removeIf(name -> !after.containsKey(name) || !after.get(name).equals(before.get(name)));
    changed = Map.of();
    params = describe(latest.definition().model());
    try {
      if (!kept.isEmpty()) {
        change(kept);
      }
    } catch (Declined noLongerFit) {
      // The machine has the file's values, and the page shows them.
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
    next.remove(name, saved);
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
    Model machine = base.definition().model();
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
    Tunable tuned =
        overrides.isEmpty() ? base.definition() : base.definition().withParams(overrides);
    requireSameTypes(base.definition().model(), tuned.model());
    changed = next;
    swap.set(new Swap(base, tuned));
    params = describe(tuned.model());
  }

  /** With no game, another type would load too, and change what the game must provide. */
  private static void requireSameTypes(Model before, Model after) throws Declined {
    Map<String, ValueType> types = new HashMap<>();
    before.params().forEach(param -> types.put(param.name(), param.value().type()));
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
  }

  private Map<String, String> saved() {
    Map<String, String> saved = new HashMap<>(written);
    for (ParamDef param : base.definition().model().params()) {
      saved.putIfAbsent(param.name(), param.written().text());
    }
    return saved;
  }

  private List<Param> describe(Model machine) {
    Map<String, String> saved = saved();
    List<Param> all = new ArrayList<>();
    for (ParamDef param : machine.params()) {
      String text = param.written().text();
      String type = param.value().type().id();
      all.add(
          new Param(
              param.name(),
              type,
              text,
              saved.getOrDefault(param.name(), text),
              param.value().toString()));
    }
    return List.copyOf(all);
  }
}
