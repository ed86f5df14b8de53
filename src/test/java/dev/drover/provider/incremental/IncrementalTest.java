package dev.drover.provider.incremental;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@AlsoOnMariaDb
class IncrementalTest {
  private final Drover drover = Harness.drover();
  private final String target = drover.table("id integer, land string(3)", "key: [id]");
  private SqlServer.Schema shop;

  private String orders(SqlServer server) {
    shop = server.newDatabase();
    shop.sql(
        "create table orders (id int primary key, land varchar(9), changed %s)"
            .formatted(server == SqlServer.POSTGRESQL ? "timestamptz" : "datetime(6)"),
        "insert into orders values (1, 'NO', '2026-01-01 10:00'), (2, 'NO', '2026-01-02 10:00'),"
            + " (3, 'SE', '2026-01-02 10:00')");
    return "id: read, type: provider, object: " + drover.existing(shop, "orders");
  }

  private String query(String sql) {
    return "id: read, type: provider, connection: %s, query: '%s'"
        .formatted(drover.connection("connection", shop.url()), sql);
  }

  private String state(String task) {
    return Drover.ok(drover.request().get("/api/tasks/" + task + "/state"))
        .toString()
        .replace('"', '\'');
  }

  private int setState(String task, String json) {
    return drover
        .request()
        .contentType("application/json")
        .body(json.replace('\'', '"'))
        .put("/api/tasks/" + task + "/state")
        .statusCode();
  }

  @ParameterizedTest
  @CsvSource({"MARIADB,false", "MARIADB,true", "POSTGRESQL,false", "POSTGRESQL,true", "MYSQL,true"})
  void tiesLateCommitsAndNullsComeAndAFutureDateMovesNothing(SqlServer server, boolean byQuery) {
    String table = orders(server);
    String task =
        drover.task(
            (byQuery ? query("select * from orders o order by o.id -- all") : table)
                + ", incremental: {field: changed, overlap: 10m}",
            Drover.into(target));
    assertThat(state(task)).isEqualTo("{}");
    drover.run(task).is("succeeded", "inserted=3");
    shop.sql(
        "insert into orders values (4, 'DK', '2026-01-02 09:50'), (5, 'DK', null), (6, 'DK',"
            + " '2999-01-01'), (7, 'DK', '2026-01-03 00:00:00.5')");

    Run run = drover.run(task).is("succeeded", "inserted=4 unchanged=2");

    assertThat(run.warnings()).contains("more than a day ahead");
    assertThat(state(task)).isEqualTo("{'read':'2026-01-03T00:00:00.5'}");
    assertThat(drover.run(task).counts("read")).isEqualTo("read=3");
    drover
        .run(task, "{'window': {'from': '2026-01-01', 'before': '2026-01-02T10:00:00'}}")
        .is("succeeded", "unchanged=2");
    drover.run(task, "{'full': true}").is("succeeded", "unchanged=7");
    assertThat(state(task)).isEqualTo("{'read':'2026-01-03T00:00:00.5'}");
  }

  @Test
  void theStateIsSetForgottenAndGoesWithItsTask() {
    String keys =
        Drover.steps(
            orders(SqlServer.MARIADB)
                + ", fields: [{id: id, type: integer}], incremental: {field: changed}",
            Drover.into(target));
    String task = drover.define("task", keys);

    assertThat(setState(task, "{'read': 'soon'}")).isEqualTo(400);
    assertThat(setState(task, "{'load': 1}")).isEqualTo(400);
    assertThat(setState(task, "{'read': 5}")).isEqualTo(200);
    drover.run(task).is("INVALID_PARAMETER");
    setState(task, "{'READ': '2026-01-02'}");
    drover.run(task).is("succeeded", "inserted=2");
    drover.request().delete("/api/tasks/" + task + "/state").then().statusCode(204);
    drover.run(task).is("succeeded", "inserted=1 unchanged=2");
    drover.request().delete("/api/objects/" + task).then().statusCode(204);
    Drover.ok(drover.put("task", task, keys));

    assertThat(state(task)).isEqualTo("{}");
  }

  @Test
  void aPositionOfOneParameterValueHidesNoRowsOfAnother() {
    orders(SqlServer.MARIADB);
    shop.sql("insert into orders values (4, 'SE', '2025-01-01')");
    String provider = query("select * from orders where land = :land");
    String task =
        drover.define(
            "task",
            "parameters: [{id: land}], "
                + Drover.steps(provider + ", incremental: {field: changed}", Drover.into(target)));
    String strict =
        drover.define(
            "task",
            "parameters: [{id: land}], "
                + Drover.steps(
                    provider + ", incremental: {field: id, strict: true}", Drover.into(target)));

    drover.run(task, "{'parameters': {'land': 'NO'}}").is("succeeded", "inserted=2");
    assertThat(
            drover
                .run(task, "{'parameters': {'land': 'SE'}}")
                .is("succeeded", "inserted=2")
                .warnings())
        .contains("everything is read");
    drover.run(strict, "{'parameters': {'land': 'SE'}}").is("succeeded");
    drover.run(strict, "{'parameters': {'land': 'NO'}}").is("SOURCE_CHANGED");
  }

  @Test
  void whatWouldLoseOrDoubleRowsIsRefusedOnSaving() {
    String provider = orders(SqlServer.MARIADB) + ", incremental: {field: changed}";
    String file = "id: load, type: consumer, from: read, file: ";

    for (String consumer :
        List.of(
            Drover.into(target) + ", clear: true",
            Drover.into(target) + ", method: replace-all",
            Drover.into(target) + ", key: []",
            file + "out.csv",
            file + "out.csv, clear: false")) {
      assertThat(drover.problems("task", Drover.steps(provider, consumer)))
          .as(consumer)
          .singleElement()
          .asString()
          .startsWith("steps[1]: read gives");
    }
    drover.runSteps(provider, file + "'${run}.csv'").is("succeeded", "inserted=3");
    assertThat(drover.problems("task", Drover.steps(provider.replace("changed", "land"))))
        .singleElement()
        .asString()
        .contains("of type string");
    assertThat(
            drover
                .start(
                    drover.task(drover.read("id\n1\n"), Drover.into(target)),
                    "{\"window\": {\"from\": 1}}",
                    "")
                .statusCode())
        .isEqualTo(400);
  }

  @Test
  void anAppendThatFailsDoublesNothing() {
    String provider = orders(SqlServer.MARIADB) + ", incremental: {field: id, strict: true}";
    shop.sql(
        "insert into orders select seq, if(seq = 1500, 'too long', 'NO'), null from seq_4_to_1500");
    String log = drover.table("id integer, land string(3)", "");
    String whole = drover.task(provider, Drover.into(log));
    String inParts =
        drover.task(
            provider,
            Drover.into(drover.table("id integer, land string(3)", ""))
                + ", transactionSize: 1000");
    drover.run(whole).is("TOO_LONG", "");
    Run halfway = drover.run(inParts).is("TOO_LONG", "inserted=1000");
    shop.sql("update orders set land = 'NO'");

    drover.run(whole).is("succeeded", "inserted=1500");
    drover.run(whole).is("succeeded", "");
    assertThat(drover.run(inParts).is("WRONG_STATUS").message()).contains(halfway.id());
    setState(inParts, "{'read': 1000}");
    drover.run(inParts).is("succeeded", "inserted=500");

    assertThat(state(whole)).isEqualTo(state(inParts)).isEqualTo("{'read':1500}");
  }

  @Test
  void eachFileIsLoadedOnceForEachContent() {
    String folder = Drover.name("monthly");
    String table = drover.table("n integer", "key: [n]");
    String task =
        drover.task(
            "id: read, type: provider, newFilesOnly: true, file: '%s/*.csv'".formatted(folder),
            Drover.into(table));
    BiConsumer<String, String> drop =
        (name, text) -> drover.file(folder + "/" + name, text.getBytes(UTF_8));

    drover.run(task).is("succeeded", "");
    drop.accept("b.csv", "n\n1\n");
    drover.dryRun(task).is("succeeded", "inserted=1");
    drover.run(task).is("succeeded", "inserted=1");
    drop.accept("a.csv", "n\nx\n");
    drover.run(task).is("BAD_VALUE");
    drop.accept("a.csv", "n\n2\n");
    Run second = drover.run(task).is("succeeded", "inserted=1");
    drover.run(task).is("succeeded", "");
    assertThat(state(task)).isEqualTo("{'read':['%1$s/a.csv','%1$s/b.csv']}".formatted(folder));
    second.post("undo").ended().is("succeeded");
    drover.run(task).is("succeeded", "inserted=1");
    setState(task, "{'read': ['%s/a.csv']}".formatted(folder));
    drover.run(task).is("succeeded", "unchanged=1");
    drover.run(task, "{'full': true}").is("succeeded", "unchanged=2");
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void comparisonsInWhereReachTheDatabase(SqlServer server) {
    String provider = orders(server);
    for (String keys :
        List.of(
            "where: changed >= $since AND Lower(land) = \"no\"",
            "where: NOT (changed < $since OR land = \"SE\")",
            "where: at >= $since AND id < 3.5 AND land = \"NO\", fields: [{id: id, type: integer},"
                + " {id: land}, {id: at, column: changed, type: datetime}]")) {
      Run run =
          drover.run(
              drover.define(
                  "task",
                  "parameters: [{id: since, default: 2026-01-02}], "
                      + Drover.steps(provider + ", " + keys, Drover.into(target))));

      assertThat(run.is("succeeded").counts("read")).as(keys).isEqualTo("read=2 filtered=1");
    }
    assertThat(drover.rows(target)).containsExactly("2|NO");
  }
}
