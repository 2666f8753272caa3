package dev.stancefsm.internal.compile.program;

import java.util.List;

/** Carries what game code threw out of a back end. */
public final class Fault extends RuntimeException {
  private final Site site;

  private Fault(Site site, Throwable cause) {
    super(null, cause, false, false);
    this.site = site;
  }

  /** Returns what to throw for something caught at a site. A fault keeps its own, inner site. */
  public static Fault at(Throwable thrown, Site site) {
    return thrown instanceof Fault inner ? inner : new Fault(site, thrown);
  }

  /** The same, for a site in a list. */
  public static Fault at(Throwable thrown, List<Site> sites, int site) {
    return at(thrown, sites.get(site));
  }

  public Site site() {
    return site;
  }
}
