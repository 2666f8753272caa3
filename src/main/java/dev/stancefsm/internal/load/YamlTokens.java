package dev.stancefsm.internal.load;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.util.BufferRecycler;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.io.StringReader;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.DocumentStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ImplicitTuple;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.ParserImpl;

/** Jackson's YAML tokens, with the event behind each: its anchor, tag, quoting and place. */
final class YamlTokens extends YAMLParser {
  /** Jackson is shown this for every scalar and alias, so it types none and allows any as a key. */
  private final Event anyScalar =
      new ScalarEvent(
          null, null, new ImplicitTuple(false, true), "", null, null, ScalarStyle.DOUBLE_QUOTED);

  private @Nullable Event event;
  private int documentStart;

  YamlTokens(YamlText text) {
    super(context(), 0, 0, null, new StringReader(""), new ParserImpl(text, new LoaderOptions()));
  }

  private static IOContext context() {
    return new IOContext(
        StreamReadConstraints.builder().build(),
        StreamWriteConstraints.defaults(),
        ErrorReportConfiguration.defaults(),
        new BufferRecycler(),
        ContentReference.unknown(),
        false);
  }

  /** Returns the event behind the current token. */
  Event event() {
    return Objects.requireNonNull(event);
  }

  /** Returns the last event before an error, if there was any. */
  @Nullable Event lastEvent() {
    return event;
  }

  /** Returns the offset at which the latest document began. */
  int documentStart() {
    return documentStart;
  }

  @Override
  protected @Nullable Event getEvent() throws IOException {
    Event next = super.getEvent();
    if (next instanceof DocumentStartEvent) {
      documentStart = next.getStartMark().getIndex();
    }
    event = next == null ? event : next;
    return next instanceof ScalarEvent || next instanceof AliasEvent ? anyScalar : next;
  }
}
