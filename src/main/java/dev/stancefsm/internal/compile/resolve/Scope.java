package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.ConditionDef;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.StateIndex;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.resolve.Reference.Declared;
import dev.stancefsm.internal.compile.resolve.Reference.Kind;
import dev.stancefsm.internal.compile.text.Problems;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names that a machine's expressions can use. It fills up as the resolver works. */
final class Scope {
  /** The names that the format itself defines. Those of a format version never change. */
  static final List<String> BUILT_IN_VALUES =
      List.of(
          "in tagged state_time dt random chance min max abs floor ceil sqrt clamp".split(" ", -1));

  static final List<String> BUILT_IN_ACTIONS = List.of("start", "consume", "send");

  final Problems problems;
  final Targets targets;
  final Set<String> tags = new LinkedHashSet<>();
  Catalog catalog = Catalog.of(List.of());

  /** Whether the catalog was inferred from the file, for want of a registry. */
  boolean inferred;

  private final Map<String, Declared> declared = new LinkedHashMap<>();

  /** Where the references go; null if nobody will ask for them. */
  private final @Nullable List<Reference> references;

  private final IdentityHashMap<Signature, Reference.Game> gameSymbols = new IdentityHashMap<>();
  private final List<Signature> gameNames = new ArrayList<>();

  Scope(
      List<StateDef> states,
      StateIndex index,
      Problems problems,
      @Nullable List<Reference> references) {
    this.problems = problems;
    this.references = references;
    this.targets = new Targets(index, problems);
    for (StateDef state : states) {
      tags.addAll(state.traits().tags());
    }
  }

  /** Returns the names of a finished machine, whose game provides just what it uses. */
  static Scope of(Model machine, Problems problems) {
    Scope scope = new Scope(machine.states(), machine.index(), problems, null);
    scope.catalog = Catalog.of(machine.gameNames());
    for (ParamDef each : machine.params()) {
      scope.define(Kind.PARAM, each.name(), new Expr.ParamRef(each.name(), each.value()));
    }
    for (VarDef each : machine.vars()) {
      scope.define(
          Kind.VAR, each.name(), new Expr.VarRef(each.index(), each.name(), each.initial().type()));
    }
    for (TriggerDef each : machine.triggers()) {
      scope.define(Kind.TRIGGER, each.name(), new Expr.TriggerRef(each.index(), each.name()));
    }
    for (TimerDef each : machine.timers()) {
      scope.define(Kind.TIMER, each.name(), new Expr.TimerRef(each.index(), each.name()));
    }
    for (ConditionDef each : machine.conditions()) {
      scope.define(Kind.CONDITION, each.name(), new Expr.ConditionRef(each));
    }
    return scope;
  }

  /** Returns a name's entry, which is made now unless there is one, of whatever kind. */
  Declared declare(Kind kind, String name) {
    Declared entry = declared.getOrDefault(name, new Declared(kind, name));
    declared.put(name, entry);
    return entry;
  }

  /** Gives a name its meaning, unless an earlier declaration has. */
  void define(Kind kind, String name, Expr meaning) {
    Declared entry = declare(kind, name);
    entry.meaning = entry.meaning == null ? meaning : entry.meaning;
  }

  @Nullable Declared find(String name) {
    return declared.get(name);
  }

  /** Returns whether a value's name is left to the game, being neither declared nor built in. */
  boolean leavesToGame(String name) {
    return !declared.containsKey(name) && !BUILT_IN_VALUES.contains(name);
  }

  /** Returns the declared names of some kinds, without copying them. */
  Iterable<String> named(Kind... kinds) {
    List<Kind> wanted = List.of(kinds);
    return () ->
        declared.values().stream()
            .filter(each -> wanted.contains(each.kind))
            .map(Declared::name)
            .iterator();
  }

  /** Records that a name, starting at an index of a value's text, is a use of a symbol. */
  void refer(Node.Scalar source, int at, String name, Reference.Symbol target) {
    if (references != null) {
      references.add(new Reference(source, at, at + name.length(), target, false));
    }
  }

  void referAsDeclaration(Node.Scalar name, Reference.Symbol target) {
    if (references != null) {
      references.add(new Reference(name, 0, name.text().length(), target, true));
    }
  }

  /** Notes that the machine needs something of the game's, and so its sensors too. */
  Reference.Game need(Signature signature) {
    Reference.Game symbol = gameSymbols.get(signature);
    if (symbol == null) {
      symbol = new Reference.Game(signature);
      gameSymbols.put(signature, symbol);
      gameNames.add(signature);
      for (Signature sensor : signature.sensors()) {
        need(sensor);
      }
    }
    return symbol;
  }

  /** Returns what the machine needs from the game, in order of first use. */
  List<Signature> gameNames() {
    return List.copyOf(gameNames);
  }
}
