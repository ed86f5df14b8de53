package dev.drover.format;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.settings.Limits;
import java.nio.file.Path;

/** A file to read, and the name by which its user knows it. */
public record NamedFile(Path path, String name) {
  public FileFormat format() {
    return FileFormat.of(name);
  }

  DroverException unreadable(long line, String why) {
    return new DroverException(
        ErrorCode.UNREADABLE_FILE, "%s, line %d: %s".formatted(name, line, why));
  }

  DroverException tooLarge(long line, String what, String limit) {
    return new DroverException(
        ErrorCode.LIMIT_EXCEEDED,
        "%s, line %d: %s. %s".formatted(name, line, what, Limits.raise(limit)));
  }

  DroverException tooManyColumns(long line, Limits limits) {
    return tooLarge(line, "there are more than " + limits.columns() + " columns", "COLUMNS");
  }

  DroverException cellTooLarge(long line, Limits limits) {
    return tooLarge(line, "a cell has more than " + limits.cellBytes() + " bytes", "CELL_BYTES");
  }
}
