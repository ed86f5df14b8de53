package dev.drover.run.changes;

import dev.drover.record.row.Change;
import dev.drover.repository.Page;
import dev.drover.run.checkpoint.Checkpoints;
import dev.drover.run.checkpoint.PieceTable;
import dev.drover.run.errors.ErrorLists;
import dev.drover.run.queue.RunQueue;
import dev.drover.run.queue.StoredRun;
import dev.drover.scratch.ChangeBlock;
import dev.drover.sql.Database;
import dev.drover.step.sink.JournalShape;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the changes that a dry run would make. Its journal is whole, so it needs no definition, and
 * may have none that is saved.
 */
@ApplicationScoped
public class DryRunChanges {
  private final RunQueue queue;
  private final Database repository;

  DryRunChanges(RunQueue queue, Database repository) {
    this.queue = queue;
    this.repository = repository;
  }

  /** Empty for a real run. */
  public Optional<Page<ChangeEntry>> page(
      String runId, ChangeFilter filter, @Nullable String after, int limit) {
    return Optional.of(queue.get(runId))
        .filter(run -> run.dryRun)
        .map(run -> page(run, ErrorLists.address(after), new Page.Builder<>(limit, filter::takes)));
  }

  private Page<ChangeEntry> page(
      StoredRun run, PieceTable.Address from, Page.Builder<ChangeEntry> page) {
    for (Checkpoints.Row row : Checkpoints.read(repository, run)) {
      JournalShape shape = row.shape().orElse(null);
      long passed = row.number() == from.step() ? from.place() : 0;
      Iterator<PieceTable.Item> blocks =
          PieceTable.JOURNAL.readStep(repository, run.number, row.number(), passed);
      while (shape != null && row.number() >= from.step() && blocks.hasNext()) {
        PieceTable.Item block = blocks.next();
        List<Change> changes = ChangeBlock.unpack(block.bytes());
        long number = block.address().place() - changes.size();
        for (Change change : changes) {
          if (++number > passed
              && !page.add(
                  ChangeEntry.of(shape, change),
                  ErrorLists.place(row.number(), number),
                  change.weight())) {
            return page.build();
          }
        }
      }
    }
    return page.build();
  }
}
