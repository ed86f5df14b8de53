package dev.drover.run.replay;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import dev.drover.definition.Binder;
import dev.drover.definition.Json;
import dev.drover.format.NamedFile;
import dev.drover.format.excel.ExcelOptions;
import dev.drover.format.excel.SheetReader;
import dev.drover.format.excel.SheetSeries;
import dev.drover.format.registry.FileFormats;
import dev.drover.format.registry.ListFormat;
import dev.drover.format.registry.ReadKeys;
import dev.drover.provider.file.FileSource;
import dev.drover.record.BadValue;
import dev.drover.record.Cell;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.Values;
import dev.drover.record.flow.DataRecord;
import dev.drover.run.errors.ErrorEntry;
import dev.drover.run.errors.ErrorExport;
import dev.drover.step.Workspace;
import dev.drover.step.source.ColumnRequest;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** An exported error list that someone has corrected, most likely in a spreadsheet program. */
public record CorrectedErrorList(NamedFile file, Corrections corrections) {
  private static final List<String> NEEDED = List.of("source", "row");
  private static final Pattern GUARDED = Pattern.compile("^'(?=[-=+@\\t\\r])");

  public void read(Workspace workspace) throws IOException {
    if (FilenameUtils.isExtension(file.name().toLowerCase(Locale.ROOT), "json")) {
      readJson();
      return;
    }
    ExcelOptions firstSheet = Binder.defaults(ExcelOptions.class);
    readTable(firstSheet, workspace);
    if (isWorkbook()) {
      for (String sheet :
          new SheetReader(firstSheet, 1, workspace.limits(), workspace.scratch())
              .readOne(file).worksheets().stream().skip(1).toList()) {
        if (SheetSeries.isContinuation(ErrorExport.SHEET, sheet)) {
          readTable(ExcelOptions.ofSheet(sheet), workspace);
        }
      }
    }
  }

  private boolean isWorkbook() {
    return FileFormats.of(file.name()).equals(ExcelOptions.FORMAT);
  }

  private void readTable(ExcelOptions sheet, Workspace workspace) throws IOException {
    FileSource source =
        new FileSource(
            "corrections",
            List.of(file),
            new ReadKeys(null, null, sheet, null, null).given()::forFile,
            new ColumnRequest(null, Set.copyOf(NEEDED), true),
            workspace);
    if (!NEEDED.stream().allMatch(source.columns()::has)) {
      throw Corrections.refusal(
          file.name(), "This is no exported error list: it lacks the columns source and row.");
    }
    for (Iterator<DataRecord> rows = source.records(); rows.hasNext(); ) {
      take(rows.next(), source.columns());
    }
  }

  private void readJson() throws IOException {
    try (MappingIterator<JsonNode> items =
        Json.MAPPER.readerFor(JsonNode.class).readValues(file.path().toFile())) {
      for (int number = 0; items.hasNextValue(); number++) {
        JsonNode item = items.nextValue();
        for (JsonNode correction :
            item.has("corrections") ? item.path("corrections") : List.of(item)) {
          corrections.take(correction, file.name() + "[" + number + "]");
        }
      }
    } catch (JsonProcessingException e) {
      throw Corrections.refusal(file.name(), "This is not JSON. " + e.getOriginalMessage());
    }
  }

  private void take(DataRecord row, Fields columns) throws IOException {
    String where = row.origin().describe();
    if (row.fault() != null) {
      throw Corrections.refusal(where, row.fault().message());
    }
    Map<String, @Nullable Cell> listed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Map<String, @Nullable Cell> record = new LinkedHashMap<>();
    for (int column = 0; column < columns.size(); column++) {
      String name = columns.get(column).name();
      Cell cell = row.values()[column] instanceof Cell given ? unguarded(given) : null;
      if (name.startsWith(ErrorExport.RECORD)) {
        record.put(name.substring(ErrorExport.RECORD.length()), cell);
      } else {
        listed.put(name, cell);
      }
    }
    Function<String, @Nullable String> text = name -> Values.textOrNull(listed.get(name));
    String number = requireNonNullElse(text.apply("row"), "").strip();
    ErrorEntry entry =
        corrections.find(
            requireNonNullElse(text.apply("source"), ""),
            text.apply("file"),
            text.apply("sheet"),
            number.matches("\\d{1,18}") ? Long.parseLong(number) : 0,
            text.apply("step"),
            where);
    if (listed.containsKey("value")) {
      corrections.takeValueEdit(entry, listed.get("value"), where);
    }
    for (String field : entry.record().keySet()) {
      if (listed.get(field) != null && !ErrorExport.isOwnColumn(field)) {
        throw Corrections.refusal(
            where,
            "The column %s would not be used. Name it %s%1$s."
                .formatted(field, ErrorExport.RECORD));
      }
    }
    corrections.takeEdits(entry, record, where);
  }

  private Cell unguarded(Cell cell) {
    return !isWorkbook()
        ? new Cell(GUARDED.matcher(cell.text()).replaceFirst(""), null, cell.spelling())
        : cell;
  }

  /**
   * A spreadsheet program respells numbers and dates by itself, as 007 to 7. Only in the field that
   * is blamed does that count as an edit.
   */
  static boolean isEdited(@Nullable String exported, @Nullable Cell found, boolean isBlamed) {
    if (exported == null || exported.isEmpty() || found == null) {
      return (exported == null || exported.isEmpty()) != (found == null);
    }
    if (Stream.of(exported, ListFormat.fittedToCell(exported))
        .anyMatch(text -> text.replace("\r", "").equals(found.text().replace("\r", "")))) {
      return false;
    }
    return isBlamed
        || Stream.of(FieldType.REAL, FieldType.DATETIME, FieldType.BOOLEAN)
            .noneMatch(type -> meanTheSame(exported, found, type));
  }

  private static boolean meanTheSame(String exported, Cell found, FieldType type) {
    try {
      Object before = Values.convert(exported, type);
      Object after = Values.convert(found, type);
      if (before instanceof BigDecimal number
          && after instanceof BigDecimal shown
          && (number.precision() > 15 || found.text().contains("E+"))) {
        // It has lost digits too.
        return number
                .subtract(shown)
                .abs()
                .compareTo(
                    Values.plain(shown).signum() == 0
                        ? BigDecimal.ZERO
                        : shown.stripTrailingZeros().ulp())
            < 0;
      }
      return before != null && after != null && Values.compare(before, after) == 0;
    } catch (BadValue notOfThatType) {
      return false;
    }
  }
}
