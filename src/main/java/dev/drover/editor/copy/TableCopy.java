package dev.drover.editor.copy;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.Json;
import dev.drover.record.Field;
import dev.drover.record.Fields;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.repository.change.AddedFields;
import dev.drover.sql.Session;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import dev.drover.sql.catalog.FoundSchema;
import dev.drover.sql.catalog.FoundTable;
import dev.drover.sql.ddl.OutsideColumn;
import dev.drover.sql.ddl.TableLayout;
import dev.drover.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The fields and keys of one table's copy, and what there is to tell about them. */
final class TableCopy {
  private final FoundTable source;
  private final SqlTable table;
  private final Dialect to;
  private final List<ColumnCopy> columns = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private final List<List<Integer>> unique = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private List<Integer> key;

  /** Reads the table once, for the values that decide a type or cannot be copied. */
  TableCopy(Session session, FoundTable source, Dialect to) throws SQLException {
    this.source = source;
    this.table = source.asTable();
    this.to = to;
    this.key = table.key();
    chooseTypes(session);
    chooseNames();
    if (FoundSchema.hasHeirs(session, source)) {
      key = List.of();
      notes.add(
          "It shows the rows of the tables that inherit from it too, so its keys may repeat, and"
              + " are left out.");
    } else {
      chooseKeys();
    }
  }

  private void chooseTypes(Session session) throws SQLException {
    Dialect from = table.dialect();
    List<String> conditions = new ArrayList<>();
    for (SqlColumn column : table.columns()) {
      ColumnCopy.needsOtherType(column, to).ifPresent(conditions::add);
      ColumnCopy.cannotBeCopied(column, from, to).map(Map.Entry::getKey).ifPresent(conditions::add);
    }
    Map<String, Long> counts = count(session, conditions);
    Set<String> json = FoundSchema.checkedAsJson(session, source);
    for (SqlColumn column : table.columns()) {
      String name = column.field().name();
      ColumnCopy copy =
          ColumnCopy.of(
              column,
              json.contains(name) ? "json" : source.columns().get(columns.size()).sqlType(),
              ColumnCopy.needsOtherType(column, to).filter(counts::containsKey).isPresent(),
              to);
      columns.add(copy);
      Optional.ofNullable(copy.remark()).ifPresent(remark -> note(name, remark));
      ColumnCopy.cannotBeCopied(column, from, to)
          .filter(bad -> counts.containsKey(bad.getKey()))
          .ifPresent(
              bad ->
                  note(
                      name,
                      "has %s in %d of its rows. These cannot be copied, and each run lists them as bad records"
                          .formatted(bad.getValue(), counts.get(bad.getKey()))));
    }
  }

  /**
   * The number of rows that meet each condition, if any do. It also finds out that the table may be
   * read.
   */
  private Map<String, Long> count(Session session, List<String> conditions) throws SQLException {
    session.list(
        "SELECT %s FROM %s WHERE 1 = 0".formatted(table.selection(), table.sql()), row -> 1);
    Map<String, Long> counts = new HashMap<>();
    if (!conditions.isEmpty()) {
      session.forEach(
          conditions.stream()
              .map(condition -> "COUNT(CASE WHEN " + condition + " THEN 1 END)")
              .collect(joining(", ", "SELECT ", " FROM " + table.sql())),
          new Object[0],
          row -> {
            for (int number = 0; number < conditions.size(); number++) {
              counts.put(conditions.get(number), row.getLong(number + 1));
            }
          });
    }
    counts.values().removeIf(count -> count == 0);
    return counts;
  }

  /** Those that can keep their names choose first. */
  private void chooseNames() {
    Set<String> taken = new HashSet<>();
    Predicate<String> claims =
        name ->
            OutsideColumn.isColumnName(to, name)
                && taken.add(to == Dialect.POSTGRESQL ? name : Identifiers.fold(name));
    table.fields().forEach(field -> names.add(claims.test(field.name()) ? field.name() : ""));
    for (int position = 0; position < names.size(); position++) {
      if (names.get(position).isEmpty()) {
        String name = table.columns().get(position).field().name();
        names.set(position, Names.free(name, claims));
        note(name, "cannot have that name there, and becomes " + names.get(position));
      }
    }
  }

  private void chooseKeys() {
    if (key.isEmpty()) {
      key =
          table.unique().stream()
              .filter(
                  parts ->
                      parts.stream().allMatch(part -> columns.get(part).field().required())
                          && mayIndex(parts))
              .findFirst()
              .orElse(List.of());
    } else if (to != Dialect.POSTGRESQL && !mayIndex(key)) {
      shortenKey();
    }
    for (List<Integer> parts : table.unique()) {
      if (Set.copyOf(parts).equals(Set.copyOf(key)) || unique.contains(parts)) {
        continue;
      }
      if (mayIndex(parts)) {
        unique.add(parts);
      } else {
        notes.add(
            "The unique key on %s is too wide to be made there, and is left out."
                .formatted(named(parts)));
      }
    }
  }

  /**
   * What one PostgreSQL indexes, another can. Else MariaDB's limits decide, which are near
   * PostgreSQL's.
   */
  private boolean mayIndex(List<Integer> parts) {
    return (to == Dialect.POSTGRESQL && table.dialect() == to)
        || new TableLayout("", new Fields(fields()), parts, List.of(), -1, null)
            .keyProblem(parts)
            .isEmpty();
  }

  /** Cuts the longest text fields down until MariaDB can index them together. */
  private void shortenKey() {
    List<ColumnCopy> whole = List.copyOf(columns);
    for (int most = TableLayout.MOST_KEY_BYTES / 4; most > 0 && !mayIndex(key); most--) {
      for (int part : key) {
        ColumnCopy copy = columns.get(part);
        Field field = copy.field();
        if (field.type().isText() && (field.length() == Field.UNLIMITED || field.length() > most)) {
          columns.set(part, new ColumnCopy(ColumnCopy.text(field, most), copy.nativeType(), null));
        }
      }
    }
    for (int part : key) {
      Field field = columns.get(part).field();
      if (!field.equals(whole.get(part).field())) {
        note(
            field.name(),
            "is in the key, so it holds %d characters there. A longer value is a bad record"
                .formatted(field.length()));
      }
    }
  }

  private List<Field> fields() {
    return columns.stream().map(ColumnCopy::field).toList();
  }

  private String named(List<Integer> positions) {
    return positions.stream()
        .map(position -> Values.quote(columns.get(position).field().name()))
        .collect(joining(", "));
  }

  private void note(String column, String rest) {
    notes.add("The column %s %s.".formatted(Values.quote(column), rest));
  }

  List<String> notes() {
    return notes;
  }

  boolean hasKey() {
    return !key.isEmpty();
  }

  /** Whether a table that is there already may compare the key's texts less exactly. */
  boolean mayMergeKeysIn(FoundTable target) {
    return key.stream()
        .filter(part -> columns.get(part).field().type().isText())
        .map(part -> target.indexOf(names.get(part)))
        .anyMatch(
            position -> position >= 0 && !target.columns().get(position).comparesByCodePoint());
  }

  /** Adds the keys, types and fields to a table's definition. */
  ObjectNode describeIn(ObjectNode definition) {
    if (hasKey()) {
      definition.set("key", ids(key));
    }
    unique.forEach(parts -> definition.withArrayProperty("unique").add(ids(parts)));
    for (ColumnCopy column : columns) {
      if (column.nativeType() != null && column.nativeType().isIn(to)) {
        definition
            .withObjectProperty("columnTypes")
            .put(column.field().id(), column.nativeType().label());
      }
    }
    for (int position = 0; position < columns.size(); position++) {
      Field field = columns.get(position).field();
      ObjectNode entry = AddedFields.describe(field);
      definition
          .withArrayProperty("fields")
          .add(
              names.get(position).equals(field.id())
                  ? entry
                  : entry.put("column", names.get(position)));
    }
    return definition;
  }

  private JsonNode ids(List<Integer> positions) {
    return Json.MAPPER.valueToTree(
        positions.stream().map(position -> columns.get(position).field().id()).toList());
  }
}
