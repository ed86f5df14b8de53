package dev.drover.run.replay;

import static dev.drover.testing.Drover.SKIP;
import static dev.drover.testing.Drover.into;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import io.restassured.response.Response;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.junit.jupiter.api.Test;

@AlsoOnMariaDb
class ReplayTest {
  private final Drover drover = Harness.drover();

  private Response ask(Run run, String corrections) {
    return drover
        .request()
        .contentType("application/json")
        .body(("{'corrections': [" + corrections + "]}").replace('\'', '"').getBytes(UTF_8))
        .post(run.path() + "/replay");
  }

  private Run replay(Run run, String corrections) {
    return new Run(drover, Drover.ok(ask(run, corrections))).ended();
  }

  private Run replayFile(Run run, String name, byte[] bytes) {
    return new Run(
            drover,
            Drover.ok(
                drover
                    .request()
                    .multiPart("corrections", name, bytes)
                    .post(run.path() + "/replay")))
        .ended();
  }

  private static String fix(int row, String values) {
    return "{'source': 'read', 'row': %d, 'values': {%s}}".formatted(row, values);
  }

  @Test
  void eachRecordIsLoadedOnceWithItsNumberAndItsFilesSpellingButWithoutTheFile()
      throws IOException {
    String table = drover.table("n integer, price real, day date", "");
    String file = drover.csv("price;day\n1,5;01/02/2024\nx;02/02/2024\n3,5;y\n4;5;6\n");
    Run run =
        drover
            .runSteps(
                "id: read, type: provider, text: {dateFormat: dd/MM/yyyy}, file: " + file,
                into(table) + ", clear: true, map: {n: 'INCREMENT[10, 10]'}, " + SKIP)
            .is("partial", "inserted=1 skipped=3");
    Files.delete(drover.path(file));
    Run first = replay(run, fix(4, "'DAY': '03/02/2024'")).is("partial", "inserted=1 skipped=2");
    assertThat(first.errors()).containsExactly("3:BAD_VALUE", "5:MALFORMED_RECORD");
    ask(run, fix(4, "'day': '04/02/2024'")).then().statusCode(400);
    replay(run, fix(3, "'price': '2,5'")).is("partial", "inserted=1 skipped=1");

    Run last = replay(first, fix(5, "'day': null")).is("succeeded", "inserted=1");
    replay(last, "").is("succeeded", "");
    assertThat(drover.rows(table))
        .containsExactly("10|1.5|2024-02-01", "30|3.5|2024-02-03", "20|2.5|2024-02-02", "40|4|");
  }

  @Test
  void aRecordGoesOnlyWhereItWasSkipped() {
    List<String> tables = Stream.generate(() -> drover.table("id integer", "")).limit(3).toList();
    String picky = ", checks: [{where: id <> 2, message: two}], " + SKIP;
    Run run =
        drover.runSteps(
            drover.read("id\n1\n2\n"),
            into(tables.get(0)),
            "id: beside, type: consumer, from: read, object: " + tables.get(1),
            "id: after, type: consumer, from: load, object: " + tables.get(2) + picky);
    replay(run, fix(3, "'id': '3'")).is("succeeded", "ignored=1");
    assertThat(tables.stream().map(drover::rows))
        .containsExactly(List.of("1", "2"), List.of("1", "2"), List.of("1", "3"));
  }

  @Test
  void anUndoneReplayLeavesItsRecordsToBeReplayedAgain() {
    String table = drover.dictionary("id integer, n integer", "key: [id]");
    Run run = drover.load("id,n\n1,1\n2,x\n", table, "method: replace-all, " + SKIP);
    replay(run, fix(3, "'n': 7")).post("undo").ended().is("succeeded", "deleted=1");
    replay(run, fix(3, "'n': 8")).is("succeeded", "inserted=1");
    assertThat(drover.rows(table)).containsExactly("1|1", "2|8");
  }

  @Test
  void theExportedListCanBeCorrectedInASpreadsheet() throws IOException {
    String table = drover.table("code, qty integer, day date", "key: [code]");
    Run run = drover.load("code,qty,day\n007,x,2024-01-01\n=b,2,never\n-c,y,\n", table, SKIP);
    ByteArrayOutputStream corrected = new ByteArrayOutputStream();
    try (Workbook workbook =
        WorkbookFactory.create(
            drover.request().get(run.path() + "/errors?format=xlsx").asInputStream())) {
      Row first = workbook.getSheetAt(0).getRow(1);
      first.getCell(8).setCellValue(7);
      first.getCell(9).setCellValue(5);
      workbook.getSheetAt(0).getRow(2).createCell(5).setCellValue("2024-02-02");
      workbook.write(corrected);
    }
    Run second =
        replayFile(run, "fixed.xlsx", corrected.toByteArray())
            .is("partial", "inserted=2 skipped=1");
    String csv = drover.request().get(second.path() + "/errors?format=csv").asString();
    replayFile(second, "fixed.csv", csv.replace("'-c,y", "'-c,6").getBytes(UTF_8))
        .is("succeeded", "inserted=1");
    assertThat(drover.rows(table)).containsExactly("-c|6|", "007|5|2024-01-01", "=b|2|2024-02-02");
  }

  @Test
  void aCorrectionThatFitsNoErrorIsRefused() {
    Run run = drover.load("id\n1\nx\n", drover.table("id integer", ""), SKIP);
    Map.of(
            fix(2, "'id': '1'"),
            "has no row 2",
            fix(3, "'di': '1'"),
            "has no field",
            "{'row': 3}",
            "Expected",
            fix(3, "'id': '1'") + "," + fix(3, "'id': '2'"),
            "two different")
        .forEach(
            (correction, reason) ->
                assertThat(ask(run, correction).then().statusCode(400).extract().asString())
                    .contains(reason));
    drover
        .request()
        .multiPart("corrections", "a.csv", "id\n1\n".getBytes(UTF_8))
        .post(run.path() + "/replay")
        .then()
        .statusCode(400);
  }

  @Test
  void aRunTellsWhichUndoAndReplayStandAfterIt() {
    Run run = drover.load("id\n1\nx\n", drover.table("id integer", "key: [id]"), SKIP);
    Function<Run, String> sequel =
        earlier -> Drover.line(Drover.ok(drover.request().get(earlier.path() + "/sequel")));
    assertThat(sequel.apply(run)).isEqualTo("|");

    Run first = replay(run, "");
    Run second = replay(run, fix(3, "'id': '2'"));
    assertThat(Stream.of(run, first, second).map(sequel))
        .containsExactly("|" + second.id(), "|" + second.id(), "|");

    Run undo = second.post("undo").ended().is("succeeded");
    assertThat(Stream.of(run, first, second).map(sequel))
        .containsExactly("|" + first.id(), "|", undo.id() + "|");
  }

  @Test
  void theRecordThatFailedARunTakesNoCorrection() {
    Run run = drover.load("id\nx\n", drover.table("id integer", ""), "");
    assertThat(ask(run, fix(2, "'id': '1'")).then().statusCode(400).extract().asString())
        .contains("not among the skipped");
  }

  @Test
  void correctionsMayBeLargerThanADefinition() {
    Run run =
        drover.load(
            "id,note\n" + "x,\n".repeat(1200), drover.table("id integer, note text", ""), SKIP);
    String values = "'id': '1', 'note': '" + "n".repeat(1000) + "'";
    replay(run, IntStream.range(2, 1202).mapToObj(row -> fix(row, values)).collect(joining(",")))
        .is("succeeded", "inserted=1200");
  }

  @Test
  void anUndoNamesTheReplaysThatStand() {
    Run run = drover.load("id\n1\nx\n", drover.table("id integer", "key: [id]"), SKIP);
    Run replay = replay(run, fix(3, "'id': '2'"));
    assertThat(run.post("undo").ended().is("succeeded").warnings()).contains(replay.id());
  }

  @Test
  void aCorrectionThatReachesNoConsumerOfItsRecordIsRefused() {
    String table = drover.table("id integer, label", "");
    Run run =
        drover.runSteps(
            drover.read("id,note,name,kind\nx,a,b,c\n") + ", where: kind <> 'z'",
            "id: copy, type: consumer, from: read, file: %s.csv".formatted(Drover.name("copy")),
            into(table) + ", map: {label: Upper(name)}, " + SKIP);

    assertThat(replay(run, fix(2, "'id': 1, 'note': 'new'")).is("INVALID_REQUEST").message())
        .contains("line 2", "do not use note");
    assertThat(drover.rows(table)).isEmpty();
    replay(run, fix(2, "'id': 1, 'note': 'a', 'name': 'd', 'kind': 'e'")).is("succeeded");
    assertThat(drover.rows(table)).containsExactly("1|D");
  }

  @Test
  void noEditOfAListIsPassedOver() {
    String table = drover.table("id integer", "");
    Run run = drover.load("id\nx\n", table, SKIP);

    assertThat(
            drover
                .request()
                .multiPart("corrections", "a.csv", "source,row,id\nread,2,1\n".getBytes(UTF_8))
                .post(run.path() + "/replay")
                .asString())
        .contains("Name it record.id");
    String json = drover.request().get(run.path() + "/errors?format=json").asString();
    replayFile(run, "a.json", json.replace("\"value\":\"x\"", "\"value\":\"5\"").getBytes(UTF_8))
        .is("succeeded");
    assertThat(drover.rows(table)).containsExactly("5");
  }
}
