package dev.drover.run;

import static java.util.Objects.requireNonNull;

import dev.drover.record.Iterators;
import dev.drover.route.Ledger;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import dev.drover.step.StoppedByRecord;
import dev.drover.task.PlannedStep;
import dev.drover.task.StepDefinition;
import dev.drover.task.TaskDefinition;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** Saves the checkpoints, errors and journal of one run. */
final class RunLedger implements Ledger {
  private final LiveRun live;
  private final StoredRun run;
  private final List<String> stepIds;
  private final HandlerCalls handler;
  private final Checkpoints checkpoints;
  private final Database repository;
  private final Map<String, Long> journalled = new HashMap<>();
  private final AtomicLong journalledIfCommitted = new AtomicLong();
  private final List<String> begun = new ArrayList<>();

  RunLedger(
      LiveRun live,
      TaskDefinition task,
      HandlerCalls handler,
      Checkpoints checkpoints,
      Database repository) {
    this.live = live;
    this.run = live.stored();
    this.stepIds = task.steps().stream().map(StepDefinition::id).toList();
    this.handler = handler;
    this.checkpoints = checkpoints;
    this.repository = repository;
  }

  @Override
  public void begin(List<PlannedStep> chain) {
    repository.transact(
        session -> {
          for (PlannedStep step : chain) {
            if (step.work() instanceof PlannedStep.Consume consume) {
              checkpoints.create(
                  session,
                  run,
                  numberOf(step.id()),
                  step.id(),
                  consume.counts(),
                  consume.journals() ? consume.sink().journalShape() : null);
            }
          }
          return true;
        });
    live.begin(chain);
    chain.forEach(step -> begun.add(step.id()));
    begun.forEach(handler::startStep);
  }

  void endChain() {
    begun.forEach(handler::endStep);
    begun.clear();
  }

  @Override
  public void save(Session session, Settlement settlement) throws SQLException {
    int number = numberOf(settlement.step());
    PieceTable.ERRORS.add(
        session,
        run.number,
        Iterators.map(
            settlement.errors().iterator(),
            entry ->
                ErrorEntry.of(settlement.step(), entry.record()).at(number, entry.position())));
    journalledIfCommitted.set(journalled.getOrDefault(settlement.step(), 0L));
    PieceTable.JOURNAL.add(
        session, run.number, Journal.blocks(number, settlement.changes(), journalledIfCommitted));
    checkpoints.advance(session, run, number, settlement.position(), settlement.totals());
  }

  @Override
  public void committed(Settlement settlement) {
    journalled.put(settlement.step(), journalledIfCommitted.get());
    if (handler.isListening()) {
      settlement.errors().forEach(entry -> handler.badRecord(settlement.step(), entry.record()));
      handler.progress();
    }
  }

  /** The record that stops a run is listed, though its transaction is gone. */
  void list(StoppedByRecord stop) {
    String step = requireNonNull(stop.step());
    repository.transact(
        session -> {
          PieceTable.ERRORS.add(
              session,
              run.number,
              List.of(ErrorEntry.of(step, stop.record()).at(numberOf(step), stop.position()))
                  .iterator());
          return true;
        });
    handler.badRecord(step, stop.record());
  }

  int numberOf(String step) {
    return stepIds.indexOf(step);
  }
}
