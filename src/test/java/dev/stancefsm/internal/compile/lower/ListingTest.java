package dev.stancefsm.internal.compile.lower;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.Definition;
import dev.stancefsm.Registry;
import dev.stancefsm.Type;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.program.Fragment;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.run.Instance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/**
 * Small machines lower to the listings beside them. After a change of lowering, run this with
 * {@code -Dlistings.rewrite=true} and read the difference.
 */
class ListingTest {
  private static final Path FOLDER = Path.of("src/test/resources/listings");
  private static final List<String> MACHINES =
      List.of("door", "expressions", "choices", "traced", "tunable", "combat", "clocks");

  private static final Registry<Object> GAME =
      Registry.builder()
          .sensor("look", game -> {})
          .predicate("locked", game -> false)
          .needs("look")
          .number("distance", game -> 0)
          .text("mood", game -> "")
          .switcher("plan", game -> "")
          .action("say", List.of(Type.TEXT, Type.NUMBER), (game, args) -> {})
          .build();

  private static Model model(String name) {
    return Instance.of(Definition.loader(GAME).load(FOLDER.resolve(name + ".yaml")).create(name))
        .model();
  }

  private static Program lower(String name, Model machine) {
    return new Lowering(machine, new Layout(machine), name.equals("tunable"))
        .play(name.equals("traced"))
        .program();
  }

  @ParameterizedTest
  @FieldSource("MACHINES")
  void aMachineLowersToItsListing(String name) throws IOException {
    Model machine = model(name);
    String listing =
        Listing.of(machine, new Layout(machine), name.equals("tunable"), lower(name, machine));
    Path committed = FOLDER.resolve(name + ".txt");
    String expected = Files.readString(committed);
    if (Boolean.getBoolean("listings.rewrite")) {
      Files.writeString(committed, listing);
    }
    assertEquals(expected, listing);
  }

  @Test
  void theListingsShowEveryKindOfFragment() {
    Set<Object> missing = new HashSet<>(List.of(Operand.Primitive.values()));
    missing.addAll(List.of(Op.class.getPermittedSubclasses()));
    missing.addAll(List.of(Operand.class.getPermittedSubclasses()));
    for (String name : MACHINES) {
      lower(name, model(name)).procedures().forEach(each -> strikeOut(each.body(), missing));
    }
    assertEquals(Set.of(), missing);
  }

  private static void strikeOut(List<? extends Fragment> fragments, Set<Object> kinds) {
    for (Fragment fragment : fragments) {
      kinds.remove(fragment.getClass());
      if (fragment instanceof Operand.Compute compute) {
        kinds.remove(compute.primitive());
      }
      strikeOut(fragment.parts(), kinds);
    }
  }
}
