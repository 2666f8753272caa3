package dev.stancefsm.internal.run.bytecode;

import dev.stancefsm.internal.compile.program.Linkage;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.program.Runner;
import java.lang.invoke.MethodHandles;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a program into hidden classes: one for most, more for a program that outgrows a class. They
 * are not tied to their class loader, so they are collected with the runner.
 */
public class Generator {
  final Program program;
  final Linkage linkage;

  /** Padded methods cost memory, so a vast program has only so many. */
  int seldomLeft = 2_000;

  private final @Nullable Piece[] procedures;
  private final List<PartWriter> writers = new ArrayList<>();

  /** Pieces that have been called but not yet written, in the order of their classes. */
  private final Deque<Piece> waiting = new ArrayDeque<>();

  /** The instance of each class, which the classes reach as a constant. */
  private final List<Part> parts = new ArrayList<>();

  Generator(Program program, Linkage linkage) {
    this.program = program;
    this.linkage = linkage;
    this.procedures = new Piece[program.procedures().size()];
  }

  /** Returns a runner for a program that watches nothing. */
  public static Runner generate(Program program, Linkage linkage)
      throws ReflectiveOperationException {
    return new Generator(program, linkage).run();
  }

  final Runner run() throws ReflectiveOperationException {
    List<Piece> entries =
        List.of(procedure(Program.START), procedure(Program.TICK), procedure(Program.FRAME));
    writers.get(0).enterBy(entries);
    for (Piece piece = waiting.poll(); piece != null; piece = waiting.poll()) {
      new Statements(new Code(this, piece)).write();
      PartWriter owner = piece.owner();
      if (waiting.isEmpty() || waiting.element().owner() != owner) {
        byte[] bytes = owner.finish(writers.size() > 1);
        parts.add(define(bytes, owner.constants()));
      }
    }
    return parts.get(0);
  }

  /** Returns the method of a procedure, which will be written if it has not been. */
  final Piece procedure(int index) {
    Piece piece = procedures[index];
    if (piece == null) {
      Program.Procedure procedure = program.procedures().get(index);
      piece = piece(procedure.name(), procedure.body(), 0);
      procedures[index] = piece;
    }
    return piece;
  }

  /** Finds a body a place in a class, and has it written later. */
  final Piece piece(String name, Object body, long atEnd) {
    if (writers.isEmpty() || writers.get(writers.size() - 1).isFull()) {
      writers.add(new PartWriter(writers.size(), program.sites(), parts));
    }
    Piece piece = writers.get(writers.size() - 1).reserve(name, body, atEnd);
    waiting.add(piece);
    return piece;
  }

  /** Defines a class, and returns its one instance. */
  Part define(byte[] bytes, Object[] constants) throws ReflectiveOperationException {
    MethodHandles.lookup().defineHiddenClassWithClassData(bytes, constants, true);
    return (Part) constants[PartWriter.INSTANCE];
  }
}
