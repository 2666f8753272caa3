package dev.stancefsm.internal.compile.text;

/**
 * One copy of a template, or of a file, laid under one state. Each position in the copy carries it.
 * Compared by identity.
 */
public final class Use {
  private final String base;
  private final Position declaration;
  private final StatePath state;
  private final Position link;
  private final Copies copies;

  public Use(String base, Position declaration, StatePath state, Position link, Copies copies) {
    this.base = base;
    this.declaration = declaration;
    this.state = state;
    this.link = link;
    this.copies = copies;
  }

  /** Returns the name of the template or the file. */
  public String base() {
    return base;
  }

  /** Returns where the template's name is declared, or the start of the file. */
  public Position declaration() {
    return declaration;
  }

  public StatePath state() {
    return state;
  }

  /** Returns where an {@code extends} names the base. That may itself be in a copy. */
  public Position link() {
    return link;
  }

  /** Returns how many uses have a place of this copy, which leaves out those that replace it. */
  public int usesOf(Position place) {
    return copies.of(place);
  }
}
