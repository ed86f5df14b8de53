package dev.drover.consumer.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.CuttingProxy;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class StatementsTest {
  private final Drover drover = Harness.drover();

  private String sql(String url, String statement) {
    return "id: load, type: sql, connection: %s, statement: %s"
        .formatted(drover.connection("connection", url), statement);
  }

  private static SqlServer.Schema withLog(SqlServer server) {
    SqlServer.Schema database = server.newDatabase();
    database.sql("create table log (n int check (n > 0))");
    return database;
  }

  @ParameterizedTest
  @EnumSource(SqlServer.class)
  void aListIsOneTransactionThatDryRunsAndUndosPassOver(SqlServer server) {
    SqlServer.Schema database = withLog(server);
    String task =
        drover.define(
            "task",
            "parameters: [{id: n, type: integer, default: 3}], "
                + Drover.steps(
                    sql(
                        database.url(),
                        "['insert into log values (1), (2); select * from log', 'insert into log"
                            + " values (:n)']")));

    assertThat(drover.dryRun(task).is("succeeded", "").warnings()).contains("passes over");
    assertThat(drover.run(task, "{'parameters': {'n': 0}}").is("CONSTRAINT_VIOLATED", "").message())
        .startsWith("Statement 3 failed");
    assertThat(database.sql("select * from log")).isEmpty();
    Run run = drover.run(task).is("succeeded", "affected=3");

    assertThat(run.post("undo").ended().is("succeeded").warnings())
        .contains("load: An undo leaves");
    assertThat(database.sql("select * from log")).containsExactly("1", "2", "3");
    assertThat(database.sql("select * from _drover_position")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "MARIADB | 'insert into log values (:n)'",
        "MYSQL | 'insert into log values (:n)'",
        "POSTGRESQL | 'insert into log values (:n)'",
        "MARIADB | insert into log values (9); insert into log values (:n); delete from log where n"
            + " = 9 limit 1",
        "POSTGRESQL | 'insert into log values (:n) returning n'"
      })
  void onlyTheRecordsThatTheDatabaseRefusesAreSkipped(SqlServer server, String statement) {
    SqlServer.Schema database = withLog(server);

    Run run =
        drover.runSteps(
            drover.read("n\n1\n-1\n2\nx\n3\n"),
            sql(database.url(), "'" + statement + "'")
                + ", from: read, transactionSize: 4, "
                + Drover.SKIP);

    assertThat(run.is("partial", "inserted=3 skipped=2").errors())
        .containsExactly("3:CONSTRAINT_VIOLATED", "5:CONSTRAINT_VIOLATED");
    assertThat(database.sql("select * from log order by n")).containsExactly("1", "2", "3");
    run.post("undo").ended().is("UNDO_UNAVAILABLE");
  }

  @Test
  void textThatTheDatabaseWouldMisreadNeedsAType() {
    SqlServer.Schema database = SqlServer.POSTGRESQL.newDatabase();
    database.sql("create table t (day date, price numeric)");
    String read =
        drover.read("day;price\n01.03.2026;5\n2026-03-01;1.234\n") + ", text: {decimal: ','}";
    String insert =
        sql(database.url(), "'insert into t values (:day, :price)'")
            + ", from: read, "
            + Drover.SKIP;

    drover.runSteps(read, insert).is("partial", "skipped=2");
    drover
        .runSteps(read + ", " + Drover.fields("day date, price real"), insert)
        .is("succeeded", "inserted=2");

    assertThat(database.sql("select * from t")).containsExactly("2026-03-01|5", "2026-03-01|1234");
  }

  @ParameterizedTest
  @CsvSource({
    "MARIADB,BEFORE_COMMIT",
    "MARIADB,AFTER_COMMIT",
    "POSTGRESQL,BEFORE_COMMIT",
    "POSTGRESQL,AFTER_COMMIT"
  })
  void aLostCommitIsAppliedOnce(SqlServer server, CuttingProxy.Cut cut) throws IOException {
    SqlServer.Schema database = withLog(server);
    try (CuttingProxy proxy = new CuttingProxy(database.url())) {
      String url = proxy.inFrontOf(database.url());
      proxy.cut(cut, "into log");
      drover.runSteps(sql(url, "insert into log values (7)")).is("succeeded", "affected=1");
      assertThat(proxy.hasCut()).isTrue();
      proxy.cut(cut, "into log");
      drover
          .runSteps(
              drover.read("n\n1\n2\n3\n"),
              sql(url, "'insert into log values (:n)'") + ", from: read, transactionSize: 2")
          .is("succeeded", "inserted=3");
      assertThat(proxy.hasCut()).isTrue();
    }

    assertThat(database.sql("select * from log order by n")).containsExactly("1", "2", "3", "7");
  }

  @Test
  void whatDdlHasCommittedIsNeverRepeated() throws IOException {
    SqlServer.Schema database = withLog(SqlServer.MARIADB);
    database.sql("create table stage (n int)");
    String statements =
        "['insert into log values (1)', 'create table stage (n int)', 'insert into log values"
            + " (2)']";
    Run run = drover.runSteps(sql(database.url(), statements)).is("DATABASE_REFUSED");
    assertThat(run.message()).contains("Statement 2 failed", "The first 1 stay applied");
    database.sql("drop table stage");
    run.post("resume").ended().is("succeeded", "affected=2");
    assertThat(database.sql("select * from log")).containsExactly("1", "2");

    database.sql("drop table stage", "delete from log");
    try (CuttingProxy proxy = new CuttingProxy(database.url())) {
      proxy.cut(CuttingProxy.Cut.AT_ONCE, "values (2)");
      drover
          .runSteps(sql(proxy.inFrontOf(database.url()), statements))
          .is("succeeded", "affected=2");
      assertThat(proxy.hasCut()).isTrue();
    }
    assertThat(database.sql("select * from log")).containsExactly("1", "2");
  }

  @Test
  void whatCannotBeRolledBackFailsTheRunAndIsNotSentAgain() {
    SqlServer.Schema database = SqlServer.MARIADB.newDatabase();
    database.sql(
        "create table plain (n int primary key) engine = MyISAM",
        "create table log (n int)",
        "create procedure own(n int) begin insert into log values (n); commit; end");
    String read = drover.read("n\n1\n1\n");

    drover
        .runSteps(
            read,
            sql(database.url(), "'insert into plain values (:n)'") + ", from: read, " + Drover.SKIP)
        .is("TARGET_UNSUITABLE");
    drover
        .runSteps(read, sql(database.url(), "'call own(:n)'") + ", from: read")
        .is("TARGET_UNSUITABLE");

    assertThat(database.sql("select * from log")).containsExactly("1");
  }

  @Test
  void aStatementCannotReadTheServicesFiles() {
    SqlServer.Schema database = withLog(SqlServer.MARIADB);
    Path file = drover.path(drover.csv("5\n"));

    drover
        .runSteps(
            sql(database.url(), "\"load data local infile '%s' into table log\"".formatted(file)))
        .is("DATABASE_REFUSED");

    assertThat(database.sql("select * from log")).isEmpty();
  }

  @Test
  void aLaterChainSeesTheTableThatAStatementHasMade() {
    SqlServer.Schema database = SqlServer.POSTGRESQL.newDatabase();
    String step = sql(database.url(), "%s").replace("id: load", "id: %s");

    drover
        .runSteps(
            step.formatted("make", "'create table stage (n int); create table kept (n int)'"),
            drover.read("n\n1\n"),
            Drover.into(drover.existing(database, "stage")),
            step.formatted(
                "keep",
                "['insert into kept select * from stage', 'drop table stage', 'set local"
                    + " search_path = pg_catalog']"),
            "id: again, type: provider, object: " + drover.existing(database, "kept"),
            "id: copy, type: consumer, from: again, object: " + drover.table("n integer", ""))
        .is("succeeded", "inserted=1");
  }

  @Test
  void whatWouldBreakTheTransactionIsRefusedOnSaving() {
    String url = "jdbc:mariadb://127.0.0.1:1/none";

    assertThat(
            drover.problems(
                "task", Drover.steps(sql(url, "[begin, 'update t set a = :a', commit]"))))
        .hasSize(3)
        .allMatch(problem -> problem.startsWith("steps[0].statement"));
    assertThat(
            drover.problems(
                "task", Drover.steps(drover.read("n\n"), sql(url, "truncate t") + ", from: read")))
        .singleElement()
        .asString()
        .contains("TRUNCATE would commit");
    assertThat(
            drover.problems(
                "task",
                Drover.steps(
                    sql(url, "select 1"), "id: next, type: filter, from: load, where: true")))
        .singleElement()
        .asString()
        .contains("a chain of its own");
  }

  @Test
  void soDoesAParameterAndADateInItsFilesOwnOrder() {
    SqlServer.Schema database = SqlServer.MARIADB.newDatabase();
    database.sql("create table t (id int, day date)", "insert into t values (1, null)");

    drover
        .run(
            drover.define(
                "task",
                "parameters: [{id: p}], "
                    + Drover.steps(sql(database.url(), "'delete from t where id = :p'"))),
            "{'parameters': {'p': '1,2'}}")
        .is("INVALID_PARAMETER");
    drover
        .runSteps(
            drover.read("day\n010326\n") + ", text: {dateFormat: ddMMyy}",
            sql(database.url(), "'update t set day = :day'") + ", from: read")
        .is("BAD_VALUE");

    assertThat(database.sql("select id from t where day is null")).containsExactly("1");
  }
}
