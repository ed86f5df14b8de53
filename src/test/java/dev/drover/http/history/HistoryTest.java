package dev.drover.http.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.definition.FlowYaml;
import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Hold;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.time.Instant;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@AlsoOnMariaDb
class HistoryTest {
  private final Drover drover = Harness.drover();

  /** As {@code run change before>after}, in pages of two. */
  private List<String> history(String table, String key) {
    return drover.items("/api/objects/" + table + "/history?" + key, 2).stream()
        .map(
            entry ->
                "%s %s %s>%s"
                    .formatted(
                        entry.path("run").asText(),
                        entry.path("change").asText(),
                        Drover.line(entry.path("before")),
                        Drover.line(entry.path("after"))))
        .toList();
  }

  @Test
  void aRowsHistoryHasEachRealChangeUnderAnyNameNewestFirst() {
    String table = drover.table("id integer, shop, qty integer", "key: [id, shop]");
    String shortcut = drover.define("shortcut", "target: " + table);
    Run first = drover.load("id,shop,qty\n1,a,1\n1,b,9\n1,a,2\n", table, "");
    drover
        .dryRun(drover.task(drover.read("id,shop,qty\n1,a,7\n"), Drover.into(table)))
        .is("succeeded");
    drover.load("id,shop,qty\n1,a,8\n1,a,x\n", table, "").is("BAD_VALUE");
    Run second = drover.load("id,shop,qty\n1,b,9\n", shortcut, "method: replace-all");
    Run undo = second.post("undo").ended().is("succeeded");

    assertThat(history(shortcut, "key=1&key=a"))
        .containsExactly(
            undo.id() + " insert >1|a|2",
            second.id() + " delete 1|a|2>",
            first.id() + " update 1|a|1>1|a|2",
            first.id() + " insert >1|a|1");
    Instant time =
        Instant.parse(
            drover
                .items("/api/objects/" + table + "/history?key=1&key=b", 9)
                .get(0)
                .path("time")
                .asText());
    assertThat(time)
        .isBetween(
            Instant.parse(first.json().path("startedAt").asText()),
            Instant.parse(first.json().path("endedAt").asText()).plusMillis(1));
    drover.request().get("/api/objects/" + table + "/history?key=1").then().statusCode(400);
    drover.request().get("/api/objects/" + table + "/history?key=x&key=a").then().statusCode(400);
  }

  @Test
  void aResumedRunsChangesStandWhereTheyHappened() {
    String table = drover.table("id integer, qty integer", "key: [id]");
    Hold hold =
        Hold.of(
            drover, drover.read("id,qty\n1,1\n1,3\n"), Drover.into(table) + ", transactionSize: 1");
    Run stopped = hold.cancel(hold.startUntil(1));
    Run between = drover.load("id,qty\n1,2\n", table, "");
    stopped.post("resume").ended().is("succeeded");

    assertThat(history(table, "key=1"))
        .containsExactly(
            stopped.id() + " update 1|2>1|3",
            between.id() + " update 1|1>1|2",
            stopped.id() + " insert >1|1");
  }

  @Test
  void anOutlinedInsertGetsItsValuesFromTheTableOrTheNextChange() {
    SqlServer.Schema database = SqlServer.POSTGRESQL.newDatabase();
    database.sql("CREATE TABLE t (id bigint PRIMARY KEY, qty bigint)");
    String table = drover.existing(database, "t");
    Run bulk =
        drover.load(
            IntStream.range(0, 10_300)
                .mapToObj(n -> n + ",5")
                .collect(Collectors.joining("\n", "id,qty\n", "\n")),
            table,
            "");
    database.sql("UPDATE t SET qty = 0 WHERE id = 10297");
    Run later = drover.load("id,qty\n10297,6\n10298,6\n", table, "");

    assertThat(history(table, "key=10299")).containsExactly(bulk.id() + " insert >10299|5");
    assertThat(history(table, "key=10298"))
        .containsExactly(later.id() + " update 10298|5>10298|6", bulk.id() + " insert >10298|5");
    assertThat(history(table, "key=10297")).endsWith(bulk.id() + " insert >10297");
  }

  @Test
  void aTableThatIsMadeAgainHasNoHistoryButKeepsItsVersions() {
    String table = drover.table("id integer", "key: [id]");
    Run run = drover.load("id\n1\n", table, "");
    drover
        .request()
        .delete("/api/objects/" + run.json().path("task").asText())
        .then()
        .statusCode(204);
    drover.request().delete("/api/objects/" + table).then().statusCode(204);
    Drover.ok(drover.put("table", table, Drover.fields("id integer") + ", key: [id]"));

    assertThat(history(table, "key=1")).isEmpty();
    assertThat(drover.items("/api/objects/" + table + "/versions", 1))
        .extracting(version -> version.path("version").asInt())
        .containsExactly(2, 1);
    drover.request().get("/api/objects/absent/versions").then().statusCode(404);
  }

  @Test
  void lineageFollowsShortcutsAndConnections() {
    String connection = drover.connection("connection", "jdbc:mariadb://127.0.0.1:1/x");
    String outside = drover.define("table", "connection: %s, table: t".formatted(connection));
    String table = drover.table("id integer", "");
    String shortcut = drover.define("shortcut", "target: " + table);
    String task =
        drover.task("id: read, type: provider, object: " + outside, Drover.into(shortcut));

    Function<String, String> lineage =
        id -> FlowYaml.of(Drover.ok(drover.request().get("/api/objects/" + id + "/lineage")));
    assertThat(lineage.apply(table))
        .isEqualTo("{readBy: [], writtenBy: [%s], usedBy: [%s]}", task, shortcut);
    assertThat(lineage.apply(connection))
        .isEqualTo("{readBy: [%s], writtenBy: [], usedBy: [%s]}", task, outside);
  }

  @Test
  void metricsHaveATasksLastRealSuccessAndItsNextFiring() {
    String task =
        drover.define(
            "task", "triggers: [{cron: '0 0 1 1 *'}], " + Drover.steps(drover.read("n\n1\n")));
    Function<String, Optional<Long>> millis =
        name ->
            drover
                .request()
                .get("/q/metrics")
                .asString()
                .lines()
                .filter(
                    line ->
                        line.startsWith(
                            "drover_%s_timestamp_seconds{task=\"%s\"".formatted(name, task)))
                .map(
                    line ->
                        Math.round(
                            1000 * Double.parseDouble(line.substring(line.lastIndexOf(' ')))))
                .findFirst();
    drover.dryRun(task).is("succeeded");
    assertThat(millis.apply("last_success")).contains(0L);

    Run run = drover.run(task).is("succeeded");
    assertThat(millis.apply("last_success"))
        .contains(Instant.parse(run.json().path("endedAt").asText()).toEpochMilli());
    assertThat(millis.apply("next_firing"))
        .contains(
            Year.now(ZoneOffset.UTC)
                .plusYears(1)
                .atDay(1)
                .atStartOfDay()
                .toInstant(ZoneOffset.UTC)
                .toEpochMilli());
    drover.request().delete("/api/objects/" + task).then().statusCode(204);
    assertThat(millis.apply("last_success")).isEmpty();
  }
}
