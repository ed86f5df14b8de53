package dev.drover.run;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.drover.consumer.JournalShape;
import dev.drover.definition.Json;
import dev.drover.record.Counts;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import jakarta.enterprise.context.ApplicationScoped;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How far each consumer of a run has come. A row is updated in its consumer's own transaction. */
@ApplicationScoped
public class Checkpoints {
  private final Database repository;

  Checkpoints(Database repository) {
    this.repository = repository;
  }

  void create(
      Session session,
      StoredRun run,
      int stepNumber,
      String step,
      Counts counts,
      @Nullable JournalShape journal)
      throws SQLException {
    session.update(
        "INSERT INTO _drover_checkpoint (run, step_number, step, epoch, settled, counts,"
            + " journal_shape) VALUES (?, ?, ?, ?, 0, ?, ?)",
        run.number,
        stepNumber,
        step,
        run.epoch,
        Json.write(counts.labelled()),
        journal == null ? null : Json.write(journal));
  }

  void advance(Session session, StoredRun run, int stepNumber, long settled, Counts counts)
      throws SQLException {
    if (session.update(
            "UPDATE _drover_checkpoint SET settled = ?, counts = ? WHERE run = ? AND step_number ="
                + " ? AND epoch = ?",
            settled,
            Json.write(counts.labelled()),
            run.number,
            stepNumber,
            run.epoch)
        == 0) {
      throw RunExecution.interrupted();
    }
  }

  /** From now on, nothing commits under an earlier epoch. */
  void fence(StoredRun run) {
    repository.transact(
        session ->
            session.update(
                "UPDATE _drover_checkpoint SET epoch = ? WHERE run = ?", run.epoch, run.number));
  }

  Map<String, Map<String, Long>> counts(StoredRun run) {
    Map<String, Map<String, Long>> counts = new LinkedHashMap<>();
    repository
        .transact(
            session ->
                session.list(
                    "SELECT step, counts FROM _drover_checkpoint WHERE run = ? ORDER BY"
                        + " step_number",
                    row -> Map.entry(row.getString(1), row.getString(2)),
                    run.number))
        .forEach(
            step ->
                counts.put(step.getKey(), Json.read(step.getValue(), new TypeReference<>() {})));
    return counts;
  }

  /** By step number. */
  Map<Integer, JournalShape> journalShapes(StoredRun run) {
    return repository
        .transact(
            session ->
                session.list(
                    "SELECT step_number, journal_shape FROM _drover_checkpoint WHERE run = ? AND"
                        + " journal_shape IS NOT NULL",
                    row -> Map.entry(row.getInt(1), row.getString(2)),
                    run.number))
        .stream()
        .collect(
            Collectors.toMap(
                Map.Entry::getKey,
                step -> Json.read(step.getValue(), new TypeReference<JournalShape>() {})));
  }
}
