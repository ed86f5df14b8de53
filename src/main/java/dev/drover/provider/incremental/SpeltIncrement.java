package dev.drover.provider.incremental;

import static java.util.Objects.requireNonNullElse;

import dev.drover.definition.Selector;
import dev.drover.format.Header;
import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.FieldType;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Iterators;
import dev.drover.step.source.ForwardingSource;
import dev.drover.step.source.RecordSource;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Iterator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An increment of a source whose values have no type, and which is asked in its own spelling. */
public record SpeltIncrement(Incremental options, Increment increment) {
  private static final Pattern ISO =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:([T ])(\\d\\d:\\d\\d(?::\\d\\d)?))?(.*)");

  /** Null if everything is to be read. */
  public @Nullable Object since() {
    String spelt = increment.startAsSpelt();
    Incremental.Overlap overlap = increment.isWindow() ? null : options.overlap();
    if (spelt == null) {
      return null;
    } else if (spelt.matches("-?(0|[1-9]\\d*)(\\.\\d+)?")) {
      requireFit(overlap == null || overlap.time() == null, spelt);
      return new BigDecimal(spelt).subtract(overlap == null ? BigDecimal.ZERO : overlap.amount());
    } else if (overlap == null) {
      return spelt;
    }
    Matcher parts = ISO.matcher(spelt);
    requireFit(overlap.time() != null && parts.matches(), spelt);
    // On the clock as it is written, so that the fraction and the offset stay.
    String earlier =
        DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
            LocalDateTime.parse(parts.group(1) + "T" + requireNonNullElse(parts.group(3), "00:00"))
                .minus(overlap.time()));
    return earlier.substring(0, 10)
        + (parts.group(3) == null
            ? ""
            : parts.group(2) + earlier.substring(11, 11 + parts.group(3).length()))
        + parts.group(4);
  }

  private static void requireFit(boolean fits, String spelt) {
    if (!fits) {
      throw new DroverException(
          ErrorCode.INVALID_DEFINITION,
          "The overlap does not fit the position %s. A number's overlap is a number, and an ISO date's a time; any other can have none."
              .formatted(Values.quote(spelt)));
    }
  }

  /**
   * The same records, without those that a server gives though they are outside a window, or a
   * strict reading has had.
   */
  public RecordSource follow(RecordSource source) {
    int column =
        new Header(source.columns().ids())
            .find(Selector.named(Identifiers.spelling(options.field())));
    if (column < 0) {
      throw new DroverException(
          ErrorCode.COLUMN_NOT_FOUND,
          "The records have no column %s to read incrementally by.%s"
              .formatted(options.field(), source.headers().description()));
    }
    return new ForwardingSource(source) {

      @Override
      public Iterator<DataRecord> records() {
        return increment.ending(
            Iterators.flatten(
                source.records(), record -> Stream.ofNullable(seen(record, column)).iterator()));
      }
    };
  }

  private @Nullable DataRecord seen(DataRecord record, int column) {
    Object cell = record.fault() == null ? record.values()[column] : null;
    if (cell == null) {
      return record.fault() != null || increment.admits(null) ? record : null;
    }
    String spelt = requireNonNullElse(Values.textOrNull(cell), "");
    try {
      Object value =
          spelt.matches("-?\\d+(\\.\\d+)?")
              ? new BigDecimal(spelt)
              : Values.convert(cell, FieldType.DATETIME);
      if (!increment.admits(value)) {
        return null;
      }
      increment.see(value, spelt);
      return record;
    } catch (BadValue e) {
      return record.withFault(e.fault().inField(options.field(), spelt));
    }
  }
}
