package dev.drover.transformer;

import dev.drover.record.BadValue;
import dev.drover.record.DataRecord;
import dev.drover.record.FieldType;
import dev.drover.record.Values;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A field that a step compares or adds up.
 *
 * @param type what its values are read as; a file's column has none of its own
 */
public record Operand(String id, int position, FieldType type) {
  /** Equal values come out {@code equals}. */
  @Nullable Object read(DataRecord record) {
    Object given = record.values()[position];
    try {
      Object value = Values.convert(given, type);
      return value instanceof BigDecimal number ? Values.plain(number) : value;
    } catch (BadValue e) {
      throw new BadValue(e.fault().inField(id, Values.textOrNull(given)));
    }
  }
}
