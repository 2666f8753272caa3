package dev.stancefsm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.testing.Expect;
import dev.stancefsm.testing.Texts;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegistryTest {
  @Test
  void argumentsArriveTypedWhetherConstantOrWorkedOut() {
    List<Object> seen = new ArrayList<>();
    Registry<Object> registry =
        Registry.builder()
            .number("twice", List.of(Type.NUMBER), (context, args) -> 2 * args.number(0))
            .text("loud", List.of(Type.TEXT), (context, args) -> args.text(0) + "!")
            .action(
                "note",
                List.of(Type.NUMBER, Type.TEXT, Type.BOOLEAN),
                (context, args) ->
                    seen.add(
                        List.of(
                            args.count(),
                            args.asFloat(0),
                            args.asInt(0),
                            args.text(1),
                            args.bool(2))))
            .build();
    Texts.load(
            "enter:\n- note(0.1, 'a', true)\n- note(twice(twice(0.7)), loud(loud('b')), twice(1) > 3)",
            registry)
        .start("anything");
    assertEquals(List.of(List.of(3, 0.1f, 0, "a", true), List.of(3, 2.8f, 3, "b!!", false)), seen);
  }

  @Test
  void readingAnArgumentAsAnotherTypeFails() {
    Registry<Object> registry =
        Registry.builder()
            .action("note", List.of(Type.NUMBER), (context, args) -> args.text(0))
            .build();
    Expect.thrown(
        MachineException.class,
        () -> Texts.load("enter: note(1)", registry).start(""),
        "argument 0 is not text");
  }

  @Test
  void registriesCombineAndWhatTheyShareCountsOnce() {
    List<String> log = new ArrayList<>();
    Registry<Object> sound = Registry.builder().action("beep", context -> log.add("beep")).build();
    Registry<CharSequence> sized =
        Registry.<CharSequence>builder()
            .include(sound)
            .number("size", CharSequence::length)
            .build();
    Registry<String> all =
        Registry.<String>builder().include(sound).include(sized).action("size", log::add).build();
    Texts.<String>load("transitions: {when: size == 3, do: [beep, size]}", all).start("abc").tick();
    assertEquals(List.of("beep", "abc"), log);
  }

  @Test
  void mistakesAreRefusedByName() {
    Registry.Builder<Object> builder = Registry.builder().predicate("near", context -> true);
    Expect.thrown(
        IllegalArgumentException.class,
        () -> builder.number("near", context -> 1),
        "predicate 'near' is already registered");
    Expect.thrown(
        IllegalArgumentException.class,
        () -> builder.action("wall run", context -> {}),
        "cannot be a name");
    Expect.thrown(
        IllegalArgumentException.class,
        () -> builder.needs("raycst").sensor("raycast", context -> {}).build(),
        "Did you mean 'raycast'?");
    Expect.thrown(
        IllegalStateException.class, () -> builder.needs("raycast"), "cannot need a sensor");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Fall", "Air.Fall", "World.Air.Fall"})
  void aSwitcherMayAnswerWithANameAPathOrWhatIsWritten(String answer) {
    StateMachine<String> machine = switching(answer);
    machine.tick();
    assertTrue(machine.isIn("Fall"));
  }

  @Test
  void anyOtherPickIsAnErrorBeforeAnyStateIsLeft() {
    StateMachine<String> machine = switching("World");
    Expect.thrown(
        MachineException.class,
        machine::tick,
        "switcher 'choose'",
        "picked 'World'",
        "Idle, Air.Fall");
    assertTrue(machine.isIn("Idle"));
  }

  private static StateMachine<String> switching(String answer) {
    String yaml =
        "states:\n  Idle: {transitions: {to: [Idle, Air.Fall], via: choose}}\n  World: {states: {Air: {states: {Rise: , Fall: }}}}";
    return Texts.<String>load(
            yaml, Registry.<String>builder().switcher("choose", pick -> pick).build())
        .start(answer);
  }
}
