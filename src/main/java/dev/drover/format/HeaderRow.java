package dev.drover.format;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Scalar;

/** The row that holds the header, or 0 for a file without one. */
@Scalar(schema = "{type: [boolean, integer], minimum: 1}")
public record HeaderRow(int number) {
  /** {@code true} is the same as leaving the option out. */
  public static final HeaderRow ANY = new HeaderRow(-1);

  public static final HeaderRow NONE = new HeaderRow(0);

  public static HeaderRow parse(JsonNode node) {
    if (node.isBoolean()) {
      return node.booleanValue() ? ANY : NONE;
    } else if (node.isIntegralNumber() && node.canConvertToInt() && node.intValue() >= 1) {
      return new HeaderRow(node.intValue());
    }
    throw new IllegalArgumentException("Expected a row number from 1, or false.");
  }
}
