package dev.drover.sql.rows;

import dev.drover.sql.Session;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import dev.drover.sql.dialect.Dialect;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * MariaDB's {@code LOAD DATA LOCAL}. It turns errors into warnings, and may store altered values,
 * so each warning is looked at.
 */
record LocalLoad(String sql) implements BulkLoad {
  /** A failed check, and a missing foreign key. The row is left out, and nothing else happens. */
  private static final Set<Integer> REFUSALS = Set.of(4025, 1452);

  /** Not where it would generate keys, which it reserves in blocks. */
  static Optional<BulkLoad> into(Session session, SqlTable table, List<Integer> linked)
      throws SQLException {
    boolean generates =
        IntStream.range(0, table.columns().size())
            .anyMatch(
                position ->
                    !linked.contains(position)
                        && table.columns().get(position).filling() == SqlColumn.Filling.GENERATED);
    return generates || session.number("SELECT @@local_infile") != 1
        ? Optional.empty()
        : Optional.of(
            new LocalLoad(
                "LOAD DATA LOCAL INFILE '' INTO TABLE %s CHARACTER SET utf8mb4 (%s)"
                    .formatted(table.sql(), table.names(linked))));
  }

  @Override
  public Optional<List<Refusal>> send(ByteBuffer lines, int rows, RowStore table)
      throws SQLException {
    Session session = table.references().session();
    try (org.mariadb.jdbc.Statement statement =
        session.driver(org.mariadb.jdbc.Connection.class).createStatement()) {
      statement.setLocalInfileInputStream(
          new ByteArrayInputStream(lines.array(), lines.arrayOffset(), lines.limit()) {
            // The server asks for the lines once it has opened the table.
            @Override
            public synchronized int read(byte[] bytes, int offset, int length) {
              session.tableHold().begin();
              return super.read(bytes, offset, length);
            }
          });
      long stored = statement.executeLargeUpdate(sql);
      List<Refusal> refusals = new ArrayList<>();
      for (SQLWarning warning = statement.getWarnings();
          warning != null;
          warning = warning.getNextWarning()) {
        if (!REFUSALS.contains(warning.getErrorCode())) {
          return Optional.empty();
        }
        // Its row number does not count the rows that were left out before.
        refusals.add(new Refusal(-1, Dialect.MARIADB.explain(warning)));
      }
      // The server keeps only so many warnings.
      boolean sawAll =
          refusals.isEmpty() || session.number("SELECT @@warning_count") == refusals.size();
      return sawAll && stored + refusals.size() == rows ? Optional.of(refusals) : Optional.empty();
    }
  }

  /** Neither a default nor a check can call a stored function. */
  @Override
  public boolean mayReadRows() {
    return false;
  }
}
