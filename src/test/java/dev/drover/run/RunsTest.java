package dev.drover.run;

import static dev.drover.testing.Drover.SKIP;
import static dev.drover.testing.Drover.into;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Jars;
import dev.drover.testing.Processes;
import dev.drover.testing.Run;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.junit.jupiter.api.Test;

@AlsoOnMariaDb
class RunsTest {
  private final Drover drover = Harness.drover();

  @Test
  void parametersAreTypedDefaultedAndShown() {
    String table = drover.table("n integer, day date", "");
    String task =
        drover.define(
            "task",
            "parameters: [{id: day, type: date}, {id: add, type: integer, default: 5}], "
                + Drover.steps(
                    drover.read("n\n1\n"), into(table) + ", map: {n: n + $add, day: $day}"));
    Stream.of(
            "{}",
            "{\"parameters\": {\"day\": \"soon\"}}",
            "{\"parameters\": {\"day\": \"2024-03-01\", \"dya\": 1}}",
            "{\"parameters\": []}",
            "nonsense")
        .forEach(body -> drover.start(task, body, "").then().statusCode(400));
    JsonNode run =
        Drover.ok(drover.start(task, "{\"parameters\": {\"DAY\": \"1 Mar 2024\"}}", "?wait=99"));
    assertThat(run.path("parameters").toString()).isEqualTo("{\"add\":5,\"day\":\"2024-03-01\"}");
    assertThat(drover.rows(table)).containsExactly("6|2024-03-01");
  }

  @Test
  void aFileCanComeWithTheRequestAndARepeatedRequestRunsOnce() throws IOException {
    String table = drover.table("id integer, tag", "");
    String task =
        drover.define(
            "task",
            "parameters: [{id: f, type: file}, {id: tag}], "
                + Drover.steps(
                    "id: read, type: provider, file: '${f}'",
                    into(table) + ", map: {tag: $tag + SourceFile()}"));
    byte[] workbook = Files.readAllBytes(Path.of("examples/sales/south.xlsx"));
    Set<String> runs =
        IntStream.range(0, 2)
            .mapToObj(
                attempt ->
                    Drover.ok(
                            drover
                                .request()
                                .header("Idempotency-Key", "once")
                                .multiPart("f", "../My.XLSX", workbook)
                                .multiPart("tag", "t:")
                                .post("/api/tasks/" + task + "/runs?wait=99"))
                        .path("id")
                        .asText())
            .collect(Collectors.toSet());
    assertThat(runs).hasSize(1);
    assertThat(drover.rows(table)).hasSize(4).startsWith("201|t:My.XLSX");
  }

  @Test
  void aRunningTaskShowsItsCountsAndRoutesAndHoldsUpOthersOnItsTarget() throws IOException {
    Jars.install(Path.of("src/test/java/dev/drover/fixture"), drover);
    Path gate = Processes.folder("gate").resolve("open");
    String table = drover.table("id integer", "key: [id]");
    String task =
        drover.task(
            "id: read, type: user-provider, class: dev.drover.fixture.Gate, options: {before: 5000,"
                + " opensWith: '"
                + gate
                + "'}",
            into(table));
    io.restassured.response.Response accepted =
        drover.request().post("/api/tasks/" + task + "/runs");
    Run first = new Run(drover, Drover.ok(accepted));
    assertThat(accepted.statusCode() + accepted.header("Location")).isEqualTo(202 + first.path());
    Processes.await("a commit", () -> first.again().counts("load").startsWith("inserted"));
    assertThat(
            drover.items("/api/routes", 2).stream()
                .map(route -> route.path("id").asText() + " " + route.path("state").asText()))
        .contains(task + ".read started", task + ".load started", task + ".load.dead started");

    Run second =
        new Run(
            drover,
            Drover.ok(drover.start(drover.task(drover.read("id\n5001\n"), into(table)), "{}", "")));
    drover.load("id\n1\n", drover.table("id integer", ""), "").is("succeeded");
    second.again().is("queued");
    Files.createFile(gate);
    first.ended().is("succeeded", "inserted=5001");
    second.ended().is("succeeded", "unchanged=1");
    // That one stays once any test has raised an alert.
    assertThat(drover.items("/api/routes", 9))
        .map(route -> route.path("id").asText())
        .isSubsetOf("drover-alerts");
    assertThat(drover.request().get("/q/metrics").asString())
        .contains(
            "drover_records_total{count=\"inserted\",step=\"load\",task=\"" + task + "\"} 5001");
  }

  @Test
  void runsAreListedNewestFirstWithTheDefinitionThatTheyRan() {
    String steps = Drover.steps(drover.read("n\n1\n"), into(drover.table("n integer", "")));
    String task = drover.define("task", steps);
    drover.run(task);
    Drover.ok(drover.put("task", task, "note: changed, " + steps));
    drover.run(task);
    assertThat(
            drover.items("/api/runs?task=" + task, 1).stream()
                .map(run -> run.path("taskVersion").asInt()))
        .containsExactly(2, 1);
  }

  @Test
  void theErrorListPagesAndStaysTextInEveryFormat() throws IOException {
    String huge = "9".repeat(1_200_000);
    Run run =
        drover
            .load(
                "n\n<b>&\n=1+1\n" + huge + "\n",
                drover.table("n integer", ""),
                "onError: {action: skip-record, export: {file: 'errors/${run}.xlsx'}}")
            .is("partial");
    assertThat(
            drover.items(run.path() + "/errors", 1).stream()
                .map(entry -> entry.path("value").asText().length()))
        .containsExactly(4, 4, huge.length());
    assertThat(
            drover
                .request()
                .get(run.path() + "/errors?format=html")
                .asString()
                .contains("<td>&lt;b&gt;&amp;</td>"))
        .isTrue();
    assertThat(
            drover
                .request()
                .get(run.path() + "/errors?format=csv")
                .asString()
                .lines()
                .toList()
                .get(2))
        .contains(",3,n,'=1+1,BAD_VALUE,")
        .endsWith(",'=1+1");
    assertThat(Drover.json(drover.request().get(run.path() + "/errors?format=json")).size())
        .isEqualTo(3);
    try (Workbook workbook =
        WorkbookFactory.create(
            new ByteArrayInputStream(
                Files.readAllBytes(drover.path("errors/" + run.id() + ".xlsx"))))) {
      assertThat(workbook.getSheetAt(0).getRow(2).getCell(8).getStringCellValue())
          .isEqualTo("=1+1");
    }
  }

  @Test
  void aRunFailsIfItsErrorsCannotBeExported() {
    drover
        .load(
            "n\nx\n",
            drover.table("n integer", ""),
            SKIP.replace("}", ", export: {file: " + drover.csv("") + "/below.csv}}"))
        .is("UNWRITABLE_FILE");
  }
}
