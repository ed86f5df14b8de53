package dev.drover.repository;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.util.Map;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExistingDictionaryTest {
  private static final String PERIOD = "key: [code], period: {start: since, end: until, ";

  private final Drover drover = Harness.drover();

  private String existing(SqlServer.Schema schema, String columns) {
    schema.sql("CREATE TABLE dim (" + columns + ")");
    return "table: dim, connection: " + drover.connection("connection", schema.url()) + ", ";
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void aHierarchyIsKeptInAnExistingTable(SqlServer server) {
    String table = existing(server.newDatabase(), "code VARCHAR(9) PRIMARY KEY, up VARCHAR(9)");
    String dictionary = drover.define("dictionary", table + "key: [code], parent: up");
    Run run = drover.load("code,up\nb,a\nc,x\na,\n", dictionary, Drover.SKIP);
    assertThat(run.errors()).containsExactly("3:PARENT_NOT_FOUND");
    assertThat(drover.rows(dictionary, "?parent=a")).containsExactly("b|a");
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void thePeriodIsCheckedAgainstTheTable(SqlServer server) {
    String table =
        existing(
            server.newDatabase(),
            "sk INT PRIMARY KEY, code VARCHAR(9), since DATE, until DATE NOT NULL, live BOOLEAN,"
                + " note TEXT");
    String dictionary =
        drover.define("dictionary", table + PERIOD + "open: 9999-12-31, current: live}");
    assertThat(
            Drover.ok(drover.request().get("/api/objects/" + dictionary + "/layout"))
                .path("period"))
        .hasToString(
            "{\"start\":\"since\",\"end\":\"until\",\"open\":\"9999-12-31\",\"current\":\"live\"}");
    Map.of(
            PERIOD + "current: live}",
            "period.end: An open end is stored as null",
            PERIOD + "open: never}",
            "period.open: Expected a date",
            PERIOD + "open: 9999-12-31, current: note}",
            "period.current: Name a boolean",
            "key: [sk], period: {start: since, end: until, open: 9999-12-31}",
            "period: The table allows one row",
            "key: [cod]",
            "key[0]: There is no field")
        .forEach(
            (keys, problem) ->
                assertThat(drover.problems("dictionary", table + keys))
                    .singleElement(InstanceOfAssertFactories.STRING)
                    .startsWith(problem));
  }
}
