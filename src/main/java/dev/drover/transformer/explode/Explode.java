package dev.drover.transformer.explode;

import dev.drover.record.Cell;
import dev.drover.record.DayOrder;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.NumberSpelling;
import dev.drover.record.Spelling;
import dev.drover.record.Values;
import dev.drover.record.flow.Chunk;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Origin;
import dev.drover.step.transform.Ports;
import dev.drover.step.transform.Transformer;
import dev.drover.transformer.Keyed;
import dev.drover.transformer.Operand;
import dev.drover.transformer.Siblings;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts a text as its parts are asked for, since it may have more than fit in memory. */
record Explode(Ports ports, Operand text, Pattern separator, Siblings siblings)
    implements Transformer {
  /** What each part keeps of a cell as it was read, or a sort would copy it whole for each. */
  private static final int MOST_KEPT_CHARACTERS = 1000;

  private static final int PARTS_SAMPLED = 1000;
  private static final Pattern DECIMAL_POINT = Pattern.compile("[-+]?\\d*\\.(\\d{1,2}|\\d{4,})");

  @Override
  public Iterator<Delivery> accept(int input, Chunk chunk) {
    return ports.deliverResults(chunk.drain(), this::resultsOf, chunk.last());
  }

  private Iterator<Runnable> resultsOf(DataRecord arrived) {
    Keyed item = Keyed.of(ports.receive(0, arrived), List.of(text));
    DataRecord record = item.record();
    Object given = record.values()[text.position()];
    if (item.isBad()) {
      return List.<Runnable>of(() -> passBad(record)).iterator();
    }
    String whole = (String) item.key().values()[0];
    // A workbook's number or date is one value, whatever its text holds.
    boolean isOne = whole == null || (given instanceof Cell cell && cell.typed() != null);
    Set<String> nulls =
        given instanceof Cell ? record.origin().source().details().nulls() : Set.of();
    Iterator<Runnable> results =
        siblings.emit(
            whole != null && whole.length() > MOST_KEPT_CHARACTERS
                ? new DataRecord(record.values(), shortened(record.origin()), null)
                : record,
            new Parts(
                isOne ? null : whole,
                nulls,
                !isOne && given instanceof Cell cell ? spellingOf(cell) : null));
    return results.hasNext() ? results : List.<Runnable>of(() -> ports.account(false)).iterator();
  }

  /** An empty part has a place too, so that a correction can take one out and move no other. */
  private final class Parts implements Siblings.Family {
    /** Null if the value is passed on as it is. */
    private final @Nullable String whole;

    private final Set<String> nulls;
    private final @Nullable Spelling spelling;
    private final long size;
    private Iterator<String> rest = Collections.emptyIterator();
    private long place = Long.MAX_VALUE;
    private String part = "";

    Parts(@Nullable String whole, Set<String> nulls, @Nullable Spelling spelling) {
      this.whole = whole;
      this.nulls = nulls;
      this.spelling = spelling;
      this.size = whole == null ? 1 : separator.splitAsStream(whole).count();
    }

    /** They are mostly asked for in order. */
    private String part(String all, long index) {
      if (index < place) {
        rest = separator.splitAsStream(all).iterator();
        place = -1;
      }
      for (; place < index; place++) {
        part = Spelling.strip(rest.next());
      }
      return part;
    }

    @Override
    public long size() {
      return size;
    }

    @Override
    public boolean gives(long index) {
      return whole == null || !(part(whole, index).isEmpty() || nulls.contains(part));
    }

    @Override
    public long checksum(long index) {
      return whole != null && gives(index) ? Siblings.checksum(index, part) : 0;
    }

    @Override
    public void emit(long index, DataRecord marked) {
      @Nullable Object[] values = marked.values().clone();
      if (whole != null) {
        String own = part(whole, index);
        values[text.position()] = spelling == null ? own : new Cell(own, null, spelling);
      }
      ports.emit(new DataRecord(values, marked.origin(), null));
    }

    @Override
    public void refuse(DataRecord record) {
      passBad(
          record.withFault(
              new Fault(
                  ErrorCode.REJECTED,
                  text.id(),
                  whole,
                  "A correction adds a part, or changes or moves one that was not skipped. Change"
                      + " only the skipped parts, keep every separator, and replay again.")));
    }

    @Override
    public void leaveOut(DataRecord record) {
      ports.account(false);
    }
  }

  private Stream<String> partsOf(String whole) {
    return separator.splitAsStream(whole).map(Spelling::strip).filter(part -> !part.isEmpty());
  }

  /** The provider saw only whole texts, so what its options leave open is settled by the parts. */
  private Spelling spellingOf(Cell whole) {
    Spelling file = whole.spelling();
    List<String> parts = partsOf(whole.text()).limit(PARTS_SAMPLED).toList();
    NumberSpelling numbers = file.numbers();
    if (numbers == NumberSpelling.BY_SHAPE || numbers == NumberSpelling.BY_SHAPE_COMMA_LIKELY) {
      boolean hasPoint =
          separator.pattern().equals(",")
              || (numbers == NumberSpelling.BY_SHAPE
                  && parts.stream().anyMatch(DECIMAL_POINT.asMatchPredicate())
                  && parts.stream().noneMatch(NumberSpelling::showsDecimalComma));
      numbers = hasPoint ? NumberSpelling.BY_SHAPE : NumberSpelling.BY_SHAPE_COMMA_LIKELY;
    }
    DayOrder order = file.dates().order();
    for (String part : parts) {
      order = order.with(part);
    }
    return new Spelling(numbers, file.dates()).inOrder(order);
  }

  private void passBad(DataRecord bad) {
    if (!ports.divert(0, bad)) {
      ports.passOn(siblings.bad(bad));
    }
  }

  private static Origin shortened(Origin origin) {
    @Nullable Object[] cells = origin.asRead().clone();
    for (int column = 0; column < cells.length; column++) {
      String read = Values.textOrNull(cells[column]);
      if (read != null && read.length() > MOST_KEPT_CHARACTERS) {
        cells[column] = read.substring(0, read.offsetByCodePoints(0, 200)) + "…";
      }
    }
    return Arrays.equals(cells, origin.asRead()) ? origin : origin.shortenedTo(cells);
  }
}
