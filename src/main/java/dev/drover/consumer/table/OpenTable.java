package dev.drover.consumer.table;

import dev.drover.consumer.table.merge.MergeState;
import dev.drover.consumer.table.merge.RecordValidator;
import dev.drover.consumer.table.write.BatchRouter;
import dev.drover.consumer.table.write.BatchWriter;
import dev.drover.record.row.Period;
import dev.drover.sql.Session;
import dev.drover.sql.rows.RowStore;
import dev.drover.sql.rows.Sequences;
import dev.drover.step.Workspace;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that works through one connection of a table sink. */
record OpenTable(
    Session session,
    RowStore rows,
    RecordValidator validator,
    StoredSpellings spellings,
    BatchWriter writer,
    BatchRouter router) {

  /** Takes the tag that the connection has. */
  static OpenTable through(
      TableAccess connection,
      String tag,
      TableLoad load,
      MergeState mergeState,
      Supplier<@Nullable Period> listSpan,
      Workspace workspace)
      throws SQLException {
    boolean isDryRun = workspace.dryRunState() != null;
    Session session = connection.session();
    RowStore rows = connection.rows(load);
    RecordValidator validator = new RecordValidator(load, session, listSpan);
    Sequences sequences =
        new Sequences(
            session,
            load.table(),
            isDryRun ? List.of() : load.linked(),
            warning -> workspace.warnings().add(load.step(), warning));
    return new OpenTable(
        session,
        rows,
        validator,
        new StoredSpellings(load, rows, session),
        new BatchWriter(load, rows, mergeState, sequences, workspace),
        new BatchRouter(load, validator, rows, sequences, tag, isDryRun));
  }
}
