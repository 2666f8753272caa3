package example.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stancefsm.Definition;
import dev.stancefsm.DefinitionException;
import dev.stancefsm.FixedStep;
import dev.stancefsm.MachineException;
import dev.stancefsm.State;
import dev.stancefsm.StateMachine;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.teavm.jso.ajax.XMLHttpRequest;
import org.teavm.jso.browser.Storage;
import org.teavm.jso.browser.Window;
import org.teavm.jso.canvas.CanvasRenderingContext2D;
import org.teavm.jso.dom.events.KeyboardEvent;
import org.teavm.jso.dom.html.HTMLCanvasElement;
import org.teavm.jso.dom.html.HTMLDocument;
import org.teavm.jso.dom.html.HTMLElement;
import org.teavm.jso.dom.html.HTMLTextAreaElement;

/** The game and its editor. Each edit that loads takes over the running machine. */
public final class Page {
  private static final String FILE = "hero.yaml";

  /** A key that changes once a tick at most, so that a tap between two frames still counts. */
  private static final class Button {
    private final Deque<Boolean> changes = new ArrayDeque<>();
    private boolean isDown;

    void set(boolean down) {
      if (down != (changes.isEmpty() ? isDown : changes.getLast())) {
        changes.add(down);
      }
    }

    boolean next() {
      isDown = changes.isEmpty() ? isDown : changes.remove();
      return isDown;
    }
  }

  private final Button left = new Button();
  private final Button right = new Button();
  private final Button jump = new Button();
  private final String original;
  private final HTMLDocument document = HTMLDocument.current();
  private final HTMLCanvasElement canvas = (HTMLCanvasElement) document.getElementById("game");
  private final HTMLTextAreaElement editor = (HTMLTextAreaElement) document.getElementById("text");
  private final HTMLElement lines = document.getElementById("lines");
  private final Hero hero = new Hero();
  private StateMachine<Hero> machine;
  private FixedStep clock;
  private double lastFrame;

  public static void main(String[] arguments) {
    XMLHttpRequest request = new XMLHttpRequest();
    request.onComplete(() -> new Page(request.getResponseText()).start());
    request.open("GET", FILE);
    request.send();
  }

  private Page(String yaml) {
    original = yaml;
    editor.setValue(yaml);
    machine = load().start(hero);
    clock = new FixedStep(machine.definition().tickRate());
  }

  private Definition<Hero> load() {
    return Definition.load(
        FILE,
        name -> {
          if (!name.equals(FILE)) {
            throw new FileNotFoundException(name);
          }
          return new ByteArrayInputStream(editor.getValue().getBytes(UTF_8));
        },
        Hero.REGISTRY);
  }

  private void start() {
    editor.addEventListener("input", event -> keep());
    editor.addEventListener("scroll", event -> lines.setScrollTop(editor.getScrollTop()));
    document.getElementById("reset").addEventListener("click", event -> discard());
    canvas.addEventListener("keydown", (KeyboardEvent event) -> key(event, true));
    canvas.addEventListener("keyup", (KeyboardEvent event) -> key(event, false));
    canvas.addEventListener(
        "blur", event -> List.of(left, right, jump).forEach(key -> key.set(false)));
    canvas.focus();
    frame(0);
    String kept = Storage.getLocalStorage().getItem(FILE);
    editor.setValue(kept == null ? original : kept);
    edited();
  }

  private void keep() {
    edited();
    Storage.getLocalStorage().setItem(FILE, editor.getValue());
  }

  private void discard() {
    if (Window.confirm("Discard your edits of " + FILE + "?")) {
      Storage.getLocalStorage().removeItem(FILE);
      editor.setValue(original);
      edited();
    }
  }

  private void edited() {
    lines.setTextContent(
        IntStream.rangeClosed(1, editor.getValue().split("\n", -1).length)
            .mapToObj(Integer::toString)
            .collect(Collectors.joining("\n")));
    try {
      Definition<Hero> definition = load();
      List<Object> notes = new ArrayList<>(definition.warnings());
      if (machine.isBroken()) {
        machine = definition.start(hero);
      } else {
        notes.addAll(machine.migrate(definition));
      }
      clock = new FixedStep(definition.tickRate());
      report(notes);
    } catch (DefinitionException wrong) {
      report(wrong.problems());
    } catch (MachineException failed) {
      report(List.of(failed.getMessage()));
    }
  }

  private void report(List<?> problems) {
    document
        .getElementById("problems")
        .setTextContent(problems.stream().map(Object::toString).collect(Collectors.joining("\n")));
  }

  private void key(KeyboardEvent event, boolean down) {
    switch (event.getCode()) {
      case "ArrowLeft", "KeyA" -> left.set(down);
      case "ArrowRight", "KeyD" -> right.set(down);
      case "Space", "ArrowUp", "KeyW" -> jump.set(down);
      default -> {
        return;
      }
    }
    event.preventDefault();
  }

  private void frame(double millis) {
    Window.requestAnimationFrame(this::frame);
    int due = clock.advance(Math.max(0, millis - lastFrame) / 1000);
    lastFrame = millis;
    try {
      for (; due > 0 && !machine.isBroken(); due--) {
        hero.left = left.next();
        hero.right = right.next();
        hero.jumpHeld = jump.next();
        machine.tick();
        hero.move();
      }
    } catch (MachineException failed) {
      report(List.of(failed.getMessage()));
    }
    draw();
  }

  private void draw() {
    CanvasRenderingContext2D pen = (CanvasRenderingContext2D) canvas.getContext("2d");
    double tile = canvas.getWidth() / Hero.WIDTH;
    pen.setTransform(tile, 0, 0, -tile, 0, canvas.getHeight());
    pen.clearRect(0, 0, Hero.WIDTH, Hero.HEIGHT);
    pen.setFillStyle("#56657f");
    for (Hero.Ledge ledge : Hero.LEDGES) {
      pen.fillRect(ledge.left(), ledge.top() - 0.5, ledge.right() - ledge.left(), 0.5);
    }
    pen.setFillStyle(hero.colour);
    pen.fillRect(hero.x - Hero.RADIUS, hero.y, 2 * Hero.RADIUS, 1.2);
    String states =
        machine.activeStates().stream().map(State::name).collect(Collectors.joining(" > "));
    document.getElementById("state").setTextContent(states);
  }
}
