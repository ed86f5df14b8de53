package dev.drover.run.changes;

import static java.util.Objects.requireNonNull;

import dev.drover.consumer.table.undo.JournalReader;
import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.Fields;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.record.row.Change;
import dev.drover.record.row.RowLine;
import dev.drover.scratch.ChangeBlock;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import dev.drover.step.sink.JournalShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Picks the changes of one key from blocks of the journal, which it is given newest first. */
final class RowMatcher {
  private final SqlTable table;
  private final List<Field> keyFields;
  private final List<Object> key = new ArrayList<>();

  /** The row as the change after this one found it. */
  private @Nullable Map<String, @Nullable Object> foundLater;

  RowMatcher(SqlTable table, List<String> texts) {
    this.table = table;
    this.keyFields = table.key().stream().map(table.fields()::get).toList();
    if (texts.size() != keyFields.size()) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          "Give key once for each of these fields, in order: %s."
              .formatted(String.join(", ", new Fields(keyFields).ids())));
    }
    for (int part = 0; part < texts.size(); part++) {
      try {
        Object value =
            requireNonNull(keyFields.get(part).withRequired(true).accept(texts.get(part)));
        key.add(table.columns().get(table.key().get(part)).type().fit(value));
      } catch (BadValue e) {
        throw new DroverException(ErrorCode.INVALID_REQUEST, "key: " + e.fault().message(), e);
      }
    }
  }

  List<ChangeEntry> newestFirstIn(byte[] block, JournalShape shape) {
    boolean isOutline = ChangeBlock.isOutline(block);
    List<Integer> positions =
        positionsIn(isOutline ? shape.rowKey() : shape.fields(), new Fields(keyFields).ids());
    List<Change> changes = positions.contains(-1) ? List.of() : ChangeBlock.unpack(block);
    List<ChangeEntry> entries = new ArrayList<>();
    for (int number = changes.size() - 1; number >= 0; number--) {
      Change change = changes.get(number);
      if (hasKey(change.before(), positions) || hasKey(change.after(), positions)) {
        ChangeEntry entry =
            isOutline ? filledIn(block, number, change, shape) : ChangeEntry.of(shape, change);
        entries.add(entry);
        foundLater = entry.before();
      }
    }
    return entries;
  }

  private static List<Integer> positionsIn(List<String> ids, List<String> wanted) {
    List<String> folded = ids.stream().map(Identifiers::fold).toList();
    return wanted.stream().map(id -> folded.indexOf(Identifiers.fold(id))).toList();
  }

  /** A field may have had another type then. */
  private boolean hasKey(@Nullable Object @Nullable [] row, List<Integer> positions) {
    for (int part = 0; row != null && part < key.size(); part++) {
      Object stored = row[positions.get(part)];
      Object wanted = key.get(part);
      if (stored == null
          || !(stored.getClass() == wanted.getClass()
              ? SqlColumn.same(stored, wanted)
              : Values.text(wanted).equals(Values.textOrNull(stored)))) {
        return false;
      }
    }
    return row != null;
  }

  /**
   * An outline has only a checksum, which tells whether the next change, or else the table, has the
   * row as it was inserted.
   */
  private ChangeEntry filledIn(byte[] block, int number, Change outline, JournalShape shape) {
    @Nullable Object[] parts = requireNonNull(outline.after());
    @Nullable Object[] row;
    if (foundLater != null) {
      row = shape.fields().stream().map(foundLater::get).toArray();
      long checksum = new RowLine(positionsIn(shape.fields(), shape.linked()), 1).add(row);
      row = Objects.equals(parts[parts.length - 1], checksum) ? row : null;
    } else {
      JournalReader reader = new JournalReader(table, shape);
      row = reader.fits() ? reader.fillIn(block).get(number) : null;
    }
    return row == null
        ? ChangeEntry.ofOutline(shape, outline)
        : ChangeEntry.of(shape, new Change(null, row));
  }
}
