package dev.drover.format.nested;

import dev.drover.format.FormatContext;
import dev.drover.format.FormatReader;
import dev.drover.format.Grid;
import dev.drover.format.HeaderRequest;
import dev.drover.format.NamedFile;
import dev.drover.scratch.Cursor;
import dev.drover.settings.Limits;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The options of a format whose records nest. A server may send those in pages. */
public interface NestedReader extends FormatReader {
  NestedGrid.Reading reading(NamedFile file, Limits limits);

  /** The records in the file, before any list in them is expanded. */
  default long count(NamedFile file, Limits limits) throws IOException {
    long count = 0;
    try (Cursor<NestedRecord> all = reading(file, limits).records().get()) {
      for (; all.hasNext(); all.next()) {
        count++;
      }
    }
    return count;
  }

  /** The text at a dotted path outside the records. Empty if there is none, or it is null. */
  Optional<String> member(NamedFile file, String path, Limits limits) throws IOException;

  Envelope envelopeOf(NamedFile file, Limits limits) throws IOException;

  /** The name of what holds the records, by which a page can be told from an error in its place. */
  String holderOf(NamedFile file, Limits limits) throws IOException;

  @Override
  default List<Grid> read(NamedFile file, HeaderRequest request, FormatContext context) {
    return List.of(new NestedGrid(file, reading(file, context.limits()), request, context));
  }
}
