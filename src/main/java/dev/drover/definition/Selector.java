package dev.drover.definition;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.record.Values;
import org.jspecify.annotations.Nullable;

/** A column or sheet, by name or by position from 1. */
@Scalar(schema = "{type: [string, integer], minimum: 1}")
public record Selector(@Nullable String name, int position) {
  public static Selector parse(JsonNode node) {
    if (node.isTextual()) {
      return named(node.asText());
    } else if (node.isIntegralNumber() && node.canConvertToInt() && node.intValue() >= 1) {
      return new Selector(null, node.intValue());
    }
    throw new IllegalArgumentException("Expected a name, or a position from 1.");
  }

  public static Selector named(String name) {
    return new Selector(name, 0);
  }

  @Override
  public String toString() {
    return name == null ? "at position " + position : Values.quote(name);
  }
}
