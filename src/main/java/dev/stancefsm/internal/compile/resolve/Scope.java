package dev.stancefsm.internal.compile.resolve;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.ConditionDef;
import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.SampleDef;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.StateIndex;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.resolve.Reference.Declared;
import dev.stancefsm.internal.compile.resolve.Reference.Kind;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Remedy;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names that a machine's expressions can use. It fills up as the resolver works. */
public final class Scope {
  /** The names that the format itself defines. Those of a format version never change. */
  public static final List<String> BUILT_IN_VALUES =
      List.of(
          "in tagged state_time dt random chance min max abs floor ceil sqrt clamp".split(" ", -1));

  public static final List<String> BUILT_IN_ACTIONS = List.of("start", "consume", "send");

  final StateDef root;
  final Problems problems;
  final Targets targets;
  final Set<String> tags = new LinkedHashSet<>();
  Catalog catalog = Catalog.of(List.of());

  /** Whether the catalog was inferred from the file, for want of a registry. */
  boolean inferred;

  final Map<String, SampleDef> samples = new LinkedHashMap<>();
  final Set<String> pinned = new HashSet<>();

  final StateIndex index;
  final EachLoop each;
  private final Map<StateDef, Map<String, Declared>> byOwner = new LinkedHashMap<>();

  private final List<Reference> references;

  private final IdentityHashMap<Signature, Reference.Game> gameSymbols = new IdentityHashMap<>();
  private final List<Signature> gameNames = new ArrayList<>();

  Scope(
      List<StateDef> states,
      StateIndex index,
      Map<String, Position> removed,
      Problems problems,
      List<Reference> references) {
    this.root = states.get(0);
    this.problems = problems;
    this.index = index;
    this.references = references;
    this.targets = new Targets(index, removed, problems);
    this.each = new EachLoop(this, states);
    for (StateDef state : states) {
      tags.addAll(state.traits().tags());
    }
  }

  /** Returns the names of a finished machine, whose game provides just what it uses. */
  static Scope of(
      Model machine, Map<String, Value> params, Problems problems, List<Reference> references) {
    Scope scope = new Scope(machine.states(), machine.index(), Map.of(), problems, references);
    scope.catalog = Catalog.of(machine.gameNames());
    for (ParamDef each : machine.params()) {
      scope.define(
          Kind.PARAM,
          each.owner(),
          each.name(),
          new Expr.ParamRef(each.name(), params.getOrDefault(each.name(), each.value())));
    }
    for (VarDef each : machine.vars()) {
      scope.define(Kind.VAR, each.owner(), each.name(), each.reference());
    }
    for (TriggerDef each : machine.triggers()) {
      Declared trigger = scope.define(Kind.TRIGGER, machine.root(), each.name(), each.reference());
      for (VarDef field : each.fields()) {
        Declared symbol =
            addField(trigger, field.owner(), field.name().substring(each.name().length() + 1));
        Value value = params.isEmpty() ? field.initial() : Constants.of(field.expr(), params::get);
        symbol.meaning = field.asField();
        symbol.byDefault = new Expr.Literal(Objects.requireNonNull(value), value.toString());
        symbol.sorted = field.position().source().isSorted();
      }
    }
    for (TimerDef each : machine.timers()) {
      scope.define(
          Kind.TIMER, each.owner(), each.name(), new Expr.TimerRef(each.index(), each.name()));
    }
    for (ConditionDef each : machine.conditions()) {
      Kind kind = each.type() == ValueType.BOOLEAN ? Kind.CONDITION : Kind.VALUE;
      scope.define(kind, each.owner(), each.name(), new Expr.ConditionRef(each));
    }
    for (SampleDef each : machine.samples()) {
      scope.samples.put(each.name(), each);
    }
    return scope;
  }

  static Declared addField(Declared trigger, StateDef owner, String name) {
    Declared field = new Declared(Kind.FIELD, owner, trigger.name + "." + name);
    if (trigger.fields.isEmpty()) {
      trigger.fields = new LinkedHashMap<>();
    }
    trigger.fields.put(name, field);
    return field;
  }

  /** Adds a name that has been checked already, unless its owner has it. */
  Declared define(Kind kind, StateDef owner, String name, Expr meaning) {
    Declared entry = new Declared(kind, owner, name.substring(name.lastIndexOf('.') + 1));
    entry.meaning = meaning;
    declare(entry);
    return entry;
  }

  /** Adds a name unless its owner has it, and returns the earlier one if it does. */
  @Nullable Declared declare(Declared entry) {
    Map<String, Declared> own = byOwner.get(entry.owner);
    if (own == null) {
      own = new LinkedHashMap<>();
      byOwner.put(entry.owner, own);
    }
    return own.putIfAbsent(entry.ownName, entry);
  }

  /** Returns a name that one state itself declares. */
  @Nullable Declared own(StateDef owner, String name) {
    return byOwner.getOrDefault(owner, Map.of()).get(name);
  }

  /**
   * Looks a name up from a state outwards or, if it has a dot, in the trigger or the state that it
   * names.
   */
  @Nullable Declared find(StateDef from, String name) {
    int dot = name.lastIndexOf('.');
    if (dot >= 0) {
      String word = name.substring(dot + 1);
      Declared trigger = name.indexOf('.') == dot ? find(from, name.substring(0, dot)) : null;
      if (trigger != null && trigger.fields.containsKey(word)) {
        return trigger.fields.get(word);
      }
      StateDef owner = state(from, name.substring(0, dot));
      return owner == null ? null : own(owner, word);
    }
    Declared found = own(from, name);
    return found != null || from.isRoot() ? found : find(from.parent(), name);
  }

  /** Returns the state that a reference means, or null. */
  @Nullable StateDef state(StateDef from, String reference) {
    return each.isIt(reference) ? each.find(reference) : index.find(from, reference);
  }

  /** Does the same, and reports why there is none. */
  @Nullable StateDef state(StateDef from, String reference, Span at) {
    StateDef state = state(from, reference);
    return state != null
        ? state
        : targets.find(from, each.isIt(reference) ? each.inFull(reference) : reference, at);
  }

  /** Returns whether a value's name is left to the game, being neither declared nor built in. */
  boolean leavesToGame(StateDef from, String name) {
    return find(from, name) == null && !BUILT_IN_VALUES.contains(name);
  }

  /** Returns the declared names of some kinds as a state would spell them, without copying them. */
  Iterable<String> named(StateDef from, Kind... kinds) {
    List<Kind> wanted = List.of(kinds);
    return () ->
        byOwner.values().stream()
            .flatMap(own -> own.values().stream())
            .filter(each -> wanted.contains(each.kind))
            .map(each -> each.owner.holds(from) ? each.ownName : each.name)
            .iterator();
  }

  /** Returns a remedy if a name that a state cannot see is declared elsewhere, or was; or null. */
  @Nullable Remedy elsewhere(StateDef from, String name) {
    if (!problems.isWorthSearching()) {
      return null;
    }
    int dot = name.lastIndexOf('.');
    String word = name.substring(dot + 1);
    StateDef state = dot < 0 ? null : state(from, name.substring(0, dot));
    String removal = dot < 0 || state != null ? null : targets.removal(name.substring(0, dot));
    if (removal != null) {
      return Remedy.of(removal);
    } else if (state != null && each.isIt(name)) {
      Set<String> words = byOwner.getOrDefault(state, Map.of()).keySet();
      return problems
          .suggest(word, words, "Give it one, or take its tag away.")
          .then("Here 'it' is " + Words.quote(state.path()) + ".");
    } else if (state != null && byOwner.containsKey(state)) {
      Set<String> words = byOwner.get(state).keySet();
      return problems.suggest(word, words, "That state declares: " + Words.list(words) + ".");
    }
    Remedy slip = problems.suggest(name, dot < 0 ? List.of() : dottedLike(name), "");
    if (!slip.fixes().isEmpty()) {
      return slip;
    } else if (dot >= 0 && find(from, word) != null) {
      return Remedy.didYouMean(word);
    }
    for (Declared trigger : byOwner.getOrDefault(root, Map.of()).values()) {
      if (trigger.fields.containsKey(word)) {
        return Remedy.didYouMean(trigger.name + "." + word);
      }
    }
    for (Map<String, Declared> own : byOwner.values()) {
      Declared found = own.get(word);
      if (found != null) {
        return fromOutside(found);
      }
    }
    return null;
  }

  /** Returns the triggers' fields and the states' names, with as many parts as a written name. */
  private Iterable<String> dottedLike(String written) {
    List<String> names = new ArrayList<>();
    for (Map<String, Declared> own : byOwner.values()) {
      for (Declared each : own.values()) {
        if (!each.owner.isRoot()) {
          names.add(Targets.tailLike(written, each.name));
        }
        for (Declared field : each.fields()) {
          names.add(field.name);
        }
      }
    }
    return names;
  }

  /**
   * Returns "Did you mean ...?" if a constant is text only because its first word is a misspelt
   * param, or else a fallback.
   */
  Remedy misspeltParam(Declared constant, String text, String otherwise) {
    String word = text.substring(0, Names.endOfPath(text, 0));
    if (!problems.isWorthSearching() || find(constant.owner, word) != null) {
      return Remedy.of(otherwise);
    }
    List<String> others = new ArrayList<>();
    for (String param : named(constant.owner, Kind.PARAM)) {
      others.add(param);
    }
    others.remove(constant.ownName);
    return problems.suggest(word, others, otherwise);
  }

  private Remedy fromOutside(Declared name) {
    if (name.owner.isRoot()) {
      return Remedy.didYouMean(name.name);
    }
    String written = index.shortName(name.owner) + "." + name.ownName;
    return Names.isReference(written)
        ? Remedy.didYouMean(written).then("Outside a state, its names follow its own and a dot.")
        : Remedy.of(
            "It belongs to "
                + Words.quote(name.owner.path())
                + ", which an expression cannot spell. Declare it further out, or name the state with only letters, digits and underscores.");
  }

  /** Returns the remedy for a listed word that is written as a name. */
  public static String quoted(String word) {
    return "A listed word goes in quotes: " + Words.quote(word) + ".";
  }

  /** Returns whether some var or field lists a word. */
  boolean lists(String word) {
    if (!problems.isWorthSearching()) {
      return false;
    }
    for (Map<String, Declared> own : byOwner.values()) {
      for (Declared each : own.values()) {
        if (lists(each, word)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean lists(Declared name, String word) {
    return (name.meaning != null && name.meaning.words().contains(word))
        || name.fields().stream().anyMatch(field -> lists(field, word));
  }

  /** Notes that the params in a constant decide a target or a tag. */
  void pin(Expr constant) {
    if (constant instanceof Expr.ParamRef param) {
      pinned.add(param.name());
    }
    for (Expr operand : constant.operands()) {
      pin(operand);
    }
  }

  /** Records that a name, starting at an index of a value's text, is a use of a symbol. */
  void refer(Node.Scalar source, int at, String name, Reference.Symbol target) {
    // The word 'it' stays as it is when its state is renamed.
    int from = at + (each.isIt(name) ? "it.".length() : 0);
    if (from <= at + name.length()) {
      references.add(new Reference(source, from, at + name.length(), target, false));
    }
  }

  void referAsDeclaration(Node.Scalar name, Reference.Symbol target) {
    references.add(new Reference(name, 0, name.text().length(), target, true));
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
