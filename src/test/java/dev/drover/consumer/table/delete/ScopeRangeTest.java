package dev.drover.consumer.table.delete;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ScopeRangeTest {
  private static final String FEBRUARY =
      "scope: {day: {from: 'Date(2026, 2, 1)', before: 'Date(2026, 3, 1)'}}, ";
  private static final String SALES =
      "id,day,shop\n1,2026-01-31,A\n2,2026-02-01,b\n3,2026-02-28,B\n4,2026-03-01,C\n5,,\n";

  private final Drover drover = Harness.drover();

  @Test
  void inAnOwnTable() {
    check(drover.table("id integer, day date, shop", "key: [id]"));
  }

  @ParameterizedTest
  @EnumSource(SqlServer.class)
  void inAnExistingTable(SqlServer server) {
    SqlServer.Schema schema = server.newDatabase();
    schema.sql("CREATE TABLE sales (id INT PRIMARY KEY, day DATE, shop VARCHAR(9))");
    check(
        drover.define(
            "table", "table: sales, connection: " + drover.connection("connection", schema.url())));
  }

  private void check(String table) {
    drover.load(SALES, table, "");
    Run again =
        drover.load(
            "id,day,shop\n3,2026-02-28,B\n6,2026-03-01,B\n7,,B\n",
            table,
            FEBRUARY + "method: replace-all, " + Drover.SKIP);
    assertThat(again.is("partial", "unchanged=1 skipped=2 deleted=1").errors())
        .containsExactly("3:REJECTED", "4:REJECTED");
    assertThat(ids(table)).isEqualTo("1345");
    again.post("undo").ended().is("succeeded");

    // Whatever the collation, b is not before C.
    String task =
        drover.task(
            drover.read("id,shop\n8,AB\n"),
            Drover.into(table) + ", clear: true, scope: {shop: {before: \"'C'\"}, id: {from: 2}}");
    drover.dryRun(task).is("succeeded", "inserted=1 deleted=1");
    drover.run(task).is("succeeded", "inserted=1 deleted=1");
    assertThat(ids(table)).isEqualTo("12458");
  }

  private String ids(String table) {
    return drover.rows(table).stream().map(row -> row.substring(0, 1)).collect(joining());
  }

  @Test
  void closeMissingKeepsToTheRange() {
    String dictionary =
        drover.dictionary(
            "id real(3.1), since date, until date",
            "key: [id], period: {start: since, end: until}");
    drover.load("id\n1\n2\n3\n", dictionary, "");
    drover
        .load(
            "id\n3\n",
            dictionary,
            "closeMissing: 'Date(2026, 1, 1)', scope: {id: {from: 1.04, before: 1000}}")
        .is("succeeded", "unchanged=1 closed=1");
    assertThat(drover.rows(dictionary)).containsExactly("1.0||", "2.0||2026-01-01", "3.0||");
  }

  @Test
  void aRangeThatIsNoneDeletesNothing() {
    String table = drover.table("id integer, day date, shop", "key: [id]");
    drover.load(SALES, table, "");
    Map.of(
            "id: {from: 3, before: 3}", "INVALID_DEFINITION",
            "id: {from: null, before: 3}", "REQUIRED",
            "day: {from: Today()}", "FIELD_NOT_LINKED")
        .forEach(
            (range, code) ->
                drover.load("id\n1\n", table, "clear: true, scope: {" + range + "}").is(code));
    assertThat(ids(table)).isEqualTo("12345");
    for (String range : List.of("{}", "{from: 1, to: 2}", "[1, 2]", "{from: 1 +}")) {
      assertThat(
              drover.problems(
                  "task",
                  Drover.steps(
                      drover.read(SALES), Drover.into(table) + ", scope: {id: " + range + "}")))
          .singleElement(InstanceOfAssertFactories.STRING)
          .startsWith("steps[1].scope.id");
    }
  }
}
