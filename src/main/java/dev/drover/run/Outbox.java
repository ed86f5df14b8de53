package dev.drover.run;

import dev.drover.definition.Json;
import dev.drover.repository.Turn;
import dev.drover.settings.Settings;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.function.Predicate;

/** Keeps messages with the data that they tell of, until the broker has them. */
@ApplicationScoped
@Transactional
public class Outbox {
  private static final int LETTERS_A_ROUND = 50;

  private final RunQueue queue;
  private final boolean hasBroker;

  Outbox(RunQueue queue, Settings settings) {
    this.queue = queue;
    this.hasBroker = settings.broker().url().isPresent();
  }

  void publish(String event, String body) {
    if (hasBroker) {
      Letter letter = new Letter();
      letter.event = event;
      letter.body = body;
      letter.persist();
    }
  }

  /** Has the run sent there when it ends, or at once if it has. */
  public void replyWith(String runId, String replyTo, String correlation) {
    Turn.take(RunQueue.TURN);
    StoredRun run = queue.get(runId);
    Letter letter = new Letter();
    letter.replyTo = replyTo;
    letter.correlation = correlation;
    letter.awaitedRun = run.status.hasEnded() ? null : run.number;
    letter.body =
        run.status.hasEnded() ? Json.write(RunView.of(run, RunReport.parse(run.report))) : null;
    letter.persist();
  }

  void releaseReplies(StoredRun run, RunView ended) {
    if (Letter.count("awaitedRun", run.number) > 0) {
      Letter.update(
          "awaitedRun = null, body = ?1 where awaitedRun = ?2", Json.write(ended), run.number);
    }
  }

  /**
   * Gives the oldest letters to a sender, and drops each that it has dealt with. False if that was
   * all there is to do for now.
   */
  @SuppressWarnings("unchecked") // The query names its result class.
  public boolean deliver(Predicate<Letter> sender) {
    List<Letter> letters =
        Letter.getEntityManager()
            .createNativeQuery(
                "SELECT * FROM _drover_outbox WHERE awaited_run IS NULL ORDER BY number LIMIT "
                    + LETTERS_A_ROUND
                    + " FOR UPDATE SKIP LOCKED",
                Letter.class)
            .getResultList();
    for (Letter letter : letters) {
      if (!sender.test(letter)) {
        return false;
      }
      letter.delete();
    }
    return letters.size() == LETTERS_A_ROUND;
  }
}
