package dev.drover.formula;

import dev.drover.record.BadValue;
import dev.drover.record.Fault;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Origin;
import dev.drover.record.Source;
import dev.drover.record.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A typed formula, ready to evaluate.
 *
 * @param field the identifier of the field that it reads, if that is all it does
 * @param constant whether every record gives the same value
 */
public record Formula(
    FieldType type, Evaluator evaluator, @Nullable String field, boolean constant) {
  public static final Formula NULL = constant(FieldType.UNTYPED, null);

  /** Gives a value, or throws {@link BadValue}. */
  @FunctionalInterface
  public interface Evaluator {
    @Nullable Object evaluate(Frame frame);
  }

  public static Formula of(FieldType type, Evaluator evaluator) {
    return new Formula(type, evaluator, null, false);
  }

  public static Formula constant(FieldType type, @Nullable Object value) {
    return new Formula(type, frame -> value, null, true);
  }

  public static Formula upstream(Field field, int position) {
    return new Formula(field.type(), frame -> sound(frame.upstream()[position]), field.id(), false);
  }

  public static Formula own(Field field, int position) {
    return new Formula(field.type(), frame -> sound(frame.own()[position]), field.id(), false);
  }

  private static @Nullable Object sound(@Nullable Object value) {
    if (value instanceof Fault fault) {
      throw new BadValue(fault);
    }
    return value;
  }

  public @Nullable Object evaluate(Frame frame) {
    return evaluator.evaluate(frame);
  }

  /** The value of a formula that reads no record. */
  public @Nullable Object evaluateAlone() {
    Object[] nothing = {};
    return evaluate(
        new Frame(nothing, nothing, new Origin(new Source("", null, List.of()), 0, nothing), 1));
  }

  /** A null condition counts as false. */
  public boolean holds(Frame frame) {
    return Boolean.TRUE.equals(evaluate(frame));
  }

  /** This formula's values converted; one that cannot be is blamed on the field it came from. */
  public Formula as(FieldType target) {
    if (target == type) {
      return this;
    }
    Evaluator converting =
        frame -> {
          Object value = evaluate(frame);
          try {
            return Values.convert(value, target);
          } catch (BadValue e) {
            throw field == null
                ? e
                : new BadValue(e.fault().inField(field, Values.textOrNull(value)));
          }
        };
    return new Formula(target, converting, field, constant);
  }
}
