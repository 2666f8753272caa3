package dev.stancefsm.internal.compile.syntax;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.text.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A state as it was written. */
public record StateSyntax(
    String name,
    Position position,
    StateDef.Traits traits,
    Node.@Nullable Scalar initial,
    List<StateSyntax> children,
    List<Statement> enter,
    List<Statement> exit,
    List<Statement> tick,
    List<Statement> frame,
    List<TransitionSyntax> transitions) {}
