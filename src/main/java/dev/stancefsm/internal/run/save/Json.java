package dev.stancefsm.internal.run.save;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON as maps, lists, text, booleans and {@link Digits}. It needs only Jackson's streaming parser,
 * in any recent version, and no reflection.
 */
final class Json {
  /** A number as it is spelt, so that neither the sign of a zero nor a digit of a long is lost. */
  record Digits(String text) {}

  private static final Object NULL = new Object();
  private static final int MOST_LEVELS = 64;
  private static final JsonFactory FACTORY =
      new JsonFactory().enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);

  private Json() {}

  /** Returns the one value that text holds, or null if it holds only spaces. */
  static @Nullable Object read(String text) throws IOException {
    try (JsonParser in = FACTORY.createParser(text)) {
      Object value = in.nextToken() == null ? null : value(in, 0);
      if (in.nextToken() != null) {
        throw new JsonParseException(in, "more follows the value");
      }
      return value;
    }
  }

  private static Object value(JsonParser in, int level) throws IOException {
    JsonToken token = in.currentToken();
    if (level > MOST_LEVELS) {
      throw new JsonParseException(in, "it is nested too deep");
    } else if (token == JsonToken.START_OBJECT) {
      Map<String, Object> map = new LinkedHashMap<>();
      while (in.nextToken() != JsonToken.END_OBJECT) {
        String key = in.getText();
        in.nextToken();
        map.put(key, value(in, level + 1));
      }
      return map;
    } else if (token == JsonToken.START_ARRAY) {
      List<Object> list = new ArrayList<>();
      while (in.nextToken() != JsonToken.END_ARRAY) {
        list.add(value(in, level + 1));
      }
      return list;
    } else if (token.isNumeric()) {
      return new Digits(in.getText());
    } else if (token.isBoolean()) {
      return in.getBooleanValue();
    }
    return token == JsonToken.VALUE_STRING ? in.getText() : NULL;
  }

  /** Writes a value with each item on a line of its own. Whole numbers may be plain ones. */
  static String write(Object value) {
    StringBuilder out = new StringBuilder();
    write(value, "\n", out);
    return out.toString();
  }

  private static void write(Object value, String line, StringBuilder out) {
    if (value instanceof Map<?, ?> map) {
      items(map.entrySet(), "{}", line, out);
    } else if (value instanceof Collection<?> list) {
      items(list, "[]", line, out);
    } else if (value instanceof Map.Entry<?, ?> entry) {
      write(entry.getKey(), line, out);
      write(entry.getValue(), line, out.append(": "));
    } else if (value instanceof String text) {
      out.append('"').append(JsonStringEncoder.getInstance().quoteAsString(text)).append('"');
    } else {
      out.append(value instanceof Digits digits ? digits.text() : value);
    }
  }

  private static void items(Collection<?> items, String brackets, String line, StringBuilder out) {
    String inner = line + "  ";
    String separator = "";
    out.append(brackets.charAt(0));
    for (Object item : items) {
      write(item, inner, out.append(separator).append(inner));
      separator = ",";
    }
    out.append(items.isEmpty() ? "" : line).append(brackets.charAt(1));
  }
}
