package dev.drover.format.text;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import dev.drover.format.RawRow;
import dev.drover.record.Spelling;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes rows of the cells that a parser finds. An empty cell is null. */
final class RowBuilder extends AbstractBaseCsvCallbackHandler<RawRow> {
  private final boolean trims;
  private @Nullable Object[] cells = new Object[1];
  private int count;
  private long line;

  RowBuilder(boolean trims) {
    this.trims = trims;
  }

  /** The next line of a fixed-width file. */
  RawRow next(List<String> texts) {
    line++;
    texts.forEach(this::add);
    return buildRecord();
  }

  @Override
  protected void handleBegin(long startingLine) {
    line = startingLine;
  }

  @Override
  protected void handleField(int column, char[] buffer, int offset, int length, boolean quoted) {
    add(length == 0 ? "" : new String(buffer, offset, length));
  }

  @Override
  protected void handleEmpty() {
    add("");
  }

  void add(String text) {
    String cell = trims ? Spelling.strip(text) : text;
    if (count == cells.length) {
      cells = Arrays.copyOf(cells, 2 * count);
    }
    cells[count++] = cell.isEmpty() ? null : cell;
  }

  @Override
  protected RawRow buildRecord() {
    RawRow row = new RawRow(line, count == cells.length ? cells : Arrays.copyOf(cells, count));
    // The next is most likely as wide.
    cells = new Object[Math.max(1, count)];
    count = 0;
    return row;
  }
}
