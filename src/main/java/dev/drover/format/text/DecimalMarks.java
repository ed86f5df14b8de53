package dev.drover.format.text;

import dev.drover.format.AppendedColumns;
import dev.drover.format.FileDraft;
import dev.drover.record.BadValue;
import dev.drover.record.DateSpelling;
import dev.drover.record.FieldType;
import dev.drover.record.NumberSpelling;
import dev.drover.record.Spelling;
import dev.drover.record.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The decimal marks of a file that is added to, which the new numbers follow. */
final class DecimalMarks {
  private static final Spelling POINT =
      new Spelling(NumberSpelling.DECIMAL_POINT, DateSpelling.BY_SHAPE);
  private static final Spelling COMMA =
      new Spelling(NumberSpelling.DECIMAL_COMMA, DateSpelling.BY_SHAPE);

  /** How many cells can only be numbers with a point, only with a comma, and so on. */
  private static final class Tally {
    private int points;
    private int commas;
    private int eitherWithPoint;
    private int eitherWithComma;
    private int numbers;
    private int others;

    void take(String text) {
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
  private final List<Tally> byField = new ArrayList<>();
  private final Tally file = new Tally();

  /** Takes the file's first records, as texts by column. */
  DecimalMarks(
      FileDraft draft,
      @Nullable String option,
      AppendedColumns placement,
      List<List<String>> rows) {
    this.draft = draft;
    this.option = option;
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

  /** The column's own mark, else the file's, else the option. Throws {@link BadValue}. */
  String spell(int field, BigDecimal number) {
    String text = number.toPlainString();
    String mark = byField.get(field).shown();
    mark = mark == null ? file.shown() : mark;
    mark = mark == null ? option : mark;
    if (mark == null && number.scale() > 0 && file.commas + file.eitherWithComma > 0) {
      throw BadValue.of(
          text,
          "needs a decimal mark, and the numbers in %s do not show which it uses. Set text.decimal."
              .formatted(draft.name()));
    }
    return mark == null ? text : text.replace(".", mark);
  }

  /** For text without a type, which is a number if it goes among numbers with the other mark. */
  String respell(int field, String text) {
    Tally column = byField.get(field);
    String mark = column.shown();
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
    return spell(field, foreign);
  }
}
