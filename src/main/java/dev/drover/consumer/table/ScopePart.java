package dev.drover.consumer.table;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Scalar;
import dev.drover.record.Identifiers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a scope says of one field: a formula for its value, or those for the bounds of a range. */
@Scalar(
    schema =
        "{type: [string, number, boolean, 'null', object], additionalProperties: false, properties:"
            + " {from: {type: [string, number]}, before: {type: [string, number]}}}")
public record ScopePart(@Nullable String value, @Nullable String from, @Nullable String before) {
  private static final String FORMS =
      "Expected a formula, or a range such as {from: 'Date(2026, 2, 1)', before: 'Date(2026, 3,"
          + " 1)'}.";

  public static ScopePart parse(JsonNode node) {
    if (!node.isObject()) {
      return new ScopePart(formula(node), null, null);
    }
    List<String> keys = List.of("from", "before");
    node.fieldNames()
        .forEachRemaining(
            key -> {
              if (!keys.contains(key)) {
                throw new IllegalArgumentException(
                    "A range has the keys from and before." + Identifiers.suggestion(key, keys));
              }
            });
    if (node.isEmpty()) {
      throw new IllegalArgumentException(FORMS);
    }
    return new ScopePart(
        null,
        node.has("from") ? formula(node.get("from")) : null,
        node.has("before") ? formula(node.get("before")) : null);
  }

  private static String formula(JsonNode node) {
    if (!node.isValueNode()) {
      throw new IllegalArgumentException(FORMS);
    }
    return node.isNull()
        ? "Null"
        : node.isNumber() ? node.decimalValue().toString() : node.asText();
  }
}
