package dev.stancefsm.internal.tools.diagram;

import dev.stancefsm.internal.compile.model.Model;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A machine laid out for SVG: by ELK where that can be done in good time, and otherwise as boxes
 * that list their transitions.
 *
 * <p>A state's element has the id {@code s} and its id, and a transition's label {@code t} and its
 * id. An arrow lists the ids of its transitions in {@code data-transitions}.
 */
public final class Picture {
  private static final int MOST_STATES = 500;
  private static final int MOST_ARROWS = 600;
  private static final int MOST_SECONDS = 8;
  private static final long STACK_BYTES = 64L << 20;

  private final Placement placement;
  private final String note;

  private Picture(Placement placement, String note) {
    this.placement = placement;
    this.note = note;
  }

  /** Lays a machine out from top to bottom, or else {@code across} from left to right. */
  public static Picture of(Model machine, Folding folding, boolean across) {
    Chart chart = Chart.withArrows(machine, folding);
    if (chart.stateCount() > MOST_STATES || chart.arrows().size() > MOST_ARROWS) {
      return listed(
          machine,
          folding,
          "the machine has more than " + MOST_STATES + " states or " + MOST_ARROWS + " arrows.");
    }
    // The time that ELK takes depends on the tangle more than on the size, so it needs a deadline.
    FutureTask<Placement> layout = new FutureTask<>(() -> ElkLayout.place(chart, across));
    Thread thread = new Thread(null, layout, "stance-layout", STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
    try {
      return new Picture(layout.get(MOST_SECONDS, TimeUnit.SECONDS), "");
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
          machine, folding, "laying out its arrows took over " + MOST_SECONDS + " seconds.");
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

  /** Returns the style sheet that {@link #unstyled} needs. */
  public static String style() {
    return Svg.STYLE;
  }

  /** Returns a self-contained SVG document. */
  public String svg() {
    return Svg.write(placement, Svg.STYLE);
  }

  /** Returns the document without its style sheet, for a page that forbids inline styles. */
  public String unstyled() {
    return Svg.write(placement, "");
  }

  /** Returns why the picture has no arrows; empty if it has them. */
  public String note() {
    return note;
  }

  Placement placement() {
    return placement;
  }
}
