package dev.drover.consumer.table;

import dev.drover.sql.Session;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.sink.Sink;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.Optional;

/** How a table sink reaches its table, and what a commit means there. */
interface TableAccess extends AutoCloseable {
  Session session();

  RowStore rows(TableLoad load);

  /** The last transaction that another database has, or 0. */
  long lastSerial();

  /** What a user should know about this way of writing. */
  Optional<String> caveat();

  void commit(Sink.Checkpoint checkpoint) throws SQLException;

  default void forgetPosition() {}

  @Override
  void close();
}
