package dev.drover.record;

/** Carries a fault out of a conversion or formula. Dirty files throw many, so it has no stack. */
public final class BadValue extends RuntimeException {
  private final Fault fault;

  public BadValue(Fault fault) {
    super(fault.message(), null, false, false);
    this.fault = fault;
  }

  public BadValue(ErrorCode code, String message) {
    this(Fault.of(code, message));
  }

  /** A {@code BAD_VALUE} whose message is the quoted value, then the complaint. */
  public static BadValue of(Object value, String complaint) {
    return new BadValue(ErrorCode.BAD_VALUE, Values.quote(value) + " " + complaint);
  }

  public Fault fault() {
    return fault;
  }
}
