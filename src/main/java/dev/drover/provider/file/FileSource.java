package dev.drover.provider.file;

import static java.util.stream.Collectors.joining;

import dev.drover.definition.Selector;
import dev.drover.format.Footer;
import dev.drover.format.FormatReader;
import dev.drover.format.Grid;
import dev.drover.format.Header;
import dev.drover.format.NamedFile;
import dev.drover.format.RawRow;
import dev.drover.record.CellAddress;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.Fingerprint;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Iterators;
import dev.drover.record.flow.Source;
import dev.drover.scratch.Cursor;
import dev.drover.step.Workspace;
import dev.drover.step.source.ColumnMatcher;
import dev.drover.step.source.ColumnRequest;
import dev.drover.step.source.Headers;
import dev.drover.step.source.RecordSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One or more files or sheets, each with a header of its own. */
public final class FileSource implements RecordSource {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Part(Grid grid, Header header, Map<String, Integer> positions, int[] filledDown) {}

  private static final int FILES_DESCRIBED = 3;

  private final String step;
  private final Workspace workspace;
  private final List<Part> parts = new ArrayList<>();
  private final Fields columns;
  private final Set<CellAddress> cells;
  private boolean lacksHeader;
  private long footerRows;

  public FileSource(
      String step,
      List<NamedFile> files,
      Function<String, FormatReader> readerFor,
      ColumnRequest request,
      Workspace workspace) {
    this.step = step;
    this.cells = request.cells();
    this.lacksHeader = files.isEmpty();
    this.workspace = workspace;
    Map<String, Field> found = new LinkedHashMap<>();
    for (NamedFile file : files.stream().map(NamedFile::pinned).toList()) {
      workspace.stopCheck().run();
      for (Grid grid :
          readerFor.apply(file.name()).read(file, request.header(), workspace.formats())) {
        add(grid, request, found);
      }
    }
    found.replaceAll(this::inSharedType);
    columns = parts.isEmpty() ? request.withoutHeader() : new Fields(List.copyOf(found.values()));
    Set<String> wanted = request.wantedAmong(columns);
    parts.forEach(part -> requireColumns(part, wanted));
  }

  private void add(Grid grid, ColumnRequest request, Map<String, Field> found) {
    Header header = grid.header();
    if (header == null) {
      requireEmpty(grid);
      lacksHeader = true;
      return;
    }
    Map<String, Integer> picked = request.pick(header, nameOf(grid));
    picked.forEach((id, position) -> warnIfRepeated(grid.file(), header, position, id, request));
    picked.forEach(
        (id, position) -> {
          if (grid.repeatedElements().contains(header.texts().get(position))
              && (request.declared() != null || request.isWanted(id))) {
            workspace
                .warnings()
                .add(
                    step,
                    "%s repeats in some records of %s, so it is a JSON list in all. Set expand for a record for each."
                        .formatted(id, nameOf(grid)));
          }
        });
    Map<String, Integer> positions = place(picked, header, found, request.declared() == null);
    int[] filledDown =
        grid.options().fillDown().stream()
            .mapToInt(
                id -> {
                  int position =
                      positions.getOrDefault(Identifiers.fold(id), header.find(Selector.named(id)));
                  if (position < 0) {
                    throw ColumnRequest.missing(Selector.named(id), header, nameOf(grid));
                  }
                  return position;
                })
            .toArray();
    parts.add(new Part(grid, header, positions, filledDown));
  }

  private static String nameOf(Grid grid) {
    return grid.file().name()
        + (grid.sheet() == null ? "" : " (sheet " + Values.quote(grid.sheet()) + ")");
  }

  /** A column keeps its file's type as far as all the files agree on it. */
  private Field inSharedType(String foldedId, Field first) {
    Field shared = first;
    for (Part part : first.type() == FieldType.UNTYPED ? List.<Part>of() : parts) {
      Integer position = part.positions().get(foldedId);
      Field own = position == null ? shared : part.header().column(first.id(), position);
      if (own.type() != shared.type()
          || own.length() != shared.length()
          || own.decimals() != shared.decimals()) {
        shared =
            Field.of(first.id(), own.type() == shared.type() ? own.type() : FieldType.UNTYPED)
                .renamed(first.id(), first.name());
      }
    }
    return shared;
  }

  /**
   * Gives the position in this file of each column, by its folded identifier, and adds those that
   * no earlier file had.
   */
  private static Map<String, Integer> place(
      Map<String, Integer> picked, Header header, Map<String, Field> found, boolean byHeader) {
    Map<String, Integer> positions = new HashMap<>();
    if (!byHeader) {
      picked.forEach(
          (id, position) -> {
            positions.put(Identifiers.fold(id), position);
            found.putIfAbsent(Identifiers.fold(id), header.column(id, position));
          });
      return positions;
    }
    Fields own = header.columns();
    List<Field> known = List.copyOf(found.values());
    BitSet taken = new BitSet();
    // The same name comes first, since one that is only alike may be another column's.
    for (UnaryOperator<String> form :
        List.<UnaryOperator<String>>of(UnaryOperator.identity(), Header::gist)) {
      Map<String, Deque<Integer>> free = new HashMap<>();
      IntStream.range(0, own.size())
          .filter(position -> !taken.get(position))
          .forEach(
              position ->
                  free.computeIfAbsent(
                          form.apply(own.get(position).name()), name -> new ArrayDeque<>())
                      .add(position));
      for (Field column : known) {
        Deque<Integer> alike = free.get(form.apply(column.name()));
        if (alike != null
            && !alike.isEmpty()
            && positions.putIfAbsent(Identifiers.fold(column.id()), alike.element()) == null) {
          taken.set(alike.remove());
        }
      }
    }
    for (int position = taken.nextClearBit(0);
        position < own.size();
        position = taken.nextClearBit(position + 1)) {
      Field added =
          ColumnMatcher.apart(own.get(position), id -> found.containsKey(Identifiers.fold(id)));
      found.put(Identifiers.fold(added.id()), added);
      positions.put(Identifiers.fold(added.id()), position);
    }
    return positions;
  }

  private void requireEmpty(Grid grid) {
    try (Cursor<RawRow> rows = grid.rows()) {
      while (rows.hasNext()) {
        if (!rows.next().isBlank()) {
          throw new DroverException(
              ErrorCode.COLUMN_NOT_FOUND,
              "%s, line %d: there is no header here. Set the header option to its row."
                  .formatted(nameOf(grid), grid.options().header().number()));
        }
      }
    }
    workspace.warnings().add(step, nameOf(grid) + " is empty.");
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
  private void requireColumns(Part part, Set<String> wanted) {
    for (Field column : columns) {
      if (!part.positions().containsKey(Identifiers.fold(column.id()))
          && wanted.contains(column.id())) {
        throw ColumnRequest.missing(
            Selector.named(column.name()), part.header(), nameOf(part.grid()));
      }
    }
  }

  @Override
  public Fields columns() {
    return columns;
  }

  @Override
  public Headers headers() {
    return new Headers(
        parts.stream().limit(FILES_DESCRIBED).map(part -> part.grid().file().name()).toList(),
        parts.stream()
            .limit(FILES_DESCRIBED)
            .map(
                part ->
                    " The headers of %s are: %s."
                        .formatted(part.grid().file().name(), part.header().describe()))
            .collect(joining()),
        parts.stream().flatMap(part -> part.header().texts().stream()).collect(Collectors.toSet()),
        lacksHeader);
  }

  @Override
  public Iterator<DataRecord> records() {
    footerRows = 0;
    return Iterators.flatten(parts.iterator(), this::recordsOf);
  }

  private Iterator<DataRecord> recordsOf(Part part) {
    GridRecords records =
        workspace
            .scratch()
            .own(
                new GridRecords(
                    part.grid(),
                    part.header(),
                    new Source(step, part.grid().file().name(), columns.ids()),
                    columns.ids().stream()
                        .mapToInt(id -> part.positions().getOrDefault(Identifiers.fold(id), -1))
                        .toArray(),
                    new FillDown(part.filledDown()),
                    cells,
                    workspace.run().year()));
    return Iterators.then(
        records,
        () -> {
          countFooter(part.grid(), records.footerRows());
          return Collections.emptyIterator();
        });
  }

  private void countFooter(Grid grid, long rows) {
    footerRows += rows;
    Footer footer = grid.options().footer();
    if (rows == 0 && footer != null && footer.start() != null) {
      workspace
          .warnings()
          .add(
              step,
              "%s has no row that starts with %s. Check that it is complete."
                  .formatted(nameOf(grid), Values.quote(footer.start())));
    }
  }

  @Override
  public long footerRows() {
    return footerRows;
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
            .distinct()
            .map(file -> file.name() + file.fingerprint())
            .collect(joining("/")));
  }

  @Override
  public boolean mayBeReadAhead() {
    return true;
  }
}
