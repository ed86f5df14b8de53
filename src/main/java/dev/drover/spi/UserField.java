package dev.drover.spi;

/** A field of the records that user code is given. */
public interface UserField {
  /** What a field holds. Each constant's comment names the Java class of its values. */
  enum Type {
    /** {@link String}. */
    STRING,
    /** {@link String}. */
    TEXT,
    /** {@link Long}. */
    INTEGER,
    /** {@link java.math.BigDecimal}. */
    REAL,
    /** {@link java.time.LocalDate}. */
    DATE,
    /** {@link java.time.LocalDateTime}. */
    DATETIME,
    /** {@link Boolean}. */
    BOOLEAN
  }

  String id();

  String name();

  Type type();
}
