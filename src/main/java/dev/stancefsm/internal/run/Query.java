package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.lower.Lowering;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.program.Fault;
import dev.stancefsm.internal.compile.program.Host;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.program.Runner;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.internal.run.interpreter.Interpreter;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An expression that is ready to be worked out for any machine of one executable. It runs on a copy
 * of the slots, so it changes nothing and may be asked in the middle of a tick. Thread-safe.
 */
public final class Query {
  private final Executable executable;
  private final Program program;
  private final Interpreter interpreter;
  private final int slotsToCopy;
  private final ValueType type;

  /** Kept between readings, so that only one that overlaps another allocates. */
  private final AtomicReference<@Nullable Reading> spare = new AtomicReference<>();

  Query(
      Executable executable,
      boolean tunable,
      Expr expr,
      StateDef from,
      @Nullable Function<Expr, Operand> lastTick) {
    Layout layout = executable.layout();
    this.executable = executable;
    this.program =
        new Lowering(executable.model(), layout, tunable).query(expr, from, lastTick).program();
    this.interpreter = new Interpreter(program, executable.linkage());
    this.slotsToCopy = tunable ? layout.endOfParams() : layout.firstOwn();
    this.type = expr.type();
  }

  /**
   * Works out what a scenario asks, seen from the root between ticks.
   *
   * @param lastTick see {@link Lowering#query}
   */
  public static Value once(Instance machine, Expr expr, Predicate<Expr> lastTick) {
    Query query =
        new Query(
            machine.executable(),
            machine.core().wiring.tunable,
            expr,
            machine.model().root(),
            part -> Operand.ofBoolean(lastTick.test(part)));
    return query.type == ValueType.TEXT
        ? Value.of(query.text(machine.core()))
        : Value.ofBits(query.type, query.bits(machine.core()));
  }

  /** Returns a boolean or a number as a slot would hold it. */
  public long bits(MachineCore machine) {
    Reading reading = read(machine);
    long bits = reading.slots[Layout.TICK];
    spare.set(reading);
    return bits;
  }

  public String text(MachineCore machine) {
    Reading reading = read(machine);
    String text = Runner.arguments(reading).storedText(0);
    spare.set(reading);
    return text;
  }

  private Reading read(MachineCore machine) {
    Reading reading = spare.getAndSet(null);
    reading = reading != null ? reading : new Reading();
    System.arraycopy(machine.slots(), 0, reading.slots, 0, slotsToCopy);
    for (int i = 0;
        machine.status != MachineCore.RUNNING && i < executable.model().triggers().size();
        i++) {
      reading.slots[Layout.triggerSlot(i)] &= ~Layout.trueBit(i);
    }
    try {
      interpreter.start(reading.slots, machine.context, reading);
    } catch (Fault fault) {
      throw executable.reported(Failure.of(fault, machine));
    }
    return reading;
  }

  /** An expression makes no request and gives no signal. */
  private final class Reading extends Host {
    final long[] slots = new long[program.slots()];

    Reading() {
      arguments = executable.linkage().arguments().get().over(slots, program.texts() + 1);
    }

    @Override
    protected String text(String param) {
      return executable.nameIndex().param(param).value().text();
    }
  }
}
