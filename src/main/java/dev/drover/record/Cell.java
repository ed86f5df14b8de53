package dev.drover.record;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value of a file whose type is not settled yet.
 *
 * @param typed what to convert, instead of the text, for a field that is no string: a workbook's
 *     number, time or boolean. A {@link Fault} here makes the cell unreadable as anything
 * @param spelling how its file writes numbers and dates
 */
public record Cell(String text, @Nullable Object typed, Spelling spelling) {
  private static final Pattern ZEROS_FIRST = Pattern.compile("-?0\\d");
  private static final Pattern POINT_OR_THOUSANDS = Pattern.compile("\\s*-?\\d{1,3}\\.\\d{3}\\s*");

  @Nullable Object read(FieldType type) {
    if (typed instanceof Fault fault) {
      throw new BadValue(fault);
    }
    if (type == FieldType.UNTYPED) {
      return this;
    }
    if (type.isText()) {
      return text;
    }
    if (typed != null && Values.typeOf(typed).convertsTo(type)) {
      return Values.convert(typed, type);
    }
    return spelling.parse(text, type);
  }

  /** Whether reading this cell gives that value. */
  public boolean spells(Object value) {
    try {
      Object read = read(Values.typeOf(value));
      return read != null
          && !(value instanceof Cell || value instanceof Fault)
          && Values.compare(read, value) == 0;
    } catch (BadValue e) {
      return false;
    }
  }

  /** Whether it is one of the texts that mean no value. */
  public boolean isAmong(Set<String> nulls) {
    return nulls.contains(text) || nulls.contains(Spelling.strip(text));
  }

  /**
   * The value that its file says it is, or else its text. A number that shows zeros before it is a
   * code.
   */
  public Object ownValue() {
    Object plain = requireNonNull(read(FieldType.TEXT));
    return typed == null || (typed instanceof Number && ZEROS_FIRST.matcher(text).lookingAt())
        ? plain
        : typed;
  }

  /** Whether its text, parted from its file's options, would pass for another number or date. */
  public boolean needsItsSpelling() {
    if (POINT_OR_THOUSANDS.matcher(text).matches()) {
      return !spells(new BigDecimal(text.strip()));
    }
    Cell parted = new Cell(text, null, Spelling.PLAIN);
    return Stream.of(FieldType.REAL, FieldType.DATETIME)
        .anyMatch(
            type ->
                readable(type)
                    .filter(own -> parted.readable(type).isPresent() && !parted.spells(own))
                    .isPresent());
  }

  /** Empty if it is no value of that type. */
  public Optional<Object> readable(FieldType type) {
    try {
      return Optional.ofNullable(read(type));
    } catch (BadValue e) {
      return Optional.empty();
    }
  }
}
