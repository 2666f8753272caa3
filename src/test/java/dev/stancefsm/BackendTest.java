package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.testing.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.lang.StackWalker.Option;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which back end a definition gets. */
class BackendTest {
  private static final String GENERATED = "dev.stancefsm.internal.run.bytecode.";
  private static final FileSource FILES =
      Texts.files(Map.of("m.yaml", "params: {p: 1}\nstates: {A: {tick: look}}"));

  /** A game that notes which generated class has called it, if any. */
  private static final class Witness {
    Class<?> caller;

    void look() {
      StackWalker.getInstance(Set.of(Option.SHOW_HIDDEN_FRAMES, Option.RETAIN_CLASS_REFERENCE))
          .forEach(
              frame -> {
                if (frame.getClassName().startsWith(GENERATED)) {
                  caller = frame.getDeclaringClass();
                }
              });
    }
  }

  private static Loader<Witness> loader() {
    return Definition.loader(Registry.<Witness>builder().action("look", Witness::look).build());
  }

  private static Class<?> caller(Definition<Witness> definition) {
    Witness witness = new Witness();
    definition.start(witness).tick();
    return witness.caller;
  }

  private static void assertRunsOn(Backend backend, Definition<Witness> definition) {
    assertEquals(backend, definition.backend());
    assertEquals(backend == Backend.BYTECODE, caller(definition) != null);
  }

  private static <T> T withProperty(String name, String value, Supplier<T> work) {
    String before = System.setProperty(name, value);
    try {
      return work.get();
    } finally {
      if (before == null) {
        System.clearProperty(name);
      } else {
        System.setProperty(name, before);
      }
    }
  }

  /** The build runs the engine's tests once for each back end, and names it here as well. */
  @Test
  void thisRunOfTheTestsIsOnTheBackEndThatTheBuildMeant() {
    String meant = System.getProperty("expected.backend", "bytecode");
    Backend backend = Backend.valueOf(meant.toUpperCase(Locale.ROOT));
    Definition<Witness> definition = loader().load("m.yaml", FILES);
    assertRunsOn(backend, definition);
    Executable ofScenarios = Executable.withoutGame(definition.executable().model());
    assertEquals(backend == Backend.INTERPRETER, ofScenarios.isInterpreted());
  }

  @ParameterizedTest
  @CsvSource({
    "'', , BYTECODE",
    "auto, , BYTECODE",
    "Interpreter, , INTERPRETER",
    "bytecode, , BYTECODE",
    "bytecode, INTERPRETER, INTERPRETER",
    "interpreter, BYTECODE, BYTECODE",
    "interpreter, AUTO, BYTECODE"
  })
  void theLoadersChoiceBeatsTheProperty(String property, Backend chosen, Backend expected) {
    Loader<Witness> loader = chosen == null ? loader() : loader().backend(chosen);
    assertRunsOn(
        expected,
        withProperty(
            "stance.backend",
            property,
            () -> loader.param("p", 2).load("m.yaml", FILES).withParams(Map.of("p", "3"))));
  }

  @Test
  void aMisspeltPropertyIsRefused() {
    assertEquals(
        "the system property stance.backend is 'jit'; set it to auto, interpreter or bytecode",
        assertThrows(
                IllegalArgumentException.class,
                () -> withProperty("stance.backend", "jit", () -> loader().load("m.yaml", FILES)))
            .getMessage());
  }

  @Test
  void theClassesOfADefinitionAreCollectedWithIt() throws InterruptedException {
    Definition<Witness> definition = loader().backend(Backend.BYTECODE).load("m.yaml", FILES);
    State handle = definition.state("A");
    Snapshot snapshot = definition.newSnapshot();
    WeakReference<Class<?>> generated = new WeakReference<>(caller(definition));
    assertTrue(generated.get().isHidden());
    StateMachine<Witness> machine = definition.start(new Witness());
    definition = null;
    machine.migrate(loader().load("m.yaml", FILES));
    for (int i = 0; i < 50 && generated.get() != null; i++) {
      System.gc();
      Thread.sleep(10);
    }
    assertNull(generated.get());
    machine.saveTo(snapshot);
    assertTrue(machine.isIn(handle));
  }

  @ParameterizedTest
  @CsvSource({
    "java.vm.name, Dalvik, nothing, Android cannot",
    "org.graalvm.nativeimage.imagecode, runtime, nothing, a native image cannot",
    "unused, x, org.objectweb.asm., is not on the class path",
    "unused, x, dev.stancefsm.internal.run.bytecode.GeneratedClass, did not define its classes"
  })
  void whereClassesCannotBeDefinedAutoInterpretsAndBytecodeIsRefused(
      String property, String value, String missing, String reason) throws Exception {
    Platform platform = new Platform(missing);
    @SuppressWarnings("unchecked")
    Function<String, String> game =
        (Function<String, String>)
            platform.loadClass(Game.class.getName()).getConstructor().newInstance();
    assertEquals("INTERPRETER", withProperty(property, value, () -> game.apply("AUTO")));
    String refusal =
        assertThrows(
                UnsupportedOperationException.class,
                () -> withProperty(property, value, () -> game.apply("BYTECODE")))
            .getMessage();
    assertTrue(refusal.contains(reason) && refusal.contains("Backend.AUTO"), refusal);
    if (!missing.startsWith(GENERATED)) {
      assertFalse(platform.asked.stream().anyMatch(name -> name.startsWith(GENERATED)));
    }
  }

  /** Loads and ticks a machine on a back end, and names the one that it got. */
  public static final class Game implements Function<String, String> {
    @Override
    public String apply(String backend) {
      Definition<Object> definition =
          Definition.loader(Registry.builder().build())
              .backend(Backend.valueOf(backend))
              .load("m.yaml", Texts.files(Map.of("m.yaml", "states: {A: }")));
      definition.start(this).tick();
      return definition.backend().name();
    }
  }

  /** Loads Stance afresh, without the classes whose names start in a given way. */
  private static final class Platform extends ClassLoader {
    final List<String> asked = new ArrayList<>();
    private final String missing;

    Platform(String missing) {
      super(BackendTest.class.getClassLoader());
      this.missing = missing;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      asked.add(name);
      Class<?> known = findLoadedClass(name);
      if (name.startsWith(missing)) {
        throw new ClassNotFoundException(name);
      } else if (known != null || !name.startsWith("dev.stancefsm.")) {
        return known != null ? known : super.loadClass(name, resolve);
      }
      try (InputStream file = getResourceAsStream(name.replace('.', '/') + ".class")) {
        byte[] bytes = file.readAllBytes();
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException unreadable) {
        throw new ClassNotFoundException(name, unreadable);
      }
    }
  }
}
