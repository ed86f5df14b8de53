package dev.drover.transformer.group;

import static java.util.Objects.requireNonNull;

import dev.drover.record.BadValue;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.Field;
import dev.drover.record.ValueOrder;
import dev.drover.record.Values;
import dev.drover.record.flow.DataRecord;
import dev.drover.transformer.Operand;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One figure of each of many groups, which are numbered from 0 as they come. Nulls are passed over.
 */
public final class Aggregate {
  private static final MathContext MEAN_DIGITS =
      new MathContext(Field.STORED_DIGITS, RoundingMode.HALF_UP);

  private static final int BYTES_EACH = 32;
  private static final int MILLIONTHS = 6;
  private static final int MOST_WHOLE_DIGITS = 12;

  /** What is made of the values. */
  public enum Function {
    COUNT,
    SUM,
    AVG,
    MIN,
    MAX,
    FIRST,
    LAST;

    public boolean adds() {
      return this == SUM || this == AVG;
    }

    public boolean compares() {
      return this == MIN || this == MAX;
    }
  }

  /** An aggregate as it is planned. Without an operand, it counts records. */
  public record Plan(Field result, Function function, @Nullable Operand operand) {}

  private final Plan plan;
  private int groups;

  /**
   * Side by side, each group's count and the part of its sum that is whole millionths. Adding makes
   * no object.
   */
  private long[] numbers = {};

  /** The rest of each sum, or the value that has been chosen as its record has it. */
  private @Nullable Object[] values = {};

  /** Each chosen value as it compares. */
  private @Nullable Object[] leaders = {};

  Aggregate(Plan plan) {
    this.plan = plan;
  }

  /** Gives the bytes that it keeps for the group from now on, beyond those that it did. */
  long add(int group, DataRecord record, @Nullable Object read) {
    Operand operand = plan.operand();
    long bytes = makeRoom(group);
    return operand != null && read == null
        ? bytes
        : bytes
            + take(group, 1, read, operand == null ? null : record.values()[operand.position()]);
  }

  /** Takes what {@link #count} and {@link #soFar} gave for some later records of the group. */
  void addPart(int group, long count, @Nullable Object soFar) {
    makeRoom(group);
    Operand operand = plan.operand();
    if (count > 0) {
      take(
          group,
          count,
          operand == null || plan.function().adds() ? soFar : operand.reading().apply(soFar),
          soFar);
    }
  }

  private long makeRoom(int group) {
    if (group < groups) {
      return 0;
    }
    groups = group + 1;
    if (group == values.length) {
      int capacity = Math.max(1, 2 * group);
      numbers = Arrays.copyOf(numbers, 2 * capacity);
      values = Arrays.copyOf(values, capacity);

      leaders = Arrays.copyOf(leaders, plan.function().compares() ? capacity : 0);
    }
    return BYTES_EACH;
  }

  private long take(int group, long count, @Nullable Object read, @Nullable Object given) {
    boolean isFirst = numbers[2 * group] == 0;
    numbers[2 * group] += count;
    if (read == null || plan.function() == Function.COUNT) {
      return 0;
    } else if (plan.function().adds()) {
      return addToSum(group, Values.decimal(read));
    } else if (!isFirst && !displaces(read, group)) {
      return 0;
    }
    long before = weightOf(values[group]);
    values[group] = given;
    if (plan.function().compares()) {
      leaders[group] = read;
    }
    return Math.max(0, weightOf(given) - before);
  }

  private static long weightOf(@Nullable Object value) {
    return value == null ? 0 : Values.weight(new Object[] {value});
  }

  private long addToSum(int group, BigDecimal number) {
    if (number.scale() <= MILLIONTHS
        && number.precision() - number.scale() <= MOST_WHOLE_DIGITS
        && Math.abs(numbers[2 * group + 1]) < Long.MAX_VALUE / 2) {
      numbers[2 * group + 1] += number.movePointRight(MILLIONTHS).longValue();
      return 0;
    }
    Object rest = values[group];
    values[group] = rest == null ? number : number.add((BigDecimal) rest);
    return rest == null ? weightOf(number) : 0;
  }

  private boolean displaces(Object value, int group) {
    return switch (plan.function()) {
      case MIN -> ValueOrder.compare(value, requireNonNull(leaders[group])) < 0;
      case MAX -> ValueOrder.compare(value, requireNonNull(leaders[group])) > 0;
      default -> plan.function() == Function.LAST;
    };
  }

  long count(int group) {
    return numbers[2 * group];
  }

  /** The sum, or the chosen value. */
  @Nullable Object soFar(int group) {
    return plan.function().adds() ? sum(group) : values[group];
  }

  private BigDecimal sum(int group) {
    BigDecimal sum = BigDecimal.valueOf(numbers[2 * group + 1], MILLIONTHS);
    return values[group] instanceof BigDecimal rest ? sum.add(rest) : sum;
  }

  /** A {@link Fault} if the sum of integers overflows. */
  @Nullable Object result(int group) {
    long count = numbers[2 * group];
    try {
      return switch (plan.function()) {
        case COUNT -> count;
        case SUM -> count == 0 ? null : plan.result().accept(Values.plain(sum(group)));
        case AVG ->
            count == 0
                ? null
                : Values.plain(sum(group).divide(BigDecimal.valueOf(count), MEAN_DIGITS));
        case MIN, MAX, FIRST, LAST -> values[group];
      };
    } catch (BadValue e) {
      return new Fault(
          ErrorCode.FORMULA_FAILED,
          plan.result().id(),
          Values.plain(sum(group)).toPlainString(),
          "The sum " + e.fault().message());
    }
  }
}
