package dev.drover.format.text;

import static java.util.Objects.requireNonNull;

import dev.drover.format.Delimiter;
import dev.drover.format.FileDraft;
import dev.drover.format.output.AppendedColumns;
import dev.drover.record.BadValue;
import dev.drover.record.Cell;
import dev.drover.record.DateSpelling;
import dev.drover.record.Fault;
import dev.drover.record.FieldType;
import dev.drover.record.NumberSpelling;
import dev.drover.record.Spelling;
import dev.drover.record.ValueOrder;
import dev.drover.record.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The decimal marks of a file that is added to, which the new numbers follow. */
final class DecimalMarks {
  private static final Spelling POINT =
      new Spelling(NumberSpelling.DECIMAL_POINT, DateSpelling.BY_SHAPE);
  private static final Spelling COMMA =
      new Spelling(NumberSpelling.DECIMAL_COMMA, DateSpelling.BY_SHAPE);

  private static final Pattern UNIT = Pattern.compile("^[\\p{Sc}\\h]++|\\h?[\\p{Sc}%]$");

  /** How many cells can only be numbers with a point, only with a comma, and so on. */
  private static final class Tally {
    private int points;
    private int commas;
    private int eitherWithPoint;
    private int eitherWithComma;
    private int numbers;
    private int others;

    void take(String cell) {
      String text = UNIT.matcher(cell).replaceAll("");
      BigDecimal withPoint = read(POINT, text);
      BigDecimal withComma = read(COMMA, text);
      if (withPoint == null && withComma == null) {
        others += text.isBlank() ? 0 : 1;
        return;
      }
      numbers++;
      if (withComma == null) {
        points++;
      } else if (withPoint == null) {
        commas++;
      } else if (text.contains(",")) {
        eitherWithComma++;
      } else if (text.contains(".")) {
        eitherWithPoint++;
      }
    }

    boolean holdsNumbers() {
      return numbers >= others;
    }

    /** Null unless the cells agree on one. */
    @Nullable String shown() {
      return (points > 0) == (commas > 0) ? null : points > 0 ? "." : ",";
    }
  }

  private final FileDraft draft;
  private final @Nullable String option;

  /** As in reading, {@code 1.500} is then no sign of a decimal point. */
  private final boolean hasSemicolons;

  private final List<Tally> byField = new ArrayList<>();
  private final Tally file = new Tally();

  /** Takes the file's first records, as texts by column. */
  DecimalMarks(
      FileDraft draft,
      @Nullable String option,
      Delimiter delimiter,
      AppendedColumns placement,
      List<List<String>> rows) {
    this.draft = draft;
    this.option = option;
    this.hasSemicolons = delimiter.mark() == ';';
    List<Tally> columns =
        IntStream.range(0, placement.fieldAt().size()).mapToObj(column -> new Tally()).toList();
    for (List<String> row : rows) {
      for (int column = 0; column < Math.min(row.size(), columns.size()); column++) {
        columns.get(column).take(row.get(column));
      }
    }
    for (int field = 0; field < draft.fields().size(); field++) {
      byField.add(columns.get(placement.fieldAt().indexOf(field)));
    }
    for (Tally column : columns) {
      if (column.holdsNumbers()) {
        file.points += column.points;
        file.commas += column.commas;
        file.eitherWithComma += column.eitherWithComma;
        file.eitherWithPoint += column.eitherWithPoint;
      }
    }
  }

  private static @Nullable BigDecimal read(Spelling spelling, String text) {
    try {
      return (BigDecimal) spelling.parse(text, FieldType.REAL);
    } catch (BadValue notSo) {
      return null;
    }
  }

  /** That of a cell which has marks, if its own file says what they mean. Else null. */
  static @Nullable String knownOf(Cell cell) {
    if (cell.typed() instanceof Fault || !StringUtils.containsAny(cell.text(), '.', ',')) {
      return null;
    } else if (cell.typed() != null) {
      return cell.typed() instanceof Number ? "." : null;
    }
    return switch (cell.spelling().numbers()) {
      case DECIMAL_POINT -> ".";
      case DECIMAL_COMMA -> ",";
      case BY_SHAPE, BY_SHAPE_COMMA_LIKELY -> null;
    };
  }

  private @Nullable String shownFor(int field) {
    String own = byField.get(field).shown();
    return own == null ? file.shown() : own;
  }

  /** The column's own mark, else the file's, else the option. Throws {@link BadValue}. */
  String spell(int field, BigDecimal number) {
    String text = number.toPlainString();
    String mark = shownFor(field);
    mark = mark == null ? option : mark;
    boolean mayBeComma =
        file.commas + file.eitherWithComma > 0 || (hasSemicolons && file.eitherWithPoint > 0);
    if (mark == null && number.scale() > 0 && mayBeComma) {
      throw BadValue.of(
          text,
          "needs a decimal mark, and the numbers in %s do not show which it uses. Set text.decimal."
              .formatted(draft.name()));
    }
    return mark == null ? text : text.replace(".", mark);
  }

  /** For a cell whose mark is known. Null unless it is a number that goes among numbers. */
  @Nullable String respell(int field, Cell cell) {
    Tally column = byField.get(field);
    String mark = shownFor(field);
    boolean hasMarks = mark != null || column.eitherWithPoint + column.eitherWithComma > 0;
    if (!column.holdsNumbers() || !hasMarks || !ValueOrder.isNumber(cell)) {
      return null;
    }
    return Objects.equals(mark, knownOf(cell))
        ? cell.text()
        : spell(field, (BigDecimal) requireNonNull(Values.convert(cell, FieldType.REAL)));
  }

  /** For text without a type, which is a number if it goes among numbers with the other mark. */
  String respell(int field, String text) {
    Tally column = byField.get(field);
    String mark = shownFor(field);
    if (mark == null
        || !column.holdsNumbers()
        || draft.fields().get(field).type() == FieldType.STRING
        || text.indexOf(mark.equals(",") ? '.' : ',') < 0) {
      return text;
    }

    BigDecimal own = read(mark.equals(",") ? COMMA : POINT, text);
    BigDecimal foreign = read(mark.equals(",") ? POINT : COMMA, text);
    boolean groupsDigits = (mark.equals(",") ? column.eitherWithPoint : column.eitherWithComma) > 0;
    if (foreign == null || (own != null && groupsDigits)) {
      return text;
    } else if (own != null) {
      throw BadValue.of(
          text,
          "could be %s or %s among the numbers in %s. Give its field a type."
              .formatted(Values.text(foreign), Values.text(own), draft.name()));
    }
    // A column that is empty so far may be one of versions or codes.
    return column.numbers == 0 ? text : spell(field, foreign);
  }
}
