package dev.stancefsm.internal.tools.diagram;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.tools.diagram.Placement.Rect;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class PictureTest {
  @ParameterizedTest
  @MethodSource("dev.stancefsm.internal.tools.diagram.Samples#files")
  void nothingOverlaps(String file) {
    Picture picture = draw(Samples.file(file));
    assertEquals("", picture.note());
    assertClear(picture.placement());
    assertClear(Picture.listed(Samples.file(file), Folding.NONE, "").placement());
  }

  static IntStream seeds() {
    return IntStream.range(0, 25);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aFoldedTangleKeepsEachTransitionThatLeavesAFold(int seed) {
    Model machine = Samples.tangle(seed, 14, 2);
    Folding folding = new Folding(state -> (state.id() + seed) % 2 == 0);
    Picture picture = Picture.of(machine, folding, seed % 3 > 0);
    assertEquals("", picture.note());
    assertClear(picture.placement());
    Set<String> drawn = drawn(picture);
    for (StateDef state : machine.states()) {
      assertEquals(!folding.hides(state), drawn.contains(state.path()));
    }
    for (TransitionDef transition : machine.transitions()) {
      StateDef from = folding.shown(transition.source());
      if (transition.targets().stream().anyMatch(target -> folding.shown(target) != from)) {
        assertTrue(drawn.contains(id(transition)));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void nothingOverlapsInATangle(int seed) {
    Picture picture = draw(Samples.tangle(seed, 10, 3));
    assertEquals("", picture.note());
    assertClear(picture.placement());
  }

  @ParameterizedTest
  @MethodSource("dev.stancefsm.internal.tools.diagram.Samples#files")
  void everyStateAndTransitionIsDrawn(String file) throws Exception {
    Model machine = Samples.file(file);
    for (Picture picture : List.of(draw(machine), Picture.listed(machine, Folding.NONE, ""))) {
      Set<String> drawn = drawn(picture);
      machine.states().forEach(state -> assertTrue(drawn.contains(state.path()), state.path()));
      machine
          .transitions()
          .forEach(each -> assertTrue(drawn.contains(id(each)), "" + each.position()));
    }
  }

  /** Those that one {@code each} stands for are one. */
  private static String id(TransitionDef transition) {
    return transition.source().path() + " " + transition.position();
  }

  /** Returns the paths of a picture's states, and the ids of its transitions. */
  private static Set<String> drawn(Picture picture) {
    Drawing drawing = Drawing.of(picture.placement(), false, "", each -> id(each));
    Set<String> drawn = new HashSet<>();
    drawing.arrows().forEach(arrow -> drawn.addAll(arrow.transitions()));
    for (Drawing.Shape box : drawing.boxes()) {
      drawn.add(box.state());
      box.rows().forEach(row -> drawn.add(row.transition()));
    }
    return drawn;
  }

  @Test
  void anEditThatWouldTurnAFreshLayoutOverLeavesTheStatesInTheirOrder() {
    String ring =
        "states: {A: {transitions: {to: B}}, B: {transitions: {to: C}}, C: {transitions: {to: A}}}";
    Drawing before = drawing(ring, null);

    assertEquals("ABC", downwards(before));
    assertEquals("CAB", downwards(drawing("initial: C\n" + ring, null)));
    assertEquals("ABC", downwards(drawing("initial: C\n" + ring, before)));
  }

  private static Drawing drawing(String text, Drawing earlier) {
    return Picture.draw(Samples.text(text), Folding.NONE, 0.1, earlier, each -> "");
  }

  private static String downwards(Drawing drawing) {
    return drawing.boxes().stream()
        .filter(box -> box.style().equals("state"))
        .sorted(Comparator.comparingDouble(box -> box.at().y()))
        .map(Drawing.Shape::state)
        .collect(Collectors.joining());
  }

  @Test
  void oddNamesStayText() throws Exception {
    Document svg = parse(draw(Samples.file(Samples.ODD)).svg());
    String text = svg.getDocumentElement().getTextContent();
    assertTrue(text.contains("<img src=x onerror=alert(1)>"));
    assertTrue(text.contains("</title><script>alert(2)</script>"));
    assertTrue(text.contains("走る Überall бег"));
    assertEquals(0, svg.getElementsByTagName("script").getLength());
    assertEquals(0, svg.getElementsByTagName("img").getLength());
  }

  @Test
  void aMachineWithNoStatesIsOneBox() throws Exception {
    Picture picture = draw(Samples.text("tick: idle"));
    assertEquals("", picture.note());
    assertEquals(1, parse(picture.svg()).getElementsByTagName("rect").getLength());
  }

  @Test
  void aHugeMachineIsListedAndSaysWhy() {
    Picture picture = draw(Samples.tangle(1, 600, 2));
    assertTrue(picture.note().contains("more than 500 states"), picture.note());
    assertTrue(picture.svg().contains(">State600<"));
  }

  @Test
  void thePictureInTheDocsIsCurrent() throws IOException {
    assertEquals(
        Files.readAllLines(Path.of("docs/images/movement.svg")),
        draw(Samples.file("definitions/movement.yaml")).svg().lines().toList(),
        "./stance graph definitions/movement.yaml --format svg > docs/images/movement.svg");
  }

  private static Picture draw(Model machine) {
    return Picture.of(machine, Folding.NONE, false);
  }

  private static Document parse(String svg) throws Exception {
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new InputSource(new StringReader(svg)));
  }

  /** No text touches other text, and no arrow runs through text other than its own label. */
  private static void assertClear(Placement placement) {
    List<Rect> texts = new ArrayList<>();
    gather(placement.chart().root(), placement, texts);
    for (Placement.Route route : placement.routes()) {
      if (!route.arrow().rows().isEmpty()) {
        assertWithin(route.label(), placement.of(placement.chart().root()));
        texts.add(route.label());
      }
    }
    for (int i = 0; i < texts.size(); i++) {
      Rect text = texts.get(i);
      for (Rect other : texts.subList(0, i)) {
        assertFalse(text.overlaps(other), () -> text + " overlaps " + other);
      }
      Rect inside = new Rect(text.x() + 1, text.y() + 1, text.width() - 2, text.height() - 2);
      for (Placement.Route route : placement.routes()) {
        assertFalse(
            !text.equals(route.label()) && route.crosses(inside),
            () -> route.points() + " crosses " + text);
      }
    }
  }

  private static void gather(Box box, Placement placement, List<Rect> texts) {
    Rect text = box.isGroup() ? placement.title(box) : placement.of(box);
    assertWithin(text, placement.of(box));
    texts.add(text);
    for (Box child : box.children()) {
      assertWithin(placement.of(child), placement.of(box));
      gather(child, placement, texts);
    }
  }

  private static void assertWithin(Rect inner, Rect outer) {
    assertTrue(
        inner.x() >= outer.x()
            && inner.y() >= outer.y()
            && inner.right() <= outer.right()
            && inner.bottom() <= outer.bottom(),
        () -> inner + " sticks out of " + outer);
  }
}
