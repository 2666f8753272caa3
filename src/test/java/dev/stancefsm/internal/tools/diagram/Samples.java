package dev.stancefsm.internal.tools.diagram;

import static org.junit.jupiter.api.Assertions.assertNotNull;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.model.Model;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Machines to draw. */
final class Samples {
  static final String ODD = "src/test/resources/diagram/odd.yaml";

  private Samples() {}

  /** Returns every shipped definition, and the one with odd names. */
  static List<String> files() throws IOException {
    try (Stream<Path> shipped = Files.list(Path.of("definitions"))) {
      return Stream.concat(shipped.map(Path::toString).sorted(), Stream.of(ODD))
          .filter(name -> name.matches(".*(?<!\\.test)\\.(yaml|json)"))
          .toList();
    }
  }

  static Model file(String file) {
    return read(file, name -> Files.newInputStream(Path.of(name)));
  }

  static Model text(String yaml) {
    return read("m.yaml", name -> new ByteArrayInputStream(yaml.getBytes(StandardCharsets.UTF_8)));
  }

  /** Returns nested states with transitions of every kind, from anywhere to anywhere. */
  static Model tangle(long seed, int states, int mostEach) {
    Random random = new Random(seed);
    List<List<Integer>> children = new ArrayList<>();
    for (int i = 0; i <= states; i++) {
      children.add(new ArrayList<>());
      if (i > 0) {
        children.get(random.nextBoolean() ? 0 : random.nextInt(i)).add(i);
      }
    }
    return text(state(0, children, random, mostEach));
  }

  private static String state(int id, List<List<Integer>> children, Random random, int mostEach) {
    int states = children.size() - 1;
    StringBuilder out = new StringBuilder("{transitions: [");
    for (int i = random.nextInt(mostEach + 1); i > 0; i--) {
      int target = 1 + random.nextInt(states);
      out.append(
          switch (random.nextInt(id == 0 ? 7 : 8)) {
            case 0 -> "{do: act";
            case 1 -> "{via: pick, to: [State" + target + ", State" + (target % states + 1) + "]";
            case 7 -> "{to: back";
            default -> "{to: State" + target;
          });
      out.append(", when: ready").append(" and steady".repeat(random.nextInt(4))).append("}, ");
    }
    out.append("], states: {");
    for (int child : children.get(id)) {
      out.append("State" + child + ": " + state(child, children, random, mostEach) + ",\n");
    }
    return out.append("}}").toString().replace(", states: {}", "");
  }

  private static Model read(String file, FileOpener files) {
    Compilation compilation = Compiler.compile(file, files, Map.of(), null);
    assertNotNull(compilation.model(), () -> compilation.problems().toString());
    return compilation.model();
  }
}
