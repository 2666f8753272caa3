package dev.stancefsm.internal.run.save;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON as maps, lists, text, booleans and {@link Digits}. It needs only Jackson's streaming
 * classes, in any recent version, and no reflection.
 */
public final class Json {
  /** A number as it is spelt, so that neither the sign of a zero nor a digit of a long is lost. */
  record Digits(String text) {}

  private static final Object NULL = new Object();
  private static final int MAX_LEVELS = 64;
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
    if (level > MAX_LEVELS) {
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

  /**
   * Writes a value with each item on a line of its own. Whole numbers may be plain ones.
   *
   * @param flatLists whether a list stays on one line
   */
  public static String write(Object value, boolean flatLists) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      write(value, out.setPrettyPrinter(new Lines(flatLists)));
    } catch (IOException impossible) {
      throw new IllegalStateException(impossible);
    }
    return text.toString();
  }

  static String write(Object value) {
    return write(value, false);
  }

  private static void write(Object value, JsonGenerator out) throws IOException {
    if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        out.writeFieldName(entry.getKey().toString());
        write(entry.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof Collection<?> list) {
      out.writeStartArray();
      for (Object item : list) {
        write(item, out);
      }
      out.writeEndArray();
    } else if (value instanceof String text) {
      out.writeString(text);
    } else if (value instanceof Boolean flag) {
      out.writeBoolean(flag);
    } else {
      out.writeNumber(value instanceof Digits digits ? digits.text() : value.toString());
    }
  }

  /** Keeps the text the same on every system, and with every version of Jackson. */
  private static final class Lines extends DefaultPrettyPrinter {
    private static final long serialVersionUID = 1;

    Lines(boolean flatLists) {
      Indenter lines = new DefaultIndenter("  ", "\n");
      indentObjectsWith(lines);
      indentArraysWith(flatLists ? FixedSpaceIndenter.instance : lines);
    }

    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator out) throws IOException {
      out.writeRaw(": ");
    }

    @Override
    public void writeEndObject(JsonGenerator out, int entries) throws IOException {
      end(out, _objectIndenter, entries, '}');
    }

    @Override
    public void writeEndArray(JsonGenerator out, int items) throws IOException {
      end(out, _arrayIndenter, items, ']');
    }

    private void end(JsonGenerator out, Indenter indenter, int items, char bracket)
        throws IOException {
      _nesting -= indenter.isInline() ? 0 : 1;
      if (items > 0) {
        indenter.writeIndentation(out, _nesting);
      }
      out.writeRaw(bracket);
    }
  }
}
