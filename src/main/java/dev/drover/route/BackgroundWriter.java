package dev.drover.route;

import dev.drover.record.DroverException;
import dev.drover.record.flow.Chunk;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jboss.logging.MDC;

/**
 * Settles a consumer's transactions on a thread of their own, so that the database works while the
 * next ones are read. Where reading notices a failure depends on the records alone, which keeps the
 * counts of a failed run the same each time.
 */
final class BackgroundWriter {
  private static final long MOST_BYTES = 4 * Chunk.MOST_BYTES;

  /** Enough for the next to be ready when it can begin. The collector has to copy all that wait. */
  private static final int MOST_UNDER_WAY = 4;

  private record Passed(CompletableFuture<Void> settled, long weight) {}

  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(work -> new Thread(work, "drover-writer"));
  private final Deque<Passed> underWay = new ArrayDeque<>();
  private final Map<String, Object> logContext = MDC.getMap();
  private CompletableFuture<Void> latest = CompletableFuture.completedFuture(null);
  private long weight;

  /** One that is last, doomed or heavy is settled here and now, after the others. */
  void pass(Transaction transaction, Runnable settling) {
    long more = Math.max(1, transaction.entries().weight());
    if (transaction.isLast() || transaction.isDoomed() || more >= Transaction.MOST_BYTES) {
      drainTo(0);
      settling.run();
      return;
    }
    transaction.load().expect(transaction);
    latest =
        latest.thenRunAsync(
            () -> {
              logContext.forEach(MDC::put);
              settling.run();
            },
            thread);
    underWay.add(new Passed(latest, more));
    weight += more;
    drainTo(MOST_BYTES);
  }

  private void drainTo(long left) {
    Passed awaited = null;
    while (weight > left || underWay.size() > MOST_UNDER_WAY) {
      awaited = underWay.remove();
      weight -= awaited.weight();
    }
    try {
      if (awaited != null) {
        awaited.settled().join();
      }
    } catch (CompletionException e) {
      throw DroverException.from(e);
    }
  }

  /**
   * What was passed is settled, even if reading has failed since. A failure in that came first, and
   * so stands.
   */
  void finish() {
    try {
      drainTo(0);
    } finally {
      thread.shutdown();
    }
  }
}
