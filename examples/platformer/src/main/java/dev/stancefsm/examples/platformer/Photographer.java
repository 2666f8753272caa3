package dev.stancefsm.examples.platformer;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.PixmapIO;
import dev.stancefsm.examples.platformer.game.World;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Saves frames of the tour as PNG files. */
final class Photographer {
  /** The screenshot is taken where the long slide is in full flow. */
  private static final double BEST_X = 79;

  private static final int FILM_TICKS = World.TICK_RATE / 2;

  private final @Nullable Path film;
  private @Nullable Path screenshot;
  private int nextFilmTick;

  Photographer(@Nullable Path screenshot, @Nullable Path film) {
    this.screenshot = screenshot;
    this.film = film;
  }

  /**
   * Returns the files that the present frame belongs in. A tour that stops short still gets one.
   */
  List<Path> due(World world, boolean lastFrame) {
    List<Path> files = new ArrayList<>();
    if (screenshot != null && (world.hero.body.x > BEST_X || lastFrame)) {
      files.add(screenshot);
      screenshot = null;
    }
    long tick = world.flow.machine.tickCount();
    if (film != null && tick >= nextFilmTick) {
      files.add(film.resolve(String.format(Locale.ROOT, "tick-%04d.png", tick)));
      nextFilmTick += FILM_TICKS;
    }
    return files;
  }

  /** Saves what has just been drawn. */
  static void save(Path file) {
    Pixmap pixels =
        Pixmap.createFromFrameBuffer(
            0, 0, Gdx.graphics.getBackBufferWidth(), Gdx.graphics.getBackBufferHeight());
    // Blending leaves see-through pixels in the buffer, which a window ignores and a PNG would not.
    for (int alpha = 3; alpha < pixels.getPixels().limit(); alpha += 4) {
      pixels.getPixels().put(alpha, (byte) 0xff);
    }
    PixmapIO.PNG png = new PixmapIO.PNG();
    try {
      Files.createDirectories(Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file));
      try (OutputStream out = Files.newOutputStream(file)) {
        png.write(out, pixels);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException("cannot write " + file, failure);
    } finally {
      png.dispose();
      pixels.dispose();
    }
  }
}
