package dev.drover.run.replay;

import static dev.drover.testing.Drover.SKIP;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@AlsoOnMariaDb
class SupersededTest {
  private final Drover drover = Harness.drover();

  private String table;

  @BeforeEach
  void define() {
    table = drover.table("id integer, n integer, code", "key: [id]");
  }

  /** Corrects n in those rows to 1. */
  private Run replay(Run run, String query, int... rows) {
    String corrections =
        IntStream.of(rows)
            .mapToObj("{\"source\": \"read\", \"row\": %d, \"values\": {\"n\": 1}}"::formatted)
            .collect(joining(","));
    return new Run(
            drover,
            Drover.ok(
                drover
                    .request()
                    .contentType("application/json")
                    .body("{\"corrections\": [" + corrections + "]}")
                    .post(run.path() + "/replay" + query)))
        .ended();
  }

  @Test
  void onlyARecordThatWouldChangeANewerRowIsLeftOutUntilItIsForced() {
    drover.load("id,n\n4,40\n", table, "");
    Run old = drover.load("id,n\n1,x\n2,x\n3,x\n4,x\n", table, SKIP);
    Run later = drover.load("id,n\n1,50\n2,1\n", drover.define("shortcut", "target: " + table), "");
    List<String> foretold = replay(old, "?dryRun=true", 2, 3, 4, 5).account();
    Run refused =
        replay(old, "", 2, 3, 4, 5).is("partial", "inserted=1 updated=1 unchanged=1 skipped=1");
    assertThat(refused.account()).isEqualTo(foretold);
    assertThat(refused.entries().get(0).toString()).contains("SUPERSEDED", later.id());
    assertThat(drover.rows(table)).containsExactly("1|50|", "2|1|", "3|1|", "4|1|");
    new Run(
            drover,
            Drover.ok(drover.request().multiPart("force", "true").post(old.path() + "/replay")))
        .ended()
        .is("succeeded", "updated=1");
    assertThat(drover.rows(table)).startsWith("1|1|");
  }

  @Test
  void aDeletedRowStaysSoAmongManyNewOnes() {
    drover.load("id,n\n250,1\n", table, "");
    String task =
        drover.task(
            drover.read(
                IntStream.range(0, 300)
                    .mapToObj(n -> n + ",x")
                    .collect(joining("\n", "id,n\n", "\n"))),
            Drover.into(table) + ", transactionSize: 2, " + SKIP);
    Run old = drover.run(task);
    drover.load("id,n\n999,1\n", table, "method: replace-all");

    assertThat(
            replay(old, "", IntStream.range(2, 302).toArray())
                .is("partial", "inserted=299 skipped=1")
                .errors())
        .containsExactly("252:SUPERSEDED");
  }

  @Test
  void aRowThatWasDeletedStaysSoUnlessThatIsUndone() {
    drover.load("id,n\n1,10\n", table, "");
    Run old = drover.load("id,n\n1,x\n", table, SKIP);
    Run later = drover.load("id,n\n2,20\n", table, "method: replace-all");
    assertThat(replay(old, "", 2).errors()).containsExactly("2:SUPERSEDED");
    later.post("undo").ended().is("succeeded");
    replay(old, "").is("succeeded", "updated=1");
  }

  @Test
  void aRunWithoutAJournalMayHaveWrittenAnyRow() {
    Run old = drover.load("id,n\n1,x\n2,x\n2,x\n", table, "transactionSize: 1, " + SKIP);
    drover.load("id,n\n1,50\n", table, "undo: false");
    assertThat(replay(old, "", 2, 3, 4).is("partial", "inserted=1 unchanged=1 skipped=1").errors())
        .containsExactly("2:SUPERSEDED");
  }

  @Test
  void rowsAreFoundByTheConsumersOwnKeyInALargeLoadsJournal() {
    Run old = drover.load("id,n,code\n12000,x,c12000\n", table, "key: [code], " + SKIP);
    drover.load(
        IntStream.rangeClosed(1, 12_000)
            .mapToObj(id -> id + ",5,c" + id)
            .collect(joining("\n", "id,n,code\n", "")),
        table,
        "");
    assertThat(replay(old, "", 2).errors()).containsExactly("2:SUPERSEDED");
  }

  @Test
  void theLastRecordOfAKeyStandsWhicheverPassLoadsIt() {
    Run run = drover.load("id,n\n1,x\n1,50\n2,50\n2,x\n3,x\n3,x\n", table, SKIP);
    assertThat(replay(run, "", 2, 5, 7).errors()).containsExactly("2:SUPERSEDED", "6:BAD_VALUE");
    drover
        .request()
        .contentType("application/json")
        .body("{\"corrections\": [{\"source\": \"read\", \"row\": 6, \"values\": {\"n\": 9}}]}")
        .post(run.path() + "/replay?wait=60")
        .then()
        .statusCode(200);
    assertThat(drover.rows(table)).containsExactly("1|50|", "2|1|", "3|1|");
  }

  @Test
  void aNewerVersionIsKeptAndAnOlderPeriodIsAdded() {
    String history =
        drover.dictionary(
            "id integer, n integer, since date, until date",
            "key: [id], period: {start: since, end: until}");
    Run old =
        drover.load(
            "id,n,since,until\n1,x,2026-01-01,\n2,x,2026-01-01,2026-02-01\n",
            history,
            "intersectingPeriods: true, " + SKIP);
    drover.load("id,n,since\n1,2,2026-02-01\n2,2,2026-02-01\n", history, "");
    assertThat(replay(old, "", 2, 3).is("partial", "inserted=1 skipped=1").errors())
        .containsExactly("2:SUPERSEDED");
  }

  @Test
  void aReplayAddsNothingToWhatALaterRunHasReplaced() {
    for (String target :
        List.of(drover.table("id integer", ""), drover.define("document", "fileName: a.csv"))) {
      String keys = "clear: true, %s, %s".formatted(Drover.fields("id integer"), Drover.SKIP);
      Run first = drover.load("id\n1\nx\n", target, keys);
      drover.load("id\n1\n7\n", target, keys);
      Run replay =
          new Run(
                  drover,
                  Drover.ok(
                      drover
                          .request()
                          .contentType("application/json")
                          .body(
                              "{\"corrections\": [{\"source\": \"read\", \"row\": 3, \"values\":"
                                  + " {\"id\": \"7\"}}]}")
                          .post(first.path() + "/replay")))
              .ended();
      assertThat(replay.is("partial", "skipped=1").errors()).containsExactly("3:SUPERSEDED");
    }
  }
}
