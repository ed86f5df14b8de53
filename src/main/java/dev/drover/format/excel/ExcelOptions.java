package dev.drover.format.excel;

import dev.drover.definition.Binder;
import dev.drover.definition.Default;
import dev.drover.definition.Inline;
import dev.drover.definition.Json;
import dev.drover.definition.Place;
import dev.drover.definition.Selector;
import dev.drover.format.FileFormat;
import dev.drover.format.FormatContext;
import dev.drover.format.FormatReader;
import dev.drover.format.Grid;
import dev.drover.format.HeaderFinder;
import dev.drover.format.HeaderRequest;
import dev.drover.format.Layout;
import dev.drover.format.NamedFile;
import dev.drover.format.RawRow;
import dev.drover.format.ReadOptions;
import dev.drover.scratch.Cursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A provider's {@code excel} options. */
public record ExcelOptions(
    @Nullable Selector sheet,
    @Default("'A:XFD'") String range,
    @Default("false") boolean fillMerged,
    @Inline ReadOptions common)
    implements FormatReader {
  public static final FileFormat FORMAT =
      new FileFormat(
          "excel", List.of("xlsx", "xls", "xlsm"), ExcelOptions.class, ExcelOutput.class);

  static boolean isXls(String fileName) {
    return FORMAT.extensionOf(fileName).equals(Optional.of("xls"));
  }

  @Override
  public void check(Place place) {
    try {
      SheetRange.parse(range);
    } catch (IllegalArgumentException e) {
      place.key("range").problem(String.valueOf(e.getMessage()));
    }
    common.values().check(place);
  }

  public static ExcelOptions ofSheet(String name) {
    return Binder.bind(Json.object().put("sheet", name), ExcelOptions.class, Place.root());
  }

  @Override
  public List<Grid> read(NamedFile file, HeaderRequest request, FormatContext context) {
    HeaderFinder finder = new HeaderFinder(request, common.header());
    return new SheetReader(this, finder.rowsNeeded(), context.limits(), context.scratch())
        .read(file, request.cells(), fillMerged || !common.header().above().isEmpty()).stream()
            .<Grid>map(rows -> new SheetGrid(file, common, rows, finder))
            .toList();
  }

  @Override
  public Layout guess(NamedFile file, FormatContext context) {
    SheetReader.SheetRows first =
        new SheetReader(this, Layout.ROWS_SAMPLED, context.limits(), context.scratch())
            .read(file, Set.of(), true)
            .get(0);
    List<RawRow> sample = new ArrayList<>();
    try (Cursor<RawRow> rows = first.rows().iterator()) {
      while (sample.size() < Layout.ROWS_SAMPLED && rows.hasNext()) {
        sample.add(rows.next());
      }
    }
    return Layout.of(null, sample, first.worksheets()).with(first.merged());
  }
}
