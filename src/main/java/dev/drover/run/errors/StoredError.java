package dev.drover.run.errors;

import static java.util.Objects.requireNonNull;

import dev.drover.definition.Json;
import dev.drover.record.Cell;
import dev.drover.record.DateSpelling;
import dev.drover.record.DayOrder;
import dev.drover.record.NumberSpelling;
import dev.drover.record.Spelling;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Origin;
import dev.drover.record.flow.RecordPath;
import dev.drover.record.flow.Source;
import dev.drover.run.checkpoint.PieceTable;
import dev.drover.scratch.ValueCodec;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * An entry of the error list as it is stored: a line of JSON, then what a replay needs to read its
 * record again.
 */
public final class StoredError {
  private static final String NUMBERS = "numbers ";
  private static final String NO_VALUE = "no value";

  private StoredError() {}

  /** The record that stops a run is not skipped, and so is not for a replay. */
  public static PieceTable.NewItem of(
      String step, DataRecord bad, PieceTable.Address address, boolean isSkipped) {
    Origin origin = bad.origin();
    return new PieceTable.NewItem(
        address,
        bytes -> {
          Json.MAPPER.writeValue(CloseShieldOutputStream.wrap(bytes), ErrorEntry.of(step, bad));
          DataOutputStream out = new DataOutputStream(bytes);
          out.write('\n');
          if (isSkipped) {
            ValueCodec.PLAIN.write(out, flatten(origin.source().spellings()));

            ValueCodec.PLAIN.write(out, origin.asRead());
            ValueCodec.PLAIN.write(out, RecordPath.flatten(origin.path()));
            ValueCodec.PLAIN.write(out, flatten(origin.source().details()));
          }
        });
  }

  public static ErrorEntry entry(PieceTable.Item stored) {
    try {
      return Json.MAPPER
          .readValue(stored.open(), ErrorEntry.class)
          .asSkipped(lineEnd(stored) + 1 < stored.length());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Null if its record was not skipped. Equal sources are made one object through {@code sources}.
   */
  public static @Nullable Origin origin(
      PieceTable.Item stored, ErrorEntry entry, Map<List<@Nullable Object>, Source> sources) {
    long start = lineEnd(stored) + 1;
    if (start == stored.length()) {
      return null;
    }
    try (DataInputStream in = new DataInputStream(stored.open())) {
      in.skipNBytes(start);
      @Nullable Object[] spelling = ValueCodec.PLAIN.read(in);
      @Nullable Object[] asRead = ValueCodec.PLAIN.read(in);
      RecordPath path = RecordPath.of(ValueCodec.PLAIN.read(in));
      // Entries of the first release end here.
      byte[] rest = in.readAllBytes();
      Source source =
          sources.computeIfAbsent(
              Arrays.asList(entry.source(), entry.file(), entry.sheet()),
              key -> {
                List<Spelling> spellings = spellings(spelling, entry.record().size());
                return new Source(
                    entry.source(),
                    entry.file(),
                    List.copyOf(entry.record().keySet()),
                    spellings,
                    rest.length == 0
                        ? Source.Details.NONE
                        : details(
                            entry.sheet(), ValueCodec.PLAIN.decode(rest), fileSpelling(spelling)));
              });
      Arrays.setAll(
          asRead,
          column ->
              asRead[column] instanceof Cell cell && cell.typed() == null
                  ? new Cell(cell.text(), null, source.spellings().get(column))
                  : asRead[column]);
      return new Origin(source, entry.row(), asRead, path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The file's numbers, date pattern and year, then a position and an order for each column that
   * has one, or its numbers where they differ.
   */
  private static Object[] flatten(List<Spelling> spellings) {
    Spelling file = spellings.isEmpty() ? Spelling.PLAIN : spellings.get(0);
    List<Object> parts =
        new ArrayList<>(
            List.of(file.numbers().name(), file.dates().pattern(), (long) file.dates().thisYear()));
    for (int column = 0; column < spellings.size(); column++) {
      DayOrder order = spellings.get(column).dates().order();
      if (order != DayOrder.UNKNOWN) {
        parts.addAll(List.of((long) column, order.name()));
      }
      if (spellings.get(column).numbers() != file.numbers()) {
        parts.addAll(List.of((long) column, NUMBERS + spellings.get(column).numbers().name()));
      }
    }
    return parts.toArray();
  }

  /** Entries of the first release end after the pattern. */
  private static Spelling fileSpelling(@Nullable Object[] parts) {
    String pattern = (String) requireNonNull(parts[1]);
    return new Spelling(
        NumberSpelling.valueOf((String) parts[0]),
        parts.length > 2
            ? DateSpelling.of(pattern, ((Long) requireNonNull(parts[2])).intValue())
            : DateSpelling.of(pattern));
  }

  private static List<Spelling> spellings(@Nullable Object[] parts, int columns) {
    List<Spelling> spellings = new ArrayList<>(Collections.nCopies(columns, fileSpelling(parts)));
    for (int at = 3; at < parts.length; at += 2) {
      int column = ((Long) requireNonNull(parts[at])).intValue();
      String own = (String) requireNonNull(parts[at + 1]);
      spellings.set(
          column,
          own.startsWith(NUMBERS)
              ? new Spelling(
                  NumberSpelling.valueOf(own.substring(NUMBERS.length())),
                  spellings.get(column).dates())
              : spellings.get(column).inOrder(DayOrder.valueOf(own)));
    }
    return spellings;
  }

  /** Whether it counts records, then pairs: a cell's address and value, or a text for null. */
  private static Object[] flatten(Source.Details details) {
    List<Object> parts = new ArrayList<>(List.of(details.countsRecords()));
    details.cells().forEach((address, cell) -> parts.addAll(List.of(address, cell)));
    details.nulls().forEach(text -> parts.addAll(List.of(NO_VALUE, text)));
    return parts.toArray();
  }

  private static Source.Details details(
      @Nullable String sheet, @Nullable Object[] parts, Spelling file) {
    Map<String, Object> cells = new HashMap<>();
    Set<String> nulls = new HashSet<>();
    for (int at = 1; at < parts.length; at += 2) {
      if (NO_VALUE.equals(parts[at])) {
        nulls.add((String) parts[at + 1]);
      } else {
        cells.put(
            (String) parts[at],
            parts[at + 1] instanceof Cell cell && cell.typed() == null
                ? new Cell(cell.text(), null, file)
                : parts[at + 1]);
      }
    }
    return new Source.Details(sheet, Boolean.TRUE.equals(parts[0]), cells, nulls);
  }

  private static long lineEnd(PieceTable.Item stored) {
    long before = 0;
    for (byte[] piece : stored.pieces()) {
      int end = ArrayUtils.indexOf(piece, (byte) '\n');
      if (end >= 0) {
        return before + end;
      }
      before += piece.length;
    }
    throw new IllegalStateException("A stored error has no end of line");
  }
}
