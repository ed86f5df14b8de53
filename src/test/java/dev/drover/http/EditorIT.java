package dev.drover.http;

import static dev.drover.testing.Drover.fields;
import static dev.drover.testing.Drover.into;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.testing.Drover;
import dev.drover.testing.Repository;
import io.restassured.response.Response;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EditorIT {
  private final Drover drover = Repository.H2.shared();

  private static List<String> lines(JsonNode preview) {
    return preview.path("items").valueStream().map(Drover::line).toList();
  }

  @Test
  void aCheckGivesEachPortsFieldsDespiteProblems() {
    JsonNode outline =
        Drover.ok(
            drover.tryTask(
                "check",
                Drover.steps(
                    drover.read("Unit price,qty\n1,2\n"),
                    "id: t, type: transform, from: read, map: {total: Unit_price * qty}",
                    "id: gone, type: provider, file: gone.csv",
                    "id: odd, type: provider, file: a.csv, text: {encoding: morse}",
                    "id: f, type: filter, from: t, where: colour = 1")));
    JsonNode column = outline.at("/steps/read/outputs/O1/0");
    assertThat(column.has("type")).isFalse();
    assertThat(column.path("name").asText()).isEqualTo("Unit price");
    assertThat(column.at("/readAs/type").asText()).isEqualTo("real");
    assertThat(outline.at("/steps/t/outputs/O1/2/type").asText()).isEqualTo("real");
    assertThat(outline.at("/steps/t/outputs/EO1").findValuesAsText("id"))
        .endsWith("total", "error_code", "error_field", "error_message");
    assertThat(outline.path("problems").findValuesAsText("path"))
        .containsExactly("steps[3].text.encoding", "steps[4].where");
    assertThat(outline.path("warnings").toString()).contains("gone: There is no file");
    assertThat(Drover.ok(drover.tryTask("check", "steps: [")).path("problems")).hasSize(1);
    drover.request().get("/api/objects/draft").then().statusCode(404);
  }

  @Test
  void aPreviewGivesTheFirstHundredAndWritesNothing() {
    String table = drover.table("n integer", "");
    String file =
        drover.csv(
            IntStream.rangeClosed(1, 3000)
                .mapToObj(String::valueOf)
                .collect(joining("\n", "n\nx\n", "\n")));
    String task =
        "parameters: [{id: f, type: file}], "
            + Drover.steps(
                "id: read, type: provider, file: '${f}'",
                into(table) + ", clear: true",
                "id: down, type: sort, from: load, by: [{field: n, descending: true}]",
                "id: t, type: transform, from: read, " + fields("n integer"),
                "id: broken, type: filter, from: read, where: 1 +");
    Function<String, Response> preview =
        step -> drover.tryTask("preview?p.f=" + file + "&step=" + step, task);
    assertThat(lines(Drover.ok(preview.apply("read")))).hasSize(100).startsWith("x", "1");
    assertThat(lines(Drover.ok(preview.apply("down")))).hasSize(100).startsWith("3000", "2999");
    assertThat(Drover.ok(preview.apply("load")).at("/errors/0/value").asText()).isEqualTo("x");
    assertThat(lines(Drover.ok(preview.apply("t.EO1"))))
        .singleElement()
        .asString()
        .startsWith("x|BAD_VALUE|n|");
    assertThat(Drover.json(preview.apply("broken")).at("/problems/0/path").asText())
        .isEqualTo("steps[4].where");
    assertThat(preview.apply("dwon").asString()).contains("Did you mean down?");
    assertThat(drover.rows(table)).isEmpty();
  }

  @Test
  void aCheckReadsOnlyTheTopOfAFile() {
    String rows = "1\n".repeat(100_000);
    String early = drover.read("n\n\"open\n" + rows);
    String late = drover.read("n\n" + rows + "\"open\n");

    assertThat(Drover.ok(drover.tryTask("check", Drover.steps(early))).at("/warnings/0").asText())
        .contains("line 2", "never closed");
    JsonNode outline = Drover.ok(drover.tryTask("check", Drover.steps(late)));
    assertThat(outline.path("warnings")).isEmpty();
    assertThat(outline.at("/steps/read/outputs/O1/0/id").asText()).isEqualTo("n");
    drover.runSteps(late).is("UNREADABLE_FILE");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCheckReadsOnlyTheTopOfASheetAndAPreviewAllOfIt(boolean isXlsx) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Workbook workbook = WorkbookFactory.create(isXlsx)) {
      Sheet sheet = workbook.createSheet();
      IntStream.range(0, 1200)
          .forEach(row -> sheet.createRow(row).createCell(0).setCellValue("r" + row));
      sheet.getRow(1199).createCell(1).setCellValue("stray");
      workbook.write(bytes);
    }
    String steps =
        Drover.steps(
            "id: read, type: provider, where: r0 = 'r1199', file: "
                + drover.file(isXlsx ? "top.xlsx" : "top.xls", bytes.toByteArray()));

    assertThat(Drover.ok(drover.tryTask("check", steps)).at("/steps/read/outputs/O1"))
        .extracting(field -> field.path("id").asText())
        .containsExactly("r0");
    assertThat(lines(Drover.ok(drover.tryTask("preview?step=read", steps))))
        .containsExactly("r1199|stray");
  }

  @Test
  void aCheckTellsWhatAColumnIsReadAsAndWhichParameterItLacks() {
    JsonNode outline =
        Drover.ok(
            drover.tryTask(
                "check",
                "parameters: [{id: src, type: file}], "
                    + Drover.steps(
                        drover.read("Betrag,Notiz,code\n"),
                        "id: some, type: filter, from: read, where: 'True'",
                        "id: load, type: consumer, from: some, map: {amount: betrag, n: code},"
                            + " object: "
                            + drover.table("amount real(9.2), n integer, code string(300)", ""),
                        "id: sent, type: provider, file: '${src}'")));

    for (String port : List.of("read/outputs/O1", "some/inputs/I1", "some/outputs/O1")) {
      assertThat(Drover.line(outline.at("/steps/" + port + "/0/readAs")))
          .isEqualTo("Betrag|Betrag|real|false");
      assertThat(Drover.line(outline.at("/steps/" + port + "/2/readAs")))
          .isEqualTo("code|code|string|300|false");
      assertThat(outline.at("/steps/" + port + "/1").has("readAs")).isFalse();
    }
    assertThat(outline.path("warnings").toString())
        .contains("sent: The input depends on the parameter src.");
  }
}
