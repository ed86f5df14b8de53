package dev.drover.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import io.restassured.response.Response;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Rows that are changed by hand. */
@AlsoOnMariaDb
class EditsTest {
  private final Drover drover = Harness.drover();

  private Response send(String object, String edits) {
    return drover
        .request()
        .body(edits.replace('\'', '"'))
        .post("/api/objects/" + object + "/edits?wait=60");
  }

  private Run edit(String object, String edits) {
    return new Run(drover, Drover.ok(send(object, edits)));
  }

  private void editAndUndo(String object, String newRow) {
    drover.load("id,name,price\n1,oak,1\n2,elm,2\n3,ash,3\n", object, "").is("succeeded");
    List<String> before = drover.rows(object);

    Run bad =
        edit(
            object,
            "{'delete': [{'id': 3}], 'put': [{'id': 1, 'price': 9}, {'id': 2, 'price': 'x'}]}");
    assertThat(bad.is("BAD_VALUE").message())
        .isEqualTo(
            "The row with id \"2\", field price: In place of \"x\", write a whole number, such as"
                + " 1234.");
    assertThat(bad.errors()).containsExactly("2:BAD_VALUE");
    edit(object, "{'delete': [{'id': 3}], 'put': [{'id': 7, 'price': 9}]}").is("REQUIRED");
    assertThat(drover.rows(object)).isEqualTo(before);

    Run run =
        edit(
                object,
                "{'delete': [{'id': 3}, {'id': 8}], 'put': [{'id': 1, 'PRICE': null}, {'id': 2,"
                    + " 'name': 'fir'}, {'id': 4, 'name': 'yew'}, {'id': 2, 'name': 'fir'}]}")
            .is("succeeded");
    assertThat(run.counts("edit")).contains("inserted=1", "updated=2", "unchanged=1", "deleted=1");
    assertThat(drover.rows(object)).containsExactly("1|oak|", "2|fir|2", newRow);
    assertThat(
            drover
                .items("/api/objects/" + object + "/history?key=2", 9)
                .get(0)
                .path("run")
                .asText())
        .isEqualTo(run.id());

    run.post("undo").ended().is("succeeded");
    assertThat(drover.rows(object)).isEqualTo(before);
    assertThat(run.again().json().path("undone").asBoolean()).isTrue();
  }

  @Test
  void anEditSetsOnlyItsFieldsAndIsWholeOrNothing() {
    editAndUndo(
        drover.define(
            "table",
            "key: [id], fields: [{id: id, type: integer}, {id: name, required: true}, {id: price,"
                + " type: integer}]"),
        "4|yew|");
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void anotherDatabaseFillsItsDefaultsAndNoDeleteCascades(SqlServer server) {
    SqlServer.Schema database = server.newDatabase();
    database.sql(
        "create table trees (id int primary key, name varchar(9) not null, price int default 5)",
        "create table leaves (tree int, foreign key (tree) references trees (id) on delete"
            + " cascade)");
    String trees = drover.existing(database, "trees");
    editAndUndo(trees, "4|yew|5");

    database.sql("insert into leaves values (1)");
    edit(trees, "{'delete': [{'id': 1}]}").is("DELETE_UNSAFE");
    assertThat(database.sql("select * from leaves")).hasSize(1);
  }

  @Test
  void aHierarchyKeepsItsRules() {
    String tree = drover.dictionary("id integer, up integer", "key: [id], parent: up");
    drover.load("id,up\n1,\n2,1\n3,2\n", tree, "");

    edit(tree, "{'delete': [{'id': 2}]}").is("DELETE_UNSAFE");
    edit(tree, "{'put': [{'id': 1, 'up': 3}]}").is("PARENT_CYCLE");
    edit(tree, "{'put': [{'id': 4, 'up': 9}]}").is("PARENT_NOT_FOUND");
    Run moved = edit(tree, "{'delete': [{'id': 2}], 'put': [{'id': 3, 'up': 1}]}").is("succeeded");
    assertThat(drover.rows(tree)).containsExactly("1|", "3|1");
    moved.post("undo").ended().is("succeeded");
    assertThat(drover.rows(tree)).containsExactly("1|", "2|1", "3|2");
  }

  @Test
  void aVersionIsNamedByItsPeriod() {
    String prices =
        drover.dictionary(
            "id, price real, since date, until date",
            "key: [id], period: {start: since, end: until}");
    drover.load(
        """
        id,price,since,until
        a,1,2020-01-01,2021-01-01
        a,2,2021-01-01,
        b,3,,
        c,4,,2020-01-01
        c,5,2020-01-01,
        """,
        prices,
        "");

    edit(prices, "{'put': [{'id': 'a', 'price': 5}]}").is("PERIOD_OVERLAP");
    edit(
            prices,
            "{'put': [{'id': 'a', 'since': '2020-01-01', 'until': '2021-01-01', 'price':"
                + " 0.12345678901234567}, {'id': 'd', 'since': '2020-01-01'}], 'delete': [{'id':"
                + " 'a', 'since': '2021-01-01'}, {'id': 'c'}]}")
        .is("succeeded");

    assertThat(drover.rows(prices))
        .containsExactly("a|0.12345678901234567|2020-01-01|2021-01-01", "b|3||", "d||2020-01-01|");
  }

  @Test
  void aReplayDoesNotOverwriteAnEdit() {
    String table = drover.table("id integer, price integer", "key: [id]");
    Run load = drover.load("id,price\n1,x\n", table, Drover.SKIP);
    edit(table, "{'put': [{'id': 1, 'price': 2}]}").is("succeeded");

    assertThat(load.replay("{'source': 'read', 'row': 2, 'values': {'price': '1'}}").errors())
        .containsExactly("2:SUPERSEDED");
  }

  @Test
  void whatCannotBeMeantStartsNoRun() {
    String table = drover.table("id integer, name", "key: [id]");
    for (String edits :
        List.of(
            "{}",
            "{'put': {'id': 1}}",
            "{'put': [{'name': 'a'}]}",
            "{'put': [{'id': 1, 'nmae': 'a'}]}",
            "{'put': [{'id': [1]}]}",
            "{'delete': [{'id': 1, 'name': 'a'}]}",
            "{'remove': []}")) {
      assertThat(send(table, edits).statusCode()).as(edits).isEqualTo(400);
    }
    assertThat(send(drover.table("id", ""), "{'put': [{'id': 1}]}").statusCode()).isEqualTo(400);
  }

  @Test
  void noOtherRowThanTheNamedOneIsTouched() {
    String table = drover.table("id real(5.1), name", "key: [id]");
    drover.load("id,name\n1.2,oak\n", table, "");

    edit(table, "{'insert': [{'id': '1.20', 'name': 'elm'}]}").is("DUPLICATE_KEY");
    edit(table, "{'insert': [{'id': 5}, {'id': '05'}]}").is("DUPLICATE_KEY");
    edit(table, "{'update': [{'id': 2, 'name': 'elm'}]}").is("NO_MATCH");
    edit(
            table,
            "{'delete': [{'id': 1.24}], 'insert': [{'id': 3}], 'update': [{'id': 1.2, 'name':"
                + " 'fir'}]}")
        .is("succeeded");

    assertThat(drover.rows(table)).containsExactly("1.2|fir", "3.0|");
  }

  @Test
  void anEditThatExpectsWhatIsNoLongerThereChangesNothing() {
    String table = drover.table("id integer, name, price real(5.2), at datetime", "key: [id]");
    drover.load("id,name,price,at\n1,oak,1.5,2024-03-01 09:30\n2,,,\n", table, "");
    String edits = "{'put': [{'id': 1, 'name': 'fir'}], 'delete': [{'id': 2}], 'expect': [%s]}";

    assertThat(edit(table, edits.formatted("{'id': 1, 'name': 'elm'}")).is("SUPERSEDED").message())
        .contains("its name is now \"oak\"");
    edit(table, edits.formatted("{'id': 1, 'name': null}")).is("SUPERSEDED");
    edit(table, edits.formatted("{'id': 3}")).is("SUPERSEDED");
    assertThat(drover.rows(table)).hasSize(2);

    edit(
            table,
            edits.formatted(
                "{'id': 1, 'name': 'oak', 'price': 1.5, 'at': '2024-03-01T09:30:00'}, {'id': 2,"
                    + " 'name': null}"))
        .is("succeeded");
  }
}
