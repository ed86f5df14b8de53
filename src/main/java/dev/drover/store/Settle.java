package dev.drover.store;

import static java.util.Objects.requireNonNullElse;

import dev.drover.definition.Place;
import java.math.BigDecimal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The key {@code settle}: for how many seconds a file must have stood still to count as whole. */
public final class Settle {
  private static final BigDecimal DEFAULT = BigDecimal.valueOf(5);
  private static final BigDecimal MOST = BigDecimal.valueOf(86_400);

  private Settle() {}

  public static void check(@Nullable BigDecimal seconds, Place place) {
    if (seconds != null && (seconds.signum() < 0 || seconds.compareTo(MOST) > 0)) {
      place.problem("Expected seconds, from 0 to a day.");
    }
  }

  public static Duration timeOf(@Nullable BigDecimal seconds) {
    return Duration.ofMillis(requireNonNullElse(seconds, DEFAULT).movePointRight(3).longValue());
  }
}
