package dev.drover.consumer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Scalar;
import java.math.BigDecimal;

/** The most rows that may go: a count, or a share of those in scope when the load began. */
@Scalar(schema = "{type: [integer, string], minimum: 0, pattern: '%$'}")
public record DeleteLimit(BigDecimal amount, boolean isShare) {
  public static DeleteLimit parse(JsonNode node) {
    if (node.isIntegralNumber() && node.canConvertToLong() && node.longValue() >= 0) {
      return new DeleteLimit(node.decimalValue(), false);
    } else if (node.asText().matches("(100|\\d{1,2}(\\.\\d{1,9})?) ?%")) {
      return new DeleteLimit(new BigDecimal(node.asText().replace("%", "").strip()), true);
    }
    throw new IllegalArgumentException("Expected a count, or a share such as \"10%\".");
  }

  long of(long rows) {
    return (isShare ? amount.multiply(BigDecimal.valueOf(rows)).movePointLeft(2) : amount)
        .longValue();
  }

  @Override
  public String toString() {
    return amount.toPlainString() + (isShare ? "%" : "");
  }
}
