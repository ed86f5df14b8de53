package dev.drover.format;

import dev.drover.definition.Place;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A provider's options for one format, and the reading of a file by them. */
public interface FormatReader {
  ReadOptions common();

  void check(Place place);

  /** One grid, or one for each sheet. Refuses a damaged file now, so that no record of it moves. */
  List<Grid> read(NamedFile file, HeaderRequest request, FormatContext context);

  /** Where the file's table seems to stand. Null for a format that names its columns itself. */
  default @Nullable Layout guess(NamedFile file, FormatContext context) throws IOException {
    return null;
  }

  /** The option {@code records}, if the file seems to need it. */
  default Optional<String> guessRecords(NamedFile file, FormatContext context) throws IOException {
    return Optional.empty();
  }

  /** The paths of what a file holds beside its records, and that may be data too. */
  default List<String> besideRecords(NamedFile file, FormatContext context) throws IOException {
    return List.of();
  }
}
