package dev.drover.editor.guess;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.Json;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import io.restassured.response.Response;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class GuessTest {
  private final Drover drover = Harness.drover();

  private Response guess(String name, byte[] bytes, String query) {
    return drover
        .request()
        .body(bytes)
        .post("/api/tasks/guess?name=" + drover.file(name, bytes) + query);
  }

  /** Saves the proposal, and gives the rows after two loads. */
  private List<String> load(JsonNode proposal) {
    for (JsonNode definition : DefinitionText.parseList(proposal.path("yaml").asText())) {
      Drover.ok(
          drover
              .request()
              .contentType("application/json")
              .body(Json.write(definition).getBytes(UTF_8))
              .put("/api/objects/" + definition.path("id").asText()));
    }
    drover.run(proposal.path("task").asText());
    assertThat(drover.run(proposal.path("task").asText()).outcome()).isIn("succeeded", "partial");
    return drover.rows(proposal.path("table").asText());
  }

  @SuppressWarnings("StringConcatToTextBlock") // The line ends are part of the case.
  static Stream<Arguments> files() {
    return Stream.of(
        Arguments.of(
            "7,2024-03-01\n", "integer date key=[]", "7|2024-03-01", "looks like a record"),
        Arguments.of(
            "code,qty,price,day,ok\n007,1,8.50,2024-03-01,TRUE\n12,-2,1.25,,false\n",
            "string integer real date boolean key=[]",
            "007|1|8.5|2024-03-01|true / 12|-2|1.25||false",
            "leading zeros"),
        Arguments.of(
            "\uFEFFPreise;;\r\n"
                + ";;\r\n"
                + "Nr;Preis (€);Tag;\r\n"
                + "1;1.234;31/01/2024;\r\n"
                + "2;8,5;1/2/2024;\r\n",
            "integer real date key=[]",
            "1|1234|2024-01-31 / 2|8.5|2024-02-01",
            "look like a title"),
        Arguments.of(
            "a\tb\n1,234\t01/02/2024\n1,234\t01/02/2024\n",
            "string string key=[]",
            "1,234|01/02/2024 / 1,234|01/02/2024",
            "is the day first?"),
        Arguments.of(
            "1|x\n1|y\n2|x\n", "integer string key=[]", "1|x / 1|y / 2|x", "looks like a record"),
        Arguments.of(
            "land,2023,2024\nNO,+47,1e3\n",
            "string string string key=[]",
            "NO|+47|1e3",
            "name the columns"),
        Arguments.of(
            "null,\"a\n"
                + "# b: \"\"c\",Имя,null\n"
                + "1,2024-03-01T10:00+02:00,99999999999999999999,2024-03-01 09:30\n"
                + "2,3\n",
            "integer string string datetime key=[]",
            "1|2024-03-01T10:00+02:00|99999999999999999999|2024-03-01T09:30:00",
            "1 of the records"));
  }

  @ParameterizedTest
  @MethodSource("files")
  void aGuessLoadsItsFileUnaltered(String text, String shape, String rows, String comment) {
    JsonNode proposal = Drover.ok(guess(Drover.name("guessed") + ".csv", text.getBytes(UTF_8), ""));
    String yaml = proposal.path("yaml").asText();
    JsonNode table = DefinitionText.parseList(yaml).get(0);
    assertThat(
            String.join(" ", table.findValuesAsText("type"))
                + " key="
                + table.path("key").valueStream().map(JsonNode::asText).toList())
        .as(yaml)
        .isEqualTo(shape);
    assertThat(yaml).contains(comment);
    assertThat(String.join(" / ", load(proposal))).isEqualTo(rows);
  }

  @Test
  void whatComesLateInTheFileCounts() {
    String text =
        IntStream.range(0, 5000)
            .mapToObj(n -> n + "," + n)
            .collect(joining("\n", "id,n\n", "\n1," + "x".repeat(300) + "\n"));
    JsonNode proposal = Drover.ok(guess("late.csv", text.getBytes(UTF_8), ""));
    assertThat(proposal.path("yaml").asText())
        .contains("type: string, length: 500", "No likely key");
    assertThat(load(proposal)).hasSize(5001);
  }

  @Test
  void anEncodingIsAskedForAndNotGuessed() {
    byte[] latin = "name\nCafé\n".getBytes(StandardCharsets.ISO_8859_1);
    assertThat(guess("latin.csv", latin, "").asString())
        .contains("UNREADABLE_FILE", "windows-1252");
    assertThat(load(Drover.ok(guess("latin.csv", latin, "&encoding=windows-1252"))))
        .containsExactly("Café");
    assertThat(guess("empty.csv", new byte[0], "").asString()).contains("no rows");
  }

  @Test
  void aWorkbookIsGuessedToo() throws IOException {

    JsonNode proposal =
        Drover.ok(
            guess("2024-south.xlsx", Files.readAllBytes(Path.of("examples/sales/south.xlsx")), ""));
    assertThat(proposal.path("yaml").asText()).contains("id: data_2024_south", "type: date");
    assertThat(load(proposal)).hasSize(4);
  }

  private JsonNode guess(String text) {
    return Drover.ok(guess(Drover.name("guessed") + ".csv", text.getBytes(UTF_8), ""));
  }

  private Run loadLater(JsonNode proposal, String text) {
    String body = "{\"parameters\": {\"file\": \"%s\"}}".formatted(drover.csv(text));
    return new Run(
        drover, Drover.ok(drover.start(proposal.path("task").asText(), body, "?wait=170")));
  }

  private static String numbered(String header, String line, int records) {
    return IntStream.rangeClosed(1, records)
        .mapToObj(line::formatted)
        .collect(joining("\n", header + "\n", "\n"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name,id | x,%d | 10 | true
          order_no,n | A%d,1 | 10 | true
          id,n | %d,1 | 9 | false
          amount,n | %d,1 | 20 | false
          day,n | 2024-03-%02d,1 | 20 | false
          text,customer_id | pay %1$d,%1$d | 20 | false
          """)
  void aKeyIsNamedLikeOneAndSeenInEnoughRecords(
      String header, String line, int records, boolean hasKey) {
    assertThat(guess(numbered(header, line, records)).path("yaml").asText().contains("\nkey: ["))
        .isEqualTo(hasKey);
  }

  @Test
  void aLaterFileThatRepeatsTheKeyOverwritesNoRecordOfItsOwn() {
    JsonNode proposal = guess("Prices\n" + numbered("id;v", "%d;1,50", 10) + "Total;15,00\n");
    assertThat(load(proposal)).hasSize(10);
    loadLater(proposal, "Prices\nof March\n\nv;id\n1,234;11\n2;1\n").is("succeeded");
    assertThat(drover.rows(proposal.path("table").asText()))
        .hasSize(11)
        .contains("11|1.234", "1|2");
    assertThat(loadLater(proposal, "id;v\n12;1\n12;2\n").is("REJECTED").message())
        .contains("line 3", "the same id");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Note: it's counted twice.,, | Note: other words,,
          Total,,6 | Total,,15
          ,,6 | ,,15
          Printed on 1 March by the head office,, | Printed on 2 April by the head office,,
          """)
  void aFootnoteIsLeftOutAndSaidSoButCutsNoLongerFile(String note, String laterNote) {
    JsonNode proposal = guess(numbered("state,code,n", "S%1$d,x,%1$d", 3) + note);
    assertThat(proposal.path("yaml").asText()).contains("Line 5, ", "looks like a note");
    assertThat(load(proposal)).hasSize(3);
    loadLater(proposal, numbered("state,code,n", "S%1$d,x,%1$d", 5) + "West,,\n" + laterNote)
        .is("succeeded");
    assertThat(drover.rows(proposal.path("table").asText())).hasSize(6).endsWith("West||");
  }

  @ParameterizedTest
  @ValueSource(strings = {"West,,", "Total,x,2", "Total Oil,,2", ",x,2"})
  void aLastRecordIsNoFootnote(String last) {
    assertThat(load(guess(numbered("state,code,n", "S%1$d,x,%1$d", 3) + last))).hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,b\n1,2,3\n4,5,6\n", "a,b,c\n1,2\n4,5\n", "a,b\nx,y,z\nu,v,w\n"})
  void aHeaderThatDoesNotFitIsRefused(String text) {
    assertThat(guess("unfit.csv", text.getBytes(UTF_8), "").asString())
        .contains("UNREADABLE_FILE", "unfit.csv", "header option");
  }

  @Test
  void aRowOfUnitsIsLeftOutAndSaidSo() {
    JsonNode proposal = guess("part,mass,price\n,kg,€\nnut,1.5,2\nbolt,2.5,3\n");
    assertThat(proposal.path("yaml").asText()).contains("Line 2, \"kg\"", "{id: mass, type: real}");
    assertThat(load(proposal)).containsExactly("nut|1.5|2", "bolt|2.5|3");
    assertThat(load(guess("part,mass\nnut,unknown\nbolt,2.5\n"))).hasSize(2);
    assertThat(load(guess("code,note\nABC,\n123,x\n"))).hasSize(2);
    assertThat(load(guess("code,n\nA7,open\n123,1\n124,2\n"))).hasSize(3);
    assertThat(load(guess("at,mass\ns,[kg]\n123,1\n124,2\n"))).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name\nSmith,John\nDoe,Jane\nRoe,Ann\n",
        "Staff;;\nAnn;Oslo;red\nBob;Rome;blue\n",
        "Staff\n\nAnn,Oslo\nBob,Rome\nCy,Oslo\n",
        "Ann,Oslo\nBob,Rome\nCy,Oslo\n",
        "Ann,Kansas City\nBob,Rome\nCy,Bern\n",
        "DE,Germany\nFR,France\nIT,Italy\n",
        "A-100,Lamp\nA-101,Desk\n",
        "iPhone,Apple\nGalaxy,Samsung\n",
        "apple\npear\nplum\n",
        "Staff\n\nAnn,Oslo\nBob,Rome\n",
        ",qty\nAnn,open\nBob,3\nCy,4\n",
        "who,qty\nAnn,x,open\nBob,y,3\nCy,z,4\n"
      })
  void aRowOfTextThatMayBeARecordIsNotTakenForTheHeader(String text) {
    assertThat(guess("doubt.csv", text.getBytes(UTF_8), "").asString())
        .contains("could be the header or a record", "header option");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Staff\n\nname,city\nAnn,Oslo\nBob,Rome\n",
        "Staff\nname,age\nAnn,\nBob,41\n",
        "river,mouth\nNile,Egypt\nPo,Italy\n",
        "RIVER,MOUTH\nNile,Egypt\nPo,Italy\n",
        "Part,Wood\nA-100,Oak\nA-101,Ash\n",
        "Iso,Capital\nDE,Berlin\nFR,Paris\n",
        "Vorname,Rolle,Verein\nAnn,Tor,Ulm\nBob,Sturm,Hof\n",
        "name,n\nAnn,1\nBob,2\n\nUnaudited\n",
        "name,n\nEND OF LINE,1\nEND,2\nEND\n",
        "name,n,m\nAnn,1,1\nBob,2,2\nEOF,,\n"
      })
  void aTitleOrAWordBelowTheRecordsIsNoRecord(String text) {
    JsonNode proposal = guess(text);

    assertThat(load(proposal)).hasSize(2);
    drover.run(proposal.path("task").asText()).is("succeeded");
  }

  @ParameterizedTest
  @CsvSource({"Total, Total", "Total Oil, Total 2026"})
  void aRecordThatReadsLikeTheTotalIsKept(String record, String total) {
    assertThat(load(guess("name,n\nShell,5\n%s,8\nBP,6\n%s,19\n".formatted(record, total))))
        .containsExactly("Shell|5", record + "|8", "BP|6");
  }

  @Test
  void aRepeatedHeaderIsNoRecord() {
    JsonNode proposal = guess("id,n\n1,5\n2,6\n\nid,n\n3,7\n");
    assertThat(proposal.path("yaml").asText()).contains("{id: n, type: integer}", "comes again");
    assertThat(load(proposal)).containsExactly("1|5", "2|6", "3|7");
  }

  @Test
  void aLastRecordThatIsCutShortIsListed() {
    JsonNode proposal = guess("name,n\nAnn,1\nBob,2\nCy\n");
    load(proposal);

    assertThat(drover.run(proposal.path("task").asText()).errors())
        .containsExactly("4:MALFORMED_RECORD");
  }

  private JsonNode guessSheet(String merged, String... lines) throws IOException {
    return Drover.ok(trySheet(merged, lines));
  }

  private Response trySheet(String merged, String... lines) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Workbook workbook = new XSSFWorkbook()) {
      Sheet sheet = workbook.createSheet();
      for (String line : lines) {
        Row row = sheet.createRow(sheet.getLastRowNum() + 1);
        String[] cells = line.split(",", -1);
        IntStream.range(0, cells.length).forEach(at -> row.createCell(at).setCellValue(cells[at]));
      }
      Stream.of(merged.split(" ")).map(CellRangeAddress::valueOf).forEach(sheet::addMergedRegion);
      workbook.write(bytes);
    }
    return guess(Drover.name("merged") + ".xlsx", bytes.toByteArray(), "");
  }

  @Test
  void textBelowAMergedNameIsHeaderOnlyIfItShowsThat() throws IOException {
    assertThat(trySheet("A1:B1", "Name,,Qty", "Ann,Lee,", "Bob,Ray,2", "Cy,Day,3").asString())
        .contains("line 2: this could be part of the header or a record");
    assertThat(load(guessSheet("A1:B1", "Name,,Qty", "First,Last,", "Bob,Ray,2", "Cy,Day,3")))
        .containsExactly("Bob|Ray|2", "Cy|Day|3");
  }

  @Test
  void aMergedCellFillsItsOwnRowsAndNoOtherGap() throws IOException {
    assertThat(
            load(
                guessSheet("A5:A6 A2:A3", "kind,item,n", "A,x,1", ",y,2", ",z,3", "B,v,4", ",w,5")))
        .containsExactly("A|x|1", "A|y|2", "|z|3", "B|v|4", "B|w|5");
  }

  @Test
  void aTotalWithoutALabelIsNotFilledDownIntoARecord() throws IOException {
    JsonNode proposal =
        guessSheet("A2:A3 A4:A5", "kind,item,n", "A,x,1", ",y,2", "B,v,4", ",w,5", ",,12");

    assertThat(proposal.path("yaml").asText()).contains("fillDown");
    assertThat(load(proposal)).containsExactly("A|x|1", "A|y|2", "B|v|4", "B|w|5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.xml | <r><info><by>x</by></info><i><n>1</n></i><i><n>2</n></i><old><n>3</n></old></r> | "r/info", "r/old"
          a.json | {"i": [{"n": 1}, {"n": 2}, {"n": 3}], "old": [{"n": 4}]} | "old"
          """)
  void whatStandsBesideTheRecordsIsNamed(String name, String text, String paths) {
    assertThat(Drover.ok(guess(name, text.getBytes(UTF_8), "")).path("yaml").asText())
        .contains("are not read: " + paths + ".");
  }

  @ParameterizedTest
  @CsvSource({
    "sales-01.csv, sales-02.csv, sales-*.csv, 3",
    "in/a.csv, in/b.csv, in/*.csv, 3",
    "a.csv, b.csv, a.csv, 2"
  })
  void ofAnArchiveItTakesFilesWithTheSameColumnsAndNamesTheRest(
      String first, String second, String entry, int rows) throws IOException {
    JsonNode proposal =
        Drover.ok(
            guessZip(
                Map.of(
                    first,
                    "shop,n\na,1\nb,2\n",
                    second,
                    "N,Shop\n3,c\n",
                    "shops.csv",
                    "s,m\na,1\n")));

    assertThat(proposal.path("yaml").asText()).contains("entry: \"" + entry, "\"shops.csv\".");
    assertThat(load(proposal)).hasSize(rows);
  }

  private Response guessZip(Map<String, String> files) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue().getBytes(UTF_8));
      }
    }
    return guess(Drover.name("pack") + ".zip", bytes.toByteArray(), "");
  }

  @Test
  void oneFilesTotalLeavesOutNoRecordOfAnother() throws IOException {
    assertThat(
            guessZip(
                    Map.of(
                        "a.csv",
                        "name,n\nShell,2\nTotal,9\nBP,8\n",
                        "b.csv",
                        "name,n\nc,3\nd,4\nTotal,7\n"))
                .asString())
        .contains("nothing tells it from a record");
  }

  @ParameterizedTest
  @CsvSource({"'Total,3', 'Total,7'", "'Total,3', ''", "'', 'Total,7'"})
  void eachFileOfAnArchiveMayEndInItsOwnTotal(String first, String second) throws IOException {
    assertThat(
            load(
                Drover.ok(
                    guessZip(
                        Map.of(
                            "a.csv",
                            "shop,n\na,1\nb,2\n" + first,
                            "b.csv",
                            "shop,n\nc,3\nd,4\n" + second)))))
        .containsExactly("a|1", "b|2", "c|3", "d|4");
  }

  @Test
  void aFileOfNothingButBadLinesIsRefusedWithTheReason() {
    assertThat(guess("list.jsonl", "[{\"n\": 1}]".getBytes(UTF_8), "").asString())
        .contains("no records", "no JSON object");
  }
}
