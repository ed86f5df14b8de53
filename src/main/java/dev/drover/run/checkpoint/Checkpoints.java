package dev.drover.run.checkpoint;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.drover.definition.Json;
import dev.drover.plan.PlannedStep;
import dev.drover.record.flow.Counts;
import dev.drover.route.CheckpointState;
import dev.drover.run.queue.StoredRun;
import dev.drover.sql.ConnectionTag;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import dev.drover.step.GivenRecords;
import dev.drover.step.Lease;
import dev.drover.step.sink.JournalShape;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows that say how far each step of a run has come. A consumer's is updated in its own
 * transaction.
 */
public record Checkpoints(Session session, StoredRun run) {
  /** Of the step's chain. */
  public enum Phase {
    BEGUN,
    FLOWED,
    DONE
  }

  /**
   * One step's row.
   *
   * @param pending the standing that holds if another database has committed its transaction
   * @param fingerprint of a provider's input, or of what a consumer is about to publish
   * @param warnings the run's, as JSON, on one step of a chain that is done
   * @param target a consumer's {@link dev.drover.repository.TargetIdentity}
   * @param links the counts of the chain's links, on its first step, once its records have flowed
   */
  public record Row(
      int number,
      String step,
      Phase phase,
      CheckpointState standing,
      @Nullable CheckpointState pending,
      @Nullable String fingerprint,
      @Nullable String warnings,
      @Nullable String journalShape,
      @Nullable String target,
      Map<String, Long> links) {
    public Optional<JournalShape> shape() {
      return Optional.ofNullable(journalShape)
          .map(json -> Json.read(json, new TypeReference<>() {}));
    }

    public boolean hasCommitted() {
      return standing.serial() > 0 || pending != null;
    }
  }

  private static final String OF_STEP = " WHERE run = ? AND step_number = ?";

  public static List<Row> read(Database repository, StoredRun run) {
    return repository.transact(session -> new Checkpoints(session, run).rows());
  }

  public static Map<String, Map<String, Long>> countsOf(List<Row> rows) {
    Map<String, Map<String, Long>> counts = new LinkedHashMap<>();
    rows.forEach(row -> counts.put(row.step(), row.standing().counts()));
    return counts;
  }

  public List<Row> rows() throws SQLException {
    return session.list(
        "SELECT step_number, step, phase, standing, pending, fingerprint, warnings, journal_shape,"
            + " links, target FROM _drover_checkpoint WHERE run = ? ORDER BY step_number",
        row ->
            new Row(
                row.getInt(1),
                row.getString(2),
                Phase.valueOf(row.getString(3)),
                standing(row.getString(4)),
                row.getString(5) == null ? null : standing(row.getString(5)),
                row.getString(6),
                row.getString(7),
                row.getString(8),
                row.getString(10),
                Json.read(requireNonNullElse(row.getString(9), "{}"), new TypeReference<>() {})),
        run.number);
  }

  private static CheckpointState standing(String json) {
    return Json.read(json, new TypeReference<>() {});
  }

  /** The run cannot change hands before this transaction ends. */
  public void requireOwnership() throws SQLException {
    if (session
        .list(
            "SELECT 1 FROM _drover_run WHERE number = ? AND epoch = ? FOR UPDATE",
            row -> 1,
            run.number,
            run.epoch)
        .isEmpty()) {
      throw Lease.lost();
    }
  }

  /** Once this is committed, nothing that an earlier attempt has open can be. */
  public void fence() throws SQLException {
    requireOwnership();
    for (Row row : rows()) {
      new ConnectionTag(session).endTagged(Lease.tagOf(run.id, row.number()));
    }
    session.update("UPDATE _drover_checkpoint SET epoch = ? WHERE run = ?", run.epoch, run.number);
  }

  /** Starts the step afresh. */
  public void reset(
      int number,
      String step,
      Counts counts,
      @Nullable String fingerprint,
      @Nullable JournalShape journal)
      throws SQLException {
    if (session.update("DELETE FROM _drover_checkpoint" + OF_STEP, run.number, number) > 0) {
      dropAfter(number, 0);
    }
    session.update(
        "INSERT INTO _drover_checkpoint (run, step_number, step, epoch, phase, standing,"
            + " fingerprint, journal_shape) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        run.number,
        number,
        step,
        run.epoch,
        Phase.BEGUN.name(),
        Json.write(CheckpointState.atStart(counts)),
        fingerprint,
        journal == null ? null : Json.write(journal));
  }

  public void dropAfter(int number, long serial) throws SQLException {
    for (PieceTable table : PieceTable.values()) {
      table.dropAfter(session, run.number, number, serial);
    }
  }

  public void advance(int number, CheckpointState standing, @Nullable CheckpointState pending)
      throws SQLException {
    if (session.update(
            "UPDATE _drover_checkpoint SET standing = ?, pending = ?" + OF_STEP + " AND epoch = ?",
            Json.write(standing),
            pending == null ? null : Json.write(pending),
            run.number,
            number,
            run.epoch)
        == 0) {
      throw Lease.lost();
    }
  }

  /** Does nothing unless this is the very one that is pending. */
  public void confirm(int number, CheckpointState committed) throws SQLException {
    session.update(
        "UPDATE _drover_checkpoint SET standing = pending, pending = NULL"
            + OF_STEP
            + " AND epoch = ? AND pending = ?",
        run.number,
        number,
        run.epoch,
        Json.write(committed));
  }

  /** Decides a pending transaction, whatever the epoch. */
  public void settle(int number, CheckpointState standing) throws SQLException {
    dropAfter(number, standing.serial());
    session.update(
        "UPDATE _drover_checkpoint SET standing = ?, pending = NULL" + OF_STEP,
        Json.write(standing),
        run.number,
        number);
  }

  /** Forgets all that earlier attempts did. */
  public void wipe() throws SQLException {
    for (PieceTable table : PieceTable.values()) {
      table.dropRun(session, run.number);
    }
    session.update("DELETE FROM _drover_checkpoint WHERE run = ?", run.number);
  }

  public void enter(int number, Phase phase) throws SQLException {
    session.update(
        "UPDATE _drover_checkpoint SET phase = ?" + OF_STEP, phase.name(), run.number, number);
  }

  public void keepFingerprint(int number, @Nullable String fingerprint) throws SQLException {
    session.update(
        "UPDATE _drover_checkpoint SET fingerprint = ?" + OF_STEP, fingerprint, run.number, number);
  }

  public void keepTarget(int number, String identity) throws SQLException {
    session.update(
        "UPDATE _drover_checkpoint SET target = ?" + OF_STEP, identity, run.number, number);
  }

  /**
   * For a step that has committed nothing, and whose table may have been redefined since it began.
   */
  public void renewJournalShape(int number, JournalShape shape) throws SQLException {
    session.update(
        "UPDATE _drover_checkpoint SET journal_shape = ?"
            + OF_STEP
            + " AND journal_shape IS NOT NULL",
        Json.write(shape),
        run.number,
        number);
  }

  /** The run has come further for good. */
  public void forgetDeaths() throws SQLException {
    session.update("UPDATE _drover_run SET deaths = 0 WHERE number = ?", run.number);
  }

  public void forgetResume() throws SQLException {
    session.update("UPDATE _drover_run SET resumed = FALSE WHERE number = ?", run.number);
  }

  public void keepGiven(int number, String mark) throws SQLException {
    session.update("UPDATE _drover_checkpoint SET given = ?" + OF_STEP, mark, run.number, number);
  }

  public void expectGiven(GivenRecords given) throws SQLException {
    session.forEach(
        "SELECT step, given FROM _drover_checkpoint WHERE run = ? AND given IS NOT NULL",
        new Object[] {run.number},
        row -> given.expect(row.getString(1), row.getString(2)));
  }

  /** A resumed run has begun, so what it last failed with is past. */
  public void forgetFailure() throws SQLException {
    PieceTable.ERRORS.drop(session, run.number, PieceTable.STOPPED_SERIAL);
    session.update("UPDATE _drover_run SET former_report = NULL WHERE number = ?", run.number);
  }

  public void keepLinks(int number, List<PlannedStep> chain) throws SQLException {
    Map<String, Long> passed = new LinkedHashMap<>();
    chain.forEach(
        step -> step.edges().forEach(edge -> passed.put(edge.name(), edge.passed().get())));
    session.update(
        "UPDATE _drover_checkpoint SET links = ?" + OF_STEP,
        Json.write(passed),
        run.number,
        number);
  }

  public void keepWarnings(int number, List<String> warnings) throws SQLException {
    session.update(
        "UPDATE _drover_checkpoint SET warnings = CASE WHEN step_number = ? THEN ? END WHERE run ="
            + " ?",
        number,
        Json.write(warnings),
        run.number);
  }
}
