package dev.drover.format.excel;

import dev.drover.format.MergedCells;
import dev.drover.format.NamedFile;
import dev.drover.format.RawRow;
import dev.drover.record.CellAddress;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.Spool;
import dev.drover.settings.Limits;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Streams the chosen sheets of a workbook into spools, so that damage anywhere in them is found
 * before a record moves.
 */
public final class SheetReader {
  /**
   * A sheet's rows that are not empty, and the number of columns that they reach.
   *
   * @param worksheets the names of the workbook's visible worksheets
   * @param merged those near the top, if they were asked for
   * @param mergedDown all that span several rows, by their first row, under {@code fillMerged}
   */
  public record SheetRows(
      String name,
      Spool<RawRow> rows,
      int width,
      long lastRow,
      List<String> worksheets,
      List<MergedCells> merged,
      Spool<MergedCells> mergedDown,
      Map<CellAddress, Object> askedFor) {}

  private final ExcelOptions options;
  private final long mostRows;
  private final Limits limits;
  private final Scratch scratch;

  public SheetReader(ExcelOptions options, long mostRows, Limits limits, Scratch scratch) {
    this.mostRows = mostRows;
    this.options = options;
    this.limits = limits;
    this.scratch = scratch;
  }

  public SheetRows readOne(NamedFile file) {
    return read(file, Set.of(), false).get(0);
  }

  List<SheetRows> read(NamedFile file, Set<CellAddress> askedFor, boolean wantsMerged) {
    SheetCollector collector =
        new SheetCollector(
            file,
            options,
            new SheetCollector.Wishes(mostRows, askedFor, wantsMerged),
            limits,
            scratch);
    try {
      if (ExcelOptions.isXls(file.name())) {
        XlsSheetReader.read(file, collector);
      } else {
        XlsxSheetReader.read(file, collector, limits, scratch);
      }
      file.requireUnchanged();
      return collector.finish();
    } catch (DroverException e) {
      throw e;
    } catch (Exception e) {
      file.requireUnchanged();

      // POI reports damage with a dozen exception types, most of them unchecked.
      throw new DroverException(
          ErrorCode.UNREADABLE_FILE,
          "%s%s: this is not a valid %s workbook. It may be damaged, protected by a password, or another kind of file under that name. Open it in a spreadsheet program and save it again."
              .formatted(
                  file.name(),
                  collector.row() == 0 ? "" : ", line " + collector.row(),
                  ExcelOptions.isXls(file.name()) ? ".xls" : ".xlsx"),
          e);
    }
  }
}
