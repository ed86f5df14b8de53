package dev.drover.consumer.table;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.drover.consumer.table.lists.ListDates;
import dev.drover.consumer.table.merge.MergeState;
import dev.drover.consumer.table.merge.RecordValidator;
import dev.drover.consumer.table.write.BatchWriter;
import dev.drover.definition.Json;
import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.DataObject;
import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import dev.drover.sql.rows.RowStore;
import dev.drover.sql.rows.Sequences;
import dev.drover.step.Lease;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.JournalShape;
import dev.drover.step.sink.ResumableState;
import dev.drover.step.sink.Sink;
import dev.drover.step.sink.SinkFeatures;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Edits made by hand, in one transaction: first the deletes, and then each record's row. A record
 * is the JSON of the fields that it sets, so that the others stay as they are.
 */
public final class EditSink implements Sink, ResumableState {
  /** What a record's second value is if its row must be new, or must be there. */
  public static final String INSERT = "insert";

  public static final String UPDATE = "update";

  /** What comes before the records: rows that must be as given, and the keys to delete. */
  public record Opening(
      List<Map<String, @Nullable String>> expect, List<Map<String, @Nullable String>> delete) {}

  /** What writes the rows that have just these fields. */
  private record FieldsWriter(
      RecordValidator validator, StoredSpellings spellings, BatchWriter writer, MergeState state) {}

  private final String step;
  private final DataObject.Rows target;
  private final Opening opening;
  private final Workspace workspace;
  private final TableLoad whole;
  private final Map<List<Integer>, FieldsWriter> writers = new HashMap<>();
  private @Nullable Lease lease;
  private @Nullable TargetConnection connection;

  /** Set once the open transaction has made its deletes. */
  private @Nullable RowDeletes deleted;

  public EditSink(String step, DataObject.Rows target, Opening opening, Workspace workspace) {
    this.step = step;
    this.target = target;
    this.opening = opening;
    this.workspace = workspace;
    this.whole = TableLoad.plain(step, target, target.table().writable());
  }

  @Override
  public SinkFeatures features() {
    return new SinkFeatures(JournalShape.of(whole), this, null, null);
  }

  @Override
  public long open(Lease granted) {
    String unwritable = target.table().unwritable();
    if (unwritable != null) {
      throw new DroverException(ErrorCode.TARGET_UNSUITABLE, unwritable);
    }
    lease = granted;
    sql(open -> open.session().commit());
    return requireNonNull(connection).lastSerial();
  }

  @Override
  public void write(Iterable<Entry> entries, Effects effects) {
    sql(
        open -> {
          begin(open, effects);
          for (Entry entry : entries) {
            if (!effects.isHopeless()) {
              put(entry, open, effects);
            }
          }
        });
  }

  private RowDeletes begin(TargetConnection open, Effects effects) throws SQLException {
    if (deleted == null) {
      open.session().checkConstraintsAtOnce();
      for (Map<String, @Nullable String> row : opening.expect) {
        new ExpectedRows(whole, open.rows(whole)).require(row);
      }
      deleted = new RowDeletes(whole, open.rows(whole), workspace);
      deleted.apply(opening.delete, effects);
    }
    return deleted;
  }

  private void put(Entry given, TargetConnection open, Effects effects) throws SQLException {
    EditedRow row;
    try {
      row = EditedRow.of(textsOf(given), target.table());
      boolean isNew = row.storedIn(open.rows(whole), whole).isEmpty();
      if ((isNew ? UPDATE : INSERT).equals(given.values()[1])) {
        throw new BadValue(
            isNew ? ErrorCode.NO_MATCH : ErrorCode.DUPLICATE_KEY,
            (isNew ? "The row %s is no longer there." : "There is a row %s already.")
                .formatted(whole.keyOf(row.values())));
      } else if (isNew) {
        row.requireComplete(target.table());
      }
    } catch (BadValue e) {
      effects.refused(given.refused(e.fault()));
      return;
    }
    FieldsWriter writer = writerOf(row.given(), open);
    Entry entry = writer.validator.admit(new Entry(given.position(), given.record(), row.values()));
    writer.writer.write(writer.spellings.applyTo(List.of(entry)), false, null, effects);
    // Its parent might come with other fields, and so through another writer.
    writer.state.waitingChildren.abandon(entry.position(), effects);
  }

  private static Map<String, @Nullable String> textsOf(Entry edit) {
    return Json.read(String.valueOf(edit.record().values()[0]), new TypeReference<>() {});
  }

  @Override
  public String nameOf(Entry entry) {
    return EditedRow.nameOf(textsOf(entry), target.table());
  }

  private FieldsWriter writerOf(List<Integer> linked, TargetConnection open) throws SQLException {
    FieldsWriter writer = writers.get(linked);
    if (writer == null) {
      TableLoad load = TableLoad.plain(step, target, linked);
      Session session = open.session();
      RowStore rows = open.rows(load);
      MergeState state = new MergeState(load, new ListDates(load).later(), workspace.scratch());
      Sequences sequences =
          new Sequences(
              session, load.table(), linked, warning -> workspace.warnings().add(step, warning));
      writer =
          new FieldsWriter(
              new RecordValidator(load, session, () -> null),
              new StoredSpellings(load, rows, session),
              new BatchWriter(load, rows, state, sequences, workspace),
              state);
      writers.put(linked, writer);
    }
    return writer;
  }

  @Override
  public void finish(Ending ending, Effects effects) {
    sql(open -> begin(open, effects).requireNoOrphan());
  }

  @Override
  public void commit(Checkpoint checkpoint) {
    sql(open -> open.commit(checkpoint));
  }

  @Override
  public void rollback() {
    close();
  }

  @Override
  public void complete(Checkpoint fence) {}

  @Override
  public void close() {
    if (connection != null) {
      connection.close();
    }
    connection = null;
    deleted = null;
    writers.clear();
  }

  private interface SqlAction {
    void run(TargetConnection open) throws SQLException;
  }

  private void sql(SqlAction action) {
    SqlTable table = target.table();
    try {
      if (connection == null) {
        connection =
            new TargetConnection(
                table.database(), List.of(table), requireNonNull(lease), workspace.repository());
        connection.takeOver(workspace.stopCheck());
      }
      action.run(connection);
    } catch (SQLException e) {
      throw table.database().failure(e);
    }
  }

  @Override
  public void forget() {
    if (connection != null) {
      connection.forgetPosition();
    }
  }
}
