package dev.stancefsm.internal.tools.prove.symbolic;

import static dev.stancefsm.internal.tools.prove.logic.Bdd.FALSE;
import static dev.stancefsm.internal.tools.prove.logic.Bdd.TRUE;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Event;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.program.Site;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.play.scenario.Assumptions;
import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Bdd;
import dev.stancefsm.internal.tools.prove.logic.Cases;
import dev.stancefsm.internal.tools.prove.logic.Operation;
import dev.stancefsm.internal.tools.prove.logic.Term;
import dev.stancefsm.internal.tools.prove.logic.Unknown;
import dev.stancefsm.internal.tools.prove.search.Valuation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;

/** One machine in one step, for all states and inputs at once. It can then be asked what it did. */
public final class SymbolicMachine implements SymbolicRunner.Host {
  /** An action, where it runs and how many have run before it. */
  private record Call(Signature name, List<Cases> arguments, Cases earlier) {}

  private final MachineEncoding subject;
  private final SymbolicGame game;
  private final Atoms atoms;
  private final Bdd bdd;
  private final Model model;
  private final boolean starting;
  private final boolean compared;
  private final boolean counting;
  private final Memory memory;
  private final SymbolicQueue queue;
  private final List<Call> calls = new ArrayList<>();

  /** Where each thing has happened, by its kind and its subject. */
  private final Map<List<Object>, Integer> happened = new HashMap<>();

  private int callsInStep;
  private Cases actions;
  private Cases drawn;

  /** Takes also whether its actions are to be compared with another's. */
  SymbolicMachine(MachineEncoding subject, SymbolicGame game, boolean starting, boolean compared) {
    this.subject = subject;
    this.game = game;
    this.atoms = subject.atoms;
    this.bdd = atoms.bdd;
    this.model = subject.executable.model();
    this.starting = starting;
    this.compared = compared;
    this.counting = compared || !game.assumed.steady().containsAll(Assumptions.questions(model));
    this.memory = starting ? subject.cells.unstarted() : subject.cells.started();
    this.queue = new SymbolicQueue(subject, memory);
    this.actions = Cases.of(atoms, 0);
    this.drawn = actions;
  }

  void run() {
    SymbolicRunner runner = new SymbolicRunner(atoms, subject.program, memory, this);
    if (!starting) {
      for (VarDef written : game.assumed.written()) {
        int index = subject.executable.nameIndex().find(Cell.Kind.VAR, written.name());
        if (index >= 0) {
          int slot = subject.executable.layout().variable(index);
          int writes = game.isWritten(written);
          memory.store(
              slot,
              Values.converted(
                  game.given(written, -1), written, model.vars().get(index), memory.load(slot)),
              writes);
        }
      }
      queue.arrive(game);
    }
    runner.run(starting ? Program.START : Program.TICK);
    callsInStep = calls.size();
  }

  /** Adds its state to that of a step, and returns where its queue had too little room. */
  int read(Map<Unknown, Cases> next) {
    next.putAll(subject.cells.read(memory));
    return queue.read(next);
  }

  /** Goes on to draw a frame of some length and lag, and then to stop. */
  public void frameAndStop(Cases seconds, Cases lag) {
    Layout layout = subject.executable.layout();
    for (int i = 0; i < model.triggers().size(); i++) {
      memory.set(Layout.triggerSlot(i), Layout.trueBit(i), false, TRUE);
    }
    if (layout.frameLength() != Layout.NONE) {
      memory.store(layout.frameLength(), seconds, TRUE);
      memory.store(layout.frameLag(), lag, TRUE);
      new SymbolicRunner(atoms, subject.program, memory, this).run(Program.FRAME);
    }
    new SymbolicRunner(atoms, subject.lowering.stop(false).program(), memory, this)
        .run(Program.START);
  }

  /** Returns where a condition holds, as a scenario's {@code that} would read it now. */
  public int holds(Expr condition) {
    Program query = subject.lowering.query(condition, model.root(), this::ofLastTick).program();
    Op.Store answer = (Op.Store) query.procedures().get(Program.START).body().get(0);
    return new SymbolicRunner(atoms, query, memory, this).test(answer.value(), TRUE);
  }

  /** Puts a part's truth in a slot that no program has, and returns a test of that. */
  private Operand ofLastTick(Expr part) {
    int truth;
    if (part instanceof Expr.Happened what) {
      truth = happened.getOrDefault(List.of(what.kind(), what.subject()), FALSE);
    } else if (part instanceof Expr.TriggerRef trigger) {
      truth = queue.hasArrived(trigger.index());
    } else {
      truth = starting ? FALSE : subject.cells.wasRunning(((Expr.TimerRef) part).index());
    }
    memory.store(-2 - truth, Cases.ofBoolean(atoms, truth), TRUE);
    return new Operand.Compare(Relation.EQUAL, Operand.load(-2 - truth), Operand.ofLong(1));
  }

  public int isActive(StateDef state) {
    return subject.cells.isActive(memory, state);
  }

  /** Returns a var's value, with a word as text. */
  public Cases variable(VarDef variable) {
    Cases value = memory.load(subject.executable.layout().slotOf(variable));
    return variable.words().isEmpty()
        ? value
        : value.map(place -> atoms.terms.text(variable.words().get((int) place.range.low())));
  }

  /** Returns the name and each argument of the actions so far, by their places among those. */
  public Map<List<Object>, Cases> callsByPlace() {
    Map<List<Object>, Cases> parts = new LinkedHashMap<>();
    for (Call call : calls) {
      List<Cases> values = new ArrayList<>(call.arguments());
      values.add(0, Cases.of(atoms, atoms.terms.text(call.name().usage())));
      call.earlier()
          .guards()
          .forEach(
              (place, guard) -> {
                for (int i = 0; i < values.size(); i++) {
                  parts.merge(List.of(place, i), values.get(i).where(guard), Cases::with);
                }
              });
    }
    return parts;
  }

  /** Returns the names of the actions of a step that was played, if they are counted. */
  List<String> actions(Valuation played) {
    return calls.subList(0, callsInStep).stream()
        .filter(call -> !Double.isNaN(played.of(call.earlier())))
        .map(call -> call.name().name())
        .toList();
  }

  public Cases actions() {
    return actions;
  }

  public Cases drawn() {
    return drawn;
  }

  @Override
  public Cases ask(Site site, List<Cases> arguments, int where) {
    List<Cases> answers = new ArrayList<>();
    forEach(
        arguments,
        new ArrayList<>(),
        where,
        (terms, guard) -> {
          Signature name = model.gameNames().get(site.callback());
          Cases answer =
              game.answer(new SymbolicGame.Question(name, terms, site.choices()), actions, guard);
          answers.add(guard == where ? answer : answer.where(guard));
        });
    return answers.stream().reduce(Cases.none(atoms), Cases::with);
  }

  /** Visits each list of terms that some values may be, with the condition under which they are. */
  private void forEach(
      List<Cases> values, List<Term> chosen, int where, ObjIntConsumer<List<Term>> visitor) {
    if (chosen.size() == values.size()) {
      visitor.accept(List.copyOf(chosen), where);
      return;
    }
    values
        .get(chosen.size())
        .where(where)
        .guards()
        .forEach(
            (term, guard) -> {
              chosen.add(term);
              forEach(values, chosen, guard, visitor);
              chosen.remove(chosen.size() - 1);
            });
  }

  @Override
  public void act(Site site, List<Cases> arguments, int where) {
    Signature name = model.gameNames().get(site.callback());
    happened.merge(List.of(Expr.Happened.Kind.DID, name.name()), where, bdd::or);
    if (counting) {
      calls.add(new Call(name, arguments, actions.where(where)));
      actions = oneMore(actions, where);
    }
  }

  private Cases oneMore(Cases count, int where) {
    return count.replacedWhere(where, count.apply(Operation.LONG_ADD, Cases.of(atoms, 1), where));
  }

  @Override
  public boolean wantsArguments() {
    return compared;
  }

  @Override
  public Cases draw(int where) {
    Cases die = drawn.where(where).map(earlier -> game.die((int) earlier.range.low()));
    drawn = oneMore(drawn, where);
    return die;
  }

  /** Setting a clock back changes nothing that is counted from now, short of ages of decades. */
  @Override
  public int request(Operand.Request request, int where) {
    switch (request.verb()) {
      case DEQUEUE -> {
        return queue.dequeue(request.slot(), where);
      }
      case ENQUEUE -> queue.enqueue(request.message(), request.slot(), where);
      case POSTPONE -> queue.postpone(request.message(), where);
      case SET_BACK -> {}
    }
    return where;
  }

  @Override
  public void signal(Op.Signal signal, int where) {
    Event event = Event.of(signal.event());
    if (event == Event.ENTERED || event == Event.EXITED) {
      Expr.Happened.Kind kind =
          event == Event.ENTERED ? Expr.Happened.Kind.ENTERED : Expr.Happened.Kind.EXITED;
      happened.merge(List.of(kind, model.states().get(signal.subject()).path()), where, bdd::or);
    }
  }
}
