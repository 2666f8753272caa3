package dev.stancefsm.examples.platformer.view;

import com.badlogic.gdx.graphics.OrthographicCamera;
import dev.stancefsm.State;
import dev.stancefsm.examples.platformer.game.Flow;

/** Draws a card for each active state of game-flow.yaml that has one. */
final class Menus {
  private static final String STORY =
      "The warden keeps the far end of the valley. Go and find him.";
  private static final float WIDTH = 340;
  private static final float ROW = 28;

  private final Pen pen;
  private final Flow flow;
  private final OrthographicCamera screen;

  Menus(Pen pen, Flow flow, OrthographicCamera screen) {
    this.pen = pen;
    this.flow = flow;
    this.screen = screen;
  }

  void draw() {
    for (State state : flow.machine.activeStates()) {
      switch (state.name()) {
        case "Title" -> drawCard("STANCE", "Enter", "play", "O", "options");
        case "Options" ->
            drawCard(
                "OPTIONS",
                "Enter",
                flow.showsLabels() ? "labels: on" : "labels: off",
                "Esc",
                "back");
        case "Loading" -> drawCard("LOADING");
        case "Cutscene" -> drawStory();
        case "Paused" ->
            drawCard("PAUSED", "Esc", "resume", "O", "options", "X", "quit to the title");
        case "GameOver" -> drawCard("GAME OVER", "Enter", "try again", "Esc", "title");
        default -> {}
      }
    }
  }

  private void drawStory() {
    pen.color(Palette.PANEL, 0.9f).box(0, 40, screen.viewportWidth, 70);
    String told = STORY.substring(0, Math.min(STORY.length(), flow.cutsceneTicks));
    pen.color(Palette.SUN).text(told, (screen.viewportWidth - pen.width(STORY)) / 2, 82);
  }

  private void drawCard(String title, String... keysAndMeanings) {
    float height = 60 + ROW * keysAndMeanings.length / 2;
    float middle = screen.viewportWidth / 2;
    float top = (screen.viewportHeight + height) / 2;
    pen.color(Palette.PANEL, 0.45f).box(0, 0, screen.viewportWidth, screen.viewportHeight);
    pen.color(Palette.PANEL).roundBox(middle - WIDTH / 2, top - height, WIDTH, height, 10);
    pen.color(Palette.SUN).centredText(title, middle, top - 22);
    for (int i = 0; i < keysAndMeanings.length; i += 2) {
      float y = top - 56 - ROW * i / 2;
      pen.color(Palette.GRASS).text(keysAndMeanings[i], middle - 80, y);
      pen.color(Palette.TEXT).text(keysAndMeanings[i + 1], middle - 20, y);
    }
  }
}
