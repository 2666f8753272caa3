package dev.stancefsm.internal.tools.prove.symbolic;

import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Bdd;
import dev.stancefsm.internal.tools.prove.logic.Cases;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;

/**
 * A machine's slots, for all situations at once. What a slot starts with is worked out as it is
 * first used, so that variables are ordered as the program reads them.
 */
final class Memory {
  private final Atoms atoms;
  private final IntFunction<Cases> initial;
  private final Map<Integer, Cases> values = new HashMap<>();

  /** The slots that hold bits, each with the condition of every bit that may be set. */
  private final Map<Integer, Map<Integer, IntSupplier>> bits = new HashMap<>();

  Memory(Atoms atoms, IntFunction<Cases> initial) {
    this.atoms = atoms;
    this.initial = initial;
  }

  Cases load(int slot) {
    if (hasBits(slot)) {
      throw new IllegalStateException("slot " + slot + " holds bits");
    }
    Cases value = values.get(slot);
    if (value == null) {
      value = initial.apply(slot);
      values.put(slot, value);
    }
    return value;
  }

  /** Stores a value where a condition holds. */
  void store(int slot, Cases value, int where) {
    values.put(slot, where == Bdd.TRUE ? value : load(slot).replacedWhere(where, value));
  }

  void clear(int slot, int where) {
    if (hasBits(slot)) {
      set(slot, -1, false, where);
    } else {
      store(slot, Cases.of(atoms, 0), where);
    }
  }

  boolean hasBits(int slot) {
    return bits.containsKey(slot);
  }

  /** Makes a slot one of bits, and returns those. */
  Map<Integer, IntSupplier> bitsOf(int slot) {
    return bits.computeIfAbsent(slot, unused -> new TreeMap<>());
  }

  /** Returns where any bit of a mask is set. */
  int any(int slot, long mask) {
    int any = Bdd.FALSE;
    for (Map.Entry<Integer, IntSupplier> bit : bitsOf(slot).entrySet()) {
      any = (mask >>> bit.getKey() & 1) == 0 ? any : atoms.bdd.or(any, bit.getValue().getAsInt());
    }
    return any;
  }

  /** Sets or clears the bits of a mask, where a condition holds. */
  void set(int slot, long mask, boolean on, int where) {
    for (long rest = mask; rest != 0; rest &= rest - 1) {
      long bit = Long.lowestOneBit(rest);
      if (!on && where == Bdd.TRUE) {
        bitsOf(slot).remove(Long.numberOfTrailingZeros(bit));
      } else if (on || bitsOf(slot).containsKey(Long.numberOfTrailingZeros(bit))) {
        int set = atoms.bdd.choose(where, Bdd.is(Bdd.TRUE, on), any(slot, bit));
        bitsOf(slot).put(Long.numberOfTrailingZeros(bit), () -> set);
      }
    }
  }

  /** Shifts a slot's bits, in every situation. */
  void shiftLeft(int slot, int by) {
    Map<Integer, IntSupplier> shifted = new TreeMap<>();
    bitsOf(slot).forEach((bit, set) -> shifted.put(bit + by, set));
    shifted.keySet().removeIf(bit -> bit >= Long.SIZE);
    bits.put(slot, shifted);
  }
}
