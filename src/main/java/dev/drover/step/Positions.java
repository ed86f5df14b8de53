package dev.drover.step;

import static java.util.Objects.requireNonNullElse;

import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.FieldType;
import dev.drover.record.Values;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How far a task's incremental providers have read, as one run sees and moves that. */
public interface Positions {
  /** For a preview, which reads everything. */
  Positions NONE =
      new Positions() {
        @Override
        public Extent extent() {
          return Extent.USUAL;
        }

        @Override
        public @Nullable Position start(String step) {
          return null;
        }

        @Override
        public void reached(String step, Position position) {}

        @Override
        public Set<String> loaded(String step) {
          return Set.of();
        }

        @Override
        public Set<String> take(String step, Map<String, String> files) {
          return files.keySet();
        }
      };

  /**
   * The greatest value that was read.
   *
   * @param source a digest of what was read to reach it; null if it was set by hand
   * @param spelt as its source wrote it, if that has no types
   */
  record Position(String value, @Nullable String source, @Nullable String spelt) {
    public String shown() {
      return requireNonNullElse(spelt, value);
    }
  }

  Extent extent();

  /** The same in each attempt at a run. Null if the step has not read yet. */
  @Nullable Position start(String step);

  /** It becomes the step's position when its chain ends well. */
  void reached(String step, Position position);

  /** The digests that {@link #take} would leave out as loaded by earlier runs. */
  Set<String> loaded(String step);

  /**
   * Takes the names of files by a digest of name and content, and gives the digests of those to
   * read. They count as loaded when the chain ends well.
   */
  Set<String> take(String step, Map<String, String> files);

  /** A number or a datetime. Takes what to call it if it is neither. */
  static Object parse(String text, String what) {
    Object value;
    try {
      value =
          Values.convert(
              text, text.matches("-?\\d+(\\.\\d+)?") ? FieldType.REAL : FieldType.DATETIME);
    } catch (BadValue neither) {
      value = null;
    }
    if (value == null) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          "%s: expected a number, a date or a datetime such as 2026-03-01T09:30:00, and got %s."
              .formatted(what, Values.quote(text)));
    }
    return value;
  }

  /** False for a number and a datetime. */
  static boolean precedes(Object first, Object second) {
    return Values.typeOf(first).isNumber() == Values.typeOf(second).isNumber()
        && Values.compare(first, second) < 0;
  }
}
