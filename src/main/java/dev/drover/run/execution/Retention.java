package dev.drover.run.execution;

import dev.drover.record.flow.Iterators;
import dev.drover.repository.Content;
import dev.drover.run.checkpoint.PieceTable;
import dev.drover.run.queue.StoredRun;
import dev.drover.settings.Settings;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import jakarta.enterprise.context.ApplicationScoped;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Removes the runs and events that have been kept for long enough. A load goes together with its
 * undos and replays, which need each other. A child stays as long as its parent.
 */
@ApplicationScoped
public class Retention {
  private static final int AT_A_TIME = 500;

  private record Kept(long number, String id, String claims, boolean isDry, boolean isExpired) {}

  private static final String KEPT =
      "SELECT number, id, claims, dry_run, ended_at < ? AND NOT EXISTS (SELECT 1 FROM _drover_run p"
          + " WHERE p.id = r.parent AND p.id <> COALESCE(r.subject, '')) FROM _drover_run r WHERE ";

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
    long newest =
        repository.transact(
            session ->
                session.number(
                    "SELECT COALESCE(MAX(number), 0) FROM _drover_run WHERE ended_at < ?", before));
    // A replay finds what has superseded its records in the journals of the later runs with its
    // targets.
    Set<String> held = new HashSet<>();
    for (Kept load :
        Iterators.<Kept>fetching(
            last -> loads(last.map(Kept::number).orElse(0L), newest, before))) {
      boolean isNeeded = !load.isDry && load.claims.lines().skip(1).anyMatch(held::contains);
      if ((isNeeded
              || !load.isExpired
              || !repository.transact(session -> removeIfExpired(session, load, before)))
          && !load.isDry) {
        held.addAll(load.claims.lines().toList());
      }
    }
    repository.transact(
        session -> session.update("DELETE FROM _drover_event WHERE raised_at < ?", before));
  }

  /** The next runs that follow from no other that is kept. */
  private List<Kept> loads(long after, long newest, LocalDateTime before) {
    return repository.transact(
        session ->
            kept(
                session,
                "number > ? AND number <= ? AND NOT EXISTS (SELECT 1 FROM _drover_run s WHERE s.id"
                    + " = r.subject) ORDER BY number LIMIT "
                    + AT_A_TIME,
                before,
                after,
                newest));
  }

  private static List<Kept> kept(Session session, String condition, Object... values)
      throws SQLException {
    return session.list(
        KEPT + condition,
        row ->
            new Kept(
                row.getLong(1),
                row.getString(2),
                row.getString(3),
                row.getBoolean(4),
                row.getBoolean(5)),
        values);
  }

  /** The locks keep a resume, undo or replay from being queued meanwhile. */
  private static boolean removeIfExpired(Session session, Kept load, LocalDateTime before)
      throws SQLException {
    List<Kept> family =
        new ArrayList<>(kept(session, "number = ? FOR UPDATE", before, load.number));
    for (int member = 0; member < family.size(); member++) {
      if (!family.get(member).isExpired) {
        return false;
      }
      family.addAll(kept(session, "subject = ? FOR UPDATE", before, family.get(member).id));
    }
    for (Kept run : family) {
      for (PieceTable table : PieceTable.values()) {
        table.dropRun(session, run.number);
      }
      Content.deleteOfRun(session, run.id);
      session.update("DELETE FROM _drover_checkpoint WHERE run = ?", run.number);
      session.update("DELETE FROM _drover_reading WHERE run = ?", run.number);
      session.update("DELETE FROM _drover_run WHERE number = ?", run.number);
    }
    return true;
  }
}
