package dev.drover.formula;

/** A formula that is badly written or badly typed. */
public final class FormulaException extends RuntimeException {
  public FormulaException(String message) {
    super(message);
  }
}
