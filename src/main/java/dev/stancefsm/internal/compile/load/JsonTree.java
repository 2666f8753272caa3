package dev.stancefsm.internal.compile.load;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.problem.Code;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Builds the tree of a JSON file, which may have comments and trailing commas. */
final class JsonTree {
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS)
          .enable(JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS)
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(anyLength())
          .build();

  private final Source source;
  private final Budget budget;
  private final Problems problems;

  /** The offsets of the brackets that are open, innermost first. */
  private final Deque<Integer> open = new ArrayDeque<>();

  JsonTree(Source source, Budget budget, Problems problems) {
    this.source = source;
    this.budget = budget;
    this.problems = problems;
  }

  /** The limit on a file's size stands in for Jackson's own limits on a token's. */
  private static StreamReadConstraints anyLength() {
    StreamReadConstraints.Builder limits =
        StreamReadConstraints.builder()
            .maxNumberLength(Limits.FILE_BYTES)
            .maxStringLength(Limits.FILE_BYTES);
    try {
      return limits.maxNameLength(Limits.FILE_BYTES).build();
    } catch (NoSuchMethodError namesHaveNoLimit) {
      // Jackson 2.15, which a game may bring.
      return limits.build();
    }
  }

  Node read() throws Refusal {
    try (JsonParser tokens = FACTORY.createParser(withOrdinarySpaces())) {
      if (tokens.nextToken() == null) {
        return new Node.Empty(source.at(0));
      }
      Node root = value(tokens);
      refuseMore(tokens);
      return root;
    } catch (IOException e) {
      throw JsonErrors.reword(source, e, open.isEmpty() ? 0 : open.element());
    }
  }

  private void refuseMore(JsonParser tokens) throws IOException {
    if (tokens.nextToken() != null) {
      problems.add(
          Code.EXTRA_DOCUMENT,
          start(tokens),
          "a second document starts here, but a file holds only one",
          "Move it inside the outer braces, or to a file of its own.");
    }
  }

  /** Between tokens, any kind of space is as good as another. */
  private char[] withOrdinarySpaces() {
    String text = source.text();
    char[] seen = text.toCharArray();
    for (int i = 0; i < seen.length; i++) {
      if (seen[i] == '"') {
        i = endOfText(i) - 1;
      } else if (Characters.isBlank(text, i)) {
        seen[i] = ' ';
      }
    }
    return seen;
  }

  /** Returns the offset past the quote that closes the one at {@code start}, or the line's end. */
  private int endOfText(int start) {
    String text = source.text();
    int at = start + 1;
    while (at < text.length() && !Characters.isLineEnd(text.charAt(at))) {
      char c = text.charAt(at);
      at += c == '\\' ? 2 : 1;
      if (c == '"') {
        break;
      }
    }
    return Math.min(at, text.length());
  }

  private Position start(JsonParser tokens) {
    return source.at((int) tokens.currentTokenLocation().getCharOffset());
  }

  private Node value(JsonParser tokens) throws IOException, Refusal {
    JsonToken token = tokens.currentToken();
    if (token != JsonToken.VALUE_NULL && token.isScalarValue()) {
      return scalar(tokens);
    }
    Position position = start(tokens);
    budget.spend(position, open.size(), 0);
    if (token == JsonToken.VALUE_NULL) {
      return new Node.Empty(position);
    }
    open.push(position.offset());
    Node node =
        token == JsonToken.START_OBJECT ? mapping(tokens, position) : sequence(tokens, position);
    open.pop();
    return node;
  }

  private Node mapping(JsonParser tokens, Position position) throws IOException, Refusal {
    Entries entries = new Entries(problems);
    while (tokens.nextToken() != JsonToken.END_OBJECT) {
      Node.Scalar key = scalar(tokens);
      tokens.nextToken();
      entries.add(key, value(tokens));
    }
    return entries.toMapping(position);
  }

  private Node sequence(JsonParser tokens, Position position) throws IOException, Refusal {
    List<Node> items = new ArrayList<>();
    while (tokens.nextToken() != JsonToken.END_ARRAY) {
      items.add(value(tokens));
    }
    return new Node.Sequence(List.copyOf(items), position);
  }

  private Node.Scalar scalar(JsonParser tokens) throws IOException, Refusal {
    Position position = start(tokens);
    String raw = source.text();
    int end = position.offset();
    String text;
    if (raw.startsWith("\"", end)) {
      text = tokens.getText();
      end = endOfText(end);
    } else {
      while (end < raw.length()
          && (Character.isLetterOrDigit(raw.charAt(end)) || "+-.".indexOf(raw.charAt(end)) >= 0)) {
        end++;
      }
      text = raw.substring(position.offset(), end);
    }
    return budget.scalar(text, position, end, open.size());
  }
}
