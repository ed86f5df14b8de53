package dev.drover.formula;

import static java.util.Objects.requireNonNull;

/** A formula that is badly written or badly typed. */
public final class FormulaException extends RuntimeException {
  private final boolean unknownField;

  public FormulaException(String message) {
    this(message, false);
  }

  FormulaException(String message, boolean unknownField) {
    super(message);
    this.unknownField = unknownField;
  }

  public boolean isUnknownField() {
    return unknownField;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
