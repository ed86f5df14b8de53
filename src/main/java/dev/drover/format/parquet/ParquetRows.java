package dev.drover.format.parquet;

import dev.drover.format.FileDraft;
import dev.drover.format.FormatContext;
import dev.drover.format.NamedFile;
import dev.drover.format.RowFormat;
import dev.drover.format.output.AppendedColumns;
import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.Values;
import dev.drover.record.flow.Iterators;
import dev.drover.scratch.Scratch;
import dev.drover.settings.Limits;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Writes a Parquet file, or adds row groups to one in the types that it has. */
final class ParquetRows implements RowFormat {
  private final FileDraft draft;
  private final Scratch scratch;
  private final List<NewColumn> fresh;
  private final @Nullable Kept kept;

  /** A file that is added to, and an encoder for each field. */
  private record Kept(
      Path file, MessageType schema, AppendedColumns placement, List<ColumnEncoder> encoders) {}

  ParquetRows(FileDraft draft, FormatContext context) throws IOException {
    this.draft = draft;
    this.scratch = context.scratch();
    this.fresh = draft.fields().list().stream().map(NewColumn::new).toList();
    Path current = draft.current();
    this.kept =
        draft.appends() && current != null
            ? keep(new NamedFile(current, draft.name()), context.limits())
            : null;
  }

  private Kept keep(NamedFile file, Limits limits) throws IOException {
    try (ParquetFile open = new ParquetFile(file, limits)) {
      MessageType schema = open.schema();
      AppendedColumns placement =
          AppendedColumns.byName(draft, schema.getFields().stream().map(Type::getName).toList());
      placement.applies(draft, true);
      ColumnEncoder[] encoders = new ColumnEncoder[fresh.size()];
      for (int position = 0; position < schema.getFieldCount(); position++) {
        Type column = schema.getType(position);
        int field = placement.fieldAt().get(position);
        boolean fits =
            field < 0
                ? !column.isRepetition(Type.Repetition.REQUIRED)
                : column.isPrimitive()
                    && !column.isRepetition(Type.Repetition.REPEATED)
                    && new ColumnEncoder(column.asPrimitiveType()).isSupported();
        if (!fits) {
          throw new DroverException(
              ErrorCode.UNWRITABLE_FILE,
              "Nothing can be appended to %s: its column %s %s."
                  .formatted(
                      file.name(),
                      Values.quote(column.getName()),
                      field < 0
                          ? "needs a value. Add a field for it"
                          : "has a type that Drover does not write (%s). Leave that field out, or write another file"
                              .formatted(column.isPrimitive() ? column : "nested")));
        } else if (field >= 0) {
          encoders[field] = new ColumnEncoder(column.asPrimitiveType());
        }
      }
      return new Kept(file.path(), schema, placement, List.of(encoders));
    }
  }

  @Override
  public @Nullable Fault problemWith(int field, Object value) {
    if (kept == null) {
      return fresh.get(field).take(value);
    }
    try {
      kept.encoders().get(field).encode(value);
      return null;
    } catch (BadValue e) {
      return e.fault();
    }
  }

  @Override
  public boolean needsValue(int field) {
    return kept != null
        && kept.encoders().get(field).column().isRepetition(Type.Repetition.REQUIRED);
  }

  @Override
  public void write(Iterator<@Nullable Object[]> rows, OutputStream out) throws IOException {
    Path added = scratch.newFile();
    if (kept == null) {
      RowGroupWriter.write(
          new MessageType("drover", fresh.stream().<Type>map(NewColumn::type).toList()),
          rows,
          added);
      Files.copy(added, out);
    } else {
      Path joined = scratch.newFile();
      RowGroupWriter.write(kept.schema(), Iterators.map(rows, kept.placement()::arrange), added);
      RowGroupWriter.join(kept.schema(), List.of(kept.file(), added), joined);
      Files.copy(joined, out);
      Files.delete(joined);
    }
    Files.delete(added);
  }
}
