package dev.stancefsm.internal.tools.debugger;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Map;

/** What the command line's editor adds to the page's server. A game's debugger has none of it. */
public interface Extension {
  Extension NONE = new Extension() {};

  /** Returns further parts of the news, for a page that shows a machine. */
  default Map<String, Object> news(String machine) {
    return Map.of();
  }

  /** Answers a request with data for JSON. */
  default Object answer(String machine, JsonNode request) throws Declined {
    throw new Declined("This page shows a game or a recording, and edits no file.");
  }

  /** Returns whether tuned params may be written to one of a machine's files. */
  default boolean mayWrite(Path file) {
    return true;
  }
}
