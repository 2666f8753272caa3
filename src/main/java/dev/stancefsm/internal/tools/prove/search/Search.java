package dev.stancefsm.internal.tools.prove.search;

import static dev.stancefsm.internal.tools.prove.logic.Bdd.FALSE;
import static dev.stancefsm.internal.tools.prove.logic.Bdd.not;

import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Bdd;
import dev.stancefsm.internal.tools.prove.logic.OutOfEffort;
import dev.stancefsm.internal.tools.prove.logic.Term;
import dev.stancefsm.internal.tools.prove.logic.Unknown;
import dev.stancefsm.internal.tools.prove.search.Valuation.Situation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Counterexample-guided abstraction refinement. It searches backwards from a target with few parts
 * of the state tracked, and walks the path that it finds with real values. Where that fails, it
 * tracks the part that is to blame and searches again. An abstraction has every real path, so one
 * with no path is a proof, and its shortest path, if that can be walked, is a shortest real one.
 */
public final class Search {
  /** How many nodes the solving of one step may leave behind. */
  private static final int MAX_LEFT_BY_A_STEP = 20_000;

  private static final long STEPS_BEFORE_GUESSING = 2_000_000;
  private static final long STEPS_FOR_GUESSING = 10_000_000;

  /**
   * How a play may go on from a state.
   *
   * @param over has every way
   * @param under has only real ways
   * @param unset a part of the state that counts as false as playing on begins, or null
   */
  public record Continuation(Step over, Step under, @Nullable Unknown unset) {}

  /** Says that the abstraction was too coarse. */
  private static final class Spurious extends Exception {
    private static final long serialVersionUID = 1;
    final transient Collection<Unknown> blamed;
    final transient Situation where;

    Spurious(Collection<Unknown> blamed, Situation where) {
      super(null, null, false, false);
      this.blamed = blamed;
      this.where = where;
    }
  }

  private interface Round {
    @Nullable Trace run(Abstraction view) throws Spurious, Undecided;
  }

  private final Atoms atoms;
  private final Bdd bdd;
  private final Step start;
  private final Step tick;
  private final boolean thorough;

  /** The tracked parts of the state, each with how often it has been refined. */
  private final Map<Unknown, Integer> levels = new LinkedHashMap<>();

  private final Set<String> numbers = new LinkedHashSet<>();
  private int depth;

  /** A play that was found, though there may be a shorter one. */
  private @Nullable Trace best;

  /**
   * Makes a search.
   *
   * @param thorough whether to refine as far as can be, to use any double at all in a play, and to
   *     go on until a play is known to be a shortest one
   */
  public Search(Atoms atoms, Step start, Step tick, boolean thorough) {
    this.atoms = atoms;
    this.bdd = atoms.bdd;
    this.start = start;
    this.tick = tick;
    this.thorough = thorough;
  }

  /**
   * Returns a shortest play that ends where a condition on choices holds, or null if there is none.
   */
  public @Nullable Trace reach(int target) throws Undecided {
    long steps = bdd.stepsLeft();
    List<Unknown> guesses = new ArrayList<>();
    return refining(
        List.of(target),
        List.of(start, tick),
        view -> {
          if (steps - bdd.stepsLeft() > STEPS_BEFORE_GUESSING
              && guesses.isEmpty()
              && guess(target, guesses)) {
            return null;
          }
          AbstractStep first = new AbstractStep(view, start);
          AbstractStep each = new AbstractStep(view, tick);
          List<Integer> rings = rings(target, each::before, initial(first), true);
          return meets(rings, initial(first))
              ? finish(view, rings, walk(first, each, rings))
              : null;
        });
  }

  /**
   * Returns a play that ends where a goal can no longer be reached, or null if there is none. It
   * over-approximates the states that can reach the goal to find such a play, under-approximates
   * them to find a proof, and refines where the two differ.
   *
   * @param excused where that does not matter
   * @param unsound where the steps no longer tell the truth; a play that leads there is returned
   *     too
   */
  public @Nullable Trace findDeadEnd(Continuation onward, int goal, int excused, int unsound)
      throws Undecided {
    Unknown unset = onward.unset();
    int beginning = unset == null ? Bdd.TRUE : atoms.is(unset, 0);
    return refining(
        List.of(goal, excused, unsound, beginning),
        List.of(start, tick, onward.over()),
        view -> {
          AbstractStep first = new AbstractStep(view, start);
          AbstractStep each = new AbstractStep(view, tick);
          AbstractStep on =
              onward.over().equals(tick) ? each : new AbstractStep(view, onward.over());
          int initial = initial(first);
          List<Integer> mayReach = rings(bdd.or(goal, unsound), on::before, FALSE, false);
          int may =
              bdd.andExists(last(mayReach), beginning, bdd.all(bdd.support(List.of(beginning))));
          List<Integer> cannotReach =
              rings(not(bdd.or(may, excused)), each::before, initial, false);
          if (meets(cannotReach, initial)
              && (best == null || cannotReach.size() < best.steps().size())) {
            best = finish(view, cannotReach, walk(first, each, cannotReach));
          }
          if (best != null && !thorough) {
            return best;
          }
          AbstractStep sure =
              onward.under().equals(onward.over()) ? on : new AbstractStep(view, onward.under());
          AbstractStep.Game game = sure.new Game();
          List<Integer> mustReach =
              rings(
                  bdd.and(goal, not(unsound)),
                  states -> bdd.and(game.before(states), not(unsound)),
                  FALSE,
                  false);
          int unproved = bdd.or(not(bdd.or(last(mustReach), excused)), unsound);
          List<Integer> rings = rings(unproved, each::before, initial, true);
          if (!meets(rings, initial) || (best != null && best.steps().size() <= rings.size())) {
            return best;
          }
          return explain(
              walk(first, each, rings), on, mayReach, sure, game, last(mustReach), unsound);
        });
  }

  /**
   * Tries whether one of the numbers that the last step reads is enough for a proof. A walk meets
   * its obstacles in the order of play, so it comes to that one last.
   */
  private boolean guess(int target, List<Unknown> guesses) {
    long end = bdd.stepsLeft() - STEPS_FOR_GUESSING;
    List<Unknown> flags = owners(List.of(target));
    flags.forEach(flag -> guesses.addAll(sources(flag)));
    for (Unknown guess : guesses) {
      if (!guess.isChoice() && guess.role == Unknown.Role.STATE && bdd.stepsLeft() > end) {
        int mark = bdd.size();
        Map<Unknown, Integer> few = new LinkedHashMap<>();
        track(flags, few);
        track(List.of(guess), few);
        Abstraction view = new Abstraction(atoms, few, List.of(start, tick));
        int initial = initial(new AbstractStep(view, start));
        boolean proved =
            !meets(rings(target, new AbstractStep(view, tick)::before, initial, true), initial);
        bdd.release(mark);
        if (proved) {
          return true;
        }
      }
    }
    return false;
  }

  /** Plays on from a doubtful state towards the goal, to find what the doubt comes from. */
  private Trace explain(
      List<Valuation> played,
      AbstractStep on,
      List<Integer> mayReach,
      AbstractStep sure,
      AbstractStep.Game game,
      int mustReach,
      int unsound)
      throws Spurious {
    Abstraction view = on.view;
    Situation doubted = played.get(played.size() - 1).after();
    Unknown deciding = game.deciding(mustReach);
    if (deciding != null) {
      throw new Spurious(List.of(deciding), doubted);
    }
    Situation now = doubted;
    while (!view.contains(mustReach, now)) {
      if (view.contains(unsound, now)) {
        return new Trace(played, 0, true);
      }
      int ring = mayReach.size() - 1;
      while (ring > 0 && view.contains(mayReach.get(ring - 1), now)) {
        ring--;
      }
      doubted = now;
      played.add(step(on, now, mayReach.get(Math.max(0, ring - 1))));
      now = played.get(played.size() - 1).after();
    }
    int losing = game.losing(mustReach);
    for (Unknown part : view.tracked) {
      losing = bdd.and(losing, view.is(part, doubted.of(part)));
    }
    Set<Unknown> blamed =
        new LinkedHashSet<>(Solver.core(atoms, losing, Solver.untracked(sure, doubted)));
    if (blamed.isEmpty()) {
      blamed.addAll(view.tracked);
      sure.terms.keySet().stream()
          .filter(term -> term instanceof Term.Apply || atoms.expandSummary(term) != null)
          .forEach(term -> blamed.addAll(atoms.sources(term)));
    }
    noteNumbers(sure);
    throw new Spurious(blamed, doubted);
  }

  private @Nullable Trace refining(List<Integer> conditions, List<Step> steps, Round round)
      throws Undecided {
    steps.forEach(this::addThresholds);
    int mark = bdd.size();
    try {
      track(owners(conditions), levels);
      while (true) {
        Abstraction view = new Abstraction(atoms, levels, steps);
        try {
          return round.run(view);
        } catch (Spurious spurious) {
          if (!refine(view, spurious)) {
            throw new Undecided(Undecided.Cause.NUMBERS, depth, List.copyOf(numbers));
          }
        }
        bdd.release(mark);
      }
    } catch (OutOfEffort | Undecided stopped) {
      if (best != null) {
        return new Trace(best.steps(), best.seed(), false);
      }
      throw stopped instanceof Undecided known
          ? known
          : new Undecided(Undecided.Cause.EFFORT, depth, List.copyOf(numbers));
    } finally {
      bdd.release(mark);
    }
  }

  /**
   * Divides the inputs more finely where they meet other unknowns: by sign, which decides most
   * products, and as the state that they are stored in is divided.
   */
  private void addThresholds(Step step) {
    List<Term> mixed = new ArrayList<>(atoms.placed());
    step.next()
        .forEach(
            (part, value) -> {
              for (Term term : value.guards().keySet()) {
                mixed.add(term);
                if (term.unknowns().size() == 1 && !term.unknowns().get(0).isState()) {
                  atoms.thresholds(part).keySet().forEach(bound -> atoms.below(term, bound));
                }
              }
            });
    for (Term term : mixed) {
      for (Unknown input : term.unknowns().size() > 1 ? term.unknowns() : List.<Unknown>of()) {
        if (input.role == Unknown.Role.INPUT && input.domain.listed().isEmpty()) {
          RelevantValues.SAMPLES.forEach(sample -> atoms.compare(Relation.EQUAL, input, sample));
        }
      }
    }
  }

  private List<Unknown> owners(Collection<Integer> conditions) {
    return bdd.support(conditions).stream()
        .map(atoms::owner)
        .distinct()
        .filter(term -> term instanceof Unknown part && part.isState())
        .map(Unknown.class::cast)
        .toList();
  }

  /** Tracks some parts of the state, and the control state on which they depend. */
  private void track(Collection<Unknown> parts, Map<Unknown, Integer> tracked) {
    Deque<Unknown> open = new ArrayDeque<>(parts);
    while (!open.isEmpty()) {
      Unknown part = open.poll();
      if (tracked.putIfAbsent(part, 0) == null) {
        sources(part).stream()
            .filter(other -> other.role == Unknown.Role.CONTROL)
            .forEach(open::add);
      }
    }
  }

  /** Returns the parts of the state that a tick tests, to work out one. */
  private List<Unknown> sources(Unknown part) {
    return owners(Objects.requireNonNull(tick.next().get(part)).guards().values());
  }

  /** Returns false if there is nothing more to know. */
  private boolean refine(Abstraction view, Spurious spurious) {
    List<Unknown> vague =
        spurious.blamed.stream()
            .filter(part -> part.isState() && !view.isExact(part, spurious.where.of(part)))
            .filter(
                part -> levels.getOrDefault(part, 0) < (thorough ? RelevantValues.LAST_LEVEL : 1))
            .toList();
    // A number's points come from those of the numbers that it is made of.
    Map<Unknown, Integer> before = new LinkedHashMap<>(levels);
    Set<Unknown> behind = new LinkedHashSet<>();
    for (Unknown part : vague.isEmpty() ? before.keySet() : vague) {
      if (before.containsKey(part)) {
        Objects.requireNonNull(tick.next().get(part))
            .guards()
            .keySet()
            .forEach(term -> behind.addAll(atoms.sources(term)));
      }
    }
    behind.removeIf(part -> !part.isState());
    track(behind, levels);
    behind.forEach(part -> levels.merge(part, 1, Math::max));
    vague.stream()
        .filter(before::containsKey)
        .forEach(part -> levels.put(part, before.getOrDefault(part, 0) + 1));
    track(vague, levels);
    return !levels.equals(before);
  }

  private int initial(AbstractStep first) {
    return bdd.shift(first.transitions, -Atoms.NEXT);
  }

  private static int last(List<Integer> rings) {
    return rings.get(rings.size() - 1);
  }

  private boolean meets(List<Integer> rings, int initial) {
    return bdd.and(last(rings), initial) != FALSE;
  }

  /**
   * Returns the states that are no more than 0, 1, 2 and so on steps before a target, until they
   * stop growing or meet some others.
   *
   * @param bounding whether no play that is sought can be shorter than the way found here
   */
  private List<Integer> rings(int target, IntUnaryOperator before, int until, boolean bounding) {
    List<Integer> rings = new ArrayList<>(List.of(target));
    int mark = bdd.size();
    int kept = 1;
    while (!meets(rings, until)) {
      depth = bounding ? Math.max(depth, rings.size()) : depth;
      int wider = bdd.or(last(rings), before.applyAsInt(last(rings)));
      if (wider == last(rings)) {
        break;
      }
      rings.add(wider);
      if (bdd.tidy(mark, rings.subList(kept, rings.size()))) {
        mark = bdd.size();
        kept = rings.size();
      }
    }
    return rings;
  }

  private List<Valuation> walk(AbstractStep first, AbstractStep each, List<Integer> rings)
      throws Spurious {
    List<Valuation> played = new ArrayList<>();
    Situation now = Situation.UNSTARTED;
    for (int ring = rings.size() - 1; ring >= 0; ring--) {
      played.add(step(played.isEmpty() ? first : each, now, rings.get(ring)));
      now = played.get(played.size() - 1).after();
    }
    return played;
  }

  private Valuation step(AbstractStep relation, Situation from, int wanted) throws Spurious {
    int mark = bdd.size();
    Solver solver = new Solver(relation, from, wanted, thorough);
    Valuation played = solver.solve();
    if (played == null) {
      noteNumbers(relation);
      throw new Spurious(solver.blame(), from);
    } else if (bdd.size() - mark > MAX_LEFT_BY_A_STEP) {
      bdd.release(mark);
    }
    return played;
  }

  private void noteNumbers(AbstractStep relation) {
    Set<Unknown> mixed = new LinkedHashSet<>();
    relation.terms.keySet().stream()
        .filter(Term.Apply.class::isInstance)
        .forEach(term -> mixed.addAll(atoms.sources(term)));
    for (Unknown part : relation.view.tracked) {
      Objects.requireNonNull(relation.step.next().get(part))
          .guards()
          .keySet()
          .forEach(term -> mixed.addAll(atoms.sources(term)));
    }
    for (Step.Input input : relation.step.inputs()) {
      if (mixed.contains(input.unknown())
          && !input.unknown().whole
          && input.unknown().domain.listed().isEmpty()) {
        numbers.add(input.unknown().name.replaceFirst("#.*", ""));
      }
    }
  }

  private Trace finish(Abstraction view, List<Integer> rings, List<Valuation> played)
      throws Undecided {
    long left = bdd.stepsLeft();
    Trace trace = new Trace(played, 0, true).minimal(end -> view.contains(rings.get(0), end));
    // Tidying may have used up all the effort, which is no reason to lose the play.
    bdd.allow(left);
    Trace seeded =
        trace.seeded(bdd, at -> after -> view.contains(rings.get(rings.size() - 1 - at), after));
    if (seeded == null) {
      throw new Undecided(Undecided.Cause.DICE, depth, List.of());
    }
    return seeded;
  }
}
