package dev.drover.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Hold;
import dev.drover.testing.Instance;
import dev.drover.testing.PgBouncer;
import dev.drover.testing.Processes;
import dev.drover.testing.Repository;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Behind PgBouncer in transaction mode, where a session passes from client to client. */
class PoolerIT {
  private static final String LEFT_BEHIND =
      "SELECT current_setting('lock_timeout'), current_setting('default_transaction_isolation'),"
          + " (SELECT COUNT(*) FROM pg_prepared_statements), (SELECT COUNT(*) FROM pg_locks WHERE"
          + " locktype = 'advisory' AND pid = pg_backend_pid())";

  private final SqlServer.Schema direct = SqlServer.POSTGRESQL.newDatabase();

  private static String table(Drover drover, PgBouncer pooler) {
    return drover.define(
        "table", "table: t, connection: " + drover.connection("connection", pooler.schema().url()));
  }

  private static String numbers(int count, String value) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(id -> id + "," + value)
        .collect(joining("\n", "id,v\n", "\n"));
  }

  private static String ask(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      row.next();
      return row.getString(1);
    }
  }

  @Test
  void loadsAndUndoLeaveNothingInTheSessions() throws SQLException {
    Drover drover = Repository.H2.shared();
    direct.sql(
        "CREATE TABLE t (id INT PRIMARY KEY, v TIMESTAMPTZ)",
        "ALTER DATABASE %s SET default_transaction_isolation = serializable"
            .formatted(direct.url().replaceFirst(".*/", "")));
    try (PgBouncer pooler = new PgBouncer(direct)) {
      String table = table(drover, pooler);
      drover
          .load(numbers(300, "2024-03-01 10:00"), table, "transactionSize: 10")
          .is("succeeded", "inserted=300");
      drover
          .load(numbers(300, "2024-03-02 10:00"), table, "transactionSize: 10")
          .is("succeeded", "updated=300")
          .post("undo")
          .ended()
          .is("succeeded");
      assertThat(direct.sql("SELECT DISTINCT v AT TIME ZONE 'UTC' FROM t"))
          .containsExactly("2024-03-01 10:00:00");
      try (Connection one = pooler.schema().connect();
          Connection other = pooler.schema().connect()) {
        for (Connection session : List.of(one, other)) {
          session.setAutoCommit(false);
          assertThat(ask(session, "SELECT s::text FROM (" + LEFT_BEHIND + ") s"))
              .isEqualTo("(0,serializable,0,0)");
        }
      }
    }
  }

  @Test
  void aLongLoadKeepsToOneSession() throws SQLException {
    Drover drover = Repository.H2.shared();
    direct.sql("CREATE TABLE t (id INT, v INT, via INT DEFAULT pg_backend_pid())");
    try (PgBouncer pooler = new PgBouncer(direct);
        Connection other = pooler.schema().connect()) {
      other.setAutoCommit(false);
      ask(other, "SELECT 'takes one of the two sessions'");
      drover
          .load(numbers(300, "1"), table(drover, pooler), "transactionSize: 2")
          .is("succeeded", "inserted=300");
    }
    assertThat(direct.sql("SELECT COUNT(DISTINCT id), COUNT(DISTINCT via) FROM t"))
        .containsExactly("300|1");
  }

  @Test
  void aResumeEndsNoOtherClientsTransaction() throws SQLException {
    Drover drover = Repository.H2.shared();
    direct.sql("CREATE TABLE t (id INT, v INT)");
    try (PgBouncer pooler = new PgBouncer(direct);
        Connection other = pooler.schema().connect()) {
      Hold hold =
          Hold.of(
              drover,
              drover.read(numbers(100, "1")),
              Drover.into(table(drover, pooler)) + ", transactionSize: 10");
      Run run = hold.cancel(hold.startUntil(50));
      other.setAutoCommit(false);
      String session = ask(other, "SELECT pg_backend_pid()");
      run.post("resume").ended().is("succeeded", "inserted=100");
      assertThat(ask(other, "SELECT pg_backend_pid()")).isEqualTo(session);
      assertThat(direct.sql("SELECT COUNT(*) FROM t")).containsExactly("100");
    }
  }

  @Test
  void aTakeoverEndsTheTransactionThatAFrozenInstanceLeftOpen() throws SQLException {
    Map<String, String> environment = Repository.MARIADB.fresh();
    environment.put("DROVER_LEASE", "3s");
    direct.sql("CREATE TABLE t (id INT PRIMARY KEY, v INT)");
    try (PgBouncer pooler = new PgBouncer(direct);
        Instance frozen = new Instance(environment);
        Connection blocker = direct.connect()) {
      Drover first = new Drover(frozen);
      blocker.setAutoCommit(false);
      ask(blocker, "INSERT INTO t VALUES (55, 0) RETURNING id");
      Run run =
          first.begin(
              first.task(
                  first.read(numbers(100, "1")),
                  Drover.into(table(first, pooler)) + ", transactionSize: 10"));
      Processes.await(
          "the load to wait",
          () -> !direct.sql("SELECT 1 FROM pg_locks WHERE NOT granted").isEmpty());
      frozen.signal("STOP");
      blocker.rollback();
      try (Instance second = new Instance(environment)) {
        run.through(new Drover(second)).ended().is("succeeded", "inserted=100");
      }
      assertThat(direct.sql("SELECT COUNT(*), SUM(v) FROM t")).containsExactly("100|100");
    }
  }
}
