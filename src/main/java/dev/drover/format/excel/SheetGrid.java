package dev.drover.format.excel;

import dev.drover.format.Grid;
import dev.drover.format.Header;
import dev.drover.format.HeaderFinder;
import dev.drover.format.HeaderRow;
import dev.drover.format.NamedFile;
import dev.drover.format.RawRow;
import dev.drover.format.ReadOptions;
import dev.drover.record.CellAddress;
import dev.drover.scratch.Cursor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One sheet of a workbook, read once into a spool. */
public final class SheetGrid implements Grid {
  private final NamedFile file;
  private final ReadOptions options;
  private final SheetReader.SheetRows sheet;
  private final HeaderFinder.Found found;

  SheetGrid(NamedFile file, ReadOptions options, SheetReader.SheetRows sheet, HeaderFinder finder) {
    this.file = file;
    this.options = options;
    this.sheet = sheet;
    try (Cursor<RawRow> rows = sheet.rows().iterator()) {
      this.found = finder.find(rows);
    }
    found.requireSure(file);
  }

  @Override
  public String sheet() {
    return sheet.name();
  }

  @Override
  public @Nullable Object cellAt(CellAddress address) {
    return sheet.askedFor().get(address);
  }

  @Override
  public NamedFile file() {
    return file;
  }

  @Override
  public ReadOptions options() {
    return options;
  }

  @Override
  public @Nullable Header header() {
    RawRow first = found.row();
    if (!options.header().above().isEmpty() && sheet.lastRow() > 0) {
      try (Cursor<RawRow> rows = rows()) {
        return new Header(options.header().texts(rows, sheet.merged(), sheet.width()));
      }
    } else if (first == null) {
      return null;
    }
    List<String> texts = new ArrayList<>(headerRow() == 0 ? List.of() : first.texts());
    texts.addAll(Collections.nCopies(sheet.width() - texts.size(), ""));
    return new Header(texts);
  }

  @Override
  public long lines() {
    return sheet.lastRow();
  }

  @Override
  public Cursor<RawRow> rows() {
    return sheet.mergedDown().size() == 0
        ? sheet.rows().iterator()
        : new MergedFill(sheet.rows().iterator(), sheet.mergedDown().iterator(), headerRow());
  }

  @Override
  public long headerRow() {
    return !options.header().above().isEmpty()
        ? options.header().number()
        : found.row() == null || options.header().equals(HeaderRow.NONE) ? 0 : found.row().number();
  }

  @Override
  public RowKind rowKind() {
    return RowKind.SHEET_ROW;
  }
}
