package dev.stancefsm.internal.compile.load;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.DocumentStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.StreamEndEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;

/**
 * The values of a YAML file, and the ends of its lists and maps, from the parser under Jackson's
 * YAML module. Jackson's own tokens would hide each one's anchor, tag and quoting.
 */
final class YamlEvents {
  private final Parser parser;
  private @Nullable Event event;
  private int documentStart;

  YamlEvents(YamlText text) {
    parser = new ParserImpl(text, new LoaderOptions());
  }

  /** Moves on, and returns false at the end of the file. */
  boolean next() {
    while (!(event instanceof StreamEndEvent)) {
      Event next = parser.getEvent();
      event = next;
      if (next instanceof NodeEvent || next instanceof CollectionEndEvent) {
        return true;
      } else if (next instanceof DocumentStartEvent) {
        documentStart = next.getStartMark().getIndex();
      }
    }
    return false;
  }

  Event current() {
    return Objects.requireNonNull(event);
  }

  /** Returns the last event before an error, if there was any. */
  @Nullable Event last() {
    return event;
  }

  /** Returns the offset at which the latest document began. */
  int documentStart() {
    return documentStart;
  }
}
