package dev.drover.sql.rows;

import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import dev.drover.sql.catalog.References;
import dev.drover.sql.catalog.TableFunctions;
import dev.drover.sql.dialect.Dialect;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/**
 * PostgreSQL's {@code COPY}. It refuses the whole statement for one row, and names its line. The
 * rows before and after that one are then sent again.
 */
record PostgresCopy(String sql, Pattern blamedLine, boolean mayReadRows) implements BulkLoad {
  /** A failed check, and a missing value. Neither depends on any other row. */
  private static final Set<String> REFUSALS = Set.of("23514", "23502");

  /** Each has the rest of the lines sent once more. */
  private static final int MOST_REFUSALS = 64;

  /**
   * What lets COPY store a row that an insert would not: heirs, which the parent's keys do not
   * cover, and a unique index that is not valid yet, or compares otherwise than its column.
   */
  private static final String OBSTACLES =
      """
      WITH family (id) AS (SELECT to_regclass(?) UNION SELECT relid FROM pg_partition_tree(to_regclass(?)))
      SELECT COUNT(*) FROM family JOIN pg_class c ON c.oid = id
      WHERE (relkind = 'r' AND relhassubclass)
        OR EXISTS (
          SELECT 1 FROM pg_index CROSS JOIN unnest(indkey::int2[], indcollation::oid[]) part (number, collation_id)
            JOIN pg_attribute ON attrelid = indrelid AND attnum = number
          WHERE indrelid = id AND indisunique AND (NOT indisvalid OR collation_id <> attcollation))
      """;

  /**
   * Not into a table that refers to itself, where a child could pass before its parent, nor where a
   * function would miss the rows that COPY still holds back.
   */
  static Optional<BulkLoad> into(References references, List<Integer> linked) throws SQLException {
    SqlTable table = references.table();
    TableFunctions functions = references.functions();
    return references.toItself().isEmpty()
            && functions != TableFunctions.OTHERS
            && references.session().number(OBSTACLES, table.sql(), table.sql()) == 0
        ? Optional.of(
            new PostgresCopy(
                "COPY %s (%s) FROM STDIN".formatted(table.sql(), table.names(linked)),
                Pattern.compile("COPY " + Pattern.quote(table.name()) + ", line (\\d{1,9})"),
                functions == TableFunctions.VOLATILE_DEFAULTS))
        : Optional.empty();
  }

  @Override
  public Optional<List<Refusal>> send(ByteBuffer lines, int rows, RowStore table)
      throws SQLException {
    Session session = table.references().session();
    List<Refusal> refusals = new ArrayList<>();
    int start = 0;
    for (int row = 0; row < rows; ) {
      RowStore.Mark before = table.mark();
      try {
        return copy(session, lines, start, lines.limit()) == rows - row
            ? Optional.of(refusals)
            : Optional.empty();
      } catch (PSQLException e) {
        int line = lineRefusedBy(e);
        if (line < 1 || line > rows - row || refusals.size() == MOST_REFUSALS) {
          throw e;
        }
        before.rollBack();
        int refused = after(lines, start, line - 1);
        if (line > 1 && copy(session, lines, start, refused) != line - 1) {
          return Optional.empty();
        }
        row += line;
        start = after(lines, refused, 1);
        refusals.add(new Refusal(row - 1, Dialect.POSTGRESQL.explain(e)));
      }
    }
    return Optional.of(refusals);
  }

  /** From 1; or 0 for another failure, and for a server that speaks another language. */
  private int lineRefusedBy(PSQLException failure) {
    ServerErrorMessage message = failure.getServerErrorMessage();
    if (message == null
        || message.getWhere() == null
        || !REFUSALS.contains(message.getSQLState())) {
      return 0;
    }
    Matcher line = blamedLine.matcher(message.getWhere());
    return line.lookingAt() ? Integer.parseInt(line.group(1)) : 0;
  }

  private static int after(ByteBuffer lines, int start, int count) {
    int at = start;
    for (int left = count; left > 0; at++) {
      left -= lines.get(at) == '\n' ? 1 : 0;
    }
    return at;
  }

  private long copy(Session session, ByteBuffer lines, int start, int end) throws SQLException {
    byte[] bytes = lines.array();
    int offset = lines.arrayOffset();
    CopyIn copy = session.driver(PGConnection.class).getCopyAPI().copyIn(sql);
    try {
      int from = offset + start;
      for (int at = from; at < offset + end; at++) {
        // Unlike MariaDB, it takes a carriage return for the end of a line.
        if (bytes[at] == '\r') {
          copy.writeToCopy(bytes, from, at - from);
          copy.writeToCopy(new byte[] {'\\', 'r'}, 0, 2);
          from = at + 1;
        }
      }
      copy.writeToCopy(bytes, from, offset + end - from);
      return copy.endCopy();
    } finally {
      if (copy.isActive()) {
        copy.cancelCopy();
      }
    }
  }
}
