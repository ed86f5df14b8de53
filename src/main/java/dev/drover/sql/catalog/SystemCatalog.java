package dev.drover.sql.catalog;

import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.sql.Session;
import dev.drover.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a server's own tables say about a table that Drover did not make. */
interface SystemCatalog {
  /** A table or view. In MariaDB, the schema is the database. */
  record Name(String schema, String table) {}

  /** A foreign key of {@code child}, and whether it changes that table when its parent changes. */
  record Reference(
      Name child,
      List<String> columns,
      List<String> referenced,
      boolean followsDeletes,
      boolean followsUpdates,
      boolean isReadable) {
    Reference of(Name other) {
      return new Reference(other, columns, referenced, followsDeletes, followsUpdates, isReadable);
    }
  }

  static SystemCatalog of(Session session) {
    return session.dialect() == Dialect.POSTGRESQL
        ? new PostgresCatalog(session)
        : new MariaDbCatalog(session);
  }

  static Field field(String name, FieldType type, int length, int decimals, boolean required) {
    return new Field("", name, type, length, decimals, required, false);
  }

  boolean hasSchema(String schema) throws SQLException;

  /** Where a statement would find, or else create, a table that it names without a schema. */
  String schemaOf(String table) throws SQLException;

  /** None if there is no such table. */
  List<FoundColumn> columns(Name name) throws SQLException;

  /** Whether it is no view, and is known to have no trigger or rule. */
  boolean isPlain(Name name) throws SQLException;

  /** Whether this user would see the triggers of a table of that name. */
  default boolean seesTriggers(Name name) throws SQLException {
    return true;
  }

  /** Why Drover will not write to it, if it will not. */
  @Nullable String writeProblem(Name name) throws SQLException;

  /** The foreign keys that refer to it, or to the tables behind it if it is a view. */
  List<Reference> referencesTo(Name name) throws SQLException;

  /** Those of them that it has itself. */
  List<Reference> selfReferences(Name name) throws SQLException;

  /** Whether a foreign key could refer to this column. Cheaper than to list the keys. */
  boolean mayBeReferenced(Name name, String column) throws SQLException;
}
