package dev.stancefsm.internal.tools.prove.symbolic;

import static dev.stancefsm.internal.tools.prove.logic.Bdd.FALSE;

import dev.stancefsm.internal.compile.program.Fragment;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Operand.Kind;
import dev.stancefsm.internal.compile.program.Operand.Primitive;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.program.Site;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Bdd;
import dev.stancefsm.internal.tools.prove.logic.Cases;
import dev.stancefsm.internal.tools.prove.logic.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Runs a program down all its paths at once. Each operation takes effect only where the path
 * condition holds, and the value of an operand means nothing elsewhere. A boolean has a case only
 * for 1.
 */
final class SymbolicRunner implements Op.Visitor<Integer>, Operand.Visitor<Cases> {
  /** What a program calls. Each method takes the condition under which it is called. */
  interface Host {
    Cases ask(Site site, List<Cases> arguments, int where);

    void act(Site site, List<Cases> arguments, int where);

    boolean wantsArguments();

    /** Returns a number from 0 up to 1. */
    Cases draw(int where);

    /** Returns where the answer is true. */
    int request(Operand.Request request, int where);

    void signal(Op.Signal signal, int where);
  }

  private final Atoms atoms;
  private final Bdd bdd;
  private final Program program;
  private final Memory memory;
  private final Host host;
  private int path = Bdd.TRUE;

  /** Where the running procedure has returned true. */
  private int returned = FALSE;

  SymbolicRunner(Atoms atoms, Program program, Memory memory, Host host) {
    this.atoms = atoms;
    this.bdd = atoms.bdd;
    this.program = program;
    this.memory = memory;
    this.host = host;
    program.procedures().forEach(procedure -> procedure.body().forEach(this::findBits));
  }

  private void findBits(Fragment fragment) {
    if (fragment instanceof Op.Store store && isBitwise(store.value())) {
      memory.bitsOf(store.slot());
    }
    fragment.parts().forEach(this::findBits);
  }

  private static boolean isBitwise(Operand operand) {
    return operand instanceof Operand.Compute compute
        && List.of(Primitive.AND, Primitive.OR, Primitive.SHIFT_LEFT).contains(compute.primitive());
  }

  /** Runs a procedure, and returns where it returns true. */
  int run(int procedure) {
    int entry = path;
    int outer = returned;
    returned = FALSE;
    run(program.procedures().get(procedure).body(), entry);
    int result = returned;
    returned = outer;
    path = entry;
    return result;
  }

  /** Runs operations, and returns where they reach their end. */
  private int run(List<Op> ops, int where) {
    int going = where;
    for (int i = 0; i < ops.size() && going != FALSE; i++) {
      bdd.spend(1);
      path = going;
      going = ops.get(i).accept(this);
    }
    return going;
  }

  /** Returns where a condition and a test both hold. */
  int test(Operand test, int where) {
    return bdd.and(where, at(test, where).is(1));
  }

  private Cases at(Operand operand, int where) {
    int outer = path;
    path = where;
    Cases value = where == FALSE ? Cases.none(atoms) : operand.accept(this);
    path = outer;
    return value;
  }

  /** Returns a value with a case for every path, as it is stored. */
  Cases value(Operand operand) {
    return operand.kind() == Kind.BOOLEAN
        ? Cases.ofBoolean(atoms, test(operand, path))
        : operand.accept(this);
  }

  private Cases truth(int condition) {
    return new Cases(atoms, Map.of(atoms.terms.one, condition));
  }

  @Override
  public Integer store(Op.Store op) {
    if (!isBitwise(op.value())) {
      memory.store(op.slot(), value(op.value()), path);
      if (op.value().kind() == Kind.DOUBLE) {
        memory.store(op.slot(), memory.load(op.slot()).summarised(), Bdd.TRUE);
      }
      return path;
    }
    Operand.Compute update = (Operand.Compute) op.value();
    long operand = ((Operand.Constant) update.parts().get(1)).bits();
    if (!update.parts().get(0).equals(Operand.load(op.slot()))
        || (update.primitive() == Primitive.SHIFT_LEFT && path != Bdd.TRUE)) {
      throw new IllegalStateException("bits are only changed in place: " + op);
    } else if (update.primitive() == Primitive.SHIFT_LEFT) {
      memory.shiftLeft(op.slot(), (int) operand);
    } else {
      boolean on = update.primitive() == Primitive.OR;
      memory.set(op.slot(), on ? operand : ~operand, on, path);
    }
    return path;
  }

  @Override
  public Integer storeText(Op.StoreText op) {
    throw new IllegalStateException("text is stored only as an argument");
  }

  @Override
  public Integer clear(Op.Clear op) {
    for (int slot = op.from(); slot < op.to(); slot++) {
      memory.clear(slot, path);
    }
    return path;
  }

  @Override
  public Integer branch(Op.If op) {
    int entry = path;
    int then = test(op.test(), entry);
    int otherwise = bdd.and(entry, Bdd.not(then));
    int afterThen = run(op.then(), then);
    int afterOtherwise = run(op.otherwise(), otherwise);
    return afterThen == then && afterOtherwise == otherwise
        ? entry
        : bdd.or(afterThen, afterOtherwise);
  }

  @Override
  public Integer choose(Op.Switch op) {
    int entry = path;
    int going = entry;
    Cases key = memory.load(op.slot());
    for (Op.Case each : op.cases()) {
      int chosen = bdd.and(entry, key.is(each.key()));
      int after = run(each.body(), chosen);
      going = after == chosen ? going : bdd.and(going, bdd.or(Bdd.not(chosen), after));
    }
    return going;
  }

  @Override
  public Integer repeat(Op.Repeat op) {
    for (int going = path; going != FALSE; ) {
      going = test(op.test(), going);
    }
    return path;
  }

  @Override
  public Integer perform(Op.Do op) {
    op.call().accept(this);
    return path;
  }

  @Override
  public Integer leave(Op.Return op) {
    returned = op.result() ? bdd.or(returned, path) : returned;
    return FALSE;
  }

  @Override
  public Integer signal(Op.Signal op) {
    host.signal(op, path);
    return path;
  }

  @Override
  public Cases constant(Operand.Constant operand) {
    return operand.kind() == Kind.TEXT
        ? Cases.of(atoms, atoms.terms.text(operand.text()))
        : Cases.of(
            atoms, operand.kind() == Kind.DOUBLE ? operand.number() : (double) operand.bits());
  }

  @Override
  public Cases load(Operand.Load operand) {
    return memory.load(operand.slot());
  }

  @Override
  public Cases not(Operand.Not operand) {
    return truth(Bdd.not(test(operand.test(), path)));
  }

  @Override
  public Cases logic(Operand.Logic operand) {
    int undecided = path;
    for (Operand part : operand.parts()) {
      int holds = test(part, undecided);
      undecided = operand.all() ? holds : bdd.and(undecided, Bdd.not(holds));
    }
    return truth(Bdd.is(undecided, operand.all()));
  }

  @Override
  public Cases compare(Operand.Compare operand) {
    Relation relation = operand.relation();
    boolean masked = isBitwise(operand.left());
    Operand word = masked ? ((Operand.Compute) operand.left()).parts().get(0) : operand.left();
    if (word instanceof Operand.Load load && (masked || memory.hasBits(load.slot()))) {
      if (relation != Relation.UNEQUAL || !operand.right().equals(Operand.ofLong(0))) {
        throw new IllegalStateException("bits are only tested for being set: " + operand);
      }
      long mask = masked ? ((Operand.Constant) operand.left().parts().get(1)).bits() : -1;
      return truth(
          memory.hasBits(load.slot())
              ? memory.any(load.slot(), mask)
              : mask == 1 ? memory.load(load.slot()).is(1) : FALSE);
    }
    boolean longs = operand.left().kind() == Kind.LONG;
    return truth(
        value(operand.left())
            .test(
                value(operand.right()),
                path,
                (a, b) ->
                    longs ? atoms.compareLongs(relation, a, b) : atoms.compare(relation, a, b)));
  }

  @Override
  public Cases member(Operand.Member operand) {
    Cases value = memory.load(operand.slot());
    return truth(operand.set().stream().map(value::is).reduce(FALSE, bdd::or));
  }

  @Override
  public Cases sharedText(Operand.SharedText operand) {
    throw new IllegalStateException("a proved program has its params as constants");
  }

  @Override
  public Cases select(Operand.Select operand) {
    int then = test(operand.test(), path);
    int otherwise = bdd.and(path, Bdd.not(then));
    return at(operand.then(), then)
        .where(then)
        .with(at(operand.otherwise(), otherwise).where(otherwise));
  }

  @Override
  public Cases word(Operand.Word operand) {
    return memory
        .load(operand.slot())
        .map(place -> atoms.terms.text(operand.words().get((int) place.range.low())));
  }

  @Override
  public Cases placeOfWord(Operand.PlaceOfWord operand) {
    Cases text = value(operand.text());
    Cases place = Cases.none(atoms);
    for (String word : operand.words()) {
      Cases wanted = Cases.of(atoms, atoms.terms.text(word));
      int equal = text.test(wanted, path, (a, b) -> atoms.compare(Relation.EQUAL, a, b));
      place = place.replacedWhere(equal, Cases.of(atoms, operand.words().indexOf(word)));
    }
    return place;
  }

  @Override
  public Cases arithmetic(Operand.Arithmetic operand) {
    Operation operation =
        switch (operand.operator()) {
          case ADD -> Operation.ADD;
          case SUBTRACT -> Operation.SUBTRACT;
          case MULTIPLY -> Operation.MULTIPLY;
          case DIVIDE -> Operation.DIVIDE;
          case REMAINDER -> Operation.REMAINDER;
        };
    return apply(operation, operand.parts());
  }

  /** Applies an operation to the first one or two operands. */
  private Cases apply(Operation operation, List<Operand> parts) {
    Cases left = value(parts.get(0));
    return left.apply(operation, parts.size() > 1 ? value(parts.get(1)) : Cases.of(atoms, 0), path);
  }

  @Override
  public Cases apply(Operand.Apply operand) {
    List<Operand> parts = operand.parts();
    return switch (operand.function()) {
      case MIN -> apply(Operation.MIN, parts);
      case MAX -> apply(Operation.MAX, parts);
      case ABS -> apply(Operation.ABS, parts);
      case FLOOR -> apply(Operation.FLOOR, parts);
      case CEIL -> apply(Operation.CEIL, parts);
      case SQRT -> apply(Operation.SQRT, parts);
      case CLAMP -> apply(Operation.MAX, parts).apply(Operation.MIN, value(parts.get(2)), path);
    };
  }

  @Override
  public Cases compute(Operand.Compute operand) {
    List<Operand> parts = operand.parts();
    return switch (operand.primitive()) {
      case ADD -> apply(Operation.LONG_ADD, parts);
      case SUBTRACT -> apply(Operation.LONG_SUBTRACT, parts);
      case LENGTH ->
          apply(Operation.SECONDS_TO_TICKS, parts).apply(Operation.MAX, value(parts.get(2)), path);
      case SNAP -> apply(Operation.SNAP_TO_TICK, parts);
      case IN_UNITS -> apply(Operation.IN_UNITS, parts);
      case AS_SCALE -> apply(Operation.AS_SCALE, parts);
      case SCALED -> apply(Operation.SCALED, parts);
      case NEGATE -> apply(Operation.NEGATE, parts);
      case TO_DOUBLE -> value(parts.get(0));
      case AND, OR, SHIFT_LEFT -> throw new IllegalStateException("bits are no number: " + operand);
    };
  }

  @Override
  public Cases draw(Operand.Draw operand) {
    Cases low = value(operand.low());
    Cases span = value(operand.high()).apply(Operation.SUBTRACT, low, path);
    return low.apply(Operation.ADD, host.draw(path).apply(Operation.MULTIPLY, span, path), path);
  }

  @Override
  public Cases call(Operand.Call operand) {
    return truth(run(operand.procedure()));
  }

  /**
   * What comes before a call is a store for each argument, and then sensors, which change nothing.
   */
  @Override
  public Cases callGame(Operand.CallGame operand) {
    Site site = program.sites().get(operand.site());
    boolean action = operand.kind() == Kind.NOTHING;
    List<Cases> arguments = new ArrayList<>();
    for (int i = 0; i < site.parameters().size(); i++) {
      if (site.constants() != null) {
        arguments.add(Cases.of(atoms, Values.term(atoms, site.constants().get(i))));
      } else if (!action || host.wantsArguments() || mayDraw(operand.before().get(i))) {
        arguments.add(value((Operand) operand.before().get(i).parts().get(0)));
      }
    }
    if (action) {
      host.act(site, arguments, path);
      return Cases.none(atoms);
    }
    return host.ask(site, arguments, path);
  }

  private static boolean mayDraw(Fragment fragment) {
    return fragment instanceof Operand.Draw
        || fragment instanceof Operand.Call
        || fragment.parts().stream().anyMatch(SymbolicRunner::mayDraw);
  }

  @Override
  public Cases request(Operand.Request operand) {
    return truth(host.request(operand, path));
  }

  @Override
  public Cases watch(Operand.Watch operand) {
    return operand.value().accept(this);
  }
}
