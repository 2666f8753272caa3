package dev.stancefsm.internal.compile.expand;

import dev.stancefsm.internal.compile.text.Span;

/**
 * One name in an {@code extends}, and what it stands for; or a name that is written again, and the
 * one in a base that it is laid over.
 *
 * @param target the template's name where it is declared, or the empty start of the file
 */
public record Link(Span name, Span target) {}
