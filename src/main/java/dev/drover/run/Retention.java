package dev.drover.run;

import dev.drover.repository.Content;
import dev.drover.settings.Settings;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import jakarta.enterprise.context.ApplicationScoped;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;

/** Removes the runs and events that have been kept for long enough. */
@ApplicationScoped
public class Retention {
  private static final int AT_A_TIME = 500;

  private final Database repository;
  private final Duration keptFor;

  Retention(Database repository, Settings settings) {
    this.repository = repository;
    this.keptFor = settings.retention();
  }

  /** How often to look. */
  Duration interval() {
    return Collections.min(List.of(Duration.ofMinutes(10), keptFor.dividedBy(2).plusSeconds(1)));
  }

  void sweep() {
    LocalDateTime before = StoredRun.now().minus(keptFor);
    List<String> expired;
    do {
      expired =
          repository.transact(
              session ->
                  session.list(
                      "SELECT id FROM _drover_run WHERE ended_at < ? LIMIT " + AT_A_TIME,
                      row -> row.getString(1),
                      before));
      expired.forEach(id -> repository.transact(session -> remove(session, id, before)));
    } while (expired.size() == AT_A_TIME);
    repository.transact(
        session -> session.update("DELETE FROM _drover_event WHERE raised_at < ?", before));
  }

  private static boolean remove(Session session, String id, LocalDateTime before)
      throws SQLException {
    // It may have been resumed meanwhile.
    List<Long> numbers =
        session.list(
            "SELECT number FROM _drover_run WHERE id = ? AND ended_at < ? FOR UPDATE",
            row -> row.getLong(1),
            id,
            before);
    for (long number : numbers) {
      for (PieceTable table : PieceTable.values()) {
        table.dropRun(session, number);
      }
      Content.deleteOfRun(session, id);
      session.update("DELETE FROM _drover_checkpoint WHERE run = ?", number);
      session.update("DELETE FROM _drover_run WHERE number = ?", number);
    }
    return true;
  }
}
