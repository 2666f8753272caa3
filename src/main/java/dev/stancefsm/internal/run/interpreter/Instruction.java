package dev.stancefsm.internal.run.interpreter;

import dev.stancefsm.internal.compile.program.Host;
import dev.stancefsm.internal.compile.value.Relation;
import dev.stancefsm.internal.compile.value.Value;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * One step of a program, linked to the steps that can follow it. A test goes on to {@code next} if
 * it holds and to {@code other} if not. Nothing changes once the {@link Threader} has finished.
 */
final class Instruction {
  static final int RETURN = 0;

  /** {@code slots[a] = ((slots[b] << shift) & mask) + literal}, which covers most stores. */
  static final int UPDATE = 1;

  static final int ASK = 2;

  /** {@code (slots[a] & mask) == literal}. */
  static final int MATCHES = 3;

  /** Picks a case by slot {@code b}, less {@code a}. */
  static final int SWITCH = 4;

  static final int SLOTS_LESS = 5;

  /** The last of the codes that {@link #run} handles itself. */
  static final int DO = 6;

  static final int STORE = 7;
  static final int STORE_REAL = 8;
  static final int STORE_TEXT = 9;
  static final int CLEAR = 10;

  /** Picks a case by looking any key up among the keys. */
  static final int SEARCH = 11;

  static final int CALL = 12;
  static final int SIGNAL = 13;
  static final int WATCH = 14;
  static final int SLOTS_EQUAL = 15;
  static final int WHOLES = 16;
  static final int REALS = 17;

  /** Whether a number is between {@code low} and {@code high}, or either of them. */
  static final int WITHIN = 18;

  static final int SAME_TEXT = 19;
  static final int MEMBER = 20;

  private static final Instruction[] NO_CASES = {};
  private static final int[] NO_KEYS = {};

  final int code;
  Instruction next = this;
  Instruction other = this;
  Instruction callee = this;
  int a;
  int b;
  int shift;
  long mask;
  long literal;
  double low;
  double high;
  Operand left = Operand.Literal.NONE;
  Operand right = Operand.Literal.NONE;
  Relation relation = Relation.EQUAL;
  Instruction[] cases = NO_CASES;
  int[] keys = NO_KEYS;
  @Nullable BitSet set;
  @Nullable GameSite game;

  Instruction(int code) {
    this.code = code;
  }

  @SuppressWarnings("NullAway") // An instruction has the fields that its code needs.
  static boolean run(Instruction first, long[] slots, Object context, Host host) {
    Instruction at = first.pastUpdates(slots);
    while (true) {
      // Plain tests predict better than one jump through a table. They stand in the order that a
      // tick tends to need them: its timers, the active state, its transitions and its actions.
      while (at.code == ASK) {
        at = at.branch(at.game.test(context, host), slots);
      }
      while (at.code == MATCHES) {
        at = at.branch((slots[at.a] & at.mask) == at.literal, slots);
      }
      if (at.code == SWITCH) {
        at = at.choose((int) slots[at.b] - at.a);
      }
      while (at.code == SLOTS_LESS) {
        at = at.branch(slots[at.a] < slots[at.b], slots);
      }
      while (at.code == ASK) {
        at = at.branch(at.game.test(context, host), slots);
      }
      if (at.code == DO) {
        at.game.act(context, host);
        at = at.next;
      }
      if (at.code == RETURN) {
        return at.literal != 0;
      } else if (at.code > DO) {
        at = at.step(slots, context, host);
      }
      at = at.pastUpdates(slots);
    }
  }

  /**
   * Goes on after a test. Each outcome runs its own updates, which keeps the JIT from picking the
   * next instruction with a conditional move: the processor could not run ahead of that.
   */
  private Instruction branch(boolean holds, long[] slots) {
    return holds ? next.pastUpdates(slots) : other.pastUpdates(slots);
  }

  /** Runs the updates from here on, if there are any, and returns what follows them. */
  private Instruction pastUpdates(long[] slots) {
    Instruction at = this;
    while (at.code == UPDATE) {
      slots[at.a] = ((slots[at.b] << at.shift) & at.mask) + at.literal;
      at = at.next;
    }
    return at;
  }

  @SuppressWarnings("NullAway") // Likewise.
  private Instruction step(long[] slots, Object context, Host host) {
    if (code == WITHIN) {
      double number = left.real(slots, context, host);
      return number >= low && number <= high ? next : other;
    } else if (code == STORE_REAL) {
      slots[a] = Double.doubleToRawLongBits(left.real(slots, context, host));
    } else if (code == SLOTS_EQUAL) {
      return slots[a] == slots[b] ? next : other;
    } else if (code == SIGNAL) {
      host.tell(a, b, (int) literal);
    } else {
      return uncommon(slots, context, host);
    }
    return next;
  }

  private Instruction choose(int index) {
    return index >= 0 && index < cases.length ? cases[index] : next;
  }

  @SuppressWarnings("NullAway") // Likewise.
  private Instruction uncommon(long[] slots, Object context, Host host) {
    boolean holds = true;
    switch (code) {
      case STORE -> slots[a] = left.whole(slots, context, host);
      case STORE_TEXT -> host.arguments().storeText(a, left.text(slots, context, host));
      case CLEAR -> Arrays.fill(slots, a, b, 0);
      case SEARCH -> {
        return choose(Arrays.binarySearch(keys, (int) left.whole(slots, context, host)));
      }
      case CALL -> holds = run(callee, slots, context, host);
      case WATCH -> host.watch(a, Value.of(literal != 0));
      case WHOLES ->
          holds =
              relation.holds(
                  Long.compare(left.whole(slots, context, host), right.whole(slots, context, host)),
                  0);
      case REALS ->
          holds = relation.holds(left.real(slots, context, host), right.real(slots, context, host));
      case SAME_TEXT ->
          holds = left.text(slots, context, host).equals(right.text(slots, context, host));
      case MEMBER -> holds = set.get((int) slots[a]);
      default -> throw new IllegalStateException("instruction " + code);
    }
    return holds ? next : other;
  }
}
