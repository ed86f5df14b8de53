package dev.drover.run.attempt;

import static java.util.Objects.requireNonNull;

import dev.drover.plan.PlannedStep;
import dev.drover.plan.StepDefinition;
import dev.drover.record.DroverException;
import dev.drover.record.flow.Iterators;
import dev.drover.repository.DataObject;
import dev.drover.route.CheckpointState;
import dev.drover.route.Ledger;
import dev.drover.run.checkpoint.Blocks;
import dev.drover.run.checkpoint.Checkpoints;
import dev.drover.run.checkpoint.PieceTable;
import dev.drover.run.checkpoint.RunTargets;
import dev.drover.run.errors.StoredError;
import dev.drover.run.queue.RunKind;
import dev.drover.run.queue.StoredRun;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import dev.drover.step.GivenRecords;
import dev.drover.step.Lease;
import dev.drover.step.StoppedByRecord;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.JournalShape;
import dev.drover.step.sink.OverwriteGuard;
import dev.drover.step.sink.Sink;
import dev.drover.step.sink.SinkFeatures;
import dev.drover.task.TaskDefinition;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One attempt's account of a run, in the repository. */
public final class RunLedger implements Ledger {
  public interface Work {
    void run(Checkpoints checkpoints) throws SQLException;
  }

  private final LiveRun live;
  private final StoredRun run;
  private final HeldTargets held;
  private final KeptReadings readings;
  private final List<String> stepIds;
  private final HandlerCalls handler;
  private final Database repository;
  private final EarlierAttempts earlier = new EarlierAttempts();
  private final Map<String, CheckpointState> standings = new HashMap<>();
  private final List<String> begun = new ArrayList<>();
  private final Set<String> keepingCommits = new HashSet<>();
  private final PendingCommits pendingCommits;
  private final GivenRecords given = new GivenRecords();
  private final TableTargets targets;
  private final RunTargets objects;
  private boolean hasFailure;
  private boolean hasDeaths;

  public RunLedger(
      LiveRun live,
      TaskDefinition task,
      HandlerCalls handler,
      TableTargets targets,
      RunTargets objects,
      Database repository) {
    this.objects = objects;
    this.held = new HeldTargets(objects, earlier);
    this.readings = new KeptReadings(live.stored(), task, earlier, repository);
    this.hasDeaths = live.stored().deaths > 0;
    this.targets = targets;
    this.pendingCommits = new PendingCommits(earlier, targets);
    this.live = live;
    this.run = live.stored();
    this.stepIds = task.steps().stream().map(StepDefinition::id).toList();
    this.handler = handler;
    this.repository = repository;
  }

  /** Shuts out earlier attempts, and reads how far they came. */
  public void takeOver() {
    List<Checkpoints.Row> rows =
        repository.transact(
            session -> {
              Checkpoints checkpoints = new Checkpoints(session, run);
              checkpoints.fence();
              // What a dry run had done was in its instance's scratch space.
              if (run.dryRun) {
                checkpoints.wipe();
              }
              checkpoints.expectGiven(given);
              return checkpoints.rows();
            });
    earlier.add(rows);
    if (run.resumed) {
      asOwner(readings::forgetUncommitted);
      run.resumed = false;
    }
    live.goOnFrom(rows);
    hasFailure = true;
  }

  /**
   * The claims that steps yet to write need, now that their objects lead elsewhere than when the
   * run was queued.
   */
  public List<String> missingClaims() {
    return held.missingClaims();
  }

  public GivenRecords given() {
    return given;
  }

  public boolean isDone(List<String> chain) {
    return earlier.reached(chain, Checkpoints.Phase.DONE);
  }

  boolean hasCommitted(List<String> chain) {
    return earlier.hasCommitted(chain);
  }

  private static List<String> ids(List<PlannedStep> chain) {
    return chain.stream().map(PlannedStep::id).toList();
  }

  @Override
  public Optional<Map<String, String>> publishing(List<PlannedStep> chain) {
    return earlier.reached(ids(chain), Checkpoints.Phase.FLOWED)
        ? Optional.of(earlier.fingerprints(ids(chain)))
        : Optional.empty();
  }

  @Override
  public void begin(List<PlannedStep> chain) {
    boolean dependsOnInput =
        publishing(chain).isPresent()
            || chain.stream()
                .anyMatch(step -> keepsCommits(step) && hasCommitted(List.of(step.id())));
    Map<String, String> fingerprints = new HashMap<>();
    for (PlannedStep step : chain) {
      if (step.work() instanceof PlannedStep.Provide provide) {
        fingerprints.put(step.id(), provide.provider().source().fingerprint());
        if (dependsOnInput) {
          earlier.requireSameInput(step.id(), fingerprints.get(step.id()));
        }
      }
    }
    asOwner(
        checkpoints -> {
          for (PlannedStep step : chain) {
            Checkpoints.Row row = earlier.get(step.id());
            if (row == null || !keepsCommits(step)) {
              checkpoints.reset(
                  numberOf(step.id()),
                  step.id(),
                  step.work().counts(),
                  fingerprints.getOrDefault(step.id(), row == null ? null : row.fingerprint()),
                  step.work() instanceof PlannedStep.Consume consume && consume.journals()
                      ? consume.sink().features().journal()
                      : null);
              standings.put(step.id(), CheckpointState.atStart(step.work().counts()));
            }
            held.holdConnection(checkpoints, numberOf(step.id()));
            if (row != null && row.phase() == Checkpoints.Phase.FLOWED) {
              checkpoints.enter(row.number(), Checkpoints.Phase.BEGUN);
            }
            if (keepsCommits(step)) {
              keepingCommits.add(step.id());
            }
            if (dependsOnInput) {
              keepGiven(checkpoints, List.of(step.id()));
            }
          }
        });
  }

  private void keepGiven(Checkpoints checkpoints, List<String> steps) throws SQLException {
    for (String step : steps) {
      String mark = given.markOf(step);
      if (mark != null) {
        checkpoints.keepGiven(numberOf(step), mark);
      }
    }
  }

  @Override
  public boolean isReplay() {
    return run.kind == RunKind.REPLAY;
  }

  @Override
  public OverwriteGuard guard(String step, Sink sink, Workspace workspace) {
    objects
        .objectOf(numberOf(step))
        .filter(object -> !run.dryRun)
        .ifPresent(
            object ->
                holdTarget(step, objects.catalog().resolve(object), sink.features().journal()));
    return targets.open(numberOf(step), sink, workspace);
  }

  /**
   * For a step that has its target's lock. Fails unless that is the one it has planned for and
   * committed to.
   */
  public void holdTarget(String step, DataObject target, @Nullable JournalShape shape) {
    asOwner(held.hold(numberOf(step), target, shape));
  }

  private static boolean keepsCommits(PlannedStep step) {
    return step.work() instanceof PlannedStep.Act
        || (step.work() instanceof PlannedStep.Consume consume
            && consume.sink().features().resumable() != null);
  }

  @Override
  public Lease lease(String step) {
    return new Lease(
        run.id,
        numberOf(step),
        run.epoch,
        pendingCommits.needsPosition(step),
        () -> asOwner(checkpoints -> {}));
  }

  @Override
  public Past restore(String step, long lastSerialInTarget) {
    if (standings.containsKey(step)) {
      return new Past(
          requireNonNull(standings.get(step)),
          Collections.emptyIterator(),
          Collections.emptyIterator());
    }
    Checkpoints.Row row = requireNonNull(earlier.get(step));
    CheckpointState standing = pendingCommits.decide(row, lastSerialInTarget);
    asOwner(checkpoints -> checkpoints.settle(row.number(), standing));
    standings.put(step, standing);
    return new Past(
        standing,
        Iterators.map(
            PieceTable.ERRORS.readStep(repository, run.number, row.number()),
            item -> item.address().place()),
        Iterators.flatten(
            PieceTable.NOTES.readStep(repository, run.number, row.number()),
            block -> Blocks.notesIn(block).iterator()));
  }

  @Override
  public void started(List<PlannedStep> chain) {
    if (hasFailure) {
      asOwner(Checkpoints::forgetFailure);
      hasFailure = false;
    }
    live.begin(chain);
    begun.addAll(ids(chain));
    begun.forEach(handler::startStep);
  }

  @Override
  public void save(Session session, Settlement settlement, boolean asPending) throws SQLException {
    int number = numberOf(settlement.step());
    long serial = settlement.after().serial();
    // First, so that an instance that has lost the run adds nothing in its successor's way.
    new Checkpoints(session, run)
        .advance(
            number,
            asPending ? settlement.before() : settlement.after(),
            asPending ? settlement.after() : null);
    if (asPending) {
      pendingCommits.saved(number);
    }
    if (keepingCommits.contains(settlement.step())) {
      keepGiven(new Checkpoints(session, run), begun);
    }
    PieceTable.ERRORS.add(
        session,
        run.number,
        serial,
        Iterators.map(
            settlement.errors().iterator(),
            entry ->
                StoredError.of(
                    settlement.step(),
                    entry.record(),
                    new PieceTable.Address(number, entry.position()),
                    true)));
    Blocks blocks = new Blocks(session, run.number, number, serial);
    blocks.addChanges(settlement.before().changes(), settlement.changes());
    blocks.addNotes(settlement.before().notes(), settlement.notes());
  }

  @Override
  public void confirm(Session session, Settlement settlement, boolean isCommitted)
      throws SQLException {
    Checkpoints checkpoints = new Checkpoints(session, run);
    CheckpointState standing = isCommitted ? settlement.after() : settlement.before();
    checkpoints.advance(numberOf(settlement.step()), standing, null);
    if (!isCommitted) {
      checkpoints.dropAfter(numberOf(settlement.step()), standing.serial());
    }
  }

  @Override
  public void committed(Settlement settlement) {
    standings.put(settlement.step(), settlement.after());
    pendingCommits.committed(numberOf(settlement.step()), settlement.after());
    live.backoff().reset();
    if (hasDeaths && keepingCommits.contains(settlement.step())) {
      asOwner(Checkpoints::forgetDeaths);
      hasDeaths = false;
    }
    if (handler.isListening()) {
      settlement.errors().forEach(entry -> handler.badRecord(settlement.step(), entry.record()));
      handler.progress();
    }
  }

  @Override
  public void stopped() {
    try {
      if (pendingCommits.knowsAny()) {
        asOwner(pendingCommits::confirmKnown);
      }
    } catch (DroverException unreachable) {
      // The next attempt asks the target, as after a crash.
    }
  }

  @Override
  public void flowed(List<PlannedStep> chain) {
    Map<String, String> fingerprints = new HashMap<>();
    for (PlannedStep step : chain) {
      if (step.work() instanceof PlannedStep.Consume consume) {
        Optional.ofNullable(consume.sink().features().publication())
            .map(SinkFeatures.Publication::fingerprint)
            .ifPresent(fingerprint -> fingerprints.put(step.id(), fingerprint));
      }
    }
    if (!fingerprints.isEmpty()) {
      asOwner(
          checkpoints -> {
            enter(checkpoints, chain, Checkpoints.Phase.FLOWED);
            keepGiven(checkpoints, begun);
            for (Map.Entry<String, String> step : fingerprints.entrySet()) {
              checkpoints.keepFingerprint(numberOf(step.getKey()), step.getValue());
            }
          });
    }
  }

  @Override
  public void done(List<PlannedStep> chain) {
    asOwner(
        checkpoints -> {
          enter(checkpoints, chain, Checkpoints.Phase.DONE);
          for (PlannedStep step : chain) {
            if (step.work() instanceof PlannedStep.Provide) {
              readings.end(checkpoints.session(), numberOf(step.id()));
            }
          }
          checkpoints.forgetDeaths();
          checkpoints.keepWarnings(numberOf(chain.get(0).id()), live.warnings().list());
        });
  }

  private void enter(Checkpoints checkpoints, List<PlannedStep> chain, Checkpoints.Phase phase)
      throws SQLException {
    for (PlannedStep step : chain) {
      CheckpointState standing = standings.get(step.id());
      if (standing != null) {
        checkpoints.advance(numberOf(step.id()), standing.with(step.work().counts()), null);
      }
      checkpoints.enter(numberOf(step.id()), phase);
    }
    // Not if the records flowed in an earlier attempt, and this one only finds the chain complete.
    if (!begun.isEmpty()) {
      checkpoints.keepLinks(numberOf(chain.get(0).id()), chain);
    }
  }

  public boolean knows(String step) {
    return earlier.get(step) != null;
  }

  void endChain() {
    begun.forEach(handler::endStep);
    begun.clear();
  }

  @Override
  public void requireOwnership(Session session) throws SQLException {
    new Checkpoints(session, run).requireOwnership();
  }

  @Override
  public boolean waitToRetry() {
    return live.backoff().waitToRetry();
  }

  /** The record that stops a run is listed, though its transaction is gone. */
  void list(StoppedByRecord stop) {
    listRolledBack(
        requireNonNull(stop.step()),
        List.of(new Entry(stop.position(), stop.record(), stop.record().values())));
  }

  @Override
  public void listRolledBack(String step, Iterable<Entry> bad) {
    asOwner(
        checkpoints ->
            PieceTable.ERRORS.add(
                checkpoints.session(),
                run.number,
                PieceTable.STOPPED_SERIAL,
                Iterators.map(
                    bad.iterator(),
                    entry ->
                        StoredError.of(
                            step,
                            entry.record(),
                            new PieceTable.Address(numberOf(step), entry.position()),
                            false))));
    bad.forEach(entry -> handler.badRecord(step, entry.record()));
  }

  public int numberOf(String step) {
    return stepIds.indexOf(step);
  }

  public void asOwner(Work work) {
    repository.transact(
        session -> {
          requireOwnership(session);
          work.run(new Checkpoints(session, run));
          return true;
        });
  }
}
