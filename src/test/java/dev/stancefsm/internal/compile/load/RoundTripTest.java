package dev.stancefsm.internal.compile.load;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** The reader disguises characters from the YAML scanner. That must never change what is read. */
class RoundTripTest {
  @Provide
  Arbitrary<Map<String, List<String>>> awkwardTexts() {
    Arbitrary<String> text =
        Arbitraries.strings().withChars("ab1 \t\n()[]{},:#!&*'\"\\=-|\u00e9").ofMaxLength(8);
    return Arbitraries.maps(text, text.list().ofMaxSize(4)).ofMinSize(1).ofMaxSize(4);
  }

  @Property(seed = "1", tries = 1500)
  void whatAYamlWriterWritesIsReadExactlyOrRefused(
      @ForAll("awkwardTexts") Map<String, List<String>> written,
      @ForAll DumperOptions.FlowStyle layout,
      @ForAll DumperOptions.ScalarStyle quoting) {
    DumperOptions options = new DumperOptions();
    options.setDefaultFlowStyle(layout);
    options.setDefaultScalarStyle(quoting);
    String text = new Yaml(options).dump(written);
    Loaded loaded = Loaded.yaml(text);
    // Only text without quotes can look like a trap, as the two halves of a call do in [a(, b)].
    if (quoting != DumperOptions.ScalarStyle.PLAIN || loaded.problems().isEmpty()) {
      assertEquals(List.of(), loaded.problems(), text);
      assertEquals(written, plain(loaded.document().root()), text);
    }
  }

  @Property(seed = "1", tries = 300)
  void whatAJsonWriterWritesIsReadExactly(@ForAll("awkwardTexts") Map<String, List<String>> written)
      throws IOException {
    String text = new ObjectMapper().writeValueAsString(written);
    for (Loaded loaded : List.of(Loaded.json(text), Loaded.yaml(text))) {
      assertEquals(List.of(), loaded.problems(), text);
      assertEquals(written, plain(loaded.document().root()), text);
    }
  }

  private static Object plain(Node node) {
    if (node instanceof Node.Mapping mapping) {
      return mapping.entries().stream()
          .collect(Collectors.toMap(entry -> entry.key().text(), entry -> plain(entry.value())));
    } else if (node instanceof Node.Sequence sequence) {
      return sequence.items().stream().map(RoundTripTest::plain).toList();
    }
    return ((Node.Scalar) node).text();
  }
}
