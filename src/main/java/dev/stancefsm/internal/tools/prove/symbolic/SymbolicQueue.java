package dev.stancefsm.internal.tools.prove.symbolic;

import static dev.stancefsm.internal.tools.prove.logic.Bdd.FALSE;
import static dev.stancefsm.internal.tools.prove.logic.Bdd.TRUE;
import static dev.stancefsm.internal.tools.prove.logic.Bdd.not;

import dev.stancefsm.internal.compile.lower.Cell;
import dev.stancefsm.internal.compile.lower.Layout;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.tools.prove.logic.Atoms;
import dev.stancefsm.internal.tools.prove.logic.Bdd;
import dev.stancefsm.internal.tools.prove.logic.Cases;
import dev.stancefsm.internal.tools.prove.logic.Operation;
import dev.stancefsm.internal.tools.prove.logic.Term;
import dev.stancefsm.internal.tools.prove.logic.Unknown;
import dev.stancefsm.internal.tools.prove.logic.Unknown.Domain;
import dev.stancefsm.internal.tools.prove.logic.Unknown.Role;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;

/**
 * A machine's sends in one step, for all situations at once. It does what the engine's Sends does.
 */
final class SymbolicQueue {
  private static final int NONE = -1;

  /** A send, with values for the fields of any trigger that it may be. */
  private record Entry(Cases trigger, Map<VarDef, Cases> fields) {}

  private final MachineEncoding subject;
  private final Atoms atoms;
  private final Bdd bdd;
  private final Layout layout;
  private final Memory memory;
  private final List<Entry> arrived = new ArrayList<>();
  private final List<Entry> own = new ArrayList<>();
  private final Map<VarDef, Cases> fieldsBefore = new LinkedHashMap<>();

  /** By trigger, where it has arrived and where it has been put back. */
  private final Map<Integer, IntSupplier> came = new LinkedHashMap<>();

  private final Map<Integer, Integer> postponed = new LinkedHashMap<>();
  private int delivered;

  SymbolicQueue(MachineEncoding subject, Memory memory) {
    this.subject = subject;
    this.atoms = subject.atoms;
    this.bdd = atoms.bdd;
    this.layout = subject.executable.layout();
    this.memory = memory;
  }

  private Unknown triggerAt(int place) {
    return subject.cells.unknown(
        "queue " + place + subject.queued.stream().map(TriggerDef::name).toList(),
        Role.STATE,
        Domain.ofChoices(1 + subject.queued.size()));
  }

  private Unknown fieldAt(int place, VarDef field) {
    return subject.cells.unknown(
        "queue " + place + " " + field.name(),
        Role.STATE,
        Values.domain(field, subject.numbersOf(field)));
  }

  private Entry nothing() {
    return new Entry(Cases.of(atoms, NONE), Map.of());
  }

  private Entry choose(int test, Entry then, Entry otherwise) {
    Map<VarDef, Cases> fields = new LinkedHashMap<>();
    otherwise.fields().forEach((field, value) -> fields.put(field, value.where(not(test))));
    then.fields().forEach((field, value) -> fields.merge(field, value.where(test), Cases::with));
    return new Entry(otherwise.trigger().replacedWhere(test, then.trigger()), fields);
  }

  /** Lets the waiting sends and the game's arrive. */
  void arrive(SymbolicGame game) {
    for (int place = 0; place < subject.capacity; place++) {
      Map<VarDef, Cases> fields = new LinkedHashMap<>();
      Cases trigger =
          Cases.ofChoice(
              atoms,
              triggerAt(place),
              code ->
                  atoms.terms.constant(code == 0 ? NONE : subject.queued.get(code - 1).index()));
      for (TriggerDef each : subject.queued) {
        for (VarDef field : each.fields()) {
          fields.put(field, Cases.ofUnknown(atoms, fieldAt(place, field)));
        }
      }
      arrived.add(new Entry(trigger, fields));
    }
    for (int send = 0; send < game.sends.size(); send++) {
      insert(entry(game, send), game.sends.get(send).overtakes());
    }
    for (TriggerDef trigger : subject.executable.model().triggers()) {
      int index = trigger.index();
      Map<Integer, IntSupplier> bits = memory.bitsOf(Layout.triggerSlot(index));
      int bit = index % Layout.TRIGGERS_PER_SLOT;
      IntSupplier waited =
          subject.waits.get(index) ? bits.getOrDefault(bit, () -> FALSE) : () -> FALSE;
      List<TriggerDef> sent =
          game.assumed.sent().stream()
              .filter(each -> !game.ordered.contains(each) && indexOf(each) == index)
              .toList();
      int queued = arrived.stream().map(entry -> entry.trigger().is(index)).reduce(FALSE, bdd::or);
      came.put(
          index,
          () -> sent.stream().map(game::isSent).reduce(bdd.or(queued, waited.getAsInt()), bdd::or));
      bits.put(bit, came.get(index));
      trigger.fields().forEach(field -> fieldsBefore.put(field, memory.load(layout.slotOf(field))));
    }
    arrived.forEach(entry -> show(entry, TRUE));
  }

  private int indexOf(TriggerDef sent) {
    return subject.executable.nameIndex().find(Cell.Kind.TRIGGER, sent.name());
  }

  private Entry entry(SymbolicGame game, int send) {
    Executable executable = subject.executable;
    Map<VarDef, Cases> fields = new LinkedHashMap<>();
    for (TriggerDef sent : game.ordered) {
      List<VarDef> declared =
          indexOf(sent) < 0 ? List.of() : executable.model().triggers().get(indexOf(sent)).fields();
      declared.forEach(field -> fields.put(field, Cases.of(atoms, Values.initial(field))));
      for (VarDef given : sent.fields()) {
        Cell cell = executable.nameIndex().cell(Cell.Kind.FIELD, null, given.name());
        if (cell != null) {
          fields.computeIfPresent(
              executable.model().fields().get(cell.index()),
              (field, usual) -> Values.converted(game.given(given, send), given, field, usual));
        }
      }
    }
    return new Entry(
        Cases.ofChoice(
            atoms,
            game.sends.get(send).trigger(),
            code -> atoms.terms.constant(code == 0 ? NONE : indexOf(game.ordered.get(code - 1)))),
        fields);
  }

  /** Adds a send before the last so many of the places. */
  private void insert(Entry entry, Cases overtakes) {
    List<Entry> old = List.copyOf(arrived);
    arrived.add(entry);
    int further = FALSE;
    for (int place = 0; place <= old.size(); place++) {
      int here = FALSE;
      for (Map.Entry<Term, Integer> count : overtakes.guards().entrySet()) {
        boolean fits = Math.max(0, old.size() - (int) count.getKey().range.low()) == place;
        here = fits ? bdd.or(here, count.getValue()) : here;
      }
      Entry unmoved = place < old.size() ? choose(here, entry, old.get(place)) : entry;
      arrived.set(place, place == 0 ? unmoved : choose(further, old.get(place - 1), unmoved));
      further = bdd.or(further, here);
    }
  }

  private TriggerDef triggerOf(VarDef field) {
    return subject.executable.model().triggers().stream()
        .filter(each -> each.fields().contains(field))
        .findFirst()
        .orElseThrow();
  }

  private void show(Entry entry, int where) {
    entry
        .fields()
        .forEach(
            (field, value) ->
                memory.store(
                    layout.slotOf(field),
                    value,
                    bdd.and(where, entry.trigger().is(triggerOf(field).index()))));
  }

  /** Returns where a trigger arrived in this tick, and was not put back. */
  int hasArrived(int trigger) {
    return bdd.and(
        came.getOrDefault(trigger, () -> FALSE).getAsInt(),
        not(postponed.getOrDefault(trigger, FALSE)));
  }

  void postpone(int trigger, int where) {
    postponed.merge(trigger, where, bdd::or);
    memory.set(Layout.triggerSlot(trigger), Layout.trueBit(trigger), false, where);
    if (!layout.isDelivered(trigger)) {
      memory.set(Layout.triggerSlot(trigger), Layout.waitingBit(trigger), true, where);
    }
    for (VarDef field : subject.executable.model().triggers().get(trigger).fields()) {
      memory.store(
          layout.slotOf(field), fieldsBefore.getOrDefault(field, Cases.none(atoms)), where);
    }
  }

  /** Returns where an entry is a send that is delivered, now or else after a freeze. */
  private int isDelivered(Entry entry, boolean now) {
    int found = FALSE;
    for (TriggerDef trigger : subject.executable.model().triggers()) {
      int when = Bdd.is(postponed.getOrDefault(trigger.index(), FALSE), !now);
      found =
          layout.isDelivered(trigger.index())
              ? bdd.or(found, bdd.and(entry.trigger().is(trigger.index()), when))
              : found;
    }
    return found;
  }

  /**
   * Offers each place in turn, with no trigger where it holds nothing: such a delivery does
   * nothing.
   */
  int dequeue(int slot, int where) {
    if (delivered == arrived.size()) {
      return FALSE;
    }
    Entry entry = arrived.get(delivered++);
    int offered = bdd.and(where, isDelivered(entry, true));
    memory.store(slot, Cases.of(atoms, NONE).replacedWhere(offered, entry.trigger()), where);
    show(entry, offered);
    for (TriggerDef trigger : subject.executable.model().triggers()) {
      int index = trigger.index();
      if (entry.trigger().is(index) != FALSE) {
        memory.set(
            Layout.triggerSlot(index),
            Layout.trueBit(index),
            true,
            bdd.and(offered, entry.trigger().is(index)));
      }
    }
    return where;
  }

  void enqueue(int trigger, int firstSlot, int where) {
    Map<VarDef, Cases> fields = new LinkedHashMap<>();
    for (VarDef field : subject.executable.model().triggers().get(trigger).fields()) {
      fields.put(field, memory.load(firstSlot + fields.size()).where(where));
    }
    own.add(choose(where, new Entry(Cases.of(atoms, trigger), fields), nothing()));
  }

  /**
   * Adds the sends that wait for the next tick to the state. Returns where there is no room for
   * all.
   */
  int read(Map<Unknown, Cases> next) {
    List<Entry> waiting = new ArrayList<>();
    arrived.forEach(entry -> waiting.add(choose(isDelivered(entry, false), entry, nothing())));
    waiting.addAll(own);
    List<Entry> places = new ArrayList<>();
    while (places.size() < subject.capacity) {
      places.add(nothing());
    }
    Cases count = Cases.of(atoms, 0);
    int full = FALSE;
    for (Entry entry : waiting) {
      int real = not(entry.trigger().is(NONE));
      for (int place = 0; place < subject.capacity; place++) {
        places.set(place, choose(bdd.and(real, count.is(place)), entry, places.get(place)));
      }
      full = bdd.or(full, bdd.and(real, count.is(subject.capacity)));
      int grows = bdd.and(real, not(count.is(subject.capacity)));
      count =
          count.replacedWhere(grows, count.apply(Operation.LONG_ADD, Cases.of(atoms, 1), grows));
    }
    for (int place = 0; place < subject.capacity; place++) {
      Entry entry = places.get(place);
      List<Integer> indexes = subject.queued.stream().map(TriggerDef::index).toList();
      next.put(
          triggerAt(place),
          entry
              .trigger()
              .map(index -> atoms.terms.constant(1 + indexes.indexOf((int) index.range.low()))));
      for (TriggerDef trigger : subject.queued) {
        for (VarDef field : trigger.fields()) {
          Cases usual = Cases.of(atoms, Values.initial(field));
          next.put(
              fieldAt(place, field),
              usual.replacedWhere(
                  entry.trigger().is(trigger.index()), entry.fields().getOrDefault(field, usual)));
        }
      }
    }
    return full;
  }
}
