package dev.drover.consumer.builtin;

import static dev.drover.testing.Drover.into;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import io.restassured.response.Response;
import java.util.List;
import org.junit.jupiter.api.Test;

@AlsoOnMariaDb
class NewColumnsTest {
  private static final String ADD = "newColumns: add";

  private final Drover drover = Harness.drover();

  private Response save(String id, String yaml) {
    return drover
        .request()
        .contentType("application/yaml")
        .body(yaml.getBytes(UTF_8))
        .put("/api/objects/" + id);
  }

  private JsonNode definition(String id) {
    return Drover.ok(drover.request().get("/api/objects/" + id));
  }

  @Test
  void theDefinitionGainsTheFieldAndKeepsItWhenTheOldOneIsSavedAgain() {
    String id = Drover.name("people");
    String yaml =
        "kind: table\nid: %s\nkey: [id]\nfields:\n  - id: id\n    type: integer # from HR\nnote: x\n"
            .formatted(id);
    Drover.ok(save(id, yaml));
    String task =
        drover.task(
            drover.read("id,phone,名前,junk\n1,0042,a,b\n"),
            into(id) + ", ignore: [junk], unlinked: fail, " + ADD);
    Run dry = drover.dryRun(task);
    assertThat(definition(id).path("fields")).hasSize(1);
    Run real = drover.run(task).is("succeeded", "inserted=1");
    assertThat(real.account()).isEqualTo(dry.account());
    assertThat(real.warnings())
        .contains("New columns were added to " + id + ": phone as text, FIELD3 (\"名前\") as text.");
    assertThat(drover.service().log()).doesNotContain(id + " was changed");

    Drover.ok(save(id, yaml.replace("note: x", "note: y")));
    assertThat(definition(id).path("added")).hasToString("[\"phone\",\"FIELD3\"]");
    assertThat(drover.request().get("/api/objects/" + id + "/text").asString())
        .contains("# from HR\n  - {id: phone, type: text}\n", "note: y");
    assertThat(save(id, yaml + "added: []\n").statusCode()).isEqualTo(409);

    drover
        .load("名前,id,住所\nc,1,d\n", id, ADD)
        .is("succeeded", "updated=1")
        .post("undo?wait=60")
        .is("succeeded");
    assertThat(drover.rows(id)).containsExactly("1|0042|a|");
    real.post("undo?wait=60").is("succeeded");
    assertThat(drover.rows(id)).isEmpty();
  }

  @Test
  void aTypedFieldKeepsItsTypeAndOneThatAMapTakesIsNotAdded() {
    String source = drover.table("id integer, nm, price real(8.2), live boolean", "");
    drover.load("id,nm,price,live\n1,a,2.5,yes\n", source, "");
    String target = drover.dictionary("id integer, name", "key: [id]");
    drover
        .runSteps(
            "id: read, type: provider, object: " + source,
            into(target) + ", map: {name: nm}, " + ADD)
        .is("succeeded");
    assertThat(drover.rows(target)).containsExactly("1|a|2.50|true");
  }

  @Test
  void aRunThatFailedAfterAddingIsResumed() {
    String table = drover.table("id integer, name string(1)", "key: [id]");
    Run run =
        drover
            .load("id,name,phone\n1,a,01\n2,bb,02\n", table, ADD + ", transactionSize: 1")
            .is("TOO_LONG");
    Drover.ok(
        drover.put("table", table, Drover.fields("id integer, name string(2)") + ", key: [id]"));
    Run resumed = run.post("resume").ended().is("succeeded", "inserted=2");
    assertThat(resumed.warnings()).contains("New columns were added");
    assertThat(drover.rows(table)).containsExactly("1|a|01", "2|bb|02");
  }

  @Test
  void aFileHasNoColumnsToAdd() {
    assertThat(
            drover.problems(
                "task",
                Drover.steps(
                    drover.read("a\n"),
                    "id: load, type: consumer, from: read, file: a.csv, " + ADD)))
        .containsExactly("steps[1].newColumns: This is for tables and dictionaries only.");
  }

  @Test
  void aWorkflowSeesTheTablesAndColumnsThatItsChildrenMade() {
    String there =
        "table: item, connection: "
            + drover.connection("connection", SqlServer.MARIADB.newDatabase().url());
    String made = drover.table("id integer", there);
    String copy = drover.table("id integer", "key: [id]");
    String child = drover.task(drover.read("id,phone\n1,0042\n"), into(made) + ", " + ADD);
    drover
        .runSteps(
            "id: first, type: tasks, run: [{task: " + child + "}]",
            "id: read, type: provider, object: " + made,
            into(copy) + ", " + ADD)
        .is("succeeded", "inserted=1");
    assertThat(drover.rows(copy)).containsExactly("1|0042");
  }

  @Test
  void anAddedRealRefusesANumberThatItsDecimalsWouldSpoil() {
    String id = drover.table("id integer", "key: [id]");
    String read =
        drover.read("id,dose\n1,1.5e-20\n2,0.0012345678901234567\n3,1e-18\n")
            + ", "
            + Drover.fields("id integer, dose real");
    for (String counts : List.of("inserted=2 skipped=1", "unchanged=2 skipped=1")) {
      assertThat(
              drover
                  .runSteps(read, into(id) + ", " + ADD + ", " + Drover.SKIP)
                  .is("partial", counts)
                  .errors())
          .containsExactly("2:TOO_LONG");
    }
    assertThat(drover.rows(id)).containsExactly("2|0.001234567890123457", "3|0.000000000000000001");
  }

  @Test
  void anAddedRealIsNotRoundedWhenItsSourceGainsDecimals() {
    String id = drover.table("id integer", "key: [id]");
    drover
        .runSteps(
            drover.read("id,rate\n1,1.5\n") + ", " + Drover.fields("id integer, rate real(10.2)"),
            into(id) + ", " + ADD)
        .is("succeeded");

    drover
        .runSteps(
            drover.read("id,rate\n1,0.004321\n")
                + ", "
                + Drover.fields("id integer, rate real(14.6)"),
            into(id) + ", " + ADD)
        .is("TOO_LONG");

    assertThat(drover.rows(id)).containsExactly("1|1.50");
  }
}
