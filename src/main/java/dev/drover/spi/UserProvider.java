package dev.drover.spi;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The source of a {@code user-provider} step. An exception fails the run. */
public interface UserProvider {
  /** Gives the names of the columns, which are matched as a file's header is. */
  List<String> open(Map<String, Object> options) throws Exception;

  /**
   * Gives a value for each column, or null after the last record. A value is null, a string, a
   * number, a boolean, a {@code LocalDate}, a {@code LocalDateTime}, an {@code OffsetDateTime} or
   * an {@code Instant}.
   */
  @Nullable List<?> read() throws Exception;

  /** Called once after {@code open}, whatever the outcome. */
  default void close() throws Exception {}
}
