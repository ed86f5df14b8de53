package dev.drover.format;

import dev.drover.record.Cell;
import dev.drover.record.Spelling;
import dev.drover.record.Values;
import dev.drover.scratch.Codec;
import dev.drover.scratch.ValueCodec;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row as its file has it.
 *
 * @param number its line or sheet row, from 1
 * @param cells each null, a {@link String}, or a workbook's typed {@link Cell}
 */
@SuppressWarnings("ArrayRecordComponent") // Made for every row, and never compared.
public record RawRow(long number, @Nullable Object[] cells) {
  public static final Codec<RawRow> CODEC =
      Codec.of(
          (out, row) -> {
            ValueCodec.writeNumber(out, row.number());
            ValueCodec.PLAIN.write(out, row.cells());
          },
          in -> new RawRow(ValueCodec.readNumber(in), ValueCodec.PLAIN.read(in)));

  /** The count of cells up to the last that is not empty. */
  public int filledWidth() {
    int width = cells.length;
    while (width > 0 && cells[width - 1] == null) {
      width--;
    }
    return width;
  }

  /** Whether there is nothing in it but spaces. */
  public boolean isBlank() {
    for (Object cell : cells) {
      if (cell != null && !Spelling.strip(Values.text(cell)).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  /** The cells as a header would be read: without spaces round them. */
  public List<String> texts() {
    return Arrays.stream(cells)
        .map(cell -> cell == null ? "" : Spelling.strip(Values.text(cell)))
        .toList();
  }
}
