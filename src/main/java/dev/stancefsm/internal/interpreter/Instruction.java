package dev.stancefsm.internal.interpreter;

import dev.stancefsm.internal.program.Host;
import dev.stancefsm.internal.value.Relation;
import dev.stancefsm.internal.value.Value;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One step of a program, linked to the steps that can follow it. A test goes on to {@code next} if
 * it holds and to {@code other} if not. Nothing changes once the {@link Threader} has finished.
 */
final class Instruction {
  static final int RETURN = 0;
  static final int STORE = 1;
  static final int STORE_LITERAL = 2;
  static final int STORE_SUM = 3;
  static final int STORE_TEXT = 4;
  static final int CLEAR = 5;
  static final int SWITCH = 6;
  static final int SEARCH = 7;
  static final int CALL = 8;
  static final int DO = 9;
  static final int SIGNAL = 10;
  static final int WATCH = 11;
  static final int ASK = 12;
  static final int HAS_BITS = 13;
  static final int IS_LITERAL = 14;
  static final int SLOTS_EQUAL = 15;
  static final int SLOTS_LESS = 16;
  static final int WHOLES = 17;
  static final int REALS = 18;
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
  long literal;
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

  static boolean run(Instruction first, long[] slots, Object context, Host host) {
    Instruction at = first;
    while (true) {
      boolean holds = true;
      switch (at.code) {
        case RETURN -> {
          return at.literal != 0;
        }
        case STORE -> slots[at.a] = at.left.whole(slots, context, host);
        case STORE_LITERAL -> slots[at.a] = at.literal;
        case STORE_SUM -> slots[at.a] = slots[at.b] + at.literal;
        case STORE_TEXT -> host.arguments().storeText(at.a, at.left.text(slots, context, host));
        case CLEAR -> Arrays.fill(slots, at.a, at.b, 0);
        case SWITCH, SEARCH -> {
          int key = (int) at.left.whole(slots, context, host);
          int index = at.code == SWITCH ? key - at.a : Arrays.binarySearch(at.keys, key);
          at = index >= 0 && index < at.cases.length ? at.cases[index] : at.next;
          continue;
        }
        case CALL -> holds = run(at.callee, slots, context, host);
        case DO -> Objects.requireNonNull(at.game).act(context, host);
        case SIGNAL -> {
          if (host.observed) {
            host.signal(at.a, at.b, (int) at.literal);
          }
        }
        case WATCH -> host.watch(at.a, Value.of(at.literal != 0));
        case ASK -> holds = Objects.requireNonNull(at.game).test(context, host);
        case HAS_BITS -> holds = (slots[at.a] & at.literal) != 0;
        case IS_LITERAL -> holds = slots[at.a] == at.literal;
        case SLOTS_EQUAL -> holds = slots[at.a] == slots[at.b];
        case SLOTS_LESS -> holds = slots[at.a] < slots[at.b];
        case WHOLES ->
            holds =
                at.relation.holds(
                    Long.compare(
                        at.left.whole(slots, context, host), at.right.whole(slots, context, host)),
                    0);
        case REALS ->
            holds =
                at.relation.holds(
                    at.left.real(slots, context, host), at.right.real(slots, context, host));
        case SAME_TEXT ->
            holds = at.left.text(slots, context, host).equals(at.right.text(slots, context, host));
        case MEMBER -> holds = Objects.requireNonNull(at.set).get((int) slots[at.a]);
        default -> throw new IllegalStateException("instruction " + at.code);
      }
      at = holds ? at.next : at.other;
    }
  }
}
