package dev.drover.run.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Hold;
import dev.drover.testing.Instance;
import dev.drover.testing.Processes;
import dev.drover.testing.Repository;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Instances on one repository are killed inside a query, a statement and a workflow. */
class WarehouseCrashIT {
  private static final String BLOCKED =
      "select 1 from pg_stat_activity where wait_event = 'advisory' and datname ="
          + " current_database()";

  @Test
  void eachPartOfAWorkflowIsAppliedOnceWhereverItsInstanceDies() throws SQLException {
    SqlServer.Schema database = SqlServer.POSTGRESQL.newDatabase();
    database.sql(
        "create table source as select generate_series(1, 6) as id", "create table log (n int)");
    Map<String, String> environment = Repository.MARIADB.fresh();
    environment.putAll(Map.of("DROVER_CONCURRENT_RUNS", "1", "DROVER_LEASE", "3s"));
    Drover first = new Drover(new Instance(environment));
    String connection = first.connection("connection", database.url());
    String target = first.table("id integer", "");
    String copy =
        first.define(
            "task",
            Hold.handler(first)
                + ", "
                + Drover.steps(
                    "id: read, type: provider, incremental: {field: id, strict: true}, connection: %s, query: 'select id from source, pg_advisory_xact_lock_shared(1)'"
                        .formatted(connection),
                    Drover.into(target) + ", transactionSize: 2"));
    String workflow =
        first.task(
            "id: load, type: sql, connection: %s, statement: ['insert into log values (1)', 'select pg_advisory_xact_lock_shared(2)']"
                .formatted(connection),
            "id: copy, type: tasks, run: [{task: %s}]".formatted(copy),
            "id: last, type: sql, connection: %s, statement: insert into log values (2)"
                .formatted(connection));

    Run run;
    Drover last;
    try (Connection gate = database.connect();
        Statement locks = gate.createStatement()) {
      locks.execute("select pg_advisory_lock(1), pg_advisory_lock(2)");
      run = first.begin(workflow);
      killWhenBlocked(first, database);
      locks.execute("select pg_advisory_unlock(2)");
      Processes.await("the statement to go", () -> database.sql(BLOCKED).isEmpty());
      killWhenBlocked(new Drover(new Instance(environment)), database);
      Drover third = new Drover(new Instance(environment));
      Hold hold = new Hold(third, copy);
      hold.after(
          2,
          () -> {
            Processes.unchecked(() -> locks.execute("select pg_advisory_unlock(1)"));
            return run.through(third);
          });
      third.instance().close();
      hold.release();
      database.sql("delete from source where id < 6", "insert into source values (7)");
      last = new Drover(new Instance(environment));
    }

    Run ended = run.through(last).ended().is("succeeded", "affected=1");
    assertThat(ended.children()).map(child -> child.counts("load")).containsExactly("inserted=6");
    assertThat(database.sql("select n from log")).containsExactly("1", "2");
    last.run(copy).is("succeeded", "inserted=1");
    assertThat(last.rows(target)).containsExactly("1", "2", "3", "4", "5", "6", "7");
    last.instance().close();
  }

  private static void killWhenBlocked(Drover drover, SqlServer.Schema database) {
    Processes.await("the gate", () -> !database.sql(BLOCKED).isEmpty());
    drover.instance().close();
  }
}
