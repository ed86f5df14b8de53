package dev.drover.run.changes;

import dev.drover.consumer.table.undo.JournalReader;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.row.Change;
import dev.drover.repository.DataObject;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.Page;
import dev.drover.run.checkpoint.Checkpoints;
import dev.drover.run.checkpoint.EndedRun;
import dev.drover.run.checkpoint.PieceTable;
import dev.drover.run.errors.ErrorLists;
import dev.drover.run.queue.RunQueue;
import dev.drover.run.queue.StoredRun;
import dev.drover.scratch.ChangeBlock;
import dev.drover.sql.Database;
import dev.drover.step.sink.JournalShape;
import dev.drover.task.TaskDefinition;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the changes that a run made, or that a dry run would make. */
@ApplicationScoped
public class ChangeList {
  private final RunQueue queue;
  private final ObjectStore store;
  private final Database repository;

  ChangeList(RunQueue queue, ObjectStore store, Database repository) {
    this.queue = queue;
    this.store = store;
    this.repository = repository;
  }

  public Page<ChangeEntry> page(
      String runId, ChangeFilter filter, @Nullable String after, int limit) {
    StoredRun run = queue.get(runId);
    PieceTable.Address from = ErrorLists.address(after);
    Map<Integer, Checkpoints.Row> rows =
        Checkpoints.read(repository, run).stream()
            .collect(Collectors.toMap(Checkpoints.Row::number, Function.identity()));
    EndedRun targets =
        new EndedRun(
            run,
            TaskDefinition.of(store.definitionAt(run.task, run.taskVersion)),
            store.catalog(),
            repository);
    Page.Builder<ChangeEntry> page = new Page.Builder<>(limit, filter::takes);
    Iterator<PieceTable.Item> blocks = PieceTable.JOURNAL.read(repository, run.number, from);
    for (boolean hasRoom = true; hasRoom && blocks.hasNext(); ) {
      PieceTable.Item block = blocks.next();
      int step = block.address().step();
      Checkpoints.Row row = rows.get(step);
      // A chain that began after the rows were read is left for a later request.
      List<ChangeEntry> changes =
          row == null || (!filter.takesInserts() && ChangeBlock.isOutline(block.bytes()))
              ? List.of()
              : row.shape()
                  .map(shape -> entries(block.bytes(), shape, row, targets))
                  .orElse(List.of());
      long number = block.address().place() - changes.size();
      for (ChangeEntry change : changes) {
        if (++number > from.place() || step > from.step()) {
          hasRoom = page.add(change, ErrorLists.place(step, number), change.weight());
        }
      }
    }
    return page.build();
  }

  private static List<ChangeEntry> entries(
      byte[] block, JournalShape shape, Checkpoints.Row row, EndedRun targets) {
    List<Change> changes = ChangeBlock.unpack(block);
    if (!ChangeBlock.isOutline(block)) {
      return changes.stream().map(change -> ChangeEntry.of(shape, change)).toList();
    }
    List<@Nullable Object @Nullable []> stored = Collections.nCopies(changes.size(), null);
    try {
      JournalReader reader =
          targets.targetOf(row) instanceof DataObject.Rows rows
              ? new JournalReader(rows.table(), shape)
              : null;
      stored = reader != null && reader.fits() ? reader.fillIn(block) : stored;
    } catch (DroverException e) {
      if (e.code() != ErrorCode.NOT_FOUND
          && e.code() != ErrorCode.TABLE_NOT_FOUND
          && e.code() != ErrorCode.TARGET_CHANGED) {
        throw e;
      }
    }
    List<ChangeEntry> entries = new ArrayList<>();
    for (@Nullable Object[] values : stored) {
      entries.add(
          values == null
              ? ChangeEntry.ofOutline(shape, changes.get(entries.size()))
              : ChangeEntry.of(shape, new Change(null, values)));
    }
    return entries;
  }
}
