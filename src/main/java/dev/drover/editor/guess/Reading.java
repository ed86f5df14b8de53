package dev.drover.editor.guess;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.record.BadValue;
import dev.drover.record.Cell;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Spelling;
import dev.drover.record.Values;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One way to read a column as numbers or as dates, for as long as every value has borne it. */
final class Reading {
  /**
   * Digits with a leading zero or plus, an exponent, or spaces among them are more likely a code.
   */
  private static final Pattern CODE =
      Pattern.compile("(?s)-?0\\d.*|\\+.*|.*[eE].*|[\\d-]+\\h[\\d\\h]+|-0|.*[.,]");

  private static final Pattern WITH_OFFSET =
      Pattern.compile("(?s).*:\\d\\d([.,]\\d+)?\\h*[-+](?!00(:?00)?$).*");

  private final FieldType tried;
  private final @Nullable Spelling spelling;
  private BigDecimal sum = BigDecimal.ZERO;
  private BigDecimal beforeGroup = BigDecimal.ZERO;
  private boolean hasDecimals;
  private boolean holds = true;

  private boolean hasTime;

  /** With no spelling, each cell is read by its shape. */
  Reading(FieldType tried, @Nullable Spelling spelling) {
    this.tried = tried;
    this.spelling = spelling;
  }

  void take(Cell cell) {
    if (holds) {
      try {
        Object value =
            Values.convert(
                spelling == null ? cell : new Cell(cell.text(), cell.typed(), spelling), tried);
        holds =
            !(cell.typed() instanceof Boolean)
                && (value instanceof BigDecimal number
                    ? takeNumber(number, cell)
                    : takeMoment(Values.moment(requireNonNull(value)), cell));
      } catch (BadValue e) {
        holds = false;
      }
    }
  }

  private boolean takeNumber(BigDecimal number, Cell cell) {
    hasDecimals |= number.scale() > 0;
    sum = sum.add(number);
    return number.toBigInteger().bitLength() < Long.SIZE
        && number.scale() <= Field.STORED_DECIMALS
        && (cell.ownValue() instanceof Number
            || !CODE.matcher(Spelling.strip(cell.text())).matches());
  }

  private boolean takeMoment(LocalDateTime moment, Cell cell) {
    hasTime |= !moment.toLocalTime().equals(LocalTime.MIDNIGHT);
    return !WITH_OFFSET.matcher(cell.text()).matches();
  }

  boolean holds() {
    return holds;
  }

  FieldType type() {
    if (tried.isTemporal()) {
      return hasTime ? FieldType.DATETIME : FieldType.DATE;
    }
    return hasDecimals ? FieldType.REAL : FieldType.INTEGER;
  }

  /** Whether the text is the sum of the numbers so far, but for rounding. */
  boolean addsUpTo(String text) {
    return isAbout(sum, text);
  }

  /** Likewise of those since the last subtotal. */
  boolean groupAddsUpTo(String text) {
    return isAbout(sum.subtract(beforeGroup), text);
  }

  void startFile() {
    sum = BigDecimal.ZERO;
    endGroup();
  }

  void endGroup() {
    beforeGroup = sum;
  }

  private boolean isAbout(BigDecimal expected, String text) {
    try {
      return holds
          && expected.signum() != 0
          && requireNonNullElse(spelling, Spelling.PLAIN).parse(text, tried)
              instanceof BigDecimal total
          && total.subtract(expected).abs().compareTo(expected.abs().movePointLeft(3)) <= 0;
    } catch (BadValue notANumber) {
      return false;
    }
  }
}
