package dev.drover.consumer.table.write;

import static java.util.Objects.requireNonNull;

import dev.drover.sql.Session;
import dev.drover.sql.SpareConnection;
import dev.drover.sql.rows.RowStore;
import dev.drover.sql.rows.SqlRows;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Begins a load's next transaction on a spare connection, while this one is finished and committed.
 * When its turn comes, the two connections change places. If anything goes wrong, the spare one is
 * closed, and the transaction is begun again in the usual way.
 *
 * @param <T> what the first work of a transaction gives
 */
final class HeadStart<T> implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger(HeadStart.class);

  /** In transactions. So a short load asks for no connection. Each loss of one doubles it. */
  private static final int FIRST_WAIT = 8;

  /** Runs on another thread. */
  interface Work<T> {
    T run(RowStore spare) throws SQLException;
  }

  private final TableLoad load;
  private final Session session;
  private final String tag;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(work -> new Thread(work, "drover-head-start"));
  private @Nullable CompletableFuture<Optional<SqlRows>> spare;
  private @Nullable CompletableFuture<Optional<T>> begun;
  private long wait = FIRST_WAIT;
  private long waited;

  /** Takes the tag that the session has. */
  HeadStart(TableLoad load, Session session, String tag) {
    this.load = load;
    this.session = session;
    this.tag = tag;
  }

  /** The work is done only if a spare connection is ready. */
  void begin(Work<T> work) throws SQLException {
    if (spare == null && ++waited >= wait) {
      SpareConnection connection = SpareConnection.beside(session, load.table().database(), tag);
      spare =
          attempt(
              () ->
                  connection
                      .open()
                      .map(other -> SqlRows.of(other, load.table(), load.key(), load.linked())));
    } else if (spare != null && spare.isDone() && spare.join().isPresent()) {
      SqlRows rows = spare.join().get();
      begun = attempt(() -> Optional.of(work.run(rows)));
    }
  }

  /** Between transactions: waits for what was begun, and makes it the session's transaction. */
  Optional<T> adopt() {
    Optional<T> result = begun == null ? Optional.empty() : begun.join();
    if (result.isPresent()) {
      session.takeTransactionOf(requireNonNull(spare).join().orElseThrow().session());
      begun = null;
    } else if (begun != null) {
      closeSpare().join();
    }
    return result;
  }

  /** Takes back what was begun. It does not wait, since that may be waiting for someone's lock. */
  @SuppressWarnings("FutureReturnValueIgnored")
  void abandon() {
    if (begun != null) {
      closeSpare();
    }
  }

  private CompletableFuture<?> closeSpare() {
    CompletableFuture<Optional<SqlRows>> closing = requireNonNull(spare);
    spare = null;
    begun = null;
    waited = 0;
    wait *= 2;
    return attempt(
        () -> {
          if (closing.join().isPresent()) {
            closing.join().get().session().close();
          }
          return Optional.empty();
        });
  }

  private <R> CompletableFuture<Optional<R>> attempt(Callable<Optional<R>> work) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return work.call();
          } catch (Exception e) {
            LOG.debugf("%s goes on without a spare connection: %s", load.step(), e.getClass());
            return Optional.empty();
          }
        },
        thread);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored")
  public void close() {
    boolean isIdle = begun == null && spare != null && spare.isDone();
    if (isIdle) {
      closeSpare().join();
    } else if (spare != null) {
      closeSpare();
    }
    thread.shutdown();
  }
}
