package dev.drover.provider;

import dev.drover.format.ExcelOptions;
import dev.drover.format.FileFormat;
import dev.drover.format.NamedFile;
import dev.drover.format.RawRow;
import dev.drover.format.TextFile;
import dev.drover.format.TextOptions;
import dev.drover.scratch.Cursor;
import dev.drover.step.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where a file's table seems to stand, judged by its rows alone.
 *
 * @param delimiter null for a workbook
 * @param top the first row that is as wide as most of them, and so no title; null if there is none
 */
public record Layout(@Nullable String delimiter, @Nullable RawRow top, boolean hasTitle) {
  private static final int ROWS_SAMPLED = 100;
  private static final ColumnRequest TOP_ONLY = new ColumnRequest(null, Set.of(), false);

  public static Layout of(NamedFile file, TextOptions text, ExcelOptions excel, Workspace workspace)
      throws IOException {
    if (file.format() != FileFormat.TEXT) {
      List<RawRow> sample = new ArrayList<>();
      try (Cursor<RawRow> rows = new SheetGrid(file, excel, TOP_ONLY, workspace).rows()) {
        while (sample.size() < ROWS_SAMPLED && rows.hasNext()) {
          sample.add(rows.next());
        }
      }
      return of(null, withoutBlanks(sample), 0);
    }
    TextFile lines = new TextFile(file, text, workspace.camel());
    Map<Character, List<RawRow>> samples = new LinkedHashMap<>();
    for (char delimiter : lines.possibleDelimiters()) {
      samples.put(delimiter, withoutBlanks(lines.sample(delimiter, ROWS_SAMPLED)));
    }
    Map.Entry<Character, List<RawRow>> best =
        Collections.max(
            samples.entrySet(),
            Map.Entry.comparingByValue(
                Comparator.comparingLong(Layout::rowsSplitAlike)
                    .thenComparingInt(Layout::usualWidth)));
    return of(best.getKey().toString(), best.getValue(), usualWidth(best.getValue()));
  }

  /** A spreadsheet pads a title to the table's width, so what is filled counts too. */
  private static Layout of(@Nullable String delimiter, List<RawRow> rows, int width) {
    long fullest = rows.stream().mapToLong(Layout::filled).max().orElse(0);
    RawRow top =
        rows.stream()
            .filter(row -> row.cells().length >= width && 2 * filled(row) > fullest)
            .findFirst()
            .orElse(null);
    return new Layout(delimiter, top, top != null && top.number() > rows.get(0).number());
  }

  private static List<RawRow> withoutBlanks(List<RawRow> rows) {
    return rows.stream().filter(row -> !row.isBlank()).toList();
  }

  private static long filled(RawRow row) {
    return Arrays.stream(row.cells()).filter(Objects::nonNull).count();
  }

  private static int usualWidth(List<RawRow> rows) {
    return rows.stream()
        .collect(Collectors.groupingBy(row -> row.cells().length, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  private static long rowsSplitAlike(List<RawRow> rows) {
    int width = usualWidth(rows);
    return width < 2 ? 0 : rows.stream().filter(row -> row.cells().length == width).count();
  }
}
