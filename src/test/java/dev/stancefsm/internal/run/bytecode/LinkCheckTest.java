package dev.stancefsm.internal.run.bytecode;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.Backend;
import dev.stancefsm.Definition;
import dev.stancefsm.Registry;
import dev.stancefsm.StateMachine;
import dev.stancefsm.Type;
import dev.stancefsm.testing.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * A game whose shrinker took away a helper of generated code finds out at load, and still plays.
 */
class LinkCheckTest {
  @Test
  void theWholeLibraryRunsBytecode() throws Exception {
    assertEquals("BYTECODE showed 3", new Shrunken("", "").game().apply("AUTO"));
  }

  @ParameterizedTest
  @CsvSource({
    "GeneratedClass, call",
    "Runner, tick",
    "Runner, tell",
    "Arguments, select",
    "Ticks, length",
    "SplitMix, between",
    "Fault, at"
  })
  void withoutAHelperAutoInterpretsAndBytecodeIsRefused(String type, String method)
      throws Exception {
    Function<String, String> game = new Shrunken(type, method).game();
    assertEquals("INTERPRETER showed 3", game.apply("AUTO"));
    String refusal =
        assertThrows(UnsupportedOperationException.class, () -> game.apply("BYTECODE"))
            .getMessage();
    assertTrue(
        refusal.contains(type.equals("Runner") ? "." + method : type + "." + method), refusal);
  }

  @ParameterizedTest
  @CsvSource({
    "compile/value/Ticks, snap, (DI)D, false",
    "compile/value/Ticks, snap, (D)D, true",
    "compile/value/Ticks, SNAP, D, true",
    "compile/value/Ticks, GONE, J, true",
    "compile/value/Gone, snap, (DI)D, true",
    "run/bytecode/GeneratedClass, <init>, (I)V, false"
  })
  void refusesWhatIsGoneOrPrivateOrOfAnotherForm(
      String owner, String name, String descriptor, boolean isStatic) {
    assertThrows(
        LinkageError.class,
        () ->
            LinkCheck.requireMember("dev/stancefsm/internal/" + owner, name, descriptor, isStatic));
  }

  /** Plays a machine that needs several classes, and says on which back end and to what effect. */
  public static final class Game implements Function<String, String> {
    private int shown;

    @Override
    public String apply(String backend) {
      String yaml =
          IntStream.range(0, 200)
              .mapToObj(
                  i ->
                      "  S"
                          + i
                          + ": {enter: start(t), exit: show(random(1, 1)), transitions: {to: S"
                          + (i + 1) % 200
                          + "}}\n")
              .collect(
                  Collectors.joining("", "timers: {t: {lasts: 'random(1, 2)'}}\nstates:\n", ""))
              .replace("show(random(1, 1))", "'show(random(1, 1))'");
      Registry<Game> registry =
          Registry.<Game>builder()
              .action("show", List.of(Type.NUMBER), (game, args) -> game.shown += args.asInt(0))
              .build();
      Definition<Game> definition =
          Definition.loader(registry)
              .backend(Backend.valueOf(backend))
              .load("m.yaml", Texts.files(Map.of("m.yaml", yaml)));
      StateMachine<Game> machine = definition.start(this);
      for (int tick = 0; tick < 3; tick++) {
        machine.tick();
      }
      return definition.backend() + " showed " + shown;
    }
  }

  /**
   * Loads the library afresh with a method's name gone, as an obfuscator leaves it: the library's
   * own calls and overrides follow, and the names that the generator holds as text do not.
   */
  private static final class Shrunken extends ClassLoader {
    private final String type;
    private final String method;

    Shrunken(String type, String method) {
      super(LinkCheckTest.class.getClassLoader());
      this.type = type;
      this.method = method;
    }

    @SuppressWarnings("unchecked")
    Function<String, String> game() throws ReflectiveOperationException {
      return (Function<String, String>)
          loadClass(Game.class.getName()).getConstructor().newInstance();
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      Class<?> known = findLoadedClass(name);
      if (known != null || !name.startsWith("dev.stancefsm.")) {
        return known != null ? known : super.loadClass(name, resolve);
      }
      try (InputStream file = getResourceAsStream(name.replace('.', '/') + ".class")) {
        byte[] bytes = shrink(new ClassReader(file));
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException unreadable) {
        throw new ClassNotFoundException(name, unreadable);
      }
    }

    private byte[] shrink(ClassReader file) {
      ClassWriter out = new ClassWriter(0);
      file.accept(
          new ClassVisitor(Opcodes.ASM9, out) {
            @Override
            public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] thrown) {
              MethodVisitor code =
                  super.visitMethod(
                      access, renamed(file.getClassName(), name), descriptor, signature, thrown);
              return new MethodVisitor(Opcodes.ASM9, code) {
                @Override
                public void visitMethodInsn(
                    int opcode, String owner, String called, String form, boolean isInterface) {
                  super.visitMethodInsn(opcode, owner, renamed(owner, called), form, isInterface);
                }
              };
            }
          },
          0);
      return out.toByteArray();
    }

    private String renamed(String owner, String name) {
      return name.equals(method) && isOrExtendsType(owner) ? "renamed" : name;
    }

    private boolean isOrExtendsType(String owner) {
      try {
        Class<?> each = Class.forName(owner.replace('/', '.'), false, getParent());
        while (each != null && !each.getSimpleName().equals(type)) {
          each = each.getSuperclass();
        }
        return each != null;
      } catch (ClassNotFoundException absent) {
        throw new AssertionError(absent);
      }
    }
  }
}
