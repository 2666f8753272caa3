package dev.stancefsm.internal.document;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.KeptFiles;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each edit does to the data what it says, in the right order, and leaves the rest of the text. */
class RandomEditsTest {
  private static final int ROUNDS = Integer.getInteger("rounds", 10);
  private static final Pattern COMMENT = Pattern.compile("(?m)(?<=^|\\s)(# |// |/\\* ).*$");
  private static final List<String> TEXTS =
      List.of(
          "x", "a, b", "f('x')", "it's", "a: b", "# no", "null", "1.50", "[x", "점프", "- x", "\"q\"",
          "*star");

  static List<Source> files() throws IOException {
    List<Source> files = new ArrayList<>();
    for (String folder : List.of("definitions", "src/test/resources/awkward")) {
      for (Path file : Disk.list(Path.of(folder))) {
        String text = Files.readString(file);
        if (Disk.isDefinition(file.toString())) {
          files.add(new Source(file.toString(), text));
        }
        if (folder.endsWith("awkward")) {
          files.add(
              new Source("crlf-" + file.getFileName(), text.replace("\n", "\r\n").stripTrailing()));
        }
      }
    }
    return files;
  }

  /** A tree in which order counts. A map is a list of parts with keys. */
  private static final class Part {
    String key;
    String text;
    boolean isList;
    Shape shape;
    Part parent;
    final List<Part> parts = new ArrayList<>();

    Part(String key, Object value, Shape shape, boolean takesList) {
      this.key = key;
      this.shape = shape;
      isList = value instanceof List<?> || (takesList && !value.equals(Edit.NOTHING));
      if (isList) {
        (value instanceof List<?> list ? list : List.of(value))
            .forEach(each -> add(Edit.LAST, new Part(null, each, shape, false)));
      } else if (value instanceof Map<?, ?> map) {
        map.forEach((name, each) -> add(Edit.LAST, child(name.toString(), each)));
      } else if (value instanceof String scalar) {
        text = scalar.strip();
      }
    }

    Part child(String name, Object value) {
      String own = shape.keys().isEmpty() ? name : name.toLowerCase(java.util.Locale.ROOT);
      return new Part(
          own, value, shape.under(own), shape.key(own) != null && shape.key(own).list());
    }

    void add(int index, Part part) {
      part.parent = this;
      parts.add(Math.min(index, parts.size()), part);
    }

    KeyPath path() {
      return parent == null
          ? KeyPath.ROOT
          : key != null ? parent.path().key(key) : parent.path().item(parent.parts.indexOf(this));
    }

    Stream<Part> all() {
      return Stream.concat(Stream.of(this), parts.stream().flatMap(Part::all));
    }

    boolean has(String name) {
      return parts.stream().anyMatch(each -> name.equals(each.key));
    }

    @Override
    public String toString() {
      return (key == null ? "" : key + ": ")
          + (text != null ? "<" + text + ">" : (isList ? "list" : "") + parts);
    }
  }

  private static Part read(Source source) {
    Problems problems = new Problems();
    Document read = Documents.read(source.name(), new KeptFiles(List.of(source)), problems);
    assertFalse(problems.hasErrors(), source::text);
    return new Part(null, Editor.valueOf(read.root()), Shape.FILE, false);
  }

  @ParameterizedTest
  @MethodSource("files")
  void anEditChangesWhatItSaysAndNoMore(Source file) {
    Random random = new Random(file.text().length());
    for (int round = 0; round < ROUNDS; round++) {
      Source before = file;
      for (int step = 0; step < 6; step++) {
        Part data = read(before);
        Edit edit = change(data, random, "n" + step);
        if (edit == null) {
          continue;
        }
        String context =
            edit.toString().replaceAll("KeyPath\\[steps=|Step\\[key=|, index=0", "")
                + "\n"
                + before.text();
        Source after;
        try {
          after = Editor.apply(before, Shape.FILE, List.of(edit));
        } catch (EditRefused refused) {
          throw new AssertionError(
              context
                  + "\n=>\n"
                  + Splice.apply(
                      before.text(), new Editor(new ParseTree(before), Shape.FILE).unchecked(edit)),
              refused);
        }
        context += "\n=>\n" + after.text();
        assertEquals(data.toString(), read(after).toString(), context);
        assertEquals(
            file.text().contains("\r\n"),
            !after.text().replace("\r\n", "").contains("\n"),
            context);
        if (!(edit instanceof Edit.Remove)) {
          assertTrue(comments(after).containsAll(comments(before)), context);
        }
        if (edit instanceof Edit.Rename || edit instanceof Edit.Set) {
          List<String> kept = after.text().lines().toList();
          assertTrue(
              before.text().lines().filter(line -> !kept.contains(line)).count() <= 3, context);
        }
        before = after;
      }
    }
  }

  private static List<String> comments(Source source) {
    return COMMENT
        .matcher(source.text())
        .results()
        .map(MatchResult::group)
        .filter(each -> !each.contains("\"") && !each.startsWith("# no"))
        .map(String::strip)
        .toList();
  }

  /** Makes a random change of the data, and returns the edit that says the same; or null. */
  private static Edit change(Part data, Random random, String name) {
    List<Part> all = data.all().skip(1).toList();
    if (all.isEmpty()) {
      return null;
    }
    Part part = all.get(random.nextInt(all.size()));
    Part parent = part.parent;
    KeyPath path = part.path();
    String text = TEXTS.get(random.nextInt(TEXTS.size()));
    int index = random.nextInt(4);
    switch (random.nextInt(5)) {
      case 0 -> {
        if (part.text != null) {
          part.text = text;
          return new Edit.Set(path, text);
        } else if (part.shape.declares() && !part.isList) {
          Object value =
              part.shape == Shape.STATES
                  ? Map.of("transitions", List.of(Map.of("to", text)))
                  : text;
          part.add(Edit.LAST, part.child(name, value));
          return new Edit.Set(path.key(name), value);
        } else if (part.shape == Shape.STATE && part.parts.isEmpty()) {
          part.add(0, part.child("params", Map.of(name, text)));
          return new Edit.Set(path.key("params", name), text);
        }
      }
      case 1 -> {
        if (part.isList) {
          Map<String, Object> transition = new LinkedHashMap<>();
          transition.put("to", name);
          transition.put("when", text);
          Object value = part.shape == Shape.TRANSITION ? transition : text;
          part.add(index, new Part(null, value, part.shape, false));
          return new Edit.Insert(path, index, value);
        }
      }
      case 2 -> {
        parent.parts.remove(part);
        return new Edit.Remove(path);
      }
      case 3 -> {
        if (part.key != null && parent.shape.declares() && !parent.has(text)) {
          part.key = text;
          return new Edit.Rename(path, text);
        }
      }
      default -> {
        List<Part> homes =
            all.stream()
                .filter(
                    each ->
                        each.shape == parent.shape
                            && each.isList == parent.isList
                            && each.text == null)
                .filter(
                    each -> !each.path().startsWith(path) && (each.isList || each.shape.declares()))
                .filter(each -> each == parent || part.key == null || !each.has(part.key))
                .toList();
        if (!homes.isEmpty()) {
          Part home = homes.get(random.nextInt(homes.size()));
          Edit edit = new Edit.Move(path, home.path(), index);
          int old = parent.parts.indexOf(part);
          int at = Math.min(index, home.parts.size());
          parent.parts.remove(part);
          home.add(home == parent && old < at ? at - 1 : at, part);
          return edit;
        }
      }
    }
    return null;
  }
}
