package example;

import dev.drover.spi.UserConsumer;
import dev.drover.spi.UserField;
import dev.drover.spi.UserRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Prints the days that it is given once they are committed, and rejects closing days. */
public final class Agenda implements UserConsumer {
  private final List<String> uncommitted = new ArrayList<>();
  private List<?> closedOn;

  @Override
  public void open(List<UserField> fields, Map<String, Object> options) {
    closedOn = (List<?>) options.getOrDefault("closedOn", List.of());
  }

  @Override
  public void write(Iterable<UserRecord> records) {
    for (UserRecord record : records) {
      if (closedOn.contains(record.get("weekday"))) {
        record.reject("The shop is closed on that day.");
      } else {
        uncommitted.add("Open on " + record.get("day"));
      }
    }
  }

  @Override
  public void commit() {
    uncommitted.forEach(System.out::println);
    uncommitted.clear();
  }

  @Override
  public void rollback() {
    uncommitted.clear();
  }
}
