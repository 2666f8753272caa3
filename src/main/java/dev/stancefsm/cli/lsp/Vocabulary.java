package dev.stancefsm.cli.lsp;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.resolve.MemberChecker;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.resolve.Scope;
import dev.stancefsm.internal.compile.value.MathFunction;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CompletionItemKind;
import org.jspecify.annotations.Nullable;

/**
 * The names that can be written at one place, nearest first and spelt as they are seen from there.
 */
final class Vocabulary {
  /** One thing to offer. */
  record Word(String text, CompletionItemKind kind, String detail, String description) {}

  /** A machine, and the state in it that the place lies in. */
  private record View(
      Compilation compiled, Model machine, StateDef state, Descriptions descriptions) {
    Stream<Reference.Declared> declared() {
      return compiled.references().stream()
          .filter(Reference::declares)
          .map(Reference::target)
          .filter(Reference.Declared.class::isInstance)
          .map(Reference.Declared.class::cast)
          .distinct();
    }

    Word word(Reference.Declared name, String text) {
      CompletionItemKind kind =
          switch (name.kind()) {
            case PARAM -> CompletionItemKind.Constant;
            case VAR -> CompletionItemKind.Variable;
            case TRIGGER, TIMER -> CompletionItemKind.Event;
            case CONDITION, VALUE -> CompletionItemKind.Value;
            case FIELD -> CompletionItemKind.Field;
          };
      return new Word(text, kind, AnalysedFile.withoutTrial(descriptions.of(name)), "");
    }

    String spelling(StateDef other) {
      return machine.index().find(state, other.name()) == other
          ? other.name()
          : machine.index().find(state, machine.index().shortName(other)) == other
              ? machine.index().shortName(other)
              : other.path();
    }

    String spelling(Reference.Declared name) {
      return name.kind() == Reference.Kind.FIELD
          ? name.name()
          : name.owner().holds(state)
              ? ownName(name)
              : spelling(name.owner()) + "." + ownName(name);
    }

    /** Inner states have greater ids, and their names hide the outer ones'. */
    Stream<Reference.Declared> nearestFirst() {
      return declared()
          .filter(name -> name.owner().holds(state) || isReal(name.owner()))
          .sorted(
              Comparator.comparingInt(name -> name.owner().holds(state) ? -name.owner().id() : 1));
    }

    boolean isReal(StateDef other) {
      return !AnalysedFile.isOfTrial(spelling(other));
    }
  }

  /** The file's own machine first. A library can also name what the machines that use it have. */
  private final List<View> views = new ArrayList<>();

  private final @Nullable Catalog game;
  private final boolean inScenario;

  /**
   * Whether the place is a rule's condition or a scenario's {@code that}, which may ask what the
   * last tick did.
   */
  final boolean looksBack;

  /** Takes the machine of a file, and the workspace if the file is a definition. */
  Vocabulary(
      @Nullable Compilation machine,
      @Nullable Catalog game,
      KeyOrValue spot,
      @Nullable Workspace workspace,
      String file) {
    this.game = game;
    this.inScenario = workspace == null;
    this.looksBack = spot.shape() == Shape.QUERY;
    addView(machine, spot.states());
    if (workspace != null
        && (machine == null
            || machine.resolved() == null
            || machine.resolved().states().stream()
                .skip(1)
                .allMatch(state -> AnalysedFile.isOfTrial(state.path())))) {
      workspace.dependentsWithinBudget(file).forEach(user -> addView(user.lastSound(), List.of()));
    }
    if (views.isEmpty() && workspace != null) {
      addView(workspace.analyse(file).lastSound(), spot.states());
    }
  }

  private void addView(@Nullable Compilation compiled, List<KeyOrValue.KeyChain> path) {
    Model machine = compiled == null ? null : compiled.resolved();
    if (compiled == null || machine == null) {
      return;
    }
    StateDef state = machine.root();
    for (KeyOrValue.KeyChain step : path) {
      StateDef child =
          machine
              .index()
              .child(
                  state,
                  step.shape() == Shape.TEMPLATES
                      ? AnalysedFile.trialName(step.entry())
                      : step.entry().key().text());
      state = child == null ? state : child;
    }
    views.add(new View(compiled, machine, state, new Descriptions(machine)));
  }

  private static String ownName(Reference.Declared name) {
    return Mention.Symbol.of(name).ownName();
  }

  static List<Word> words(String... words) {
    return Stream.of(words)
        .map(word -> new Word(word, CompletionItemKind.Keyword, "", ""))
        .toList();
  }

  private static List<Word> builtIn(List<String> names) {
    return names.stream()
        .map(
            name ->
                new Word(
                    name,
                    CompletionItemKind.Function,
                    MathFunction.named(name) == null
                        ? "built-in"
                        : Objects.requireNonNull(MathFunction.named(name)).usage(),
                    ""))
        .toList();
  }

  private static Word word(StateDef state, String text) {
    return new Word(
        text,
        CompletionItemKind.Class,
        AnalysedFile.withoutTrial(Descriptions.of(state)),
        state.traits().description());
  }

  private List<Word> fromViews(Function<View, Stream<Word>> words) {
    return views.stream().flatMap(words).toList();
  }

  @SafeVarargs
  private static List<Word> join(List<Word>... lists) {
    List<Word> all = new ArrayList<>();
    for (List<Word> list : lists) {
      all.addAll(list);
    }
    return all;
  }

  List<Word> children() {
    return views.stream()
        .limit(1)
        .flatMap(view -> view.state().children().stream().map(child -> word(child, child.name())))
        .toList();
  }

  List<Word> childrenOf(String reference) {
    return fromViews(
        view ->
            Stream.ofNullable(view.machine().index().find(view.state(), reference))
                .flatMap(state -> state.children().stream())
                .map(child -> word(child, child.name())));
  }

  List<Word> states() {
    return states((from, state) -> true);
  }

  private List<Word> states(BiPredicate<StateDef, StateDef> fits) {
    return fromViews(
        view ->
            view.machine().states().stream()
                .skip(1)
                .filter(state -> view.isReal(state) && fits.test(view.state(), state))
                .sorted(
                    Comparator.comparingInt(
                        state -> -state.parent().commonAncestor(view.state()).id()))
                .map(state -> word(state, view.spelling(state))));
  }

  List<Word> targets() {
    List<Word> params =
        fromViews(
            view ->
                view.nearestFirst()
                    .filter(
                        name ->
                            name.owner().holds(view.state())
                                && name.meaning() instanceof Expr.ParamRef param
                                && param.type() == ValueType.TEXT)
                    .map(name -> view.word(name, ownName(name))));
    return join(
        states(
            (from, state) ->
                !state.isLayer()
                    && (from.holds(state)
                        || state.holds(from)
                        || !from.commonAncestor(state).isLayered())),
        params,
        words(TransitionDef.BACK));
  }

  List<Word> tags() {
    return fromViews(
        view ->
            view.machine().states().stream()
                .flatMap(state -> state.traits().tags().stream())
                .map(tag -> new Word(tag, CompletionItemKind.EnumMember, "tag", "")));
  }

  List<Word> names(Reference.Kind... kinds) {
    return fromViews(
        view ->
            view.nearestFirst()
                .filter(name -> List.of(kinds).contains(name.kind()))
                .map(name -> view.word(name, view.spelling(name))));
  }

  /** Returns what the state has in one of its maps of names, from its templates and bases too. */
  List<Word> declaredHere(Shape map) {
    return views.stream()
        .limit(1)
        .flatMap(
            view ->
                view.declared()
                    .filter(
                        name ->
                            name.owner() == view.state()
                                && map.name().equals(name.kind().name() + "S"))
                    .map(name -> view.word(name, ownName(name))))
        .toList();
  }

  private Stream<Signature> signatures() {
    Stream<Signature> used = views.stream().flatMap(view -> view.machine().gameNames().stream());
    return game == null || inScenario
        ? used
        : Stream.concat(game.values().values().stream(), game.actions().values().stream());
  }

  /**
   * Returns the manifest's names; with no manifest, and in a scenario, those that the machine uses.
   */
  List<Word> game(Predicate<Signature> fits) {
    return signatures()
        .filter(name -> name.kind() != Signature.Kind.SENSOR && fits.test(name))
        .map(
            name ->
                new Word(
                    name.name(),
                    CompletionItemKind.Function,
                    Descriptions.of(name),
                    name.description()))
        .toList();
  }

  List<Word> values() {
    return join(
        names(Reference.Kind.values()),
        game(
            name -> name.kind() != Signature.Kind.ACTION && name.kind() != Signature.Kind.SWITCHER),
        builtIn(Scope.BUILT_IN_VALUES),
        builtIn(
            looksBack
                ? Stream.of(Expr.Happened.Kind.values()).map(Expr.Happened.Kind::id).toList()
                : List.of()),
        words("not", "and", "or", "if", "else", "true", "false"));
  }

  List<Word> actions() {
    return join(
        game(name -> name.kind() == Signature.Kind.ACTION),
        names(Reference.Kind.VAR),
        builtIn(Scope.BUILT_IN_ACTIONS));
  }

  /** Returns what may be given to a param, a var or a question of the game. */
  List<Word> constants(String holder) {
    boolean picksState =
        signatures()
                .anyMatch(
                    name -> name.name().equals(holder) && name.kind() == Signature.Kind.SWITCHER)
            || find(holder).anyMatch(name -> views.get(0).machine().pinned().contains(name.name()));
    return join(
        wordsOf(holder),
        picksState ? states() : List.of(),
        names(Reference.Kind.PARAM),
        builtIn(Stream.of(MathFunction.values()).map(MathFunction::id).toList()),
        words("true", "false"));
  }

  private Stream<Reference.Declared> find(String written) {
    return views.stream()
        .flatMap(
            view ->
                view.nearestFirst()
                    .filter(
                        name -> view.spelling(name).equals(written) || name.name().equals(written)))
        .limit(1);
  }

  /** Returns the words that a var or a field lists. */
  List<Word> wordsOf(String holder) {
    return find(holder).flatMap(Vocabulary::listed).toList();
  }

  /** Returns the words that a trigger's field lists, given its place among the fields. */
  List<Word> wordsOf(String trigger, long field) {
    return find(trigger)
        .flatMap(name -> name.fields().stream())
        .skip(field)
        .limit(1)
        .flatMap(Vocabulary::listed)
        .toList();
  }

  private static Stream<Word> listed(Reference.Declared name) {
    return Stream.ofNullable(name.meaning())
        .flatMap(meaning -> meaning.words().stream())
        .map(word -> new Word(word, CompletionItemKind.EnumMember, "", ""));
  }

  /**
   * Returns what may follow a dot: members, a trigger's fields, or a state's names and children.
   */
  List<Word> members(String subject, boolean followsCall) {
    Reference.Declared own = find(subject).findFirst().orElse(null);
    List<Word> inState =
        join(
            fromViews(
                view -> {
                  StateDef state = view.machine().index().find(view.state(), subject);
                  return view.declared()
                      .filter(name -> name.owner() == state && name.kind() != Reference.Kind.FIELD)
                      .map(name -> view.word(name, ownName(name)));
                }),
            childrenOf(subject));
    Expr meaning = own == null ? null : own.meaning();
    boolean mayBePredicate =
        own == null
            && inState.isEmpty()
            && signatures()
                .noneMatch(
                    name ->
                        name.name().equals(subject)
                            && name.kind() != Signature.Kind.PREDICATE
                            && name.kind() != Signature.Kind.ACTION);
    List<Expr.Member.Kind> members =
        followsCall
            ? List.of(Expr.Member.Kind.TIME)
            : meaning != null
                ? MemberChecker.offeredBy(meaning)
                : mayBePredicate ? MemberChecker.OF_A_SAMPLE : List.of();
    return join(
        own == null
            ? List.of()
            : own.fields().stream().map(field -> views.get(0).word(field, ownName(field))).toList(),
        members.stream()
            .map(
                member ->
                    new Word(member.id(), CompletionItemKind.Property, member.type().id(), ""))
            .toList(),
        inState);
  }
}
