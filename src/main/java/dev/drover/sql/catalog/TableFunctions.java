package dev.drover.sql.catalog;

import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import dev.drover.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.List;

/**
 * Whether the checks and defaults of a table, or of its columns' domains, call functions that may
 * read its rows. Only PostgreSQL lets them.
 */
public enum TableFunctions {
  NONE,
  /** Volatile ones, in defaults. They see the rows that the same statement has added. */
  VOLATILE_DEFAULTS,
  /** They see only what earlier statements have done. */
  OTHERS;

  /** A default that is compiled into an extension, as for a UUID, reads no table. */
  private static final String CALLED =
      """
      WITH RECURSIVE family (id) AS (SELECT to_regclass(?) UNION SELECT relid FROM pg_partition_tree(to_regclass(?))),
      types (id) AS (
        SELECT atttypid FROM pg_attribute JOIN family ON attrelid = family.id WHERE attnum > 0
        UNION SELECT GREATEST(typbasetype, typelem) FROM pg_type t JOIN types ON t.oid = types.id),
      callers (catalog, id, is_default) AS (
        SELECT 'pg_attrdef'::regclass, d.oid, TRUE FROM pg_attrdef d JOIN family ON adrelid = family.id
        UNION ALL SELECT 'pg_type'::regclass, id, TRUE FROM types
        UNION ALL SELECT 'pg_constraint'::regclass, k.oid, FALSE FROM pg_constraint k JOIN family ON conrelid = family.id
        UNION ALL SELECT 'pg_constraint'::regclass, k.oid, FALSE FROM pg_constraint k JOIN types ON contypid = types.id AND types.id <> 0)
      SELECT is_default AND provolatile = 'v' FROM callers
      JOIN pg_depend ON classid = catalog AND objid = callers.id
      LEFT JOIN pg_operator o ON refclassid = 'pg_operator'::regclass AND refobjid = o.oid
      JOIN pg_proc p ON p.oid = CASE WHEN refclassid = 'pg_proc'::regclass THEN refobjid ELSE oprcode::oid END
      JOIN pg_language l ON l.oid = prolang
      WHERE provolatile <> 'i' AND NOT (is_default AND lanname IN ('c', 'internal'))
      """;

  static TableFunctions of(Session session, SqlTable table) throws SQLException {
    List<Boolean> areVolatileDefaults =
        table.dialect() == Dialect.POSTGRESQL
            ? session.list(CALLED, row -> row.getBoolean(1), table.sql(), table.sql())
            : List.of();
    return areVolatileDefaults.isEmpty()
        ? NONE
        : areVolatileDefaults.contains(false) ? OTHERS : VOLATILE_DEFAULTS;
  }
}
