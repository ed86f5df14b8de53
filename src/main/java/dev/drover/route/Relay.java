package dev.drover.route;
import dev.drover.record.DroverException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jboss.logging.MDC;
import static java.util.Objects.requireNonNullElse;

/**
 * Settles a consumer's transactions on a thread of their own, so that the database works while the next one is read. A failure is noticed a fixed number of transactions later,
 * which keeps the counts of a failed run the same each time.
 */
final class Relay {
  private static final int MOST_UNDER_WAY = 2;

  private final ExecutorService thread = Executors.newSingleThreadExecutor(work -> new Thread(work, "drover-writer"));
  private final Deque<CompletableFuture<Void>> underWay = new ArrayDeque<>();
  private final Map<String, Object> logContext = MDC.getMap();

  /** One that is last or heavy is settled here and now, after the others. */
  void pass(Transaction transaction, Runnable settling) {
    boolean goesAlone = transaction.isLast() || !transaction.entries().isLight();
    if (!goesAlone) { transaction.load().expect(transaction); }
    awaitAllBut(goesAlone ? 0 : MOST_UNDER_WAY - 1);
    if (goesAlone) { settling.run(); }
    else {
      underWay.add(requireNonNullElse(underWay.peekLast(), CompletableFuture.<Void>completedFuture(null)).thenRunAsync(() -> { logContext.forEach(MDC::put); settling.run(); }, thread)); } }

  private void awaitAllBut(int count) {
    try {
      while (underWay.size() > count) { underWay.remove().join(); }
    } catch (CompletionException e) {
      underWay.clear();
      throw DroverException.from(e); } }

  /** What was passed is settled, even if reading has failed since. A failure in that came first, and so stands. */
  void finish() { try { awaitAllBut(0); } finally { thread.shutdown(); } }
}
