package dev.drover.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.definition.Json;
import dev.drover.testing.Command;
import dev.drover.testing.Drover;
import dev.drover.testing.Instance;
import dev.drover.testing.Processes;
import dev.drover.testing.Repository;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineIT {
  private record Result(int exit, String output) {}

  private final Map<String, String> environment = Repository.H2.fresh();

  private Result drover(String... arguments) {
    Path log = Processes.folder("cli").resolve("log");
    return new Result(
        Processes.start(Instance.command(environment, arguments), log).onExit().join().exitValue(),
        Processes.read(log));
  }

  private Result remote(String... arguments) {
    Command called = Command.against(Repository.H2.shared(), arguments);
    return new Result(called.exit(), called.output() + called.errors());
  }

  private static void expect(Result result, int exit, String... output) {
    assertThat(result.output()).contains(output).doesNotContain("\tat ");
    assertThat(result.exit()).isEqualTo(exit);
  }

  @Test
  void theSalesExampleRunsAndItsRowsStay() {
    expect(
        drover("run", "examples/sales", "-p", "batch=märz"),
        0,
        "load_sales: succeeded",
        "9 received, 9 inserted");
    expect(drover("rows", "sales"), 0, "Harbour Café", "unknown", "1249.99", "märz");
  }

  @Test
  void badRecordsMakeARunPartialAndAreListed(@TempDir Path copy) throws IOException {
    FileUtils.copyDirectory(new File("examples/bad-records"), copy.toFile());
    expect(
        drover("run", copy.toString()),
        3,
        "3 inserted, 6 skipped",
        "The quantity must be positive.");
    assertThat(copy.resolve("out/errors.html")).content(UTF_8).contains("ARMCHAIR-100");
  }

  @Test
  void aLoadIsPreviewedCorrectedAndUndone(@TempDir Path folder) throws IOException {
    Drover service = Repository.H2.shared();
    String table = service.table("id integer, n integer", "key: [id]");
    service.load("id,n\n1,1\n", table, "");
    Path task =
        Files.writeString(
            folder.resolve("t.yaml"),
            "{kind: task, id: fixed, %s}"
                .formatted(
                    Drover.steps(
                        service.read("id,n\n1,2\n2,x\n"),
                        Drover.into(table) + ", " + Drover.SKIP)));
    expect(remote("run", task.toString(), "--dry-run"), 3, "Dry run of fixed", "n: 1 -> 2");
    service.request().get("/api/objects/fixed").then().statusCode(404);
    Drover.ok(service.request().body(Files.readAllBytes(task)).put("/api/objects/fixed"));
    Run run = service.run("fixed");
    Path fixed =
        Files.writeString(
            folder.resolve("fixed.csv"),
            service
                .request()
                .get(run.path() + "/errors?format=csv")
                .asString()
                .replace("2,x", "2,5"));
    service.load("id,n\n2,9\n", table, "");
    expect(
        remote("replay", run.id(), "--force", "--corrections", fixed.toString()),
        0,
        "Replay of fixed",
        "1 updated");
    expect(remote("undo", run.id()), 0, "Undo of fixed", "1 updated");
    assertThat(service.rows(table)).containsExactly("1|1", "2|5");
  }

  @Test
  void theFeedAndTheSuppliersWorkbookLoad() throws IOException {
    Drover service = Repository.H2.shared();
    for (String example : List.of("examples/feed", "examples/supplier")) {
      FileUtils.copyDirectory(new File(example), service.path("").toFile());
      expect(remote("run", example), 0, "succeeded");
    }
    assertThat(service.rows("order_lines")).hasSize(3).contains("1001|LAMP|2026-03-01|Oslo|49.90");
    assertThat(service.rows("supplier_prices"))
        .hasSize(16)
        .contains("shop-south|Axe|2026-03-01|Tools|EUR|21.50");
  }

  @Test
  void theDictionaryExamplesRunOnAService() throws IOException {
    Drover service = Repository.H2.shared();
    for (String example : List.of("examples/price-list", "examples/organisation")) {
      FileUtils.copyDirectory(new File(example), service.path("").toFile());
      expect(remote("run", example), 0, "succeeded");
    }
    assertThat(service.rows("prices", "?asOf=2026-02-14"))
        .containsExactly(
            "DESK-07|189.00|2026-01-01|2026-04-01",
            "LAMP-01|19.90|2026-02-01|2026-03-01",
            "SOFA-12|640.00|2026-01-01|2026-04-01");
    assertThat(
            Json.MAPPER
                .readTree(remote("rows", "units", "--parent", "OPS", "--json").output())
                .findValuesAsText("code"))
        .containsExactly("BUY", "LOG");
  }

  @Test
  void aLocalFileIsSentForAFileParameter(@TempDir Path folder) throws IOException {
    Path task =
        Files.writeString(
            folder.resolve("t.yaml"),
            "{kind: table, id: sent, fields: [{id: n, type: integer}]}\n"
                + "---\n"
                + "{kind: task, id: send, parameters: [{id: f, type: file}], "
                + Drover.steps("id: read, type: provider, file: '${f}'", Drover.into("sent"))
                + "}");
    Result failed =
        remote(
            "run",
            task.toString(),
            "--json",
            "-p",
            "f=" + Files.writeString(folder.resolve("é.csv"), "n\n\u001Bx\n"));
    expect(failed, 1, "BAD_VALUE");
    String run = Json.MAPPER.readTree(failed.output()).path("id").asText();
    expect(remote("errors", run), 0, "é.csv", "is not a number");
    expect(remote("runs", "--task", "send"), 0, run, "failed");
    expect(remote("run", task.toString()), 2, "parameters.f", "must be given");
  }

  @Test
  void badDefinitionsAreNamedByFileAndNothingIsSaved(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("good.yml"), "{kind: table, id: unsaved, fields: [{id: n}]}");
    Files.writeString(folder.resolve("bad.yaml"), "{kind: table, id: broken, feilds: []}");
    expect(
        remote("apply", folder.toString()),
        2,
        "bad.yaml: broken: feilds: Unknown key. Did you mean fields?");
    expect(remote("check", folder.resolve("good.yml").toString()), 0, "No problems");
    expect(remote("rows", "unsaved"), 2, "There is no object");
  }

  @Test
  void aServiceThatCannotStartSaysWhy() {
    environment.put("QUARKUS_HTTP_HOST", "0.0.0.0");
    expect(drover("serve"), 2, "loopback");
    environment.putAll(Repository.H2.shared().instance().environment());
    expect(drover("runs"), 1, "--server");
    expect(drover("frobnicate"), 2, "Unmatched argument");
  }

  @Test
  void initWritesWhatRunLoadsAndOverwritesNothing(@TempDir Path folder) throws IOException {
    String file =
        Files.writeString(folder.resolve("Post Codes.csv"), "code;town\n01067;Dresden\n")
            .toString();
    expect(drover("init", file), 0, "the table post_codes");
    expect(drover("run", folder.toString()), 0, "1 inserted");
    expect(drover("rows", "post_codes"), 0, "01067");
    expect(remote("run", folder.toString()), 0, "1 inserted");
    expect(drover("init", file), 2, "is there already");
  }

  @Test
  void initCopiesASchemaByTheConnectionsInItsFolder(@TempDir Path folder) throws IOException {
    SqlServer.Schema shop = SqlServer.MARIADB.newDatabase();
    SqlServer.Schema copy = SqlServer.MARIADB.newDatabase();
    shop.sql(
        "CREATE TABLE zone (code CHAR(2) PRIMARY KEY) SELECT 'NO' code",
        "CREATE VIEW seen AS SELECT 1");
    String connection =
        "{kind: connection, id: %s, url: '%s', user: drover, password: {secret: SQL}}";
    Files.writeString(folder.resolve("shop.yaml"), connection.formatted("shop", shop.url()));
    Files.writeString(folder.resolve("dwh.yaml"), connection.formatted("dwh", copy.url()));
    expect(
        remote("init", "--from", "shop", "--to", "dwh", "--out", folder.toString()),
        0,
        "\"seen\" is a view",
        "copies 1 table");
    expect(drover("run", folder.toString(), "--task", "copy_all"), 0, "succeeded");
    assertThat(copy.sql("SELECT code FROM zone")).containsExactly("NO");
  }

  @Test
  void thePipelineExampleSumsRevenue() {
    expect(drover("run", "examples/pipeline"), 0, "2 inserted");
    expect(drover("rows", "revenue"), 0, "66.05", "62.50");
  }

  @Test
  void applyingKeepsEachDocumentsComments(@TempDir Path folder) throws IOException {
    String first = "# One\nkind: event\nid: applied1\nnote: |\n  ---\n";
    String second = "--- # Two\r\nkind: event # two\r\nid: applied2\r\n";
    Path file =
        Files.writeString(
            folder.resolve("all.yaml"),
            first.replace("# One\n", "# One\n---\n")
                + second
                + "---\r\n- {kind: event, id: applied3}\n");

    expect(remote("apply", file.toString()), 0, "applied3");

    assertThat(
            Stream.of(1, 2, 3)
                .map(
                    n ->
                        Repository.H2
                            .shared()
                            .request()
                            .get("/api/objects/applied" + n + "/text")
                            .asString()))
        .containsExactly(first, second, "{\"kind\":\"event\",\"id\":\"applied3\"}");
  }
}
