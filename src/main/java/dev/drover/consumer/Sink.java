package dev.drover.consumer;

import dev.drover.sql.Database;
import dev.drover.sql.Session;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * The target of a consumer. A sink applies records and reports what became of each; its caller owns
 * the transactions and the error action. The calls: {@code open}; any number of transactions, each
 * a {@code write}, a {@code finish} or both, then {@code commit} or {@code rollback}; {@code
 * complete} if the chain succeeded; always {@code close}.
 */
public interface Sink extends AutoCloseable {
  /** Saves a transaction's position, counts, errors and journal through a repository session. */
  interface Checkpoint {
    void save(Session session) throws SQLException;

    /** For a target that cannot share a transaction with the repository. */
    default void saveAlone(Database repository) {
      repository.transact(
          session -> {
            save(session);
            return true;
          });
    }
  }

  /**
   * What is known once the input has ended.
   *
   * @param lostRecords whether any went to an error output on the way
   */
  record Ending(long records, boolean lostRecords) {}

  /** Changes nothing. */
  void open();

  /**
   * Applies the entries as if one at a time. Each is accepted or refused, a bad one always refused,
   * unless it has to wait for a later one.
   */
  void write(Iterable<Entry> entries, Effects effects);

  /** No more input will come: refuses the entries that still wait, from this position on. */
  default void abandonWaiting(long fromPosition, Effects effects) {}

  /** Hears of each entry that is skipped for good. */
  default void leaveOut(Entry entry) {}

  /** Does what has to wait for the end of the input. */
  void finish(Ending ending, Effects effects);

  void commit(Checkpoint checkpoint);

  void rollback();

  /** Makes the load visible, where commits have not done that. */
  default void complete() {}

  /** What goes into the journal, or null if nothing does. */
  default @Nullable JournalShape journalShape() {
    return null;
  }

  @Override
  void close();
}
