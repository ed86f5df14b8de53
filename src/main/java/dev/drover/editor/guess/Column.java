package dev.drover.editor.guess;

import static java.util.Objects.requireNonNull;

import dev.drover.format.ValueOptions;
import dev.drover.record.Cell;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Spelling;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the values of one column have in common. */
final class Column {
  /** Stands for leaving an option out. */
  static final String BY_SHAPE = "";

  static final List<String> DECIMAL_MARKS = List.of(".", ",");
  static final List<String> DATE_FORMATS = List.of("d/M/yyyy", "M/d/yyyy", "d-M-yyyy", "M-d-yyyy");
  private static final List<Integer> LENGTHS = List.of(10, 20, 50, 100, 255, 500, 1000, 4000);

  private final Field field;

  /** By the value of the decimal option, and of dateFormat. */
  private final Map<String, Reading> numbers = new HashMap<>();

  private final Map<String, Reading> dates = new HashMap<>();
  private long values;
  private long valuesBefore;
  private int longest;
  private boolean isBoolean = true;
  private boolean hasGaps;
  private boolean isDigits = true;

  Column(Field field) {
    this.field = field;
    numbers.put(BY_SHAPE, new Reading(FieldType.REAL, null));
    DECIMAL_MARKS.forEach(
        mark -> numbers.put(mark, new Reading(FieldType.REAL, spelling(mark, null))));
    dates.put(BY_SHAPE, new Reading(FieldType.DATETIME, null));
    DATE_FORMATS.forEach(
        format -> dates.put(format, new Reading(FieldType.DATETIME, spelling(null, format))));
  }

  private static Spelling spelling(@Nullable String decimal, @Nullable String dateFormat) {
    return new ValueOptions(decimal, dateFormat, List.of())
        .spelling(false, Year.now(ZoneOffset.UTC).getValue());
  }

  void take(@Nullable Cell cell) {
    String text = cell == null ? "" : cell.text();
    longest = Math.max(longest, text.codePointCount(0, text.length()));
    if (cell == null || Spelling.strip(text).isEmpty()) {
      hasGaps = true;
      return;
    }
    values++;
    if (field.type() != FieldType.UNTYPED) {
      return;
    }
    isBoolean = isBoolean && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"));
    isDigits = isDigits && text.chars().allMatch(Character::isDigit);
    numbers.values().forEach(reading -> reading.take(cell));
    dates.values().forEach(reading -> reading.take(cell));
  }

  /** Whether it has values, and they decide its type. */
  private boolean isOpen() {
    return values > 0 && field.type() == FieldType.UNTYPED;
  }

  boolean isSpare() {
    return longest == 0 && field.name().equals(field.id()) && field.id().matches("FIELD\\d+");
  }

  String id() {
    return field.id();
  }

  String name() {
    return field.name();
  }

  int longest() {
    return longest;
  }

  boolean isEmpty() {
    return values == 0;
  }

  /** Whether all so far are numbers, or all dates. */
  boolean holdsValues() {
    return numbers.keySet().stream().anyMatch(this::readsAsNumbers)
        || dates.keySet().stream().anyMatch(this::readsAsDates);
  }

  boolean addsUpTo(String text) {
    return values - valuesBefore > 1
        && numbers.values().stream().anyMatch(reading -> reading.addsUpTo(text));
  }

  boolean groupAddsUpTo(String text) {
    return numbers.values().stream().anyMatch(reading -> reading.groupAddsUpTo(text));
  }

  /** Each file has totals of its own. */
  void startFile() {
    valuesBefore = values;
    numbers.values().forEach(Reading::startFile);
  }

  void endGroup() {
    numbers.values().forEach(Reading::endGroup);
  }

  boolean hasGaps() {
    return hasGaps;
  }

  boolean readsAsNumbers(String decimal) {
    return isOpen() && requireNonNull(numbers.get(decimal)).holds();
  }

  boolean readsAsDates(String dateFormat) {
    return isOpen() && requireNonNull(dates.get(dateFormat)).holds();
  }

  /** The field that holds every value, given the file's options. */
  GuessedField guess(String decimal, String dateFormat) {
    if (field.type() != FieldType.UNTYPED && !field.type().isText()) {
      return new GuessedField(
          field, field.type(), field.length() == Field.UNLIMITED ? null : field.length(), null);
    }
    Reading reading =
        readsAsNumbers(decimal)
            ? numbers.get(decimal)
            : readsAsDates(dateFormat) ? dates.get(dateFormat) : null;
    if (reading != null) {
      return new GuessedField(field, reading.type(), null, null);
    } else if (isOpen() && isBoolean) {
      return new GuessedField(field, FieldType.BOOLEAN, null, null);
    }
    Integer length =
        LENGTHS.stream()
            .filter(room -> values > 0 ? 2 * room >= 3L * longest : room >= Math.max(255, longest))
            .findFirst()
            .orElse(null);
    return new GuessedField(
        field, length == null ? FieldType.TEXT : FieldType.STRING, length, whyText());
  }

  private String whyText() {
    if (values == 0) {
      return "empty throughout, so its type is unknown";
    } else if (isOpen() && isDigits) {
      return "digits, kept as text since a number would lose leading zeros or be too long";
    } else if (DECIMAL_MARKS.stream().anyMatch(this::readsAsNumbers)) {
      return "numbers, but is the decimal mark . or ,? Set the provider's decimal, then the type";
    } else if (DATE_FORMATS.stream().anyMatch(this::readsAsDates)) {
      return "dates, but is the day first? Set the provider's dateFormat, then the type";
    }
    return "the longest has " + longest + (longest == 1 ? " character" : " characters");
  }
}
