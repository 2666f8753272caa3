package dev.stancefsm.internal.run.bytecode;

import dev.stancefsm.internal.compile.program.Linkage;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.program.Runner;
import dev.stancefsm.internal.run.bytecode.GeneratedMethod.Purpose;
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
  int rareLeft = 2_000;

  private final @Nullable GeneratedMethod[] procedures;
  private final List<ClassEmitter> emitters = new ArrayList<>();

  /** Methods that have been called but not yet written, in the order of their classes. */
  private final Deque<GeneratedMethod> waiting = new ArrayDeque<>();

  /** The instance of each class, which the classes reach as a constant. */
  private final List<GeneratedClass> classes = new ArrayList<>();

  Generator(Program program, Linkage linkage) {
    this.program = program;
    this.linkage = linkage;
    this.procedures = new GeneratedMethod[program.procedures().size()];
  }

  /**
   * Returns a runner for a program that watches nothing.
   *
   * @throws LinkageError if the code would need something of the library's that a shrinker has
   *     removed or changed
   */
  public static Runner generate(Program program, Linkage linkage)
      throws ReflectiveOperationException {
    return new Generator(program, linkage).run();
  }

  final Runner run() throws ReflectiveOperationException {
    List<GeneratedMethod> entries =
        List.of(procedure(Program.START), procedure(Program.TICK), procedure(Program.FRAME));
    emitters.get(0).enterBy(entries);
    for (GeneratedMethod method = waiting.poll(); method != null; method = waiting.poll()) {
      new OpEmitter(new MethodEmitter(this, method)).emit();
      ClassEmitter owner = method.owner();
      if (waiting.isEmpty() || waiting.element().owner() != owner) {
        byte[] bytes = owner.finish(emitters.size() > 1);
        classes.add(define(bytes, owner.constants()));
      }
    }
    return classes.get(0);
  }

  /** Returns the method of a procedure, which will be written if it has not been. */
  final GeneratedMethod procedure(int index) {
    GeneratedMethod method = procedures[index];
    if (method == null) {
      Program.Procedure procedure = program.procedures().get(index);
      method = method(procedure.name(), Purpose.ORDINARY, procedure.body(), Operand.ofLong(0));
      procedures[index] = method;
    }
    return method;
  }

  /** Finds a method a place in a class, and has it written later. */
  final GeneratedMethod method(String name, Purpose purpose, List<Op> ops, Operand result) {
    if (emitters.isEmpty() || emitters.get(emitters.size() - 1).isFull()) {
      emitters.add(new ClassEmitter(emitters.size(), program.sites(), classes));
    }
    GeneratedMethod method = emitters.get(emitters.size() - 1).reserve(name, purpose, ops, result);
    waiting.add(method);
    return method;
  }

  /** Defines a class, and returns its one instance. */
  GeneratedClass define(byte[] bytes, Object[] constants) throws ReflectiveOperationException {
    MethodHandles.lookup().defineHiddenClassWithClassData(bytes, constants, true);
    return (GeneratedClass) constants[ClassEmitter.INSTANCE];
  }
}
