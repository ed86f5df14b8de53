package dev.drover.run.event;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.definition.Json;
import dev.drover.repository.ClusterLock;
import dev.drover.run.queue.RunQueue;
import dev.drover.run.queue.RunReport;
import dev.drover.run.queue.RunView;
import dev.drover.run.queue.StoredRun;
import dev.drover.settings.Settings;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Keeps messages with the data that they tell of, until the broker has them. */
@ApplicationScoped
@Transactional
public class Outbox {
  private static final int MESSAGES_A_ROUND = 50;

  private static final Logger LOG = Logger.getLogger(Outbox.class);
  private static final long LEAST_PAUSE_MILLIS = 1000;
  private static final long MOST_PAUSE_MILLIS = 30_000;

  /**
   * Why a message was not taken. With {@code blocks}, trying the destination's other messages would
   * only cost time.
   */
  public record Refusal(String problem, boolean blocks) {}

  /** The messages that wait for another try, and the problem of the oldest. */
  public record Trouble(long messages, String problem) {}

  private final Duration retention;
  private final RunQueue queue;
  private final boolean hasBroker;

  Outbox(RunQueue queue, Settings settings) {
    this.queue = queue;
    this.retention = settings.retention();
    this.hasBroker = settings.broker().url().isPresent();
  }

  void publish(String event, String body) {
    if (hasBroker) {
      OutboxMessage message = new OutboxMessage();
      message.event = event;
      message.body = body;
      message.persist();
    }
  }

  /** Has the run sent there when it ends, or at once if it has. */
  public void replyWith(
      String runId, String replyTo, String correlation, byte @Nullable [] correlationBytes) {
    ClusterLock.take(RunQueue.TURN);
    StoredRun run = queue.get(runId);
    OutboxMessage message = new OutboxMessage();
    message.replyTo = replyTo;
    message.correlation = correlation;
    message.correlationBytes = correlationBytes;
    message.awaitedRun = run.status.hasEnded() ? null : run.number;
    message.body =
        run.status.hasEnded() ? Json.write(RunView.of(run, RunReport.parse(run.report))) : null;
    message.persist();
  }

  /** Has a message about a request that starts no run sent there. */
  public void refuseWith(
      String body, String destination, String correlation, byte @Nullable [] correlationBytes) {
    OutboxMessage message = new OutboxMessage();
    message.replyTo = destination;
    message.correlation = correlation;
    message.correlationBytes = correlationBytes;
    message.event = OutboxMessage.REFUSAL;
    message.body = body;
    message.persist();
  }

  public void releaseReplies(StoredRun run, RunView ended) {
    if (OutboxMessage.count("awaitedRun", run.number) > 0) {
      OutboxMessage.update(
          "awaitedRun = null, body = ?1 where awaitedRun = ?2", Json.write(ended), run.number);
    }
  }

  /**
   * Gives the messages that are due to a sender. One that is refused waits, and holds up no other.
   * False if none was due.
   */
  @SuppressWarnings("unchecked") // The query names its result class.
  public boolean deliver(Function<OutboxMessage, Optional<Refusal>> sender) {
    List<OutboxMessage> messages =
        OutboxMessage.getEntityManager()
            .createNativeQuery(
                "SELECT * FROM _drover_outbox WHERE awaited_run IS NULL AND receiver IS NULL AND"
                    + " retry_at <= ?1 ORDER BY retry_at, number LIMIT "
                    + MESSAGES_A_ROUND
                    + " FOR UPDATE SKIP LOCKED",
                OutboxMessage.class)
            .setParameter(1, System.currentTimeMillis())
            .getResultList();
    for (OutboxMessage message : messages) {
      Refusal refusal = sender.apply(message).orElse(null);
      if (refusal == null) {
        message.delete();
      } else {
        putOff(message, refusal.problem());
        if (refusal.blocks()) {
          OutboxMessage.update(
              "retryAt = ?1 where awaitedRun is null and receiver is null and coalesce(replyTo, '')"
                  + " = ?2",
              message.retryAt,
              requireNonNullElse(message.replyTo, ""));
          break;
        }
      }
    }
    return !messages.isEmpty();
  }

  void putOff(OutboxMessage message, String problem) {
    long now = System.currentTimeMillis();
    if (message.failingSince == null) {
      message.failingSince = now;
      LOG.warnf("A message is kept, to be tried again. %s", problem);
    }
    long failingFor = now - message.failingSince;
    message.problem = problem;
    message.retryAt = now + Math.max(LEAST_PAUSE_MILLIS, Math.min(MOST_PAUSE_MILLIS, failingFor));
    if (failingFor > retention.toMillis()) {
      LOG.errorf(
          "A message is given up, after it was refused for as long as runs are kept. %s", problem);
      message.delete();
    }
  }

  public Optional<Trouble> trouble() {
    return OutboxMessage.<OutboxMessage>find("problem is not null order by number")
        .firstResultOptional()
        .map(
            oldest ->
                new Trouble(
                    OutboxMessage.count(
                        "problem is not null or (retryAt > 0 and receiver is null)"),
                    requireNonNull(oldest.problem)));
  }
}
