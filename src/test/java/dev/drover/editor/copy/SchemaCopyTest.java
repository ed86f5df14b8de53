package dev.drover.editor.copy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Json;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import io.restassured.response.Response;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaCopyTest {
  private static final String[] MARIADB_TYPES = {
    """
    CREATE TABLE kinds (id BINARY(2) PRIMARY KEY, tiny TINYINT(1), big BIGINT UNSIGNED, price DECIMAL(65,30), single FLOAT, wide DOUBLE,
      flag BIT(1), bits BIT(9), made YEAR, day DATE, at DATETIME(6), stamp TIMESTAMP NULL, clock TIME(3), span TIME, code CHAR(3) UNIQUE, name VARCHAR(9),
      note MEDIUMTEXT, size ENUM('s', 'large'), tags SET('a', 'b'), doc JSON, photo BLOB, twice INT AS (tiny * 2)) CHARSET utf8mb4
    """,
    """
    INSERT INTO kinds VALUES (X'00ff', 2, 18446744073709551615, 0.000000000000000000000000000001, 0.1, 1e-300, 1, 511, 2024, '1000-01-01',
      '2024-03-31 02:30:00.000001', '2024-03-01 09:30:00', '09:30:00.5', '-838:59:59', 'ab', '', '😀 \\\\ ''', 'large', 'a,b', '{"a": 1.5}', X'00', DEFAULT)
    """,
    "INSERT INTO kinds (id, wide) VALUES (X'0100', 1.7976931348623157e308)",
    "CREATE TABLE log (at TIME(3), n DECIMAL(5,2), what VARCHAR(5))",
    "INSERT INTO log VALUES ('09:30:00.5', 1.5, 'a'), ('09:30:00.5', 1.5, 'a'), (NULL, NULL, NULL)"
  };

  private static final String[] POSTGRES_TYPES = {
    "CREATE TYPE size AS ENUM ('s', 'large')",
    """
    CREATE TABLE kinds (id text, guid uuid, small smallint, any_scale numeric, huge numeric, price numeric(8,2), single real, wide float8, flag boolean,
      day date, at timestamp, zoned timestamptz, clock time, span interval, code char(3), note text UNIQUE, size size, tags text[], doc jsonb, photo bytea,
      host inet, PRIMARY KEY (id, guid))
    """,
    """
    INSERT INTO kinds VALUES ('a', '00000000-0000-0000-0000-0000000000ff', -1, 0.1234567890123456789012345, 1e-40, 2.5, 0.1, 1e-300, true, '0001-01-01',
      '2024-03-31 02:30:00.000001', '2024-03-01 09:30+01', '09:30:00', '1 mon 2 days', 'ab', '😀', 'large', '{a,"b c"}', '{"a": 12345678901234567890.5}', '\\x00',
      '10.0.0.1/8')
    """,
    "INSERT INTO kinds (id, guid) VALUES ('A', '00000000-0000-0000-0000-0000000000ff'), ('a ',"
        + " '00000000-0000-0000-0000-0000000000ff')",
    "CREATE TABLE log (n numeric, what json, live boolean)",
    "INSERT INTO log VALUES (1.50, '[1]', true), (1.50, '[1]', true), (NULL, NULL, NULL)"
  };

  private final Drover drover = Harness.drover();
  private String from;
  private String to;

  private Response ask(String query) {
    return drover.request().post("/api/tasks/copy?from=" + from + "&to=" + to + query);
  }

  /** Saves what is proposed. */
  private JsonNode propose(SqlServer.Schema source, SqlServer.Schema target) {
    from = drover.connection("connection", source.url());
    to = drover.connection("connection", target.url());
    JsonNode proposal = Drover.ok(ask(""));
    drover
        .request()
        .contentType("application/json")
        .body(Json.write(proposal.path("yaml").asText().split("(?m)^---\n", -1)).getBytes(UTF_8))
        .put("/api/definitions")
        .then()
        .statusCode(204);
    return proposal;
  }

  /** The counts of each task that the workflow runs. */
  private List<String> copy(String outcome) {
    Run run = drover.run("copy_all").is(outcome);
    return drover.items("/api/runs?parent=" + run.id(), 100).stream()
        .map(child -> new Run(drover, child).counts("load"))
        .toList();
  }

  /** With one spelling for each number and time. */
  private List<String> rows(String object) {
    return drover.rows(object).stream()
        .map(row -> row.replaceAll("(\\.\\d*[1-9])0+\\b|\\.0+\\b", "$1"))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "MARIADB, POSTGRESQL",
    "MYSQL, MARIADB",
    "POSTGRESQL, MYSQL",
    "POSTGRESQL, POSTGRESQL"
  })
  void everyCommonTypeArrivesUnalteredAndASecondRunChangesNothing(SqlServer one, SqlServer other) {
    SqlServer.Schema source = one.newDatabase();
    source.sql(one == SqlServer.POSTGRESQL ? POSTGRES_TYPES : MARIADB_TYPES);
    propose(source, other.newDatabase());
    copy("succeeded");
    assertThat(drover.service().log()).doesNotContain(to + "_kinds was changed");
    for (String table : List.of("_kinds", "_log")) {
      assertThat(rows(to + table))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(rows(from + table));
    }
    assertThat(copy("succeeded")).hasSize(2).allMatch(counts -> counts.matches("unchanged=\\d"));

    source.sql("DELETE FROM log WHERE n IS NULL", "INSERT INTO log SELECT * FROM log LIMIT 1");
    assertThat(copy("succeeded")).contains("inserted=3 deleted=3");
    assertThat(rows(to + "_log")).isEqualTo(rows(from + "_log"));
  }

  @Test
  void namesAreKeptWhereTheTargetAllowsThem() {
    SqlServer.Schema source = SqlServer.POSTGRESQL.newDatabase();
    SqlServer.Schema target = SqlServer.MARIADB.newDatabase();
    source.sql(
        """
        CREATE TABLE "order lines" ("Name" int PRIMARY KEY, name int, "a b" int, a_b int, "FIELD2" int, "größe`?" int, "名前" int, "null" int, "x " int);
        INSERT INTO "order lines" VALUES (1, 2, 3, 4, 5, 6, 7, 8, 9);
        CREATE TABLE order_lines (id int PRIMARY KEY, up int REFERENCES order_lines, line int REFERENCES "order lines");
        CREATE TABLE "all" (); CREATE TABLE "a.b" (n int); CREATE VIEW recent AS SELECT 1
        """);
    JsonNode proposal = propose(source, target);
    assertThat(proposal.path("notes").toString())
        .contains("recent\\\" is a view", "all\\\" cannot be copied", "becomes name_2");
    copy("succeeded");
    assertThat(
            target.sql(
                "SELECT `Name`, name_2, `a b`, a_b, FIELD2, `größe``?`, `名前`, `null`, x FROM `order"
                    + " lines`"))
        .containsExactly("1|2|3|4|5|6|7|8|9");
    assertThat(target.sql("SELECT COUNT(*) FROM `a.b`, order_lines")).containsExactly("0");
    assertThat(Drover.ok(drover.request().get("/api/objects/copy_all")).path("steps")).hasSize(2);

    assertThat(Drover.ok(ask("&tables=ORDER_*,a.b")).path("tables"))
        .hasToString("[\"a.b\",\"order_lines\"]");
    assertThat(ask("&tables=orders").asString()).contains("No table of " + from + " matches");
    to = from;
    assertThat(ask("").asString()).contains("lead to the same tables");
  }

  @Test
  void tablesWhoseNamesAreAlikeKeepTheirOwnKeys() {
    SqlServer.Schema source = SqlServer.MARIADB.newDatabase();
    SqlServer.Schema target = SqlServer.POSTGRESQL.newDatabase();
    String longest = "n".repeat(64);
    source.sql(
        "CREATE TABLE a_b (x INT PRIMARY KEY, y INT) SELECT 1 x, 1 y UNION SELECT 2, 1",
        "CREATE TABLE `a'b` (x INT, y INT PRIMARY KEY) SELECT 1 x, 1 y UNION SELECT 1, 2",
        "CREATE TABLE `A_B` (x INT, y INT) SELECT 1 x, 1 y UNION ALL SELECT 1, 1",
        "CREATE TABLE %s (xmin INT NOT NULL UNIQUE, %1$s INT) SELECT 1 xmin, 2 %1$s"
            .formatted(longest));
    propose(source, target);
    copy("succeeded");
    assertThat(target.sql("SELECT COUNT(*) FROM a_b, \"a'b\", \"A_B\"")).containsExactly("8");
    assertThat(target.sql("SELECT xmin_2, %1$s FROM %1$s".formatted(longest.substring(4))))
        .containsExactly("1|2");
  }

  @Test
  void whatCannotBeCopiedIsNamedAndListed() {
    SqlServer.Schema source = SqlServer.MARIADB.newDatabase();
    source.sql(
        "SET sql_mode = ''",
        "CREATE TABLE odd (id INT PRIMARY KEY, day DATE, name VARCHAR(5))",
        "INSERT INTO odd VALUES (1, '0000-00-00', 'a'), (2, NULL, CONCAT('a', CHAR(0))), (3,"
            + " '2024-01-01', 'c')");
    assertThat(propose(source, SqlServer.POSTGRESQL.newDatabase()).path("notes").toString())
        .contains("zero dates in 1 of its rows", "NUL character in 1 of its rows");
    assertThat(copy("partial")).containsExactly("inserted=1 skipped=2");
  }

  @Test
  void noRowIsLostToAKeyThatDoesNotHold() {
    SqlServer.Schema source = SqlServer.POSTGRESQL.newDatabase();
    SqlServer.Schema target = SqlServer.MARIADB.newDatabase();
    source.sql(
        """
        CREATE TABLE base (id int PRIMARY KEY, n int); CREATE TABLE heir () INHERITS (base);
        CREATE TABLE failed (id int NOT NULL, n int); CREATE TABLE cased (code varchar(5) PRIMARY KEY);
        CREATE TABLE covered (id int NOT NULL, note text); CREATE UNIQUE INDEX ON covered (id) INCLUDE (note);
        INSERT INTO base VALUES (1, 1); INSERT INTO heir VALUES (1, 2);
        INSERT INTO failed VALUES (1, 1), (1, 2); INSERT INTO cased VALUES ('a'), ('A')
        """);
    assertThatThrownBy(() -> source.sql("CREATE UNIQUE INDEX CONCURRENTLY ON failed (id)"))
        .hasStackTraceContaining("is duplicated");
    target.sql("CREATE TABLE cased (code VARCHAR(5) COLLATE utf8mb4_general_ci PRIMARY KEY)");
    propose(source, target);
    assertThat(copy("partial")).contains("inserted=1 skipped=1");
    assertThat(target.sql("SELECT COUNT(*) FROM base, failed")).containsExactly("4");
    assertThat(Drover.ok(drover.request().get("/api/objects/" + to + "_covered")).path("key"))
        .hasToString("[\"id\"]");
    assertThat(copy("partial")).contains("unchanged=1 skipped=1");
  }
}
