package dev.drover.repository;

import static java.util.Objects.requireNonNull;

import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.FieldType;
import dev.drover.record.Values;
import dev.drover.sql.Condition;
import dev.drover.sql.SqlTable;
import dev.drover.sql.TableScan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stored rows as callers see them. */
public final class Rows {
  private Rows() {}

  /**
   * By field identifier, nulls included. What is stored but is no value of its type is given as
   * text.
   */
  public static Map<String, @Nullable Object> named(List<String> ids, @Nullable Object[] row) {
    Map<String, @Nullable Object> named = new LinkedHashMap<>();
    for (int position = 0; position < row.length; position++) {
      named.put(
          ids.get(position), row[position] instanceof Fault fault ? fault.value() : row[position]);
    }
    return named;
  }

  /**
   * The versions valid at a moment, and the children of a parent; the empty parent gives the roots.
   * Orphans are the versions whose parent is not valid then. A key, unless empty, picks one
   * element.
   */
  public static TableScan scan(
      DataObject object,
      @Nullable String asOf,
      @Nullable String parent,
      boolean orphans,
      List<String> key) {
    if (!(object instanceof DataObject.Rows rows)) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          object.id() + " is a document. Ask for its content, or load it into a table.");
    }
    SqlTable table = rows.table();
    Condition where = Condition.ALWAYS;
    if (asOf != null) {
      require(table.period() != null, "asOf is for a dictionary with a period.");
      where = Condition.validAt(table, value("asOf", asOf, FieldType.DATETIME));
    }
    if (orphans) {
      require(rows.parent() >= 0, "orphans is for a dictionary that is a hierarchy.");
      where = where.and(Condition.parentNotAmong(table, rows.parent(), where));
    }
    if (parent != null) {
      require(rows.parent() >= 0, "parent is for a dictionary that is a hierarchy.");
      where =
          where.and(
              parent.isEmpty()
                  ? Condition.isNull(table, rows.parent())
                  : Condition.compare(
                      table,
                      rows.parent(),
                      "=",
                      value("parent", parent, table.fields().get(rows.parent()).type())));
    }
    require(
        key.isEmpty() || key.size() == table.key().size(),
        "Give key once for each of the key's " + table.key().size() + " fields.");
    for (int part = 0; part < key.size(); part++) {
      int position = table.key().get(part);
      where =
          where.and(
              Condition.compare(
                  table,
                  position,
                  "=",
                  value("key", key.get(part), table.fields().get(position).type())));
    }
    return new TableScan(table, where);
  }

  private static Object value(String name, String text, FieldType type) {
    try {
      Object value = Values.convert(text, type);
      require(value != null, name + " needs a value.");
      return requireNonNull(value);
    } catch (BadValue e) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          "%s: %s is no %s.".formatted(name, Values.quote(text), type.label()),
          e);
    }
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new DroverException(ErrorCode.INVALID_REQUEST, message);
    }
  }
}
