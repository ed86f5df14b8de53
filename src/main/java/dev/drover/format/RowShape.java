package dev.drover.format;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a row looks like to a person: names, values or a comment. */
public final class RowShape {
  private static final Pattern VALUE =
      Pattern.compile(
          "[-+(\u2212]?\\p{Sc}?\\h?[.,]?\\d[\\d\\h.,:/'TZ+-]*+([eE][-+]?\\d+)?\\h?([%)\\p{Sc}]|[AP]M)?|\\d{1,2}["
              + " -]\\p{L}{3,9}[ -]\\d{2,4}|\\p{L}{3,9} \\d{1,2}, \\d{4}|(?i:true|false)");
  private static final Pattern NO_VALUE =
      Pattern.compile("(?i)|#?n/?a|nan|null|none|\\\\N|[-?.\u2013\u2014]+");
  private static final Pattern COMMENT = Pattern.compile("(?s)(#|//)\\h.*|##.*");
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

  private RowShape() {}

  /** Whether it looks like a number, a date or a boolean. */
  public static boolean isValue(String text) {
    return VALUE.matcher(text).matches();
  }

  public static boolean isName(String text) {
    return !isValue(text) && !NO_VALUE.matcher(text).matches();
  }

  static boolean isComment(RawRow row) {
    return COMMENT.matcher(row.texts().get(0)).matches();
  }

  /** A label is such as {@code Account:}, with its value beside it. */
  static boolean isCommentOrLabel(RawRow row) {
    return isComment(row) || row.texts().get(0).endsWith(":");
  }

  static long filled(RawRow row) {
    return row.texts().stream().filter(text -> !text.isEmpty()).count();
  }

  static boolean hasOnlyNames(RawRow row) {
    return row.texts().stream().allMatch(text -> text.isEmpty() || isName(text));
  }

  /** Whether it has only names, and one of them stands above a value. */
  static boolean heads(RawRow row, RawRow next) {
    List<String> names = row.texts();
    List<String> below = next.texts();
    return hasOnlyNames(row)
        && IntStream.range(0, Math.min(names.size(), below.size()))
            .anyMatch(column -> !names.get(column).isEmpty() && isValue(below.get(column)));
  }

  /** It has a value, and no name where the next row has a value. Years may name columns, though. */
  static boolean isRecord(RawRow row, @Nullable RawRow next) {
    List<String> texts = row.texts();
    List<String> nextTexts = next == null ? List.of() : next.texts();
    boolean hasValue = false;
    for (int column = 0; column < texts.size(); column++) {
      String text = texts.get(column);
      String below = column < nextTexts.size() ? nextTexts.get(column) : "";
      if (isName(text) && isValue(below)) {
        return false;
      }
      hasValue |= !text.isEmpty() && NO_VALUE.matcher(text).matches() && isValue(below);
      hasValue |= isValue(text) && (!YEAR.matcher(text).matches() || YEAR.matcher(below).matches());
    }
    return hasValue;
  }
}
