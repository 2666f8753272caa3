package dev.stancefsm;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.stancefsm.internal.compile.load.Shape;
import java.util.Locale;

/** Writes the JSON schemas from the table of keys. */
final class SchemaWriter {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .build();

  private static final String SCALAR = "{type: ['string', 'number', 'boolean']}";
  private static final String NAME =
      "{type: ['string', 'boolean'], pattern: \"^[^\\\\s0-9.,()'\\\"+*/%<>=!&|-][^\\\\s.,()'\\\"+*/%<>=!&|-]*$\"}";

  private final Shape top;
  private final ObjectNode definitions = JSON.createObjectNode();

  private SchemaWriter(Shape top) {
    this.top = top;
  }

  static String write(Shape top, String title, String description) throws JsonProcessingException {
    SchemaWriter writer = new SchemaWriter(top);
    ObjectNode schema = JSON.createObjectNode();
    schema.put("$schema", "http://json-schema.org/draft-07/schema#");
    schema.put("title", title).put("description", description);
    schema.setAll(writer.define(top));
    schema.set("definitions", writer.definitions);
    Separators colon =
        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER);
    DefaultPrettyPrinter lines =
        new DefaultPrettyPrinter(colon).withObjectIndenter(new DefaultIndenter("  ", "\n"));
    return JSON.writer(lines.withArrayIndenter(null)).writeValueAsString(schema) + "\n";
  }

  private static ObjectNode json(String text) throws JsonProcessingException {
    return (ObjectNode) JSON.readTree(text);
  }

  private String ref(Shape shape) throws JsonProcessingException {
    String name = shape.name().toLowerCase(Locale.ROOT);
    if (!definitions.has(name)) {
      definitions.putNull(name); // A state holds states.
      definitions.set(name, define(shape));
    }
    return "{'$ref': '#/definitions/" + name + "'}";
  }

  private ObjectNode define(Shape shape) throws JsonProcessingException {
    ObjectNode schema = json(rules(shape));
    if (shape.keys().isEmpty()) {
      return schema;
    }
    ObjectNode properties = schema.put("additionalProperties", false).putObject("properties");
    for (String name : shape.keys()) {
      Shape.Key key = shape.key(name);
      // The top of a definition is a state too.
      boolean shared = shape == top && key.equals(Shape.STATE.key(name));
      properties.set(
          name,
          shared
              ? json(ref(Shape.STATE).replace("state'", "state/properties/" + name + "'"))
              : property(key));
    }
    return schema;
  }

  private JsonNode property(Shape.Key key) throws JsonProcessingException {
    String one = ref(key.value());
    ObjectNode property = JSON.createObjectNode().put("description", key.description());
    property.putArray("examples").add(JSON.readTree(key.example()));
    return property.setAll(
        json(
            !key.list()
                ? "{allOf: [" + one + "]}"
                : key.needsOne()
                    ? "{anyOf: [%s, {type: 'array', items: %1$s, minItems: 1}]}".formatted(one)
                    : "{anyOf: [%s, {type: ['array', 'null'], items: %1$s}]}".formatted(one)));
  }

  /** Returns what a shape demands, apart from its keys. */
  private String rules(Shape shape) throws JsonProcessingException {
    String notBoth = "not: {type: 'object', required: ['states', 'layers']}";
    return switch (shape) {
      case FILE -> "{type: 'object', " + notBoth + "}";
      case STATE -> "{type: ['object', 'null'], " + notBoth + "}";
      case TRANSITION ->
          """
          {type: ['object', 'string'], pattern: '^inherited$', anyOf: [{required: ['to']}, {required: ['do']}],
           dependencies: {via: ['to']},
           if: {required: ['to'], properties: {to: {type: 'array', minItems: 2}}}, then: {required: ['via']}}""";
      case TIMER, ASSUME -> "{type: ['object', 'null']}";
      case ACTION -> "{type: ['object', 'string'], minLength: 1, required: ['when', 'do']}";
      case SCENARIO_FILE ->
          "{type: 'object', anyOf: [{required: ['scenarios']}, {required: ['rules']}]}";
      case SCENARIO -> "{type: 'object', required: ['steps']}";
      case STEP, RULE -> "{type: 'object'}";
      case TABLE, VARIANTS -> "{type: ['object', 'string', 'array'], maxItems: 0}";
      case COLUMNS -> map("true", "{type: ['string', 'null']}");
      case EXPECT -> "{type: 'object', minProperties: 1}";
      case DURING ->
          "{type: 'object', oneOf: [{required: ['action']}, {required: ['ask']}, {required: ['enter']}, {required: ['exit']}, {required: ['to']}]}";
      case SEND -> "{type: ['string', 'number', 'boolean', 'object'], required: ['trigger']}";
      case STATES ->
          map(ref(Shape.CHILD), "{anyOf: [" + ref(Shape.STATE) + ", {const: 'removed'}]}");
      case TEMPLATES -> map("true", ref(Shape.STATE));
      case PARAMS, CONDITIONS -> map(NAME, "{type: ['string', 'number', 'boolean', 'null']}");
      case VALUES -> map(NAME, "{type: ['string', 'number', 'null']}");
      case VARS, FIELDS ->
          map(
              NAME,
              "{type: ['string', 'number', 'boolean', 'null', 'array'], items: "
                  + SCALAR
                  + ", minItems: 1, uniqueItems: true}");
      case TRIGGERS -> "{anyOf: [" + NAME + ", " + map(NAME, ref(Shape.FIELDS)) + "]}";
      case TIMERS -> map(NAME, ref(Shape.TIMER));
      case RENAMED, GIVEN_PARAMS, GIVEN_VARS, ANSWERS -> map("true", SCALAR);
      case NUMBERS -> map("true", "{type: ['string', 'number', 'array']}");
      case MACHINE ->
          "{anyOf: [{type: 'string', minLength: 1}, {'$ref': 'definition.schema.json'}]}";
      case CHILD ->
          "{type: ['string', 'number', 'boolean'], pattern: '^[^.]+$', not: {const: 'previous'}}";
      case BASE,
          SHEET,
          VARIANT,
          TARGET,
          ANY_STATE,
          TRIGGER,
          PARAM,
          VAR,
          QUESTION,
          INPUT,
          OWN_NAME,
          TAG,
          CONSTANT ->
          "{type: ['string', 'number', 'boolean'], minLength: 1}";
      case CONDITION, QUERY -> "{type: ['string', 'boolean'], minLength: 1}";
      case NUMBER, DURATION -> "{type: ['string', 'number'], minLength: 1}";
      case SWITCHER, CALLS -> "{type: 'string', minLength: 1}";
      case FLAG ->
          "{type: ['boolean', 'string'], pattern: '^([Tt]rue|TRUE|[Ff]alse|FALSE|[Yy]es|YES|[Nn]o|NO|[Oo]n|ON|[Oo]ff|OFF)$'}";
      case HISTORY -> "{enum: ['none', 'shallow', 'deep']}";
      case VERSION -> "{enum: [1, '1']}";
      case TICK_RATE ->
          "{type: ['integer', 'string'], minimum: 1, maximum: 10000, pattern: '^[0-9]+$'}";
      case COUNT ->
          "{type: ['integer', 'string'], minimum: 0, maximum: 100000000, pattern: '^[0-9]+$'}";
      case SEED -> "{type: ['integer', 'string'], pattern: '^-?[0-9]+$'}";
      case TEXT -> "{type: ['string', 'number', 'boolean', 'null']}";
    };
  }

  private static String map(String names, String values) {
    return "{type: ['object', 'null'], propertyNames: "
        + names
        + ", additionalProperties: "
        + values
        + "}";
  }
}
