package dev.stancefsm.internal.compile.program;

import java.util.List;

/**
 * A call into the game. Whatever the game throws leaves a back end as {@link Fault#at} the site.
 *
 * @param site an index into {@link Program#sites()}
 * @param before what runs first: storing arguments and running sensors. It never returns.
 */
public record Call(int site, List<Op> before) {}
