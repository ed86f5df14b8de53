package dev.drover.format.excel;

import dev.drover.format.FileDraft;
import dev.drover.format.NamedFile;
import dev.drover.format.RawRow;
import dev.drover.format.RowFormat;
import dev.drover.format.output.AppendedColumns;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.flow.Iterators;
import dev.drover.scratch.Cursor;
import dev.drover.scratch.Scratch;
import dev.drover.settings.Limits;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.stream.StreamSupport;
import org.apache.poi.ss.SpreadsheetVersion;
import org.jspecify.annotations.Nullable;

/** Writes or adds to one sheet of a workbook, and leaves the other sheets as they are. */
public final class SheetWriter implements RowFormat {
  private final FileDraft draft;
  private final ExcelOutput options;
  private final SpreadsheetVersion version;
  private final SheetEditor editor;
  private long keptRows;
  private @Nullable AppendedColumns placement;

  public SheetWriter(FileDraft draft, ExcelOutput options, Limits limits, Scratch scratch) {
    this.draft = draft;
    this.options = options;
    boolean isOld = ExcelOptions.isXls(draft.name());
    this.version = isOld ? SpreadsheetVersion.EXCEL97 : SpreadsheetVersion.EXCEL2007;
    if (draft.fields().size() > version.getMaxColumns()) {
      throw full(version.getMaxColumns() + " columns");
    }
    try {
      this.editor =
          isOld
              ? new XlsEditor(draft, options.sheet(), limits)
              : new XlsxEditor(draft, options.sheet(), limits, scratch);
    } catch (DroverException e) {
      throw e;
    } catch (Exception e) {
      // POI reports damage with a dozen exception types, most of them unchecked.
      throw new DroverException(
          ErrorCode.UNWRITABLE_FILE,
          draft.name()
              + " is not a workbook that can be changed. It may be damaged, protected by a"
              + " password, or saved as Strict Open XML. Save it again as an ordinary workbook, or"
              + " remove it.",
          e);
    }
    if (draft.appends() && draft.current() != null && editor.hadSheet()) {
      keep(new NamedFile(draft.current(), draft.name()), limits, scratch);
    }
  }

  private void keep(NamedFile file, Limits limits, Scratch scratch) {

    SheetReader.SheetRows sheet =
        new SheetReader(ExcelOptions.ofSheet(options.sheet()), Long.MAX_VALUE, limits, scratch)
            .readOne(file);
    keptRows = sheet.lastRow();
    try (Cursor<RawRow> rows = sheet.rows().iterator()) {
      AppendedColumns best =
          AppendedColumns.best(
              StreamSupport.stream(
                      Spliterators.spliteratorUnknownSize(rows, Spliterator.ORDERED), false)
                  .limit(AppendedColumns.ROWS_SEARCHED)
                  .map(row -> AppendedColumns.byName(draft, row.texts())));
      placement = best != null && best.applies(draft, options.header()) ? best : null;
    }
  }

  @Override
  public @Nullable Fault problemWith(int field, Object value) {
    return editor.values().problemWith(value);
  }

  @Override
  public void requireRoomFor(long rows) {
    if (keptRows + (writesHeader() ? 1 : 0) + rows > version.getMaxRows()) {
      throw full(version.getMaxRows() + " rows");
    }
    editor.requireRoomFor(rows * draft.fields().size());
  }

  @Override
  public void write(Iterator<@Nullable Object[]> rows, OutputStream out) throws IOException {
    List<@Nullable Object[]> header =
        writesHeader() ? Collections.singletonList(draft.header().toArray()) : List.of();
    Iterator<@Nullable Object[]> placed =
        placement == null ? rows : Iterators.map(rows, placement::arrange);
    editor.write(
        keptRows,
        Iterators.flatten(List.of(header.iterator(), placed).iterator(), Function.identity()),
        out);
  }

  private boolean writesHeader() {
    return options.header() && keptRows == 0;
  }

  private DroverException full(String room) {
    return new DroverException(
        ErrorCode.SHEET_FULL,
        "A sheet of %s holds %s at most. Write %sa text file instead."
            .formatted(
                draft.name(), room, version == SpreadsheetVersion.EXCEL97 ? "an .xlsx or " : ""));
  }
}
