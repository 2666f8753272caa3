package dev.stancefsm.examples.platformer.view;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.OrthographicCamera;
import dev.stancefsm.State;
import dev.stancefsm.StateMachine;
import dev.stancefsm.TransitionLog;
import dev.stancefsm.examples.platformer.game.Gauge;
import dev.stancefsm.examples.platformer.game.Session;
import dev.stancefsm.examples.platformer.game.World;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The panels over the scene: what the hero's machine is doing, the keys, and any message. */
final class Overlay {
  private static final float MARGIN = 16;
  private static final float PAD = 14;
  private static final float ROW = 22;
  private static final float VALUE_X = MARGIN + PAD + 92;
  private static final float BAR = 130;
  private static final int TRANSITIONS = 6;
  private static final int MESSAGE_LINES = 12;
  private static final int FLASH_TICKS = 30;

  private static final String[][] KEYS = {
    {"A D", "move"},
    {"Space", "jump"},
    {"Shift", "slide"},
    {"S", "let go"},
    {"J", "sword"},
    {"F", "fire"},
    {"Q", "reload"},
    {"E", "door"},
    {"B", "slow"},
    {"Tab", "sensors"},
    {"R", "rewind"},
    {"F5", "record"},
    {"Esc", "pause"},
    {"Home", "restart"},
  };

  private final Pen pen;
  private final Session session;
  private final OrthographicCamera screen;

  Overlay(Pen pen, Session session, OrthographicCamera screen) {
    this.pen = pen;
    this.session = session;
    this.screen = screen;
  }

  void draw() {
    if (session.world().flow.loaded) {
      drawStates();
      drawTransitions();
    }
    drawKeys();
    if (session.isPausedByDebugger()) {
      drawBanner("PAUSED BY THE DEBUGGER", Palette.AMBER);
    } else if (session.isRewinding()) {
      drawBanner("<<  REWINDING", Palette.BLUE);
    } else if (session.world().flow.loaded && session.world().isInBulletTime()) {
      drawBanner("BULLET TIME", Palette.SUN);
    }
  }

  private void drawBanner(String text, Color tint) {
    float middle = screen.viewportWidth / 2;
    float width = pen.width(text) + 2 * PAD;
    pen.color(tint, 0.12f).box(0, 0, screen.viewportWidth, screen.viewportHeight);
    pen.color(Palette.PANEL)
        .roundBox(middle - width / 2, screen.viewportHeight - 220, width, 36, 8);
    pen.color(tint).centredText(text, middle, screen.viewportHeight - 196);
  }

  /** Returns the names of the innermost active states, one for each layer. */
  static String innermost(StateMachine<?> machine) {
    List<State> active = machine.activeStates();
    return active.stream()
        .filter(outer -> active.stream().noneMatch(s -> s.path().startsWith(outer.path() + ".")))
        .map(State::name)
        .collect(Collectors.joining(", "));
  }

  private void drawStates() {
    World world = session.world();
    // Each top-level entry is a layer, and the last one inside it is its innermost state.
    Map<String, String> layers = new LinkedHashMap<>();
    for (State state : world.hero.machine.activeStates()) {
      layers.put(state.path().split("\\.", 2)[0], state.name());
    }
    float y = panel(MARGIN, 92 + BAR + 2 * PAD + 22, layers.size() + 5);
    for (Map.Entry<String, String> layer : layers.entrySet()) {
      pen.color(Palette.FAINT).text(layer.getKey(), MARGIN + PAD, y, 88);
      pen.color(Palette.GRASS).text(layer.getValue(), VALUE_X, y, BAR + 22);
      y -= ROW;
    }
    drawTimer("coyote", world.hero.coyote, Palette.AMBER, y);
    drawTimer("jump_buffer", world.hero.jumpBuffer, Palette.BLUE, y - ROW);
    y -= 2 * ROW;
    pen.color(Palette.FAINT).text("weapon", MARGIN + PAD, y);
    pen.color(Palette.TEXT).text(innermost(world.gun.machine), VALUE_X, y, 80);
    pen.color(Palette.AMBER);
    for (int round = 0; round < Math.min(8, world.gun.ammo()); round++) {
      pen.roundBox(VALUE_X + 82 + 9 * round, y - 12, 5, 12, 2);
    }
    y -= ROW;
    pen.color(Palette.FAINT).text("sword", MARGIN + PAD, y);
    pen.color(Palette.TEXT).text(world.sword.machine.activeStates().get(0).name(), VALUE_X, y, BAR);
    y -= ROW;
    pen.color(Palette.FAINT).text("health", MARGIN + PAD, y);
    pen.color(Palette.CORAL);
    for (int pip = 0; pip < world.hero.health; pip++) {
      pen.roundBox(VALUE_X + 14 * pip, y - 11, 10, 10, 4);
    }
  }

  private void drawTimer(String name, Gauge gauge, Color color, float y) {
    pen.color(Palette.FAINT).text(name, MARGIN + PAD, y);
    pen.color(Palette.TEXT, 0.12f).box(VALUE_X, y - 11, BAR, 10);
    pen.color(color).box(VALUE_X, y - 11, BAR * gauge.fullness(), 10);
    pen.text(Long.toString(Math.min(99, gauge.ticksLeft())), VALUE_X + BAR + 8, y);
  }

  private void drawTransitions() {
    float width = 500;
    float left = screen.viewportWidth - MARGIN - width;
    float y = panel(left, width, TRANSITIONS);
    List<TransitionLog.Entry> entries = session.log().entries();
    if (entries.isEmpty()) {
      pen.color(Palette.FAINT)
          .text("Each transition appears here, with its tick and its reason.", left + PAD, y);
    }
    for (int i = entries.size() - 1; i >= Math.max(0, entries.size() - TRANSITIONS); i--) {
      TransitionLog.Entry entry = entries.get(i);
      boolean fresh = session.world().hero.machine.tickCount() - entry.tick() < FLASH_TICKS;
      String tick = Long.toString(entry.tick());
      pen.color(Palette.FAINT).text(tick, left + 54 - pen.width(tick), y);
      pen.color(fresh ? Palette.GRASS : Palette.TEXT);
      pen.text(entry.from().name() + " > " + entry.to().name(), left + 66, y, 190);
      pen.color(Palette.FAINT)
          .text(entry.transition().condition(), left + 260, y, width - 260 - PAD);
      y -= ROW;
    }
  }

  private void drawKeys() {
    pen.color(Palette.PANEL).box(0, 0, screen.viewportWidth, 40);
    float x = MARGIN;
    for (String[] key : KEYS) {
      float cap = pen.width(key[0]) + 14;
      pen.color(Palette.TEXT, 0.16f).roundBox(x, 9, cap, 22, 5);
      pen.color(Palette.TEXT).text(key[0], x + 7, 26);
      x += cap + 6;
      x += pen.color(Palette.FAINT).text(key[1], x, 26) + 14;
    }
  }

  /** Draws lines of text in a panel above the keys. */
  void drawMessage(List<String> lines, Color accent) {
    int shown = Math.min(lines.size(), MESSAGE_LINES);
    float width = screen.viewportWidth - 2 * MARGIN;
    float height = shown * ROW + PAD;
    pen.color(Palette.PANEL, 0.94f).box(MARGIN, 52, width, height);
    pen.color(accent).box(MARGIN, 52, 4, height);
    for (int i = 0; i < shown; i++) {
      pen.color(lines.get(i).startsWith(" ") ? Palette.TEXT : accent);
      pen.text(lines.get(i), MARGIN + PAD + 4, 52 + height - 12 - i * ROW, width - 2 * PAD);
    }
  }

  /** Draws a panel at the top of the screen, and returns the height of its first row. */
  private float panel(float left, float width, int rows) {
    float height = rows * ROW + 2 * PAD - 10;
    float top = screen.viewportHeight - MARGIN;
    pen.color(Palette.PANEL, 0.9f).roundBox(left, top - height, width, height, 8);
    return top - PAD;
  }
}
