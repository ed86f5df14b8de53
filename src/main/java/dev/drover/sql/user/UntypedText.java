package dev.drover.sql.user;

import static java.util.Objects.requireNonNull;

import dev.drover.record.Cell;
import dev.drover.record.FieldType;
import dev.drover.record.Spelling;
import dev.drover.record.Values;
import dev.drover.sql.dialect.Dialect;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Text without a type is read by the database, which has its own ways with dates and numbers. */
public final class UntypedText {
  private static final Pattern DAY_OR_MONTH_FIRST =
      Pattern.compile("\\d\\d?([./-])\\d\\d?\\1(\\d\\d|\\d{4})(\\s.*)?");
  private static final Pattern WITH_OFFSET =
      Pattern.compile("\\d{4}-.*\\d:\\d\\d[\\d:.]*\\s*[-+](?!00:?00|00$)\\d\\d(:?\\d\\d)?");
  private static final Pattern WITH_COMMA = Pattern.compile("-?\\d[\\d.\\h]*,[\\d.,]+");
  private static final Pattern NO_LETTERS = Pattern.compile("[\\P{L}T]*");

  private UntypedText() {}

  /** Whether the statement could take the cell for another value than Drover would. */
  public static boolean couldBeMisread(Cell cell, UserSql sql) {
    String text = cell.text().strip();
    return DAY_OR_MONTH_FIRST.matcher(text).matches()
        || cell.needsItsSpelling()
        || isInOwnOrder(cell, text)
        // A timestamp drops the offset.
        || (sql.dialect() == Dialect.POSTGRESQL && WITH_OFFSET.matcher(text).matches())
        || (sql.cutsNumbersShort() && WITH_COMMA.matcher(text).matches());
  }

  /** By its file's date pattern it is a date, whose digits do not go year, month, day. */
  private static boolean isInOwnOrder(Cell cell, String text) {
    String pattern = cell.spelling().dates().pattern();
    return !pattern.isEmpty()
        && !pattern.matches("[yu]{4}\\W?MM?\\W?d.*")
        && NO_LETTERS.matcher(text).matches()
        && cell.readable(FieldType.DATETIME).isPresent();
  }

  /** Takes the values of the parameters without a type, and gives a problem for each such one. */
  public static List<String> misreadAmong(Map<String, String> untyped, UserSql sql) {
    return sql.names().stream()
        .distinct()
        .filter(
            name ->
                untyped.containsKey(name)
                    && couldBeMisread(
                        new Cell(requireNonNull(untyped.get(name)), null, Spelling.PLAIN), sql))
        .map(
            name ->
                "The database could read :%s, which is %s, as another value than is meant. Give the parameter a type: date, datetime, real or string."
                    .formatted(name, Values.quote(requireNonNull(untyped.get(name)))))
        .toList();
  }
}
