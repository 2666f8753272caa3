package dev.stancefsm.internal.run.interpreter;

import dev.stancefsm.internal.compile.program.Host;
import dev.stancefsm.internal.compile.program.Runner;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One step of a program, linked to the steps that can follow it. A test goes on to {@code next} if
 * it holds and to {@code other} if not. Nothing changes once the {@link Linker} has finished.
 *
 * <p>All kinds share one class, told apart by a code, since a virtual call for each step would cost
 * more than most steps do.
 */
@SuppressWarnings("NullAway") // An instruction has the fields that its code needs.
final class Instruction {
  /** Returns whether {@code literal} is other than 0. */
  static final int RETURN = 0;

  /** {@code slots[a] = ((slots[b] * factor) & mask) + literal}, which covers most stores. */
  static final int UPDATE = 1;

  /** Tests the game's predicate at {@code site}. */
  static final int ASK = 2;

  /** Tests {@code (slots[a] & mask) == literal}. */
  static final int MATCHES = 3;

  /** Goes on to {@code cases[slots[a] - b]}, or to {@code next} if there is no such case. */
  static final int SWITCH = 4;

  /** Tests {@code slots[a] < slots[b] * factor + literal}. */
  static final int SLOTS_LESS = 5;

  /** Tests {@code slots[a] == slots[b] * factor + literal}. */
  static final int SLOTS_EQUAL = 6;

  /** Runs the game's action at {@code site}. The codes after this one are left to {@link #step}. */
  static final int ACT = 7;

  /** Tests {@code low <= value && value <= high}. */
  static final int WITHIN = 8;

  /** Tests {@code value}. */
  static final int TEST = 9;

  /** Runs {@code callee}, and tests what it returns. */
  static final int CALL = 10;

  /** Goes on to the case whose place {@code slots[a]} has among {@code keys}. */
  static final int SEARCH = 11;

  /** {@code slots[a] = value}. */
  static final int STORE = 12;

  /** Makes {@code value} the text argument at {@code a}. */
  static final int STORE_TEXT = 13;

  /** Zeroes the slots from {@code a} up to {@code b}. */
  static final int CLEAR = 14;

  /** Tells the host of event {@code a}, with subject {@code b} and detail {@code literal}. */
  static final int SIGNAL = 15;

  private final int code;
  private final int a;
  private final int b;
  private final long literal;
  private final Instruction other;
  Instruction next;
  long factor;
  long mask;
  double low;
  double high;
  Instruction callee;
  Instruction[] cases;
  int[] keys;
  Evaluator value;
  LinkedSite site;

  /**
   * The site's {@link LinkedSite#plainPredicate}. Ticks ask these most, so it is one load nearer.
   */
  @Nullable Predicate<Object> predicate;

  /** Makes an instruction that nothing follows. */
  Instruction(int code, long literal) {
    this(code, 0, 0, literal, null, null);
  }

  Instruction(int code, int a, int b, long literal, Instruction next, Instruction other) {
    this.code = code;
    this.a = a;
    this.b = b;
    this.literal = literal;
    this.next = next;
    this.other = other;
  }

  static boolean run(Instruction first, long[] slots, Object context, Host host) {
    Instruction at = first.pastUpdates(slots);
    while (true) {
      // Plain tests predict better than one jump through a table. They stand in the order that a
      // tick tends to need them: its timers, the active state, its transitions and its actions.
      while (at.code == ASK) {
        at = at.branch(at.ask(context, host), slots);
      }
      while (at.code == MATCHES) {
        at = at.branch((slots[at.a] & at.mask) == at.literal, slots);
      }
      while (at.code == SWITCH) {
        at = at.choose((int) slots[at.a] - at.b);
      }
      if (at.code == SLOTS_EQUAL) {
        at = at.branch(slots[at.a] == slots[at.b] * at.factor + at.literal, slots);
      }
      while (at.code == SLOTS_LESS) {
        at = at.branch(slots[at.a] < slots[at.b] * at.factor + at.literal, slots);
      }
      while (at.code == ASK) {
        at = at.branch(at.ask(context, host), slots);
      }
      if (at.code == ACT) {
        at.site.act(context, host);
        at = at.next;
      }
      if (at.code == RETURN) {
        return at.literal != 0;
      } else if (at.code > ACT) {
        at = at.step(slots, context, host);
      }
      at = at.pastUpdates(slots);
    }
  }

  private boolean ask(Object context, Host host) {
    try {
      return predicate != null ? predicate.test(context) : site.testWithArguments(context, host);
    } catch (Throwable thrown) {
      throw site.fault(thrown);
    }
  }

  /**
   * Goes on after a test. Each outcome runs its own update, if one comes next, which keeps the JIT
   * from picking the next instruction with a conditional move: the processor could not run ahead of
   * that.
   */
  private Instruction branch(boolean holds, long[] slots) {
    if (holds) {
      return next.code == UPDATE ? next.update(slots) : next;
    }
    return other.code == UPDATE ? other.update(slots) : other;
  }

  /** Runs the updates from here on, if there are any, and returns what follows them. */
  private Instruction pastUpdates(long[] slots) {
    Instruction at = this;
    while (at.code == UPDATE) {
      at = at.update(slots);
    }
    return at;
  }

  private Instruction update(long[] slots) {
    slots[a] = ((slots[b] * factor) & mask) + literal;
    return next;
  }

  private Instruction choose(int index) {
    return index >= 0 && index < cases.length ? cases[index] : next;
  }

  /** Runs one of the less common instructions, and returns the one that follows. */
  private Instruction step(long[] slots, Object context, Host host) {
    boolean holds = true;
    switch (code) {
      case WITHIN -> {
        double number = value.number(slots, context, host);
        holds = number >= low && number <= high;
      }
      case TEST -> holds = value.bits(slots, context, host) != 0;
      case CALL -> holds = run(callee, slots, context, host);
      case SEARCH -> {
        return choose(Arrays.binarySearch(keys, (int) slots[a]));
      }
      case STORE -> slots[a] = value.bits(slots, context, host);
      case STORE_TEXT -> Runner.arguments(host).storeText(a, value.text(slots, context, host));
      case CLEAR -> Arrays.fill(slots, a, b, 0);
      case SIGNAL -> Runner.tell(host, a, b, (int) literal);
      default -> throw new IllegalStateException("instruction " + code);
    }
    return holds ? next : other;
  }
}
