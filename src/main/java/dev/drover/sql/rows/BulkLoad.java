package dev.drover.sql.rows;

import dev.drover.sql.SqlTable;
import dev.drover.sql.catalog.References;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** A server's own loader, fed from memory with the lines of a {@link RowLine}. */
public interface BulkLoad {
  /**
   * A row that the server has left out.
   *
   * @param row its place among the lines, from 0; or -1 if the server does not tell
   */
  record Refusal(int row, String reason) {}

  /** Empty if the server has none that would do to this table what an insert does. */
  static Optional<BulkLoad> into(References references, List<Integer> linked) throws SQLException {
    SqlTable table = references.table();
    if (!table.plain()
        || !linked.stream()
            .allMatch(position -> table.columns().get(position).type().loadsAsText())) {
      return Optional.empty();
    }
    return switch (table.dialect()) {
      case MARIADB -> LocalLoad.into(references.session(), table, linked);
      case POSTGRESQL -> PostgresCopy.into(references, linked);
      case H2 -> Optional.empty();
    };
  }

  /**
   * Gives the rows that were left out, in order. If anything else was amiss, it throws or gives
   * nothing, and the caller takes back what was stored.
   */
  Optional<List<Refusal>> send(ByteBuffer lines, int rows, RowStore table) throws SQLException;

  /** Whether what it stores may depend on rows that a function of the table's reads. */
  boolean mayReadRows();
}
