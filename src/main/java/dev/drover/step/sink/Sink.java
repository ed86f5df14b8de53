package dev.drover.step.sink;

import dev.drover.sql.Database;
import dev.drover.sql.Session;
import dev.drover.step.Lease;
import java.sql.SQLException;

/**
 * The target of a consumer. A sink applies records and reports what became of each; its caller owns
 * the transactions and the error action. The calls: {@code open}; those of its {@link
 * ResumableState}, in a run that is resumed; any number of transactions, each a {@code write}, a
 * {@code finish} or both, then {@code commit} or {@code rollback}; {@code complete} if the chain
 * succeeded; always {@code close}.
 */
public interface Sink extends AutoCloseable {
  /**
   * A transaction's position, counts, errors and journal. Saving fails if the run has changed
   * hands.
   */
  interface Checkpoint {
    /** For a transaction that did nothing. */
    Checkpoint NONE = session -> {};

    void save(Session session) throws SQLException;

    /** For a target that cannot share a transaction with the repository. */
    default void saveAlone(Database repository) {
      if (!equals(NONE)) {
        repository.transact(
            session -> {
              save(session);
              return true;
            });
      }
    }

    /**
     * Saves it so that it counts only if the target is later found to have the number that this
     * gives.
     */
    default long saveAsPending(Database repository) {
      throw new UnsupportedOperationException("This checkpoint stands for no transaction");
    }

    /** For a target that cannot keep that number: it counts only once it is {@link #confirm}ed. */
    default void saveAsUnconfirmed(Database repository) {
      saveAsPending(repository);
    }

    default void confirm(Database repository, boolean isCommitted) {}
  }

  /**
   * What is known once the input has ended.
   *
   * @param isEmpty whether it had no records, as opposed to none but bad ones
   * @param lostRecords whether any bad one was skipped or went another way before this step
   */
  record Ending(boolean isEmpty, boolean lostRecords) {}

  SinkFeatures features();

  /** Changes no data. Gives the number of the last pending checkpoint that the target has, or 0. */
  long open(Lease lease);

  /**
   * Applies the entries as if one at a time. Each is accepted or refused, a bad one always refused,
   * unless it has to wait for a later one.
   */
  void write(Iterable<Entry> entries, Effects effects);

  /** How a failure names the entry that caused it. */
  default String nameOf(Entry entry) {
    return entry.record().origin().describe();
  }

  /** Does what has to wait for the end of the input. */
  void finish(Ending ending, Effects effects);

  void commit(Checkpoint checkpoint);

  void rollback();

  /**
   * Makes the load visible, where commits have not done that, and only if the fence can be saved.
   */
  void complete(Checkpoint fence);

  @Override
  void close();
}
