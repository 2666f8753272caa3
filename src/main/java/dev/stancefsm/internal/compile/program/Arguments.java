package dev.stancefsm.internal.compile.program;

import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.List;

/**
 * The arguments of the call that is being made. The public API's subclass is what a game sees.
 *
 * <p>A site with constant arguments has one of these to itself, shared by every machine. For the
 * others, each machine has one that looks into its own slots.
 */
public class Arguments {
  private static final String[] NO_TEXTS = {};
  private static final long[] NO_SLOTS = {};

  private long[] slots = NO_SLOTS;
  private String[] texts = NO_TEXTS;

  /** The call is a place in a list, since storing a reference at each call would cost a barrier. */
  private List<Site> sites = List.of();

  private int site;

  /** Copies of the site's {@link Site#firstSlot} and {@link Site#numbers}. */
  private int firstSlot;

  private int numbers;

  /** Looks into a machine's slots from now on, with room for at least so many texts. */
  public final Arguments over(long[] slots, int texts) {
    this.slots = slots;
    if (this.texts.length < texts) {
      this.texts = new String[texts];
    }
    return this;
  }

  /** Holds the constants of one site from now on. */
  public final Arguments holding(Site site, List<Value> constants) {
    over(new long[constants.size()], constants.size());
    for (int i = 0; i < constants.size(); i++) {
      slots[i] = constants.get(i).bits();
      texts[i] = constants.get(i).text();
    }
    return select(List.of(site), 0, 0, site.numbers());
  }

  /** Makes these the arguments that a site has just stored. */
  @SuppressWarnings("ReferenceEquality") // It only spares a store.
  public final Arguments select(List<Site> sites, int site, int firstSlot, int numbers) {
    if (this.sites != sites) {
      this.sites = sites;
    }
    this.site = site;
    this.firstSlot = firstSlot;
    this.numbers = numbers;
    return this;
  }

  public final void storeText(int index, String text) {
    texts[index] = text;
  }

  public final String storedText(int index) {
    return texts[index];
  }

  public final Site site() {
    return sites.get(site);
  }

  public final int count() {
    return site().parameters().size();
  }

  public final double number(int index) {
    if (index < 0 || index >= Integer.SIZE || (numbers & (1 << index)) == 0) {
      checked(index, ValueType.NUMBER);
    }
    return Double.longBitsToDouble(slots[firstSlot + index]);
  }

  public final boolean bool(int index) {
    return slots[checked(index, ValueType.BOOLEAN).firstSlot() + index] != 0;
  }

  public final String text(int index) {
    return texts[checked(index, ValueType.TEXT).firstText() + index];
  }

  /** Copies the arguments out. */
  public final List<Value> values() {
    Site call = site();
    if (call.constants() != null) {
      return call.constants();
    }
    List<Value> values = new ArrayList<>();
    for (int i = 0; i < count(); i++) {
      ValueType type = call.parameters().get(i);
      values.add(
          type == ValueType.TEXT
              ? Value.of(text(i))
              : Value.ofBits(type, slots[call.firstSlot() + i]));
    }
    return values;
  }

  private Site checked(int index, ValueType type) {
    Site call = site();
    List<ValueType> parameters = call.parameters();
    if (index < 0 || index >= parameters.size() || parameters.get(index) != type) {
      throw new IllegalArgumentException(
          "argument "
              + index
              + " is not "
              + type.phrase()
              + "; the registered types are "
              + parameters);
    }
    return call;
  }
}
