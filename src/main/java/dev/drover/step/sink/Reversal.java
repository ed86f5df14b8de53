package dev.drover.step.sink;

import dev.drover.record.flow.Counts;
import dev.drover.record.row.Key;
import dev.drover.scratch.Journal;
import dev.drover.scratch.TypedDiskMap;
import dev.drover.sql.Session;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes back what one consumer did. The calls come in this order, each for all reversals before the
 * next, in one transaction.
 */
public interface Reversal {
  /** The keys in {@code seen} have been judged by a later change of the same run. */
  void check(Session session, TypedDiskMap<Long> seen, Conflicts conflicts) throws SQLException;

  /** Takes a {@code seen} of its own. */
  void apply(Session session, TypedDiskMap<Long> seen, Conflicts conflicts)
      throws SQLException, IOException;

  /** Whether what is restored fits the rows that have come since. */
  default void verify(Session session, Conflicts conflicts) throws SQLException {}

  /** Of its own changes, so that it can be undone in turn. */
  JournalShape shape();

  Journal journal();

  Counts counts();

  /** What an undo of this undo needs beside the journal. */
  default List<Key> notes() {
    return List.of();
  }

  /** Of the content that it leaves, if it is a document's. */
  default @Nullable String fingerprint() {
    return null;
  }
}
