package example;

import dev.drover.spi.UserProvider;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;

/** Gives {@code count} days, starting with {@code from}. */
public final class Days implements UserProvider {
  private LocalDate next;
  private LocalDate end;

  @Override
  public List<String> open(Map<String, Object> options) {
    next = LocalDate.parse((String) options.get("from"));
    end = next.plusDays(((Number) options.get("count")).longValue());
    return List.of("day", "weekday");
  }

  @Override
  public List<?> read() {
    LocalDate day = next;
    next = day.plusDays(1);
    return day.isBefore(end) ? List.of(day, day.getDayOfWeek().name()) : null;
  }
}
