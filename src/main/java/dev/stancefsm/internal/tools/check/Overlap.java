package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.model.TransitionDef;
import java.util.List;

/**
 * Two transitions that can hold at once, so that only their order decides.
 *
 * @param first the one that is taken
 * @param example inputs under which both hold and none before the first does
 */
public record Overlap(TransitionDef first, TransitionDef second, List<String> example) {}
