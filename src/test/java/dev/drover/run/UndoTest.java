package dev.drover.run;

import static dev.drover.testing.Drover.into;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Jars;
import dev.drover.testing.Processes;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@AlsoOnMariaDb
class UndoTest {
  private final Drover drover = Harness.drover();

  private static Run undo(Run run) {
    return run.post("undo").ended();
  }

  @ParameterizedTest
  @EnumSource(
      value = Job.Kind.class,
      mode = EnumSource.Mode.EXCLUDE,
      names = {"KEYLESS", "OTHER_DATABASE", "SNAPSHOT_ELSEWHERE", "TWO_CONSUMERS"})
  void aDryRunForetellsALoadAndItsUndoCanBeUndone(Job.Kind kind) {
    Job job = Job.of(kind, drover, 200, null);
    List<String> before = job.stored(drover);
    Run dry = drover.dryRun(job.task());
    assertThat(job.stored(drover)).isEqualTo(before);
    Run run = drover.run(job.task());
    assertThat(dry.account()).isEqualTo(run.account());
    List<String> after = job.stored(drover);
    Run undone = undo(run).is("succeeded");
    assertThat(job.stored(drover)).isEqualTo(before).isNotEqualTo(after);
    undo(undone).is("succeeded");
    assertThat(job.stored(drover)).isEqualTo(after);
  }

  @Test
  void aDryRunsLaterChainsSeeWhatItsEarlierOnesWouldWrite() {
    String table = drover.table("id integer, n integer", "key: [id]");
    String file = Drover.name("out/rehearsed") + ".csv";
    drover.load("id,n\n2,0\n4,0\n", table, "");
    String task =
        drover.task(
            drover.read("id,n\n3,1\n2,1\n1,1\n"),
            into(table),
            "id: again, type: provider, where: n > 0, object: " + table,
            "id: out, type: consumer, from: again, file: " + file,
            "id: last, type: provider, file: '" + file.replace(".csv", "*.csv") + "'",
            "id: sum, type: consumer, from: last, map: {n: n + id}, object: " + table);
    Run dry = drover.dryRun(task);
    assertThat(drover.path(file)).doesNotExist();
    Run run = drover.run(task);
    assertThat(dry.account()).isEqualTo(run.account());
    assertThat(drover.rows(table)).containsExactly("1|2", "2|3", "3|4", "4|0");
    assertThat(undo(run).is("succeeded").warnings()).contains("does not put files back");
    assertThat(drover.rows(table)).containsExactly("2|0", "4|0");
  }

  @Test
  void aDryRunCallsNoUserConsumerAndExportsAndRaisesNothing() {
    Path folder = Processes.folder("user");
    String event = drover.define("event", "");
    Run dry =
        drover.dryRun(
            drover.task(
                drover.read("qty\n1\nx\n"),
                "id: load, from: read, fields: [{id: qty, type: integer}], onError: {action: skip-record, event: %s, export: {file: '${run}.csv'}}, "
                        .formatted(event)
                    + Jars.recorder(drover, folder, "")));
    assertThat(dry.is("partial", "inserted=1 skipped=1").warnings()).contains("cannot foresee");
    assertThat(folder).isEmptyDirectory();
    assertThat(drover.path(dry.id() + ".csv")).doesNotExist();
    assertThat(drover.items("/api/events?event=" + event, 9)).isEmpty();
    drover.request().post(dry.path() + "/undo").then().statusCode(409);
  }

  @Test
  void aConflictInOneTargetLeavesAllOfThemAndIsNamed() {
    List<String> tables =
        Stream.generate(() -> drover.table("id integer, n integer", "key: [id]")).limit(2).toList();
    Run run =
        drover.runSteps(
            drover.read("id,n\n1,1\n2,2\n"),
            into(tables.get(0)),
            "id: copy, type: consumer, from: load, object: " + tables.get(1));
    Run later = drover.load("id,n\n2,9\n", tables.get(0), "");
    assertThat(undo(run).is("UNDO_CONFLICT").message())
        .contains(tables.get(0) + " \"2\" has changed")
        .doesNotContain("\"1\"");
    assertThat(drover.rows(tables.get(1))).hasSize(2);
    undo(later).is("succeeded", "updated=1");
    undo(run).is("succeeded", "deleted=2");
    tables.forEach(table -> assertThat(drover.rows(table)).isEmpty());
  }

  @Test
  void anUndoLeavesNoOrphanLoopOrOverlapWithLaterRows() {
    String tree = drover.dictionary("code, up", "key: [code], parent: up");
    Run root = drover.load("code,up\na,\n", tree, "");
    drover.load("code,up\nb,a\n", tree, "");
    assertThat(undo(root).is("UNDO_CONFLICT").message()).contains("would lose its parent");
    Run freed = drover.load("code,up\nb,\n", tree, "");
    drover.load("code,up\na,b\n", tree, "");
    assertThat(undo(freed).is("UNDO_CONFLICT").message()).contains("its own ancestor");

    String history =
        drover.dictionary("code, a date, z date", "key: [code], period: {start: a, end: z}");
    drover.load("code,a\nx,2020-01-01\n", history, "");
    Run closing =
        drover.load("code,a\ny,2020-01-01\n", history, "closeMissing: \"ToDate('2021-01-01')\"");
    drover.load("code,a\nx,2022-01-01\n", history, "");
    assertThat(undo(closing).is("UNDO_CONFLICT").message()).contains("would intersect");
  }

  @Test
  void whatHasNoKeyOrNoJournalCannotBeUndone() {
    undo(drover.load("id\n1\n", drover.table("id integer", ""), "")).is("UNDO_UNAVAILABLE");
    undo(drover.load("id\n1\n", drover.table("id integer", "key: [id]"), "undo: false"))
        .is("UNDO_UNAVAILABLE");
    undo(drover.runSteps(
            drover.read("qty\n1\n"),
            "id: load, from: read, " + Jars.recorder(drover, Processes.folder("user"), "")))
        .is("UNDO_UNAVAILABLE");
  }

  @Test
  void aFailedRunThatIsUndoneCannotBeResumed() {
    String table = drover.table("id integer", "key: [id]");
    Run run = drover.load("id\n1\nx\n", table, "transactionSize: 1").is("BAD_VALUE", "inserted=1");
    Drover.ok(drover.put("table", table, Drover.fields("id real(30.2), added") + ", key: [id]"));
    undo(run).is("succeeded", "deleted=1");
    drover.request().post(run.path() + "/resume").then().statusCode(409);
  }

  @ParameterizedTest
  @EnumSource(SqlServer.class)
  void tablesOfAnotherDatabaseGoBackWithTheirDefaultsAndForeignKeys(SqlServer server) {
    SqlServer.Schema schema = server.newDatabase();
    schema.sql(
        "CREATE TABLE head (id INT PRIMARY KEY, rate FLOAT4, state VARCHAR(9) NOT NULL DEFAULT"
            + " 'new')",
        "CREATE TABLE line (id INT PRIMARY KEY, FOREIGN KEY (id) REFERENCES head (id))",
        "INSERT INTO head VALUES (1, 1, 'old'), (7, 7, 'old')");
    String connection = drover.connection("connection", schema.url());
    Run run =
        drover
            .runSteps(
                drover.read("id,rate\n1,0.123456789\n2,2\n2,3\n"),
                into(drover.define("table", "table: head, connection: " + connection))
                    + ", method: replace-all",
                "id: lines, type: consumer, from: load, object: "
                    + drover.define("table", "table: line, connection: " + connection))
            .is("succeeded", "inserted=1 updated=2 deleted=1");
    Run undone = undo(run).is("succeeded");
    assertThat(schema.sql("SELECT * FROM head ORDER BY id")).containsExactly("1|1|old", "7|7|old");
    undo(undone).is("succeeded");
    assertThat(schema.sql("SELECT id, state FROM head JOIN line USING (id) ORDER BY id"))
        .containsExactly("1|old", "2|new");
  }

  @Test
  void anUndoThatIsKilledHalfwayIsCarriedOn() throws SQLException {
    SqlServer.Schema schema = SqlServer.MARIADB.newDatabase();
    schema.sql("CREATE TABLE t (id INT PRIMARY KEY)");
    String outside =
        drover.define(
            "table", "table: t, connection: " + drover.connection("connection", schema.url()));
    String own = drover.table("id integer", "key: [id]");
    Run run =
        drover.runSteps(
            drover.read("id\n1\n2\n"),
            into(own),
            "id: copy, type: consumer, from: load, object: " + outside);
    try (Connection blocker = schema.connect();
        Statement statement = blocker.createStatement()) {
      blocker.setAutoCommit(false);
      statement.execute("SELECT * FROM t WHERE id = 1 FOR UPDATE");
      Run undoing = run.post("undo");
      String waiting =
          "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE"
              + " 'DELETE%'";
      Processes.await("the undo to wait", () -> !schema.sql(waiting).isEmpty());
      schema.sql("KILL " + schema.sql(waiting).get(0));
      blocker.rollback();
      undoing.ended().is("succeeded", "deleted=2");
    }
    assertThat(drover.rows(own)).isEmpty();
    assertThat(drover.rows(outside)).isEmpty();
  }
}
