package dev.drover.consumer.table.merge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.drover.record.BadValue;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.Fields;
import dev.drover.record.Values;
import dev.drover.record.row.Key;
import dev.drover.record.row.Period;
import dev.drover.record.row.PeriodFields;
import dev.drover.sql.Session;
import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.type.ColumnType;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.Scope;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What can be judged and tidied in a record without looking at the stored rows. */
public final class RecordValidator {

  /** Room for the statement's own text. */
  private static final int STATEMENT_BYTES = 100_000;

  private final TableLoad load;
  private final Fields fields;
  private final long mostRowBytes;

  /** The linked columns that may round, respell or cut a value. */
  private final int[] altering;

  private final Supplier<@Nullable Period> listSpan;

  /** Under {@code snapshot}, {@code listSpan} gives the period of every record, and else null. */
  public RecordValidator(TableLoad load, Session session, Supplier<@Nullable Period> listSpan)
      throws SQLException {
    this.listSpan = listSpan;
    this.load = load;
    this.fields = load.table().fields();
    this.altering =
        load.linked().stream()
            .filter(
                position -> !load.table().columns().get(position).type().equals(ColumnType.PLAIN))
            .mapToInt(position -> position)
            .toArray();
    this.mostRowBytes =
        session.dialect() == Dialect.MARIADB
            ? session.number("SELECT @@max_allowed_packet") - STATEMENT_BYTES
            : Long.MAX_VALUE;
  }

  /** The entry as it is to be stored, or refused. */
  public Entry admit(Entry entry) {
    if (!entry.isValid()) {
      return entry;
    }
    @Nullable Object[] values = entry.values();
    if (!load.scope().hasValues(values)) {
      return outsideScope(entry);
    }
    for (int position : altering) {
      Object given = values[position];
      try {
        Object stored =
            given == null ? null : load.table().columns().get(position).type().fit(given);
        if (!Objects.equals(stored, given)) {
          values = values == entry.values() ? values.clone() : values;
          values[position] = stored;
        }
      } catch (BadValue e) {
        return entry.refused(e.fault().code(), fields, position, e.fault().message());
      }
    }

    Scope.Range missed = load.scope().rangeMissedBy(values);
    if (missed != null) {
      return outsideScope(entry, missed.position(), missed.describe());
    }
    // The server would answer a packet that is too large by dropping the connection.
    if (2 * entry.weight() > mostRowBytes && sentBytes(values) > mostRowBytes) {
      return entry.refused(
          Fault.of(
              ErrorCode.TOO_LONG,
              "The record is larger than the server's max_allowed_packet. Shorten it, or raise that"
                  + " setting."));
    }
    if (load.target().parent() >= 0 && load.keyOf(values).equals(load.parentOf(values))) {
      values = values.clone();
      values[load.target().parent()] = null;
    }
    Entry admitted =
        values == entry.values() ? entry : new Entry(entry.position(), entry.record(), values);
    PeriodFields bounds = load.table().period();
    return bounds == null ? admitted : withStoredPeriod(admitted, bounds);
  }

  private Entry withStoredPeriod(Entry entry, PeriodFields bounds) {
    @Nullable Object[] values = entry.values();
    Period period =
        requireNonNullElse(listSpan.get(), Period.of(values[bounds.start()], values[bounds.end()]));
    boolean isOpen = bounds.meansOpen(period.end());
    if (period.isEmpty() && !(isOpen && period.end() < Period.micros(Period.OPEN_FROM))) {
      return entry.refused(
          ErrorCode.BAD_PERIOD,
          fields,
          bounds.end(),
          "The period %s does not end after it starts. An end is the first moment that is no longer included."
              .formatted(period.describe(bounds.type())));
    } else if (bounds.open() != null && bounds.meansOpen(period.start())) {
      // The version before it would be cut back to no end.
      return entry.refused(
          ErrorCode.BAD_PERIOD,
          fields,
          bounds.start(),
          "In this table, that date stands for an open end, so no version can start then. Correct"
              + " it.");
    } else if (bounds.isBeyondOpen(isOpen ? period.start() : period.end())) {
      return entry.refused(
          ErrorCode.BAD_PERIOD,
          fields,
          isOpen ? bounds.start() : bounds.end(),
          "In this table, %s stands for an open end, so no version can start or end later. Correct it."
              .formatted(Values.textOrNull(bounds.open())));
    }
    @Nullable Object[] unended = values.clone();
    unended[bounds.end()] = null;
    return new Entry(
        entry.position(),
        entry.record(),
        load.withPeriod(
            unended, isOpen ? new Period(period.start(), Period.ALWAYS.end()) : period));
  }

  private Entry outsideScope(Entry entry) {
    Scope scope = load.scope();
    int part = 0;
    while (Objects.equals(
        entry.values()[scope.positions().get(part)], scope.values().values()[part])) {
      part++;
    }
    return outsideScope(
        entry, scope.positions().get(part), Key.of(scope.values().values()[part]).toString());
  }

  private Entry outsideScope(Entry entry, int position, String wanted) {
    return entry.refused(
        ErrorCode.REJECTED,
        fields,
        position,
        "The record is outside this load's scope, where the field is %s.".formatted(wanted));
  }

  private static long sentBytes(@Nullable Object[] values) {
    return Arrays.stream(values)
        .mapToLong(
            value ->
                value instanceof String text
                    ? text.getBytes(UTF_8).length
                        + text.chars()
                            .filter(character -> "'\"\\\0".indexOf(character) >= 0)
                            .count()
                    : 80)
        .sum();
  }
}
