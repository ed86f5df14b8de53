package dev.drover.run.changes;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.FieldType;
import dev.drover.record.row.Key;
import dev.drover.repository.DataObject;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.Page;
import dev.drover.repository.TargetIdentity;
import dev.drover.run.checkpoint.PieceTable;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import dev.drover.step.sink.JournalShape;
import jakarta.enterprise.context.ApplicationScoped;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One row's changes, from the journals of the runs that are kept. */
@ApplicationScoped
public class RowHistory {
  /** A change, and the run that made it. */
  public record Entry(
      String run,
      String task,
      Instant time,
      @Nullable String startedBy,
      String change,
      @Nullable Map<String, @Nullable Object> before,
      @Nullable Map<String, @Nullable Object> after) {}

  /** One step of a real run that wrote to the table. */
  private record Writer(
      long number,
      int step,
      String run,
      String task,
      @Nullable String startedBy,
      LocalDateTime startedAt,
      JournalShape shape) {}

  private record Block(Writer writer, long place, LocalDateTime time) {}

  /** Newest first. Writes to one table take turns, so time orders those of different runs. */
  private static final Comparator<Block> ORDER =
      Comparator.comparing(Block::time)
          .thenComparingLong(block -> block.writer.number)
          .thenComparingInt(block -> block.writer.step)
          .thenComparingLong(Block::place)
          .reversed();

  private final ObjectStore store;
  private final Database repository;

  RowHistory(ObjectStore store, Database repository) {
    this.store = store;
    this.repository = repository;
  }

  /** Takes a text for each field of the key. A versioned dictionary gives all versions' changes. */
  public Page<Entry> page(String id, List<String> keyTexts, @Nullable String after, int limit) {
    if (!(store.catalog().resolve(store.get(id).id) instanceof DataObject.Rows rows)
        || rows.table().key().isEmpty()) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          "Only a table with a key, or a dictionary, has a history of each row.");
    }
    RowMatcher row = new RowMatcher(rows.table(), keyTexts);
    Key start = Page.place(after, Collections.nCopies(4, FieldType.INTEGER));
    boolean hasStarted = start.equals(Key.EMPTY);
    Page.Builder<Entry> page = new Page.Builder<>(limit);
    for (Block block : blocksOf(rows)) {
      Writer writer = block.writer;
      Iterator<PieceTable.Item> stored =
          PieceTable.JOURNAL.readStep(repository, writer.number, writer.step, block.place - 1);
      // Retention may have taken it meanwhile.
      List<ChangeEntry> changes =
          stored.hasNext() ? row.newestFirstIn(stored.next().bytes(), writer.shape) : List.of();
      for (int number = 0; number < changes.size(); number++) {
        ChangeEntry change = changes.get(number);
        Key place =
            new Key(new Object[] {writer.number, (long) writer.step, block.place, (long) number});
        Entry entry =
            new Entry(
                writer.run,
                writer.task,
                block.time.toInstant(ZoneOffset.UTC),
                writer.startedBy,
                change.change(),
                change.before(),
                change.after());
        if (hasStarted && !page.add(entry, place, change.weight())) {
          return page.build();
        }
        hasStarted |= place.equals(start);
      }
    }
    return page.build();
  }

  private List<Block> blocksOf(DataObject.Rows rows) {
    String identity = TargetIdentity.of(rows);
    List<Block> blocks = new ArrayList<>();
    repository.transact(
        session -> {
          for (Writer writer : writers(session, identity, rows)) {
            blocks.addAll(
                session.list(
                    "SELECT place, written_at FROM _drover_journal WHERE run = ? AND step_number ="
                        + " ? AND piece = 0",
                    found ->
                        new Block(
                            writer,
                            found.getLong(1),
                            requireNonNullElse(
                                found.getObject(2, LocalDateTime.class), writer.startedAt)),
                    writer.number,
                    writer.step));
          }
          return true;
        });
    blocks.sort(ORDER);
    return blocks;
  }

  /** The first runs did not keep their target, and are known by the name that they wrote to. */
  private static List<Writer> writers(Session session, String identity, DataObject.Rows rows)
      throws SQLException {
    List<Writer> writers = new ArrayList<>();
    session.forEach(
        "SELECT c.run, c.step_number, r.id, r.task, r.started_by, r.started_at, c.journal_shape,"
            + " c.target FROM _drover_checkpoint c JOIN _drover_run r ON r.number = c.run WHERE"
            + " (c.target = ? OR c.target IS NULL) AND c.journal_shape IS NOT NULL AND NOT"
            + " r.dry_run",
        new Object[] {identity},
        found -> {
          JournalShape shape = Json.read(found.getString(7), new TypeReference<>() {});
          if (found.getString(8) != null || shape.object().equalsIgnoreCase(rows.id())) {
            writers.add(
                new Writer(
                    found.getLong(1),
                    found.getInt(2),
                    found.getString(3),
                    found.getString(4),
                    found.getString(5),
                    found.getObject(6, LocalDateTime.class),
                    shape));
          }
        });
    return writers;
  }
}
