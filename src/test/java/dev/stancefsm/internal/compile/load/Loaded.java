package dev.stancefsm.internal.compile.load;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.compile.expand.Expander;
import dev.stancefsm.internal.compile.expand.Expansion;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What came of reading and extending the first of some files held in memory. */
public record Loaded(@Nullable Document document, List<Problem> problems) {
  static Loaded of(String name, byte[] bytes) {
    return of(name, Map.of(name, bytes));
  }

  public static Loaded yaml(String text) {
    return files("m.yaml", text);
  }

  public static Loaded json(String text) {
    return files("m.json", text);
  }

  /** Takes each file's name followed by its text. */
  public static Loaded files(String... namesAndTexts) {
    Map<String, byte[]> files = new HashMap<>();
    for (int i = 0; i < namesAndTexts.length; i += 2) {
      files.put(namesAndTexts[i], namesAndTexts[i + 1].getBytes(StandardCharsets.UTF_8));
    }
    return of(namesAndTexts[0], files);
  }

  private static Loaded of(String name, Map<String, byte[]> files) {
    FileOpener opener =
        wanted -> {
          if (!files.containsKey(wanted)) {
            throw new FileNotFoundException(wanted);
          }
          return new ByteArrayInputStream(files.get(wanted));
        };
    Problems problems = new Problems();
    Document document = Documents.read(name, opener, problems);
    Expansion expansion =
        document == null ? null : Expander.expand(document, opener, List.of(), problems);
    document = expansion == null ? null : expansion.tree();
    assertTrue(document != null || problems.hasErrors(), "no tree, and no reason why");
    return new Loaded(document, problems.list());
  }

  /** Returns the tree of files that have no problem. */
  public String clean() {
    assertEquals(List.of(), problems);
    return tree();
  }

  public String tree() {
    assertNotNull(document, problems::toString);
    return show(document.root());
  }

  /** Checks that there is exactly one problem, and returns this. */
  public Loaded refused(Code code, String place, String words) {
    assertEquals(1, problems.size(), problems::toString);
    Problem problem = problems.get(0);
    assertEquals(code, problem.code(), problem::toString);
    String at = problem.file() + ":" + problem.line() + ":" + problem.column();
    assertTrue(at.endsWith(place), problem::toString);
    assertTrue((problem.message() + " " + problem.remedy()).contains(words), problem::toString);
    return this;
  }

  /** Returns every key and value as it stands in the file, in file order. */
  List<String> spellings() {
    List<String> found = new ArrayList<>();
    collect(document.root(), found);
    return found;
  }

  private static void collect(Node node, List<String> found) {
    if (node instanceof Node.Scalar scalar) {
      Position at = scalar.position();
      found.add(at.source().text().substring(at.offset(), scalar.end()));
    } else if (node instanceof Node.Sequence sequence) {
      sequence.items().forEach(item -> collect(item, found));
    } else if (node instanceof Node.Mapping mapping) {
      for (Node.Entry entry : mapping.entries()) {
        collect(entry.key(), found);
        collect(entry.value(), found);
      }
    }
  }

  private static String show(Node node) {
    if (node instanceof Node.Scalar scalar) {
      return scalar.text();
    } else if (node instanceof Node.Sequence sequence) {
      return sequence.items().stream().map(Loaded::show).toList().toString();
    } else if (node instanceof Node.Mapping mapping) {
      return mapping.entries().stream()
          .map(entry -> entry.key().text() + ": " + show(entry.value()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    return "<empty>";
  }
}
