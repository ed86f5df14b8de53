package dev.drover.format.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.definition.Binder;
import dev.drover.format.Delimiter;
import dev.drover.format.NamedFile;
import dev.drover.format.RawRow;
import dev.drover.scratch.Cursor;
import dev.drover.testing.TestLimits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextParsingTest {
  private static final Delimiter COMMA = new Delimiter(',', false);

  @TempDir Path folder;

  private TextFile file(String text) throws IOException {
    return new TextFile(
        new NamedFile(Files.writeString(folder.resolve("a.csv"), text), "a.csv"),
        Binder.defaults(TextOptions.class),
        TestLimits.withCellBytes(50_000));
  }

  /** Null if it is refused. */
  private static List<List<String>> byAnotherParser(String text) throws IOException {
    try (CSVParser parser =
        CSVParser.parse(text, CSVFormat.DEFAULT.builder().setIgnoreEmptyLines(false).get())) {
      return parser.stream().map(CSVRecord::toList).toList();
    } catch (UncheckedIOException refused) {
      return null;
    }
  }

  @Test
  void anyTextIsReadOrRefusedAsByAnotherParser() throws IOException {
    Random random = new Random(14);
    List<String> parts =
        List.of("a", "é", "🐀", " ", "\t", ",", ",", "\"", "\"x\"", "\n", "\r", "\r\n");
    int read = 0;
    for (int round = 0; round < 1500; round++) {
      // So that the parts straddle the end of the parser's buffer.
      StringBuilder text = new StringBuilder(round % 3 == 0 ? "b".repeat(8186) + "," : "");
      random.ints(random.nextInt(9), 0, parts.size()).forEach(part -> text.append(parts.get(part)));
      List<List<String>> expected = byAnotherParser(text.toString());
      TextFile file = file(text.toString());
      if (expected == null) {
        assertThatThrownBy(() -> file.inspect(COMMA, Long.MAX_VALUE), "%s", text)
            .hasMessageContaining("the quote that opens here");
        continue;
      }
      file.inspect(COMMA, Long.MAX_VALUE);
      List<List<String>> rows = new ArrayList<>();
      try (Cursor<RawRow> cursor = file.rows(COMMA)) {
        cursor.forEachRemaining(
            row ->
                rows.add(Stream.of(row.cells()).map(cell -> Objects.toString(cell, "")).toList()));
      }
      assertThat(rows).as("%s", text).isEqualTo(expected);
      read++;
    }
    assertThat(read).isBetween(500, 1400);
  }

  @Test
  void theUsualFileGivesTheSameRowsAndLinesAsThroughTheParser() throws IOException {
    Random random = new Random(18);
    List<String> cells =
        List.of(
            "",
            "a",
            " b ",
            "é東🐀",
            "\u00ac\u008a",
            "-+\t\u000b",
            "\"\"",
            "\"\"\"\"",
            "\"x,\"\"y\"\"\"",
            "\"\r\n\"",
            "\"\r\"\"\n\n\r\"",
            "long".repeat(500));
    List<String> ends = List.of(",", ",", ",", "\n", "\r", "\r\n", "\n\n");
    for (int round = 0; round < 60; round++) {
      StringBuilder text = new StringBuilder(round % 2 == 0 ? "\uFEFF" : "");
      // Some are several buffers long.
      for (int left = round % 10 == 0 ? 4000 : round / 2; left > 0; left--) {
        text.append(cells.get(random.nextInt(cells.size())))
            .append(left == 1 && random.nextBoolean() ? "" : ends.get(random.nextInt(ends.size())));
      }
      TextFile file = file(text.toString());
      List<String> parsed = linesAndCells(file.rows(COMMA));

      file.inspect(COMMA, Long.MAX_VALUE);
      Cursor<RawRow> quick = file.rows(COMMA);

      assertThat(quick).isInstanceOf(QuickRows.class);
      assertThat(linesAndCells(quick)).as("round %d", round).isEqualTo(parsed);
    }
  }

  private static List<String> linesAndCells(Cursor<RawRow> rows) {
    List<String> found = new ArrayList<>();
    rows.forEachRemaining(row -> found.add(row.number() + Arrays.toString(row.cells())));
    return found;
  }

  @Test
  void aRefusalNamesTheLineOfItsCell() throws IOException {
    Map<String, String> refusals =
        Map.of(
            "\"open",
            "the quote that opens here is never closed",
            "\"a\"b",
            "the quote that opens here is closed in the middle",
            "\"a\" \"b\"",
            "the quote that opens here is closed in the middle",
            "\"" + "x\n".repeat(60_000),
            "the quote that opens here is still open after 50000",
            "é".repeat(25_001),
            "a cell has more than 50000 bytes",
            "x".repeat(120_000),
            "a cell has more than 50000 bytes");
    for (Map.Entry<String, String> refusal : refusals.entrySet()) {
      TextFile file = file("a,b\r\n\"two\r\nlines\"," + refusal.getKey());
      assertThatThrownBy(() -> file.inspect(COMMA, Long.MAX_VALUE))
          .hasMessageStartingWith("a.csv, line 3: " + refusal.getValue());
    }
  }
}
