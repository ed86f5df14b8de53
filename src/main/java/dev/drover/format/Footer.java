package dev.drover.format;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Scalar;
import dev.drover.record.Spelling;
import dev.drover.record.Values;
import org.jspecify.annotations.Nullable;

/** The rows below the records: the last so many, or all from the first that starts with a text. */
@Scalar(schema = "{type: [integer, string], minimum: 0}")
public record Footer(int rows, @Nullable String start) {
  private static final int MOST_ROWS = 1000;

  public static Footer parse(JsonNode node) {
    if (node.isTextual() && !node.asText().isBlank()) {
      return new Footer(0, node.asText().stripLeading());
    } else if (node.isIntegralNumber()
        && node.canConvertToInt()
        && node.intValue() >= 0
        && node.intValue() <= MOST_ROWS) {
      return new Footer(node.intValue(), null);
    }
    throw new IllegalArgumentException(
        "Expected a number of rows up to "
            + MOST_ROWS
            + ", or the text that the footer starts with.");
  }

  public boolean startsAt(RawRow row) {
    for (int column = 0; start != null && column < row.cells().length; column++) {
      Object cell = row.cells()[column];
      String text = cell == null ? "" : Spelling.strip(Values.text(cell));
      if (!text.isEmpty()) {
        // A text that ends with a line break is all that its row holds.
        return start.endsWith("\n")
            ? text.equals(start.strip()) && RowShape.filled(row) == 1
            : text.startsWith(start) || text.equals(start.strip());
      }
    }
    return false;
  }
}
