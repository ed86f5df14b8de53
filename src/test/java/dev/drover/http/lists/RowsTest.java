package dev.drover.http.lists;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import io.restassured.response.Response;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Browsing rows: filters, order, totals and exports. */
@AlsoOnMariaDb
class RowsTest {
  private static final String ROWS = "id,name,price\n1,=oak,5\n2,elm,9\n3,ash,9\n4,fir,\n5,yew,1\n";

  private final Drover drover = Harness.drover();

  private Response get(String object, String... query) {
    Map<String, String> parameters = new HashMap<>();
    Stream.of(query)
        .map(part -> part.split("=", 2))
        .forEach(part -> parameters.put(part[0], part[1]));
    return drover
        .request()
        .urlEncodingEnabled(true)
        .queryParams(parameters)
        .get("/api/objects/" + object + "/rows");
  }

  /** A page for each row, so that every place is tried. */
  private String ids(String object, String... query) {
    StringBuilder ids = new StringBuilder();
    for (String after = ""; after != null; ) {
      JsonNode page =
          Drover.ok(
              get(
                  object,
                  Stream.concat(Stream.of(query), Stream.of("limit=1", "after=" + after))
                      .toArray(String[]::new)));
      page.path("items").forEach(row -> ids.append(row.path("id").asText()));
      after = page.path("next").textValue();
    }
    return ids.toString();
  }

  private void browse(String object) {
    drover.load(ROWS, object, "").is("succeeded");

    assertThat(ids(object, "sort=-price,name")).isEqualTo("32154");
    assertThat(ids(object, "sort=price")).isEqualTo("45123");
    assertThat(ids(object, "where=price > 1", "sort=-ID")).isEqualTo("321");
    assertThat(ids(object, "where=Upper(name) = 'YEW' OR IsNull(price)", "sort=id"))
        .isEqualTo("45");
    assertThat(
            Drover.ok(get(object, "where=price > 1 AND name <> 'elm'", "count=true", "limit=1"))
                .path("total")
                .asInt())
        .isEqualTo(2);
    assertThat(Drover.ok(get(object, "count=true", "limit=1")).path("total").asInt()).isEqualTo(5);
  }

  @Test
  void ownTablesAreSortedFilteredAndCounted() {
    browse(drover.table("id integer, name, price integer", "key: [id]"));
    browse(drover.table("id integer, name text, price real", ""));
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void soAreThoseOfOtherDatabases(SqlServer server) {
    SqlServer.Schema database = server.newDatabase();
    database.sql(
        "create table keyed (id int primary key, name varchar(9), price int)",
        "create table loose (id int, name text, price numeric(5,2))");
    browse(drover.existing(database, "keyed"));
    browse(drover.existing(database, "loose"));
  }

  @Test
  void aMistakeInTheQueryIsNamed() {
    String table = drover.table("id integer, name, price integer", "key: [id]");
    drover.load(ROWS, table, "");

    Map.of(
            "sort=prise",
            "Did you mean price?",
            "where=nmae = 1",
            "nmae",
            "where=1 / (price - 9) > 0",
            "the row",
            "format=pdf",
            "csv")
        .forEach(
            (query, message) ->
                assertThat(get(table, query).then().statusCode(400).extract().asString())
                    .contains(message));
  }

  @Test
  void anExportHasTheChosenRowsAndItsTextStaysText() {
    String table = drover.table("id integer, name, day date, price real", "key: [id]");
    drover.load(
        "id,name,day,price\n1,=oak,1800-01-02,0.00000001\n2,<b>,2026-03-01,\n3,ash,,\n", table, "");
    String[] query = {"where=id < 3", "sort=-id", "format=csv"};

    assertThat(get(table, query).asString())
        .contains("id,name,day,price\r\n2,<b>,2026-03-01,\r\n1,'=oak,1800-01-02,0.00000001\r\n");
    assertThat(get(table, "format=html").asString()).contains("&lt;b&gt;", "0.00000001");
    String copy = drover.table("id integer, name, day date, price real", "key: [id]");
    drover
        .runSteps(
            "id: read, type: provider, file: "
                + drover.file("rows.xlsx", get(table, "format=xlsx").asByteArray()),
            Drover.into(copy))
        .is("succeeded");
    assertThat(drover.rows(copy)).isEqualTo(drover.rows(table));
  }

  @Test
  void anElementWhoseParentHasEndedCanBeFound() {
    String tree =
        drover.dictionary(
            "id integer, up integer, since date, until date",
            "key: [id], parent: up, period: {start: since, end: until}");
    drover
        .load(
            "id,up,since,until\n1,,2020-01-01,2021-01-01\n2,1,2020-01-01,\n3,2,2020-01-01,\n",
            tree,
            "")
        .is("succeeded");

    assertThat(ids(tree, "orphans=true", "asOf=2020-06-01")).isEmpty();
    assertThat(ids(tree, "orphans=true", "asOf=2021-06-01")).isEqualTo("2");
  }

  @Test
  void errorsAndChangesAreFilteredOnTheServer() {
    String table = drover.table("id integer, name string(3), price integer", "key: [id]");
    drover.load("id,name,price\n1,oak,1\n2,elm,2\n", table, "");
    Run run =
        drover.load(
            "id,name,price\n1,oak,7\n3,fir,x\n4,birch,1\n5,yew,y\n6,ash,1\n",
            table,
            "method: replace-all, " + Drover.SKIP);
    Function<String, List<String>> rows =
        query ->
            drover.items(run.path() + "/errors?" + query, 1).stream()
                .map(entry -> entry.path("row").asText())
                .toList();

    assertThat(rows.apply("code=BAD_VALUE")).containsExactly("3", "5");
    assertThat(rows.apply("field=NAME")).containsExactly("4");
    assertThat(rows.apply("search=YEW")).containsExactly("5");
    assertThat(drover.request().get(run.path() + "/errors/summary?code=TOO_LONG").asString())
        .contains("\"total\":3,\"matching\":1,\"codes\":{\"BAD_VALUE\":2,\"TOO_LONG\":1}");
    assertThat(drover.request().get(run.path() + "/errors?field=name&format=csv").asString())
        .contains("birch")
        .doesNotContain("fir");
    assertThat(drover.items(run.path() + "/changes?change=delete", 1))
        .map(change -> change.path("key").toString())
        .containsExactly("{\"id\":2}");
    assertThat(
            drover
                .request()
                .get(run.path() + "/changes?search=OAK&format=csv")
                .asString()
                .lines()
                .skip(1))
        .containsExactly(table + ",update,1,1,oak,oak,1,7");
    assertThat(run.entries()).allMatch(entry -> entry.path("skipped").asBoolean());
    assertThat(drover.load("id,price\n1,x\n", table, "").entries())
        .singleElement()
        .matches(entry -> !entry.path("skipped").asBoolean());
  }

  @ParameterizedTest
  @ValueSource(strings = {"n", "-n", "name,-n", "-name", "day", "-live", "live,price"})
  void smallPagesHaveTheOrderOfOneLargePage(String sort) {
    Random random = new Random(sort.hashCode());
    StringBuilder csv = new StringBuilder("id,n,name,day,live,price\n");
    for (int id = 0; id < 60; id++) {
      String cells =
          Stream.of(
                  "" + random.nextInt(-9, 9),
                  List.of("a", "B", "\uFFFD", "😀", "a ").get(random.nextInt(5)),
                  "2024-03-1" + random.nextInt(9),
                  "" + random.nextBoolean(),
                  random.nextInt(20) + ".5")
              .map(cell -> random.nextInt(6) == 0 ? "" : cell)
              .collect(Collectors.joining(",", ",", ""));
      csv.append(id).append(cells).append('\n');
    }
    String table =
        drover.table(
            "id integer, n integer, name, day date, live boolean, price real", "key: [id]");
    drover.load(csv.toString(), table, "").is("succeeded");
    String rows = "/api/objects/" + table + "/rows?sort=" + sort;

    assertThat(drover.items(rows, 4)).hasSize(60).isEqualTo(drover.items(rows, 100));
  }
}
