package dev.drover.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.DefinitionText;
import dev.drover.testing.Command;
import dev.drover.testing.Drover;
import dev.drover.testing.Hold;
import dev.drover.testing.Instance;
import dev.drover.testing.Repository;
import dev.drover.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands with which a team reviews, promotes and looks after its definitions. */
class TeamIT {
  private static final Instance SERVICE = new Instance(Repository.H2.fresh());
  private static final String TABLE =
      """
      kind: table
      id: stock
      key: [id]
      fields: [{id: id, type: integer}, {id: qty, type: integer}]
      """;

  private final Drover drover = new Drover(SERVICE);

  @TempDir Path folder;

  @AfterAll
  static void stop() {
    SERVICE.close();
  }

  @AfterEach
  void removeAll() {
    while (!ids().isEmpty()) {
      ids().forEach(id -> drover.request().delete("/api/objects/" + id));
    }
  }

  private List<String> ids() {
    return drover.items("/api/objects", 100).stream()
        .map(object -> object.path("id").asText())
        .toList();
  }

  private void write(String name, String text) throws IOException {
    FileUtils.writeStringToFile(folder.resolve(name).toFile(), text, UTF_8);
  }

  private Command call(String line) {
    return Command.against(drover, line.replace("DIR", folder.toString()).split(" "));
  }

  private static String task(String id, String more) {
    return "kind: task\nid: %s\nparameters: [{id: input, type: file, default: in.csv}]\nsteps:\n  - {id: read, type: provider, file: '${input}'}\n  - {id: load, type: consumer, from: read, object: stock%s}\n"
        .formatted(id, more);
  }

  @Test
  void aDryRunShowsWhatApplyingThenDoes() throws IOException {
    write("stock.yaml", TABLE);
    write("load.yaml", task("load", ""));
    write("load.test.yaml", "task: load");
    write(
        "old/all.yaml",
        task("child", "")
            + "---\n"
            + "{kind: task, id: all, onFailure: alarm, steps: [{id: s, type: tasks, run: [{task:"
            + " child}]}]}\n"
            + "---\n"
            + "{kind: event, id: alarm}\n"
            + "---\n"
            + "{kind: connection, id: erp, url: 'jdbc:mariadb://127.0.0.1:1/x'}\n"
            + "---\n"
            + "{kind: table, id: items, connection: erp, table: items}\n");
    assertThat(call("apply DIR").is(0).errors()).contains("old are passed over");
    assertThat(call("apply DIR --prune").is(2).errors()).contains("whole folder");
    call("apply DIR --recursive").is(0, "child");
    FileUtils.deleteDirectory(folder.resolve("old").toFile());
    write(
        "load.yaml",
        task("load", ", clear: true") + "---\n{\"kind\": \"event\", \"id\": \"done\"}\n");

    Command review =
        call("apply DIR --prune --dry-run")
            .is(
                0,
                "create event done\n",
                "change task load\n",
                "object: stock}\n  +  - {id: load",
                "remove task all\n",
                "1 to create, 1 to change, 3 to remove, 1 unchanged");
    assertThat(review.errors())
        .contains("erp is not in the folder, and stays, since it is used by items");
    assertThat(ids()).contains("child").doesNotContain("done");

    call("apply DIR --prune").is(0, "Removed the task child.");
    assertThat(ids()).containsExactly("done", "erp", "items", "load", "stock");
    call("apply DIR --prune --dry-run").is(0, "0 to create, 0 to change, 0 to remove, 3 unchanged");
  }

  @Test
  void anExportAppliesWithoutAChangeAndOverwritesNoEdit() throws IOException {
    Drover.ok(
        drover
            .request()
            .contentType("application/yaml")
            .body(("---\r\n# Why\r\n" + TABLE).getBytes(UTF_8))
            .put("/api/objects/stock"));
    Drover.ok(
        drover
            .request()
            .contentType("application/json")
            .body("{\"id\": \"e\", \"kind\": \"event\", \"note\": \"no\"}")
            .put("/api/objects/e"));
    drover.load("id,colour\n1,red\n", "stock", "newColumns: add").is("succeeded");
    List<JsonNode> before = drover.items("/api/objects", 100);

    call("export DIR/out").is(0, "stock.yaml", "e.json");
    call("apply DIR/out --prune --dry-run")
        .is(0, "0 to create, 0 to change, 0 to remove, 3 unchanged");
    call("apply DIR/out").is(0);
    assertThat(drover.items("/api/objects", 100)).isEqualTo(before);

    write("out/stock.yaml", "---\r\n# Why\r\n" + TABLE);
    call("apply DIR/out --dry-run").is(0, "0 to change");
    for (String lost : List.of("", "{\"Kind\": \"event\", \"id\": \"e\"}")) {
      write("out/e.json", lost);
      assertThat(call("apply DIR/out --prune").is(2).errors()).contains("e.json");
    }
    write("out/stock.yaml", TABLE);
    assertThat(call("export DIR/out").is(2).errors()).contains("stock.yaml");
    assertThat(folder.resolve("out/stock.yaml")).hasContent(TABLE);
    call("export DIR/out --force").is(0);
    assertThat(folder.resolve("out/stock.yaml")).content().contains("# Why", "colour");
  }

  @Test
  void aCheckNamesWhatItCouldNotSee() throws IOException {
    write("stock.yaml", TABLE + "---\n" + task("load", ""));
    call("check DIR --strict").is(0, "No problems in stock, load.");
    write(
        "stock.yaml",
        "{kind: connection, id: erp, url: '${env.NO_SUCH}'}\n"
            + "---\n"
            + "{kind: table, id: stock, connection: erp, table: stock}\n"
            + "---\n"
            + task("load", ", map: {qyt: qty}"));

    call("check DIR")
        .is(
            0,
            "Not checked: erp:",
            "Not checked: load: The fields of stock",
            "DROVER_VAR_NO_SUCH",
            "Not checked: stock:");
    call("check DIR --strict --json").is(1, "\"unchecked\":[\"The fields of stock");
  }

  @Test
  void whoeverIsOnCallStartsShowsCancelsAndResumes() throws IOException {
    write("stock.yaml", TABLE + "---\n" + task("load", ", onError: {action: skip-record}"));
    write("mine.csv", "id,qty\n1,2\n2,many\n");
    call("apply DIR").is(0);
    assertThat(call("start laod").is(2).errors()).contains("Did you mean load?");
    assertThat(call("strat load").is(2).errors()).contains("Did you mean start?");

    call("start load -p input=DIR/mine.csv --dry-run").is(3, "Dry run of load");
    assertThat(drover.rows("stock")).isEmpty();
    String partial = idOf(call("start load -p input=DIR/mine.csv --json").is(3));
    call("show " + partial)
        .is(0, "1 inserted, 1 skipped", "\"many\"", "replay " + partial, "undo " + partial);

    String failed = idOf(call("start load --json").is(1));
    call("show " + failed).is(0, "FILE_NOT_FOUND in read", "resume " + failed);
    assertThat(call("runs --task load --status failed --since 1h").is(0, failed).output())
        .doesNotContain(partial);
    call("runs --since 2999-01-01").is(0, "There are no runs.");
    drover.file("in.csv", "id,qty\n3,3\n".getBytes(UTF_8));
    call("resume " + failed).is(0, "load: succeeded");

    Hold hold =
        Hold.of(drover, drover.read("id\n7\n8\n"), Drover.into("stock") + ", transactionSize: 1");
    Run held = hold.startUntil(1);
    call("show " + held.id()).is(0, ": running", "cancel " + held.id());
    hold.cancel(held);
    call("cancel " + held.id()).is(0, ": cancelled");
    assertThat(call("cancel " + failed).is(2).errors()).contains("ended already");
  }

  private static String idOf(Command started) {
    return DefinitionText.parse(started.output()).path("id").asText();
  }
}
