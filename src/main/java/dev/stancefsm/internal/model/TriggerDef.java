package dev.stancefsm.internal.model;

import dev.stancefsm.internal.text.Position;

/** A one-shot input. */
public record TriggerDef(int index, String name, Position position) {}
