package dev.stancefsm.internal.tools.check;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a condition means: ranges of unknowns, joined by and, or and not. */
sealed interface Claim {
  /** Holds if the unknown lies in a closed range. */
  record Within(Unknown unknown, long low, long high) implements Claim {}

  record Not(Claim claim) implements Claim {}

  record Junction(boolean all, List<Claim> claims) implements Claim {
    private static final Claim ALWAYS = new Junction(true, List.of());
    private static final Claim NEVER = new Junction(false, List.of());
  }

  /** Is shown each range of a claim, and whether the claim gains from its holding. */
  interface Visitor {
    void visit(Within range, boolean positive);
  }

  static Claim of(boolean truth) {
    return truth ? Junction.ALWAYS : Junction.NEVER;
  }

  static Claim join(boolean all, List<Claim> claims) {
    List<Claim> open = new ArrayList<>(claims.size());
    for (Claim claim : claims) {
      if (claim.is(!all)) {
        return claim;
      } else if (!claim.is(all)) {
        open.add(claim);
      }
    }
    return open.size() == 1 ? open.get(0) : new Junction(all, open);
  }

  /** Returns whether this is a constant, whatever the unknowns are. */
  default boolean is(boolean truth) {
    return this instanceof Junction junction && junction.claims.isEmpty() && junction.all == truth;
  }

  default Claim not() {
    return is(true) || is(false) ? of(is(false)) : new Not(this);
  }

  default Claim and(Claim other) {
    return join(true, List.of(this, other));
  }

  default Claim or(Claim other) {
    return join(false, List.of(this, other));
  }

  default void visit(boolean positive, Visitor visitor) {
    if (this instanceof Within range) {
      visitor.visit(range, positive);
    } else if (this instanceof Not not) {
      not.claim.visit(!positive, visitor);
    } else {
      for (Claim claim : ((Junction) this).claims) {
        claim.visit(positive, visitor);
      }
    }
  }

  default Set<Unknown> unknowns() {
    Set<Unknown> found = new LinkedHashSet<>();
    visit(true, (range, positive) -> found.add(range.unknown));
    return found;
  }

  /** Returns whether a flag's having a value can help this claim to hold. */
  default boolean gainsFrom(Unknown flag, boolean value) {
    boolean[] gains = {false};
    visit(true, (range, positive) -> gains[0] |= range.unknown == flag && positive == value);
    return gains[0];
  }

  /** Returns this claim with every range of any other unknown replaced by a constant. */
  default Claim only(Set<Unknown> kept, boolean otherwise) {
    if (this instanceof Within range) {
      return kept.contains(range.unknown) ? this : of(otherwise);
    } else if (this instanceof Not not) {
      return not.claim.only(kept, !otherwise).not();
    }
    Junction junction = (Junction) this;
    List<Claim> claims = new ArrayList<>();
    for (Claim claim : junction.claims) {
      claims.add(claim.only(kept, otherwise));
    }
    return join(junction.all, claims);
  }
}
