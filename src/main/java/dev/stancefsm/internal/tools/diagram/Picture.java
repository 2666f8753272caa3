package dev.stancefsm.internal.tools.diagram;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.TransitionDef;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A machine laid out: by ELK where that can be done in good time, and otherwise as boxes that list
 * their transitions.
 */
public final class Picture {
  /** A picture that is too tall runs across instead if that lets it be this much smaller. */
  private static final double TURNS_AT = 0.75;

  private static final int MAX_STATES = 500;
  private static final int MAX_ARROWS = 600;
  private static final int MAX_SECONDS = 8;
  private static final long STACK_BYTES = 64L << 20;

  private final Placement placement;
  private final String note;

  private Picture(Placement placement, String note) {
    this.placement = placement;
    this.note = note;
  }

  /** Lays a machine out from top to bottom, or else {@code across} from left to right. */
  public static Picture of(Model machine, Folding folding, boolean across) {
    return of(machine, folding, across, null);
  }

  /**
   * Lays a machine out for a page.
   *
   * @param aspect the pane's width over its height, which decides the direction
   * @param earlier a drawing whose boxes are to move as little as they can, or null
   */
  public static Drawing draw(
      Model machine,
      Folding folding,
      double aspect,
      @Nullable Drawing earlier,
      Function<TransitionDef, String> ids) {
    boolean across = earlier != null && earlier.across();
    Picture picture = of(machine, folding, across, earlier);
    if (earlier != null && !picture.note.isEmpty() && earlier.note().isEmpty()) {
      picture = of(machine, folding, across);
    } else if (earlier == null
        && picture.note.isEmpty()
        && picture.span(aspect) <= picture.span(Double.MAX_VALUE)) {
      Picture turned = of(machine, folding, true);
      across = turned.note.isEmpty() && turned.span(aspect) < TURNS_AT * picture.span(aspect);
      picture = across ? turned : picture;
    }
    return Drawing.of(picture.placement, across, picture.note, ids);
  }

  /** Returns the height that a pane of some shape needs to show all of it. */
  private double span(double aspect) {
    Placement.Rect all = placement.of(placement.chart().root());
    return Math.max(all.height(), all.width() / aspect);
  }

  private static Picture of(
      Model machine, Folding folding, boolean across, @Nullable Drawing earlier) {
    Chart chart = Chart.withArrows(machine, folding);
    Map<String, Placement.Rect> places =
        earlier == null ? Map.of() : earlier.placesFor(List.copyOf(chart.lastingIds().values()));
    if (chart.stateCount() > MAX_STATES || chart.arrows().size() > MAX_ARROWS) {
      return listed(
          machine,
          folding,
          "the machine has more than " + MAX_STATES + " states or " + MAX_ARROWS + " arrows.");
    }
    // The time that ELK takes depends on the tangle more than on the size, so it needs a deadline.
    FutureTask<Placement> layout = new FutureTask<>(() -> ElkLayout.place(chart, across, places));
    Thread thread = new Thread(null, layout, "stance-layout", STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
    try {
      return new Picture(layout.get(MAX_SECONDS, TimeUnit.SECONDS), "");
    } catch (ExecutionException e) {
      return listed(
          machine,
          folding,
          e.getCause() instanceof NoClassDefFoundError
              ? "ELK is not on the class path. For arrows, add"
                  + " org.eclipse.elk:org.eclipse.elk.alg.layered and"
                  + " org.eclipse.xtext:org.eclipse.xtext.xbase.lib, or Stance's cli jar."
              : "ELK could not lay this machine out (" + e.getCause() + ").");
    } catch (TimeoutException e) {
      return listed(
          machine, folding, "laying out its arrows took over " + MAX_SECONDS + " seconds.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return listed(machine, folding, "the layout was interrupted.");
    } finally {
      layout.cancel(true);
    }
  }

  static Picture listed(Model machine, Folding folding, String reason) {
    return new Picture(
        ShelfLayout.place(Chart.withLists(machine, folding)),
        "Transitions are listed in their states, not drawn, since " + reason);
  }

  /** Returns a self-contained SVG document. */
  public String svg() {
    return Svg.write(placement);
  }

  /** Returns why the picture has no arrows; empty if it has them. */
  public String note() {
    return note;
  }

  Placement placement() {
    return placement;
  }
}
