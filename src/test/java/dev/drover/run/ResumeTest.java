package dev.drover.run;

import static dev.drover.testing.Drover.into;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Hold;
import dev.drover.testing.Repository;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@AlsoOnMariaDb
class ResumeTest {
  private final Drover drover = Harness.drover();

  private static final int RECORDS = 400;

  @ParameterizedTest
  @EnumSource(Job.Kind.class)
  void aRunThatIsCancelledAndResumedEndsAsAnUndisturbedOne(Job.Kind kind) {
    Supplier<SqlServer.Schema> elsewhere =
        (Harness.REPOSITORY == Repository.H2 ? SqlServer.POSTGRESQL : SqlServer.MARIADB)
            ::newDatabase;
    Job calm = Job.of(kind, drover, RECORDS, elsewhere);
    List<String> expected =
        calm.outcome(
            drover.run(calm.task()).is(kind == Job.Kind.OWN_INPUT ? "succeeded" : "partial"));
    Job job = Job.of(kind, drover, RECORDS, elsewhere);
    Hold hold = new Hold(drover, job.task());
    Run run = hold.cancel(hold.startUntil(20));
    hold.cancel(hold.after(60, () -> run.post("resume")));
    assertThat(job.outcome(run.post("resume").ended())).isEqualTo(expected);
  }

  @Test
  void aFailedRunGoesOnOnceItsCauseIsFixed() {
    String table = drover.table("id integer, name", "key: [id], unique: [[name]]");
    drover.load("id,name\n9,c\n", table, "");
    Run run =
        drover
            .load("id,name\n1,a\n2,b\n3,c\n", table, "transactionSize: 2")
            .is("CONSTRAINT_VIOLATED", "inserted=2");
    drover.load("id,name\n9,z\n", table, "");
    Run resumed = run.post("resume").ended().is("succeeded", "inserted=3");
    assertThat(resumed.errors()).isEmpty();
    Stream.of("resume", "cancel")
        .forEach(call -> drover.request().post(run.path() + "/" + call).then().statusCode(409));
  }

  @Test
  void anInputThatChangedMeanwhileFailsTheRunUntilItIsPutBack() {
    String table = drover.table("id integer", "");
    String file = drover.csv("id\n1\n2\n3\n");
    Hold hold =
        Hold.of(
            drover,
            "id: read, type: provider, file: " + file,
            into(table) + ", transactionSize: 1");
    Run run = hold.cancel(hold.startUntil(1));
    drover.file(file, "id\n1\n2\n4\n".getBytes(UTF_8));
    run.post("resume").ended().is("SOURCE_CHANGED", "inserted=1");
    drover.file(file, "id\n1\n2\n3\n".getBytes(UTF_8));
    run.post("resume").ended().is("succeeded", "inserted=3");
    assertThat(drover.rows(table)).containsExactly("1", "2", "3");
  }

  @Test
  void finishedChainsAreNotRunAgainAndAWaitingRunIsCancelledAtOnce() {
    String first = drover.table("id integer", "");
    Hold hold =
        Hold.of(
            drover,
            "id: early, type: provider, file: " + drover.csv("id\n7\n"),
            "id: store, type: consumer, from: early, object: " + first,
            drover.read("id\n1\n2\n"),
            into(drover.table("id integer", "")) + ", transactionSize: 1");
    Run run = hold.startUntil(1);
    drover.begin(hold.task()).is("queued").post("cancel").is("cancelled");
    assertThat(
            hold.cancel(run).post("resume").ended().is("succeeded", "inserted=2").counts("store"))
        .isEqualTo("inserted=1");
    assertThat(drover.rows(first)).containsExactly("7");
    assertThat(run.again().json().path("links")).hasToString("{\"store.I1\":1,\"load.I1\":2}");
  }

  @Test
  void aDeadlockRetriesTheTransactionAndBlamesNoRecord() {
    SqlServer.Schema schema = SqlServer.POSTGRESQL.newDatabase();
    schema.sql(
        "CREATE TABLE t (id INT)",
        "CREATE SEQUENCE tries",
        "CREATE FUNCTION clash() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN IF NEW.id = 4 AND"
            + " nextval('tries') < 3 THEN RAISE EXCEPTION USING ERRCODE = 'deadlock_detected'; END"
            + " IF; RETURN NEW; END $$",
        "CREATE TRIGGER clash BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION clash()");
    String table =
        drover.define(
            "table", "table: t, connection: " + drover.connection("connection", schema.url()));
    drover
        .load("id\n1\n2\n3\n4\n", table, "transactionSize: 2, " + Drover.SKIP)
        .is("succeeded", "inserted=4");
    assertThat(schema.sql("SELECT id FROM t ORDER BY id")).containsExactly("1", "2", "3", "4");
    assertThat(schema.sql("SELECT * FROM _drover_position")).isEmpty();
  }
}
