package dev.drover.run.errors;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Origin;
import dev.drover.scratch.LargeTexts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One line of a run's error list. It is stored as JSON.
 *
 * @param skipped false for a record of the transaction that failed the run, which no replay takes
 */
public record ErrorEntry(
    String step,
    String source,
    @Nullable String file,
    @Nullable String sheet,
    long row,
    @Nullable String field,
    @Nullable String value,
    ErrorCode code,
    String message,
    Map<String, @Nullable String> record,
    List<FurtherFault> more,
    boolean skipped) {
  /** Another fault of the same record. */
  public record FurtherFault(
      @Nullable String field, @Nullable String value, ErrorCode code, String message) {}

  public ErrorEntry {
    // The first release stored none.
    more = requireNonNullElse(more, List.of());
    value = value == null ? null : LargeTexts.shared(value);
    Map<String, @Nullable String> texts = new LinkedHashMap<>();
    record.forEach((id, text) -> texts.put(id, text == null ? null : LargeTexts.shared(text)));
    record = texts;
  }

  public static ErrorEntry of(String step, DataRecord bad) {
    Fault fault = requireNonNull(bad.fault());
    Origin origin = bad.origin();
    return new ErrorEntry(
        step,
        origin.source().step(),
        origin.source().file(),
        origin.source().details().sheet(),
        origin.row(),
        fault.field(),
        fault.value(),
        fault.code(),
        origin.messageOf(fault),
        origin.texts(),
        fault.more().stream()
            .map(
                next ->
                    new FurtherFault(
                        next.field(), next.value(), next.code(), origin.messageOf(next)))
            .toList(),
        true);
  }

  ErrorEntry asSkipped(boolean isSkipped) {
    return isSkipped == skipped
        ? this
        : new ErrorEntry(
            step, source, file, sheet, row, field, value, code, message, record, more, isSkipped);
  }
}
