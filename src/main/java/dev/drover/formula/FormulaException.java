package dev.drover.formula;
import static java.util.Objects.requireNonNull;

/** A formula that is badly written or badly typed. */
public final class FormulaException extends RuntimeException {
  public FormulaException(String message) {
    super(message);
  }

@Override public String getMessage() { return requireNonNull(super.getMessage()); }
}
