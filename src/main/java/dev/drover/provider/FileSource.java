package dev.drover.provider;

import static java.util.stream.Collectors.joining;

import dev.drover.definition.Selector;
import dev.drover.format.ExcelOptions;
import dev.drover.format.FileFormat;
import dev.drover.format.NamedFile;
import dev.drover.format.RawRow;
import dev.drover.format.TextOptions;
import dev.drover.record.DataRecord;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.Fingerprint;
import dev.drover.record.Identifiers;
import dev.drover.record.Iterators;
import dev.drover.record.Source;
import dev.drover.record.Values;
import dev.drover.scratch.Cursor;
import dev.drover.step.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One or more text files or workbooks, each with a header of its own. */
public final class FileSource implements RecordSource {
  private record Part(Grid grid, Header header, Map<String, Integer> positions) {}

  private final String step;
  private final Workspace workspace;
  private final List<Part> parts = new ArrayList<>();
  private final Fields columns;

  public FileSource(
      String step,
      List<NamedFile> files,
      TextOptions text,
      ExcelOptions excel,
      ColumnRequest request,
      Workspace workspace) {
    this.step = step;
    this.workspace = workspace;
    Map<String, Field> found = new LinkedHashMap<>();
    for (NamedFile file : files) {
      workspace.stopCheck().run();
      Grid grid =
          file.format() == FileFormat.TEXT
              ? new TextGrid(file, text, request, workspace)
              : new SheetGrid(file, excel, request, workspace);
      Header header = grid.header();
      if (header == null) {
        requireEmpty(grid);
        continue;
      }
      if (grid.isHeaderInDoubt()) {
        workspace
            .warnings()
            .add(
                step,
                "%s, line %d: this is taken for the header, and what stands above it for a title. Set the header option to make sure."
                    .formatted(file.name(), grid.headerRow()));
      }
      Map<String, Integer> positions = new HashMap<>();
      request
          .pick(header, file.name())
          .forEach(
              (id, position) -> {
                positions.put(Identifiers.fold(id), position);
                found.putIfAbsent(Identifiers.fold(id), column(id, header, position));
                warnIfRepeated(file, header, position, id, request);
              });
      parts.add(new Part(grid, header, positions));
    }
    columns = parts.isEmpty() ? request.withoutHeader() : new Fields(List.copyOf(found.values()));
    parts.forEach(part -> requireWantedColumns(part, request));
  }

  static Field column(String id, Header header, int position) {
    String text = header.texts().get(position);
    return new Field(
        id,
        text.isEmpty() ? id : text,
        FieldType.UNTYPED,
        Field.UNLIMITED,
        Field.UNLIMITED,
        false,
        false);
  }

  private void requireEmpty(Grid grid) {
    try (Cursor<RawRow> rows = grid.rows()) {
      while (rows.hasNext()) {
        if (!rows.next().isBlank()) {
          throw new DroverException(
              ErrorCode.COLUMN_NOT_FOUND,
              "%s, line %d: there is no header here. Set the header option to its row."
                  .formatted(grid.file().name(), grid.options().header().number()));
        }
      }
    }
    workspace.warnings().add(step, grid.file().name() + " is empty.");
  }

  private void warnIfRepeated(
      NamedFile file, Header header, int position, String id, ColumnRequest request) {
    Selector declared = request.declared() == null ? null : request.declared().get(id);
    if ((declared == null ? request.isWanted(id) : declared.name() != null)
        && header.isRepeated(position)) {
      workspace
          .warnings()
          .add(
              step,
              "%s has several columns named %s, and %s is the one at position %d. Set the field's column to choose another."
                  .formatted(
                      file.name(), Values.quote(header.texts().get(position)), id, position + 1));
    }
  }

  /** Otherwise one file's missing column would blank what the other files fill. */
  private void requireWantedColumns(Part part, ColumnRequest request) {
    for (Field column : columns) {
      if (!part.positions().containsKey(Identifiers.fold(column.id()))
          && request.isWanted(column.id())) {
        throw ColumnRequest.missing(
            Selector.named(column.name()), part.header(), part.grid().file().name());
      }
    }
  }

  @Override
  public Fields columns() {
    return columns;
  }

  @Override
  public Iterator<DataRecord> records() {
    return Iterators.flatten(
        parts.iterator(),
        part ->
            workspace
                .scratch()
                .own(
                    new GridRecords(
                        part.grid(),
                        part.header(),
                        new Source(step, part.grid().file().name(), columns.ids()),
                        columns.ids().stream()
                            .mapToInt(id -> part.positions().getOrDefault(Identifiers.fold(id), -1))
                            .toArray())));
  }

  @Override
  public long size() {
    return parts.stream().mapToLong(part -> part.grid().lines() - part.grid().headerRow()).sum();
  }

  @Override
  public String fingerprint() {
    return Fingerprint.of(
        parts.stream()
            .map(part -> part.grid().file())
            .map(file -> file.name() + Fingerprint.of(file.path()))
            .collect(joining("/")));
  }
}
