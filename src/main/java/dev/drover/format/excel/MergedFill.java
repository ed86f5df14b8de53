package dev.drover.format.excel;

import dev.drover.format.MergedCells;
import dev.drover.format.RawRow;
import dev.drover.scratch.Codec;
import dev.drover.scratch.Cursor;
import dev.drover.scratch.ValueCodec;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A sheet's rows, with the value of a cell that is merged downward in each of its rows. */
final class MergedFill extends Cursor<RawRow> {
  static final Codec<MergedCells> CODEC =
      Codec.of(
          (out, cells) -> {
            ValueCodec.writeNumber(out, cells.firstRow());
            ValueCodec.writeNumber(out, cells.lastRow());
            out.writeInt(cells.firstColumn());
            out.writeInt(cells.lastColumn());
          },
          in ->
              new MergedCells(
                  ValueCodec.readNumber(in),
                  ValueCodec.readNumber(in),
                  in.readInt(),
                  in.readInt()));

  private record Reach(Object value, long lastRow) {}

  private final Cursor<RawRow> rows;
  private final Cursor<MergedCells> merged;
  private final long headerRow;
  private final Map<Integer, Reach> byColumn = new HashMap<>();

  /** Takes the merged cells in order of their first rows. */
  MergedFill(Cursor<RawRow> rows, Cursor<MergedCells> merged, long headerRow) {
    this.rows = rows;
    this.merged = merged;
    this.headerRow = headerRow;
  }

  @Override
  protected @Nullable RawRow fetch() {
    if (!rows.hasNext()) {
      return null;
    }
    RawRow row = rows.next();
    while (merged.hasNext() && merged.peek().firstRow() <= row.number()) {
      MergedCells cells = merged.next();
      Object value =
          cells.firstColumn() < row.cells().length ? row.cells()[cells.firstColumn()] : null;
      if (value != null && cells.firstRow() == row.number() && row.number() > headerRow) {
        byColumn.put(cells.firstColumn(), new Reach(value, cells.lastRow()));
      }
    }
    byColumn.values().removeIf(reach -> reach.lastRow() < row.number());
    int width = byColumn.keySet().stream().mapToInt(column -> column + 1).max().orElse(0);
    @Nullable Object[] cells = Arrays.copyOf(row.cells(), Math.max(width, row.cells().length));
    byColumn.forEach((column, reach) -> cells[column] = reach.value());
    return new RawRow(row.number(), cells);
  }

  @Override
  protected void release() {
    rows.close();
    merged.close();
  }
}
