package dev.drover.consumer.table;

import dev.drover.consumer.ConsumerPlanner;
import dev.drover.consumer.table.lists.ListDates;
import dev.drover.definition.Place;
import dev.drover.plan.link.FieldLinks;
import dev.drover.plan.link.FieldList;
import dev.drover.record.BadValue;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.Identifiers;
import dev.drover.record.row.Period;
import dev.drover.record.row.PeriodFields;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import dev.drover.sql.rows.RowStore;
import dev.drover.sql.rows.SqlRows;
import dev.drover.step.Workspace;
import dev.drover.step.sink.TableLoad;
import dev.drover.step.sink.Versioning;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans what a load does to a dictionary's history. */
record VersionPlanner(ConsumerPlanner consumer, TableOptions options, SqlTable table) {
  /** The fields that Drover fills. */
  List<Integer> filled() {
    PeriodFields period = table.period();
    return period == null
        ? List.of()
        : period.positions().stream()
            .filter(position -> position != period.start() || options.snapshot() != null)
            .toList();
  }

  /** A snapshot's period is its own, whatever arrives under the names of the period's fields. */
  FieldList linkable(FieldList columns) {
    if (options.snapshot() == null) {
      return columns;
    }
    Set<Integer> closed = new HashSet<>(columns.closedToLinks());
    closed.addAll(filled());
    Map.of("map", consumer.options().link().map().keySet(), "scope", options.scope().keySet())
        .forEach(
            (key, ids) -> {
              for (String id : ids) {
                int position = columns.fields().indexOf(id);
                if (filled().contains(position)) {
                  consumer
                      .place()
                      .key(key)
                      .key(id)
                      .problem("A snapshot sets the period itself. Remove this entry.");
                  closed.remove(position);
                }
              }
            });
    return new FieldList(columns.fields(), columns.formulas(), closed);
  }

  Versioning plan(FieldLinks row) {
    PeriodFields period = table.period();
    if (period == null) {
      return Versioning.NONE;
    }
    String formula = options.snapshot() == null ? options.closeMissing() : options.snapshot();
    Object date = formula == null ? null : date(formula, period);
    if (options.snapshot() != null) {
      row.fillIfUnlinked(period.start(), date);
      warnOfArrivingBounds(period);
    }
    Versioning whole =
        new Versioning(options.overlaps(), options.skipRedundant(), date, formula != null);
    return consumer.planning().replay() == null ? whole : whole.withoutClosing();
  }

  /**
   * A field that other lists give, and this one lacks, is null in it. Left alone, it would keep a
   * value only if the lists came in order.
   */
  void linkFieldsOfOtherLists(TableLoad load, FieldLinks row) {
    Workspace workspace = consumer.planning().workspace();
    if (workspace == null || !load.versioning().isSnapshot() || load.clear() || !table.exists()) {
      return;
    }
    List<Integer> unlinked =
        table.writable().stream()
            .filter(position -> !row.isLinked(position) && !filled().contains(position))
            .filter(
                position ->
                    !consumer.unlinkedOptions().ignores(table.columns().get(position).field()))
            .toList();
    Set<String> given = unlinked.isEmpty() ? Set.of() : givenFields(load, workspace);
    for (int position : unlinked) {
      SqlColumn column = table.columns().get(position);
      if (!given.contains(Identifiers.fold(column.field().id()))) {
        continue;
      }
      if (column.filling() == SqlColumn.Filling.NONE) {
        row.fillIfUnlinked(position, null);
      } else {
        consumer
            .place()
            .problem(
                ErrorCode.FIELD_NOT_LINKED,
                "Other lists have given %s, this one lacks it, and its column has a default. Give it a value with map, or list it under ignore."
                    .formatted(column.field().id()));
      }
    }
  }

  private Set<String> givenFields(TableLoad load, Workspace workspace) {
    return table
        .database()
        .transact(
            session -> {
              SqlRows real = SqlRows.of(session, table, load.key(), load.linked());
              RowStore rows =
                  workspace.dryRunState() == null ? real : workspace.dryRunState().over(real);
              return new ListDates(load).givenFields(rows.listDates());
            });
  }

  private void warnOfArrivingBounds(PeriodFields period) {
    for (int position : List.of(period.start(), period.end())) {
      String id = table.fields().get(position).id();
      if (consumer.planning().workspace() != null
          && consumer.upstream().fields().has(id)
          && consumer.unlinkedOptions().ignore().stream().noneMatch(id::equalsIgnoreCase)) {
        consumer
            .planning()
            .warn(
                consumer.id(),
                "A snapshot sets the period itself, so nothing takes the arriving %s."
                    .formatted(id));
      }
    }
  }

  private @Nullable Object date(String formula, PeriodFields period) {
    String key = options.snapshot() == null ? "closeMissing" : "snapshot";
    Place place = consumer.place().key(key);
    Object date =
        consumer
            .planning()
            .evaluate(formula, Field.of(key, period.type()).withRequired(true), place);
    if (date == null) {
      return null;
    } else if ((options.snapshot() != null || period.open() != null)
        && (period.meansOpen(Period.micros(date)) || period.isBeyondOpen(Period.micros(date)))) {
      place.problem(ErrorCode.BAD_PERIOD, "This date stands for an open end. Give an earlier one.");
    }
    try {
      table.columns().get(period.start()).type().fit(date);
      table.columns().get(period.end()).type().fit(date);
    } catch (BadValue e) {
      place.problem(e.fault().code(), e.fault().message());
    }
    return date;
  }
}
