package dev.drover.format;

import dev.drover.definition.Place;
import dev.drover.record.Cell;
import dev.drover.record.Fields;
import java.io.IOException;

/** A consumer's options for one format, and the writing of a file by them. */
public interface FormatWriter {
  void check(Place place);

  /** Once the fields are known. */
  default void checkFields(Fields fields, Place place) {}

  /** What is written for a cell that has no type. */
  Object valueOf(Cell cell);

  /** Likewise in an append, where the file may have a say. */
  default Object appendedValueOf(Cell cell) {
    return valueOf(cell);
  }

  /** Whether clearing a file leaves a part of it, as it leaves a workbook's other sheets. */
  default boolean clearsPart() {
    return false;
  }

  /** Refuses a file that cannot be added to now, before any record comes. */
  RowFormat open(FileDraft draft, FormatContext context) throws IOException;
}
