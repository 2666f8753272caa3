package dev.stancefsm.internal.compile.model;

import dev.stancefsm.internal.compile.text.Position;

/** A one-shot input. */
public record TriggerDef(int index, String name, Position position) {}
