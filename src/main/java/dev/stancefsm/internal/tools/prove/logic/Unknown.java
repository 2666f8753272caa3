package dev.stancefsm.internal.tools.prove.logic;

import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** A value that a step does not fix: part of the state before it, or one of its inputs. */
public final class Unknown extends Term {
  /** Who decides its value. */
  public enum Role {
    /** State without which little makes sense, such as which child is active. */
    CONTROL,
    STATE,
    /** The game or the dice. */
    INPUT,
    /** Nobody in particular, so a search must assume the worst. */
    FREE
  }

  /**
   * The values that an unknown can have.
   *
   * @param choices how many, if they are the codes from 0 on; otherwise 0
   * @param listed all of them in ascending order, if they are numbers and few; otherwise none
   */
  public record Domain(Range range, boolean whole, int choices, List<Double> listed) {
    public static Domain ofChoices(int choices) {
      return new Domain(Range.of(0, choices - 1), true, choices, List.of());
    }

    public static Domain of(Range range, boolean whole) {
      return new Domain(range, whole, 0, List.of());
    }
  }

  public final String name;
  public final Role role;
  public final Domain domain;

  Unknown(int id, String name, Role role, Domain domain) {
    super(id, domain.range(), domain.whole());
    this.name = name;
    this.role = role;
    this.domain = domain;
  }

  public boolean isState() {
    return role == Role.CONTROL || role == Role.STATE;
  }

  public boolean isChoice() {
    return domain.choices() > 0;
  }

  @Override
  public List<Unknown> unknowns() {
    return List.of(this);
  }

  @Override
  public double value(ToDoubleFunction<Unknown> values) {
    return values.applyAsDouble(this);
  }

  @Override
  public Range range(Function<Unknown, Range> ranges) {
    return ranges.apply(this);
  }
}
