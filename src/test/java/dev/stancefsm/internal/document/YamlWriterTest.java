package dev.stancefsm.internal.document;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.text.Problems;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class YamlWriterTest {
  private static final String[] TAME = {
    "a", "f(", ")", "'", " ", "=", ",", "-", ".", "5", "é", "!", "null", "<", "*", "%", "/"
  };
  private static final String[] WILD = {
    "a",
    " ",
    "\"",
    "\\",
    "#",
    ": ",
    "\n",
    "\r",
    "\t",
    "~",
    "[",
    "}",
    "&",
    "?",
    "|",
    "<<",
    "---",
    "\0",
    "\u007f",
    "\u0085",
    "\u00a0",
    "\u200b",
    "\u2028",
    "\ufeff",
    "\ufffd",
    "\uffff",
    "日",
    "\ud83d\ude00",
    "\ud83d",
    "\ude00",
    "\ud840\udc00",
    "“"
  };

  @Test
  void anyTextReadsBackFromEveryPlace() {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      String[] pieces = round % 3 == 0 ? WILD : TAME;
      StringBuilder text = new StringBuilder();
      for (int i = random.nextInt(7); i > 0; i--) {
        text.append(pieces[random.nextInt(pieces.length)]);
      }
      assertReadsBack(text.toString());
    }
    assertReadsBack("long ".repeat(300) + "key");
    assertReadsBack("long: ".repeat(300));
  }

  private static void assertReadsBack(String text) {
    YamlWriter out = new YamlWriter();

    out.entry(text, YamlWriter.blockScalar(text));
    out.block(
        "items",
        () -> {
          out.item(YamlWriter.blockScalar(text));
          out.item(YamlWriter.list(List.of(text, text)));
          out.item(YamlWriter.map(Map.of(text, text)));
          out.item(YamlWriter.braces(List.of(YamlWriter.field(text, YamlWriter.quoted(text)))));
        });
    Map<String, String> pair = Map.of(text, text);
    Object expected = Map.of(text, text, "items", List.of(text, List.of(text, text), pair, pair));
    Node tree = read("# " + YamlWriter.visible(text) + "\n" + out.text());
    assertEquals(expected, plain(tree), out.text());

    YamlWriter copy = new YamlWriter();
    copy.entry("copy", tree);
    assertEquals(Map.of("copy", expected), plain(read(copy.text())), copy.text());
  }

  @Test
  void quotesOnlyWhatNeedsThem() {
    for (String text : List.of("Idle", "-0.5", "3 ticks", "say('hi')", "a != b", "it's été")) {
      assertEquals(text, YamlWriter.scalar(text));
    }
    assertEquals("max(a, b)", YamlWriter.blockScalar("max(a, b)"));
    assertEquals("\"max(a, b)\"", YamlWriter.scalar("max(a, b)"));
    assertEquals("\"Null\"", YamlWriter.scalar("Null"));
    assertEquals("\"été:\\n\\u200b\"", YamlWriter.scalar("été:\n\u200b"));
  }

  private static Node read(String yaml) {
    Problems problems = new Problems();
    byte[] bytes = yaml.getBytes(StandardCharsets.UTF_8);
    Document document = Documents.read("a.yaml", name -> new ByteArrayInputStream(bytes), problems);
    assertEquals(List.of(), problems.list(), yaml);
    assertNotNull(document, yaml);
    return document.root();
  }

  private static Object plain(Node node) {
    if (node instanceof Node.Mapping map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      map.entries().forEach(entry -> entries.put(entry.key().text(), plain(entry.value())));
      return entries;
    } else if (node instanceof Node.Sequence list) {
      return list.items().stream().map(YamlWriterTest::plain).toList();
    }
    return node instanceof Node.Scalar scalar ? scalar.text() : node;
  }
}
