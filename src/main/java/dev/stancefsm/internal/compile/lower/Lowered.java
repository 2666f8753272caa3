package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.program.Program;
import java.util.List;

/**
 * A program, with the expressions that it watches.
 *
 * @param notes by the number that {@link Host#watch} is given
 */
public record Lowered(Program program, List<Expr> notes) {}
