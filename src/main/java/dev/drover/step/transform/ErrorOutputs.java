package dev.drover.step.transform;

import static java.util.Objects.requireNonNull;

import dev.drover.record.Fault;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.Identifiers;
import dev.drover.record.flow.Count;
import dev.drover.record.flow.Counts;
import dev.drover.record.flow.DataRecord;
import dev.drover.step.StoppedByRecord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a transformer's bad records aside, as text, for the error outputs that are linked. */
public final class ErrorOutputs {
  private static final List<String> ADDED_FIELDS =
      List.of("error_code", "error_field", "error_message");

  private final ErrorLimit limit;

  private final Counts counts;
  private long carried;

  ErrorOutputs(ErrorLimit limit, Counts counts) {
    this.limit = limit;

    this.counts = counts;
  }

  /** The fields of an input's error output. An earlier error's fields give way to the new ones. */
  public static Fields fieldsFor(Fields input) {
    return new Fields(
        Stream.concat(
                input.list().stream()
                    .filter(ErrorOutputs::isKept)
                    .map(field -> field.withoutLimits(FieldType.TEXT)),
                ADDED_FIELDS.stream().map(id -> Field.of(id, FieldType.TEXT)))
            .toList());
  }

  private static boolean isKept(Field field) {
    return !ADDED_FIELDS.contains(Identifiers.fold(field.id()));
  }

  /** The record to carry, or null if it is past the limit. It has the input's fields. */
  @Nullable DataRecord divert(Fields fields, DataRecord bad, long position) {
    if (limit.max() >= 0 && carried >= limit.max()) {
      if (limit.onExceed() == ErrorLimit.OnExceed.STOP) {
        throw StoppedByRecord.oneTooMany(bad, position, "errors.max (" + limit.max() + ")");
      }
      counts.add(Count.DROPPED, 1);
      return null;
    }
    carried++;
    counts.add(Count.REJECTED, 1);
    List<@Nullable Object> texts = new ArrayList<>();
    for (int field = 0; field < fields.size(); field++) {
      if (isKept(fields.get(field))) {
        texts.add(bad.origin().spelledTextOf(fields.get(field).id(), bad.values()[field]));
      }
    }
    Fault fault = requireNonNull(bad.fault());
    Collections.addAll(texts, fault.code().name(), fault.field(), bad.origin().messageOf(fault));
    return new DataRecord(texts.toArray(), bad.origin(), null);
  }
}
