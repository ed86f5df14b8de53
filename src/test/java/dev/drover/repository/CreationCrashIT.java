package dev.drover.repository;

import static dev.drover.testing.Drover.into;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.testing.Drover;
import dev.drover.testing.Instance;
import dev.drover.testing.Processes;
import dev.drover.testing.Repository;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** An instance is killed while each database is inside the statement that creates its table. */
class CreationCrashIT {
  private static final String POSTGRES_WAITING =
      "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event ="
          + " 'advisory'";
  private static final String MARIADB_WAITING =
      "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE 'CREATE"
          + " TABLE%'";

  @Test
  void anotherInstanceFinishesTheTableAndTheLoad() throws SQLException {
    SqlServer.Schema postgres = SqlServer.POSTGRESQL.newDatabase();
    SqlServer.Schema mariadb = SqlServer.MARIADB.newDatabase();
    postgres.sql(
        "CREATE FUNCTION hold() RETURNS event_trigger AS 'BEGIN PERFORM pg_advisory_xact_lock(1);"
            + " END' LANGUAGE plpgsql",
        "CREATE EVENT TRIGGER hold ON ddl_command_end EXECUTE FUNCTION hold()");
    Map<String, String> environment = Repository.MARIADB.fresh();
    environment.putAll(Map.of("DROVER_LEASE", "3s", "DROVER_RETRY_FOR", "60s"));
    try (Connection holdsPostgres = postgres.connect();
        Connection holdsMariaDb = mariadb.connect();
        Statement onPostgres = holdsPostgres.createStatement();
        Statement onMariaDb = holdsMariaDb.createStatement()) {
      onPostgres.execute("SELECT pg_advisory_lock(1)");
      onMariaDb.execute("BACKUP LOCK item");
      List<Run> runs;
      List<String> killed;
      try (Instance victim = new Instance(environment)) {
        runs =
            Stream.of(postgres, mariadb).map(schema -> begin(new Drover(victim), schema)).toList();
        Processes.await(
            "both statements",
            () ->
                !postgres.sql(POSTGRES_WAITING).isEmpty()
                    && !mariadb.sql(MARIADB_WAITING).isEmpty());
        killed = postgres.sql(POSTGRES_WAITING);
      }
      // MariaDB may still carry out the dead instance's statement. PostgreSQL holds its table
      // uncommitted.
      onMariaDb.execute("BACKUP UNLOCK");
      try (Instance successor = new Instance(environment)) {
        Processes.await(
            "the dead connection to be ended",
            () -> !postgres.sql(POSTGRES_WAITING).containsAll(killed));
        onPostgres.execute("SELECT pg_advisory_unlock(1)");
        for (Run run : runs) {
          assertThat(
                  run.through(new Drover(successor))
                      .ended()
                      .is("succeeded", "inserted=2")
                      .warnings())
              .contains("phone as text");
        }
      }
    }
    for (SqlServer.Schema schema : List.of(postgres, mariadb)) {
      assertThat(schema.sql("SELECT * FROM item ORDER BY n")).containsExactly("mw|1|01", "MW|2|02");
      for (String repeated : List.of("'mw', 3", "'x', 1")) {
        assertThatThrownBy(() -> schema.sql("INSERT INTO item (code, n) VALUES (" + repeated + ")"))
            .hasMessageMatching("(?is).*duplicate.*");
      }
    }
  }

  private static Run begin(Drover drover, SqlServer.Schema schema) {
    String table =
        drover.table(
            "code string(5), n integer",
            "key: [code], unique: [[n]], table: item, connection: "
                + drover.connection("connection", schema.url()));
    return drover.begin(
        drover.task(
            drover.read("code,n,phone\nmw,1,01\nMW,2,02\n"), into(table) + ", newColumns: add"));
  }
}
