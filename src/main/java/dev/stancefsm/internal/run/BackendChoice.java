package dev.stancefsm.internal.run;

import dev.stancefsm.internal.compile.program.Linkage;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.program.Runner;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.run.bytecode.Generator;
import dev.stancefsm.internal.run.interpreter.Interpreter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Which back end is wanted. Nothing of the bytecode one is loaded where it cannot work. */
public enum BackendChoice {
  AUTO,
  INTERPRETER,
  BYTECODE;

  public static final String PROPERTY = "stance.backend";

  /** Returns what the system property asks for. */
  public static BackendChoice byDefault() {
    String wanted = System.getProperty(PROPERTY, "").trim();
    for (BackendChoice choice : values()) {
      if (wanted.isEmpty() || choice.name().equals(wanted.toUpperCase(Locale.ROOT))) {
        return choice;
      }
    }
    throw new IllegalArgumentException(
        "the system property "
            + PROPERTY
            + " is "
            + Words.quote(wanted)
            + "; set it to auto, interpreter or bytecode");
  }

  Runner runner(Program program, Linkage linkage) {
    if (this == INTERPRETER) {
      return new Interpreter(program, linkage);
    }
    String obstacle = obstacle();
    Throwable cause = null;
    if (obstacle == null) {
      try {
        return Generator.generate(program, linkage);
      } catch (ReflectiveOperationException
          | RuntimeException
          | LinkageError
          | OutOfMemoryError refused) {
        obstacle = "this JVM did not define its classes (" + refused + ")";
        cause = refused;
      }
    }
    if (this == AUTO) {
      return new Interpreter(program, linkage);
    }
    throw new UnsupportedOperationException(
        "the bytecode back end was asked for, but "
            + obstacle
            + "; use Backend.AUTO, or -D"
            + PROPERTY
            + "=auto, to fall back to the interpreter",
        cause);
  }

  private static @Nullable String obstacle() {
    if ("Dalvik".equals(System.getProperty("java.vm.name"))) {
      return "Android cannot define JVM classes";
    } else if (System.getProperty("org.graalvm.nativeimage.imagecode") != null) {
      return "a native image cannot define classes";
    }
    try {
      Class.forName("org.objectweb.asm.ClassWriter", false, BackendChoice.class.getClassLoader());
      return null;
    } catch (ClassNotFoundException absent) {
      return "ASM (org.ow2.asm:asm) is not on the class path";
    }
  }
}
