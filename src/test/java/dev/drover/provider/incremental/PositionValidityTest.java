package dev.drover.provider.incremental;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A position hides no record from a target that has not had it, and gives none twice. */
@AlsoOnMariaDb
class PositionValidityTest {
  private static final String READ =
      "id: read, type: provider, object: %s, incremental: {field: id%s}";

  private final Drover drover = Harness.drover();
  private final String source = table();
  private final String target = table();
  private final String overlapping = READ.formatted(source, "");
  private final String strict = READ.formatted(source, ", strict: true");
  private final String folder = Drover.name("drops");
  private final String newFiles =
      "id: read, type: provider, newFilesOnly: true, file: '%s/*.csv'".formatted(folder);

  private String table() {
    return drover.table("id integer, land string", "key: [id]");
  }

  @BeforeEach
  void fillSource() {
    put("1,SE\n2,NO\n3,NO\n");
  }

  private void put(String rows) {
    drover.runSteps(drover.read("id,land\n" + rows), Drover.into(source)).is("succeeded");
  }

  private void drop(String name, String rows) {
    drover.file(folder + "/" + name, ("id,land\n" + rows).getBytes(UTF_8));
  }

  private Run runAs(String task, String... steps) {
    Drover.ok(drover.put("task", task, Drover.steps(steps)));
    return drover.run(task);
  }

  private void setState(String task, String json) {
    Drover.ok(
        drover
            .request()
            .contentType("application/json")
            .body(json.replace('\'', '"'))
            .put("/api/tasks/" + task + "/state"));
  }

  private String state(String task) {
    return Drover.ok(drover.request().get("/api/tasks/" + task + "/state"))
        .toString()
        .replace('"', '\'');
  }

  @Test
  void anotherConditionOrTargetGetsEverything() {
    String task = drover.task(overlapping + ", where: land = 'NO'", Drover.into(target));
    drover.run(task).is("succeeded", "inserted=2");

    Run wider =
        runAs(task, overlapping, Drover.into(target)).is("succeeded", "inserted=1 unchanged=2");
    assertThat(wider.warnings()).contains("everything is read");
    wider.post("undo").ended().is("succeeded");
    drover.run(task).is("succeeded", "inserted=1 unchanged=2");

    String second = "id: second, type: consumer, from: read, object: " + table();
    assertThat(runAs(task, overlapping, Drover.into(target), second).counts("second"))
        .contains("inserted=3");
    runAs(task, overlapping, Drover.into(target) + ", " + Drover.SKIP)
        .is("succeeded", "unchanged=1");
  }

  @Test
  void soDoesAnotherValueOfAFiltersParameter() {
    String task =
        drover.define(
            "task",
            "parameters: [{id: land}, {id: batch}], "
                + Drover.steps(
                    overlapping,
                    "id: only, type: filter, from: read, where: land = $land",
                    "id: load, type: consumer, from: only, map: {land: $batch}, object: "
                        + target));

    drover.run(task, "{'parameters': {'land': 'NO', 'batch': 'a'}}").is("succeeded", "inserted=2");
    drover.run(task, "{'parameters': {'land': 'NO', 'batch': 'b'}}").is("succeeded", "updated=1");
    drover.run(task, "{'parameters': {'land': 'SE', 'batch': 'c'}}").is("succeeded", "inserted=1");
  }

  @Test
  void whatGivesNoRecordTwiceWaitsForItsStateToBeSet() {
    drop("a.csv", "1,SE\n");
    for (String provider : List.of(strict, newFiles)) {
      String task = drover.task(provider, Drover.into(table()));
      String other = table();
      drover.run(task).is("succeeded");

      runAs(task, provider, Drover.into(other)).is("SOURCE_CHANGED");
      setState(task, state(task));
      drover.run(task).is("succeeded", "");

      runAs(
              task,
              provider.replace("id: read", "id: renamed"),
              "id: load, type: consumer, from: renamed, object: " + other)
          .is("SOURCE_CHANGED");
      setState(task, "{'renamed': null}");
      drover.run(task).is("succeeded");
      assertThat(drover.rows(other)).contains("1|SE");
    }
  }

  @Test
  void whatHoldsOnlyForAPartIsRefusedOnSaving() {
    String all = "id: all, type: provider, object: " + source;
    String join =
        "id: both, type: join, inputs: [{from: all}, {from: read}], match: {id: id}, mode: ";
    String sum =
        "id: sum, type: group, from: read, by: [land], aggregates: [{id: id, function: count}]";
    String insert =
        "id: load, type: sql, from: read, connection: %s, statement: insert into t values (:id)"
            .formatted(drover.connection("connection", SqlServer.POSTGRESQL.newDatabase().url()));
    for (String steps :
        List.of(
            Drover.steps(overlapping, all, join + "left"),
            Drover.steps(newFiles, all, join + "inner"),
            Drover.steps(strict, sum, "id: load, type: consumer, from: sum, object: " + target),
            Drover.steps(overlapping, insert),
            "parameters: [{id: day}], "
                + Drover.steps(
                    strict, "id: load, type: consumer, from: read, file: '${day}.csv'"))) {
      assertThat(drover.problems("task", steps))
          .as(steps)
          .singleElement()
          .asString()
          .contains("read gives");
    }
    drover.task(overlapping, insert + " on conflict do nothing");
    drover
        .runSteps(
            strict,
            sum,
            "id: load, type: consumer, from: sum, key: [], object: "
                + drover.table("id integer, land string", ""))
        .is("succeeded", "inserted=2");
  }

  @Test
  void sqlGetsNoRecordTwiceAfterAFailure() {
    SqlServer.Schema database = SqlServer.POSTGRESQL.newDatabase();
    database.sql(
        "create table total (n int constraint small check (n < 6))",
        "insert into total values (0)");
    String task =
        drover.task(
            strict,
            "id: load, type: sql, from: read, transactionSize: 1, statement: 'update total set n ="
                + " n + :id', connection: "
                + drover.connection("connection", database.url()));
    Run failed = drover.run(task).is("CONSTRAINT_VIOLATED", "inserted=2");
    database.sql("alter table total drop constraint small");

    drover.run(task).is("WRONG_STATUS");
    failed.post("resume").ended().is("succeeded");

    assertThat(database.sql("select n from total")).containsExactly("6");
  }

  @Test
  void thePositionWaitsForTheRunsThatItsChainStarts() {
    String child =
        drover.define(
            "task",
            "parameters: [{id: land}], "
                + Drover.steps(
                    "id: read, type: provider, file: '%s/${land}.csv'".formatted(folder),
                    Drover.into(target)));
    String task =
        drover.task(
            overlapping,
            "id: load, type: tasks, from: read, run: [{task: %s, parameters: {land: land}}]"
                .formatted(child));
    drop("NO.csv", "2,NO\n");

    drover.run(task).is("CHILD_FAILED");
    assertThat(state(task)).isEqualTo("{}");
    drop("SE.csv", "1,SE\n");
    drover.run(task).is("succeeded");

    assertThat(drover.rows(target)).containsExactly("1|SE", "2|NO");
    assertThat(state(task)).isEqualTo("{'read':3}");
  }

  @Test
  void aRunThatALaterOneHasPassedIsNotResumed() {
    SqlServer.Schema database = SqlServer.POSTGRESQL.newDatabase();
    database.sql("create table t (id int primary key, land text)");
    String table = drover.existing(database, "t");
    for (String provider : List.of(overlapping, newFiles)) {
      database.sql("delete from t", "alter table t add constraint no_two check (id <> 2)");
      put("3,NO\n");
      drop("a.csv", "1,SE\n2,NO\n3,NO\n");
      String task = drover.task(provider, Drover.into(table) + ", transactionSize: 1");
      Run failed = drover.run(task).is("CONSTRAINT_VIOLATED", "inserted=1");
      database.sql("alter table t drop constraint no_two");
      put("3,DK\n");
      drop("b.csv", "3,DK\n");
      drover.run(task).is("succeeded");

      assertThat(failed.post("resume").ended().warnings()).contains("A later run");

      assertThat(database.sql("select land from t where id = 3")).containsExactly("DK");
    }
  }

  @Test
  void aFileThatKeepsAnUndoneRunsRecordsDoesNotGetThemAgain() {
    String task =
        drover.task(
            strict,
            Drover.into(target),
            "id: log, type: consumer, from: read, clear: false, file: %s.csv".formatted(folder));
    drover.run(task).is("succeeded").post("undo").ended().is("succeeded");

    drover.run(task).is("WRONG_STATUS");
    setState(task, "{'read': null}");
    drover.run(task).is("succeeded", "inserted=3");
  }

  @Test
  void aStrictReadingRefusesADateThatItWouldGiveAgain() {
    String days = drover.table("id date", "key: [id]");
    String log = drover.table("id date", "");
    drover.runSteps(drover.read("id\n2026-01-01\n2998-01-01\n"), Drover.into(days));

    drover.runSteps(READ.formatted(days, ", strict: true"), Drover.into(log)).is("BAD_VALUE");

    assertThat(drover.rows(log)).isEmpty();
  }

  @Test
  void aUnionWhoseFirstInputHasNoNewFileKeepsTheOthersFields() {
    String document = drover.define("document", "fileName: all.csv");
    drover
        .runSteps(
            newFiles,
            strict.replace("id: read", "id: rows"),
            "id: both, type: union, inputs: [{from: read}, {from: rows}]",
            "id: load, type: consumer, from: both, clear: false, object: " + document)
        .is("succeeded", "inserted=3");

    drover
        .runSteps("id: read, type: provider, object: " + document, Drover.into(target))
        .is("succeeded");
    assertThat(drover.rows(target)).containsExactly("1|SE", "2|NO", "3|NO");
  }

  @Test
  void aDryWorkflowsLaterRunStartsWhereItsEarlierOneEnded() {
    drop("a.csv", "1,SE\n");
    for (String provider : List.of(strict, newFiles)) {
      String child = drover.task(provider, Drover.into(table()));
      Run dry =
          drover
              .dryRun(
                  drover.task(
                      "id: twice, type: tasks, run: [{task: %s}, {task: %1$s}]".formatted(child)))
              .is("succeeded");

      assertThat(
              Drover.ok(drover.request().get("/api/runs?parent=" + dry.id()))
                  .at("/items/0/steps/read/read")
                  .asInt(-1))
          .isZero();
      assertThat(state(child)).isEqualTo("{}");
    }
  }
}
