package dev.drover.provider.table;

import dev.drover.definition.Place;
import dev.drover.format.Header;
import dev.drover.plan.Planning;
import dev.drover.plan.Replay;
import dev.drover.plan.Shape;
import dev.drover.plan.StepDraft;
import dev.drover.plan.link.FieldList;
import dev.drover.provider.ProviderPlanner;
import dev.drover.provider.incremental.Increment;
import dev.drover.provider.incremental.Incremental;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.repository.DataObject;
import dev.drover.sql.Condition;
import dev.drover.sql.SqlTable;
import dev.drover.sql.TableScan;
import dev.drover.step.source.ColumnMatcher;
import dev.drover.step.source.ReplaySource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Plans the reading of a table or dictionary: its columns, its versions, and what the database can
 * filter.
 */
public record TableProviderPlanner(ProviderPlanner provider) {
  public StepDraft plan(
      DataObject.Rows rows, @Nullable String asOf, @Nullable Incremental incremental) {
    Planning planning = provider.planning;
    Place place = provider.place;
    String id = provider.id;
    String where = provider.where;
    FieldList list = provider.list;
    Replay replay = provider.replay;
    SqlTable table = rows.table();
    Header header = new Header(table.fields().ids());
    Map<String, Integer> picked = new LinkedHashMap<>();
    if (list != null && provider.request.declared() != null) {
      provider
          .request
          .declared()
          .forEach(
              (field, column) -> {
                picked.put(field, Math.max(0, header.find(column)));
                if (header.find(column) < 0) {
                  place
                      .key("fields")
                      .index(list.fields().indexOf(field))
                      .problem(
                          ErrorCode.COLUMN_NOT_FOUND,
                          "%s has no field %s. Its fields are: %s."
                              .formatted(
                                  rows.id(), column, String.join(", ", table.fields().ids())));
                }
              });
    }
    if (list == null || !list.formulas().isEmpty()) {
      table.fields().ids().stream()
          .filter(column -> picked.keySet().stream().noneMatch(column::equalsIgnoreCase))
          .forEach(column -> picked.put(column, table.fields().indexOf(column)));
    }
    int followed =
        incremental == null
            ? -1
            : incremental.columnIn(header, provider.request, place.key("incremental"));
    boolean isIncremental =
        incremental != null
            && followed >= 0
            && incremental.fits(table.fields().get(followed).type(), place.key("incremental"));
    if (isIncremental && !picked.containsValue(followed)) {
      picked.put(
          ColumnMatcher.apart(
                  table.fields().get(followed),
                  name -> picked.keySet().stream().anyMatch(name::equalsIgnoreCase))
              .id(),
          followed);
    }
    Shape columns = new Shape(TableSource.columnsOf(table, picked), null, () -> false);
    Object moment =
        asOf == null
            ? null
            : planning.evaluate(
                asOf, Field.of("asOf", FieldType.DATETIME).withRequired(true), place.key("asOf"));
    Condition valid =
        moment == null || table.period() == null
            ? Condition.ALWAYS
            : Condition.validAt(table, moment);
    if (replay != null) {
      return provider.draft(
          columns,
          where,
          workspace ->
              new ReplaySource(
                  columns.fields(), replay.records(id), Set.of(), replay.fingerprint()));
    }
    // The first pass has compiled the condition, so by the second it is known to be valid.
    Condition wanted =
        where == null || planning.workspace() == null
            ? valid
            : new Pushdown(table, unchanged(table, picked), planning.compiler().copy())
                .covering(planning.compiler().parse(where))
                .map(valid::and)
                .orElse(valid);
    return provider.draft(
        columns,
        where,
        workspace -> {
          Increment increment =
              incremental == null
                  ? null
                  : provider.increment(incremental, table.address(), List.of(), workspace);
          return new TableSource(
              id,
              new TableScan(
                  table,
                  increment == null
                      ? wanted
                      : within(increment, table, followed).map(wanted::and).orElse(wanted)),
              picked,
              increment != null || planning.findings().overwritten().contains(id)
                  ? provider.keptWithRun(workspace)
                  : null,
              increment == null
                  ? found -> found
                  : found ->
                      increment.follow(found, List.copyOf(picked.values()).indexOf(followed)),
              workspace);
        });
  }

  /** By identifier, the column of each field that has just that column's values. */
  private Map<String, Integer> unchanged(SqlTable table, Map<String, Integer> picked) {
    FieldList list = provider.list;
    Map<String, Integer> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    picked.forEach(
        (id, position) -> {
          int declared = list == null ? -1 : list.fields().indexOf(id);
          if (list == null
              || (declared >= 0
                  && !list.formulas().containsKey(declared)
                  && keeps(list.fields().get(declared), table.fields().get(position)))) {
            columns.put(id, position);
          }
        });
    return columns;
  }

  private static boolean keeps(Field field, Field column) {
    return field.type() == column.type()
        && (field.decimals() == Field.UNLIMITED || field.decimals() == column.decimals());
  }

  private static Optional<Condition> within(Increment increment, SqlTable table, int column) {
    Field field = table.fields().get(column);
    return increment.bounds(field.type()).stream()
        .map(bound -> Condition.compare(table, column, bound.operator(), bound.value()))
        .reduce(Condition::and)
        .map(
            range ->
                increment.takesNulls() && !field.required()
                    ? range.or(Condition.isNull(table, column))
                    : range);
  }
}
