package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.text.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A transition as it was written.
 *
 * @param sound false if part of it could not be read, so that it is less guarded than was meant
 */
public record TransitionSyntax(
    List<Node.Scalar> to,
    @Nullable Formula via,
    @Nullable Formula after,
    @Nullable Formula when,
    List<Statement> actions,
    boolean reenter,
    String description,
    boolean sound,
    Position position) {}
