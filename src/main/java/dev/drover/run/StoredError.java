package dev.drover.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.drover.definition.Json;
import dev.drover.record.Cell;
import dev.drover.record.DataRecord;
import dev.drover.record.DateSpelling;
import dev.drover.record.NumberSpelling;
import dev.drover.record.Origin;
import dev.drover.record.Source;
import dev.drover.record.Spelling;
import dev.drover.record.Trail;
import dev.drover.scratch.Codec;
import dev.drover.scratch.ValueCodec;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An entry of the error list as it is stored: a line of JSON, then what a replay needs to read its
 * record again.
 */
final class StoredError {
  private StoredError() {}

  /** The record that stops a run is not skipped, and so is not for a replay. */
  static PieceTable.Item of(
      String step, DataRecord bad, PieceTable.Address address, boolean isSkipped) {
    Origin origin = bad.origin();
    return new PieceTable.Item(
        address,
        Codec.bytesOf(
            out -> {
              out.write((Json.write(ErrorEntry.of(step, bad)) + "\n").getBytes(UTF_8));
              if (isSkipped) {
                ValueCodec.PLAIN.write(
                    out,
                    new Object[] {
                      origin.source().spelling().numbers().name(),
                      origin.source().spelling().dates().pattern()
                    });
                ValueCodec.PLAIN.write(out, origin.asRead());
                ValueCodec.PLAIN.write(out, Trail.flatten(origin.trail()));
              }
            }));
  }

  static ErrorEntry entry(PieceTable.Item stored) {
    return Json.read(
        new String(stored.bytes(), 0, lineEnd(stored), UTF_8), new TypeReference<>() {});
  }

  /**
   * Null if its record was not skipped. Equal sources are made one object through {@code sources}.
   */
  static @Nullable Origin origin(
      PieceTable.Item stored, ErrorEntry entry, Map<List<@Nullable Object>, Source> sources) {
    int start = lineEnd(stored) + 1;
    if (start == stored.bytes().length) {
      return null;
    }
    try (DataInputStream in =
        new DataInputStream(
            new ByteArrayInputStream(stored.bytes(), start, stored.bytes().length - start))) {
      @Nullable Object[] spelling = ValueCodec.PLAIN.read(in);
      Source source =
          sources.computeIfAbsent(
              Arrays.asList(entry.source(), entry.file()),
              key ->
                  new Source(
                      entry.source(),
                      entry.file(),
                      List.copyOf(entry.record().keySet()),
                      new Spelling(
                          NumberSpelling.valueOf((String) spelling[0]),
                          DateSpelling.of((String) requireNonNull(spelling[1])))));
      @Nullable Object[] asRead = ValueCodec.PLAIN.read(in);
      Arrays.setAll(
          asRead,
          column ->
              asRead[column] instanceof Cell cell && cell.typed() == null
                  ? new Cell(cell.text(), null, source.spelling())
                  : asRead[column]);
      return new Origin(source, entry.row(), asRead, Trail.of(ValueCodec.PLAIN.read(in)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int lineEnd(PieceTable.Item stored) {
    int end = 0;
    while (stored.bytes()[end] != '\n') {
      end++;
    }
    return end;
  }
}
