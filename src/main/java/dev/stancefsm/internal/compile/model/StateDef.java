package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.text.Position;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One state. States and transitions refer to each other, so the resolver makes the tree first and
 * then gives each state its behaviour; nothing changes after that. Compared by identity.
 */
public final class StateDef {
  /** What a state is, apart from its place in the tree and what it does. */
  public record Traits(
      boolean layered,
      History history,
      boolean instant,
      boolean isFinal,
      boolean tickOnEnter,
      List<String> tags,
      List<String> formerly,
      String description) {}

  /** What a state does. */
  public record Behaviour(
      List<Action> enter,
      List<Action> exit,
      List<Action> tick,
      List<Action> frame,
      @Nullable Expr paused,
      @Nullable Expr timeScale,
      List<TransitionDef> transitions) {}

  private static final Behaviour IDLE =
      new Behaviour(List.of(), List.of(), List.of(), List.of(), null, null, List.of());

  /**
   * The index in file order, parents first. The states inside have the ids up to {@code lastId}.
   */
  private final int id;

  private final String name;
  private final @Nullable StateDef parent;
  private final Traits traits;
  private final Position position;
  private List<StateDef> children = List.of();
  private int initial;
  private int lastId;
  private Behaviour behaviour = IDLE;

  public StateDef(
      int id, String name, @Nullable StateDef parent, Traits traits, Position position) {
    this.id = id;
    this.lastId = id;
    this.name = name;
    this.parent = parent;
    this.traits = traits;
    this.position = position;
  }

  /** For the resolver: sets the children, whose own children are already set. */
  public void adopt(List<StateDef> children, int initial) {
    this.children = List.copyOf(children);
    this.initial = initial;
    this.lastId = children.isEmpty() ? id : children.get(children.size() - 1).lastId;
  }

  /** For the resolver. */
  public void define(Behaviour behaviour) {
    this.behaviour = behaviour;
  }

  /** Returns the index in {@link Model#states()}; the root's is 0. */
  public int id() {
    return id;
  }

  /** Returns the greatest id of this state and those inside it. */
  public int lastId() {
    return lastId;
  }

  /** Returns the name; the root has the machine's. */
  public String name() {
    return name;
  }

  /** Returns the dotted path from the root, which itself has an empty one. */
  public String path() {
    return parent == null ? "" : parent.isRoot() ? name : parent.path() + "." + name;
  }

  /** Returns the full name of something that this state declares. */
  public String qualify(String own) {
    return isRoot() ? own : path() + "." + own;
  }

  /** Returns the path, or the machine's name for the root. */
  public String label() {
    return isRoot() ? name : path();
  }

  public boolean isRoot() {
    return parent == null;
  }

  /** Returns the parent; the root must not be asked. */
  public StateDef parent() {
    return Objects.requireNonNull(parent, "the root has no parent");
  }

  public List<StateDef> children() {
    return children;
  }

  /** Returns the initial child of a state for which {@link #isExclusive} holds. */
  public StateDef initial() {
    return children.get(initial);
  }

  public boolean isLeaf() {
    return children.isEmpty();
  }

  /** Returns whether it has {@code states}, of which one is active at a time. */
  public boolean isExclusive() {
    return !isLeaf() && !traits.layered();
  }

  /** Returns whether it has {@code layers}. */
  public boolean isLayered() {
    return !isLeaf() && traits.layered();
  }

  /** Returns whether it is one of its parent's {@code layers}. */
  public boolean isLayer() {
    return parent != null && parent.traits.layered();
  }

  /** Returns whether another state lies strictly inside this one. */
  public boolean encloses(StateDef other) {
    return id < other.id && other.id <= lastId;
  }

  /** Returns whether this state is another, or encloses it. */
  public boolean holds(StateDef other) {
    return this == other || encloses(other);
  }

  /** Returns the innermost state that holds both this state and another. */
  public StateDef commonAncestor(StateDef other) {
    return holds(other) ? this : parent().commonAncestor(other);
  }

  /** Returns the child that is, or encloses, a state inside this one. */
  public StateDef childToward(StateDef inner) {
    StateDef child = inner;
    while (child.parent != this) {
      child = child.parent();
    }
    return child;
  }

  /** Returns whether this state or one around it has {@code tick_on_enter}. */
  public boolean ticksOnEnter() {
    return traits.tickOnEnter() || (parent != null && parent.ticksOnEnter());
  }

  /** Returns whether its clock can differ from its parent's. */
  public boolean hasOwnClock() {
    return behaviour.paused() != null || behaviour.timeScale() != null;
  }

  public Traits traits() {
    return traits;
  }

  public Behaviour behaviour() {
    return behaviour;
  }

  public List<TransitionDef> transitions() {
    return behaviour.transitions();
  }

  public Position position() {
    return position;
  }

  @Override
  public String toString() {
    return label();
  }
}
