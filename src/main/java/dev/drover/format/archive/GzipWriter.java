package dev.drover.format.archive;

import dev.drover.definition.Place;
import dev.drover.format.FileDraft;
import dev.drover.format.FormatContext;
import dev.drover.format.FormatWriter;
import dev.drover.format.NamedFile;
import dev.drover.format.RowFormat;
import dev.drover.record.Cell;
import dev.drover.record.Fault;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/** Packs what another writer writes. */
public record GzipWriter(FormatWriter plain) implements FormatWriter {
  @Override
  public void check(Place place) {
    plain.check(place);
  }

  @Override
  public Object appendedValueOf(Cell cell) {
    return plain.appendedValueOf(cell);
  }

  @Override
  public Object valueOf(Cell cell) {
    return plain.valueOf(cell);
  }

  @Override
  public boolean clearsPart() {
    return plain.clearsPart();
  }

  @Override
  public RowFormat open(FileDraft draft, FormatContext context) throws IOException {
    Path current = draft.current();
    Path kept =
        current == null || !(draft.appends() || clearsPart())
            ? null
            : new Archives(context)
                .unpack(List.of(new NamedFile(current, draft.name())), "*")
                .get(0)
                .path();
    RowFormat rows =
        plain.open(
            new FileDraft(
                draft.name(),
                kept == null || Files.size(kept) == 0 ? null : kept,
                draft.appends(),
                draft.fields(),
                draft.warn()),
            context);
    return new RowFormat() {
      @Override
      public @Nullable Fault problemWith(int field, Object value) {
        return rows.problemWith(field, value);
      }

      @Override
      public boolean needsValue(int field) {
        return rows.needsValue(field);
      }

      @Override
      public void requireRoomFor(long count) {
        rows.requireRoomFor(count);
      }

      @Override
      public void write(Iterator<@Nullable Object[]> values, OutputStream out) throws IOException {
        try (OutputStream packed =
            new BufferedOutputStream(
                new GZIPOutputStream(CloseShieldOutputStream.wrap(out), 1 << 16))) {
          rows.write(values, CloseShieldOutputStream.wrap(packed));
        }
      }
    };
  }
}
