package dev.drover.editor.guess;

import dev.drover.format.RowShape;
import dev.drover.record.Spelling;
import dev.drover.record.Values;
import dev.drover.record.flow.DataRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A note or a total below the records, or a row of units above them. It is told by what it says and
 * what it leaves empty, never by its line, so that a longer file loses nothing.
 *
 * @param texts its cells, without spaces round them
 * @param isMalformed whether it has too few or too many cells, and so is a bad record anyway
 * @param isLabelled false if its first text may only have been filled down
 */
record Footnote(long line, List<String> texts, boolean isMalformed, boolean isLabelled) {
  private static final Pattern TOTAL =
      Pattern.compile(
          "(?isu)((grand|sub)["
              + " -]?)?(totals?|totale|totaal|sum|summe|suma|summa|gesamt(summe|ergebnis)?|razem|итого|всего|合計|合计|总计|합계)(\\P{L}.*)?");
  private static final Pattern MARKED =
      Pattern.compile(
          "(?isu)((foot)?notes?|sources?|quelle|hinweis|fuente|nota|примечание|источник)\\h*\\d*\\h*:.*"
              + "|([*†‡©※]+|#\\h|[(\\[]\\d[)\\]]\\h)\\h*\\p{L}.*\\h.*");

  private static final Pattern ENDING =
      Pattern.compile("(?iu)\\P{L}*(end|eof|eod|ende|fin|fine|trailer|confidential|конец)\\P{L}*");

  /** Up to what may change from file to file, such as a date. */
  private static final Pattern OPENING = Pattern.compile("[^\\d:\\r\\n]{3,40}:?|[^\\r\\n]{1,40}");

  private static final Pattern KEYWORD =
      Pattern.compile("(?i)null|true|false|not|and|or|div|mod|increment");
  private static final Pattern UNIT =
      Pattern.compile(
          "[(\\[].*[)\\]]|.*[\\p{Sc}%°²³/].*|\\p{L}?\\p{Ll}\\p{L}?|\\p{Lu}|EUR|USD|GBP|CHF");

  private static final int EMPTY_COLUMNS_TESTED = 3;

  static Footnote of(DataRecord record) {
    return new Footnote(
        record.origin().row(),
        Arrays.stream(record.origin().asRead())
            .map(cell -> cell == null ? "" : Spelling.strip(Values.text(cell)))
            .toList(),
        record.fault() != null,
        true);
  }

  /** Its first text. */
  String label() {
    return texts.get(labelColumn());
  }

  String opening() {
    Matcher total = TOTAL.matcher(label());
    if (!isMalformed && total.matches() && total.start(total.groupCount()) > 0) {
      // What follows the word, such as a group's name, differs from one to the next.
      return label().substring(0, total.start(total.groupCount()) + 1);
    }
    Matcher opening = OPENING.matcher(label());
    return opening.lookingAt() ? opening.group().strip() : label();
  }

  private int labelColumn() {
    return IntStream.range(0, texts.size())
        .filter(column -> !texts.get(column).isEmpty())
        .findFirst()
        .orElse(0);
  }

  /** Whether it could be one at all, should it turn out to stand at the end. */
  boolean isPossible() {
    return isSparse()
        || texts.get(0).isEmpty()
        || TOTAL.matcher(label()).matches()
        || MARKED.matcher(label()).matches();
  }

  boolean hasOnlyNames() {
    return !label().isEmpty()
        && texts.stream().allMatch(text -> text.isEmpty() || RowShape.isName(text));
  }

  /** Whether each of its texts stands above numbers or dates, as {@code kg} would. */
  boolean givesUnits(List<Column> columns) {
    // A text in the first column is as likely a code among numeric ones.
    return texts.stream().skip(1).anyMatch(text -> !text.isEmpty())
        && (texts.get(0).isEmpty()
            || texts.stream().allMatch(text -> text.isEmpty() || UNIT.matcher(text).matches()))
        && IntStream.range(0, texts.size())
            .allMatch(column -> texts.get(column).isEmpty() || columns.get(column).holdsValues());
  }

  boolean isOneWord() {
    return texts.stream().filter(text -> !text.isEmpty()).count() == 1
        && label().matches("\\P{L}*\\p{L}+\\P{L}*")
        && label().chars().noneMatch(Character::isDigit);
  }

  private boolean isSparse() {
    return 2 * texts.stream().filter(text -> !text.isEmpty()).count() <= texts.size();
  }

  /** Judged against the records above it. */
  boolean isLikely(List<Column> columns, boolean isSetOff, boolean followsNote) {
    String label = label();
    Column column = columns.get(labelColumn());
    boolean hasValues = texts.stream().anyMatch(RowShape::isValue);
    boolean hasNewGap = !newGaps(columns).isEmpty();
    boolean isMisfit = column.holdsValues() && RowShape.isName(label);
    if (label.isEmpty() || columns.stream().allMatch(Column::isEmpty)) {
      return false;
    } else if (RowShape.isValue(label)) {
      return newGaps(columns).contains(0) && isSum(columns);
    } else if (isMalformed && TOTAL.matcher(opening()).matches() && opening().endsWith(":")) {
      return true;
    } else if (isOneWord()
        && hasNewGap
        && (ENDING.matcher(label).matches()
            || (isMalformed && (isSetOff || TOTAL.matcher(label).matches())))) {
      // Any other word may be a record that was cut short.
      return true;
    } else if (TOTAL.matcher(label).matches() && hasValues) {
      boolean isBare =
          !label.matches("(?is)(grand |sub )?\\p{L}+\\h+\\p{L}.*")
              || label.matches("(?i)(grand|sub) total:?");
      return isMisfit || isSum(columns) || (isBare && (hasNewGap || isSetOff));
    } else if (MARKED.matcher(label).matches()) {
      return isMisfit
          || hasNewGap
          || isSetOff
          || (!hasValues && columns.stream().anyMatch(Column::holdsValues));
    }
    int words = label.split("\\h+", -1).length;
    boolean isProse = words >= 4 && 2 * label.length() > 3 * column.longest();
    return isSparse()
        && hasNewGap
        && (isMisfit
            || label.endsWith(":")
            || (!hasValues && (followsNote || isProse || (isSetOff && words > 1))));
  }

  /**
   * Whether it says that it is a total, has a gap that no record has, and sums the rows since the
   * last.
   */
  boolean isSubtotal(List<Column> columns) {
    return !isMalformed
        && TOTAL.matcher(label()).matches()
        && !newGaps(columns).isEmpty()
        && IntStream.range(0, texts.size())
            .anyMatch(column -> columns.get(column).groupAddsUpTo(texts.get(column)));
  }

  /**
   * For the last row: itself without its label, if it sums all the others and has a gap that they
   * lack.
   */
  Optional<Footnote> asBareTotal(List<Column> columns) {
    return Optional.of(new Footnote(line, texts, false, false))
        .filter(row -> !isMalformed && !newGaps(columns).isEmpty() && isSum(columns));
  }

  /** Whether it has one text, where the records have more. */
  boolean standsAlone(List<Column> columns) {
    return !isMalformed
        && texts.stream().filter(text -> !text.isEmpty()).count() == 1
        && RowShape.isName(label())
        && columns.stream().anyMatch(column -> !column.isEmpty())
        && !newGaps(columns).isEmpty();
  }

  private boolean isSum(List<Column> columns) {
    return IntStream.range(0, texts.size())
        .anyMatch(column -> columns.get(column).addsUpTo(texts.get(column)));
  }

  /** The columns that it leaves empty, though no record does. */
  private List<Integer> newGaps(List<Column> columns) {
    return IntStream.range(0, texts.size())
        .filter(column -> texts.get(column).isEmpty() && !columns.get(column).hasGaps())
        .boxed()
        .toList();
  }

  /** Whether it is called a total, and does not sum all the rows above it. */
  boolean mayBeSubtotal(List<Column> columns) {
    return TOTAL.matcher(label()).matches() && !isSum(columns);
  }

  private boolean hasLabel() {
    return isLabelled && !RowShape.isValue(label());
  }

  private Stream<Integer> gapsTested(List<Column> columns) {
    return IntStream.range(0, texts.size())
        .filter(column -> texts.get(column).isEmpty())
        .boxed()
        .sorted(Comparator.comparing(column -> columns.get(column).hasGaps()))
        .limit(hasLabel() ? EMPTY_COLUMNS_TESTED : Long.MAX_VALUE);
  }

  /** A formula over the provider's columns that is true for such a row, and never null. */
  String condition(List<Column> columns) {
    List<String> tests = new ArrayList<>();
    gapsTested(columns)
        .forEach(column -> tests.add("IsNull(%s)".formatted(reference(columns.get(column)))));
    if (hasLabel()) {
      String start = opening();
      String text = trimmed(columns.get(labelColumn()));
      tests.add(
          start.equals(label())
              ? text + " = " + literal(start)
              : "StartsWith(%s, %s)".formatted(text, literal(start)));
    }
    return String.join(" AND ", tests);
  }

  /** Whether {@link #condition} is true for that row. */
  boolean catches(Footnote row, List<Column> columns) {
    String text = row.texts.get(labelColumn());
    return (!hasLabel()
            || (opening().equals(label()) ? text.equals(label()) : text.startsWith(opening())))
        && gapsTested(columns).allMatch(column -> row.texts.get(column).isEmpty());
  }

  /** Likewise for a row that repeats the header. */
  static String headerCondition(List<Column> columns) {
    return columns.stream()
        .limit(2)
        .map(column -> trimmed(column) + " = " + literal(column.name()))
        .collect(Collectors.joining(" AND "));
  }

  private static String trimmed(Column column) {
    return "Coalesce(Trim(%s), '')".formatted(reference(column));
  }

  private static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  private static String reference(Column column) {
    return (KEYWORD.matcher(column.id()).matches() ? "O1." : "") + column.id();
  }
}
