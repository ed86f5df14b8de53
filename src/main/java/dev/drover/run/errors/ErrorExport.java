package dev.drover.run.errors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.drover.definition.Binder;
import dev.drover.definition.Json;
import dev.drover.format.FileDraft;
import dev.drover.format.excel.SheetSeries;
import dev.drover.format.text.TextOutput;
import dev.drover.format.text.TextWriter;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.flow.Iterators;
import dev.drover.scratch.Scratch;
import dev.drover.settings.Limits;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.poi.ss.SpreadsheetVersion;
import org.jspecify.annotations.Nullable;

/** An error list as a file. Users' text stays text in each format. */
public enum ErrorExport {
  CSV("text/csv; charset=utf-8"),
  XLSX("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
  JSON("application/json"),
  HTML("text/html; charset=utf-8");

  private static final List<String> COLUMNS =
      List.of("step", "source", "file", "row", "field", "value", "code", "message");

  /** These are there only if some entry has them. */
  private static final Map<String, Function<ErrorEntry, @Nullable String>> RARE_COLUMNS =
      Map.of("sheet", ErrorEntry::sheet, "more", ErrorExport::describeMore);

  public static final String SHEET = "Errors";
  public static final String RECORD = "record.";
  private static final int MOST_CELL_CHARACTERS = 32_000;
  private static final String PAGE_TOP =
      """
      <!doctype html>
      <html lang="en"><meta charset="utf-8"><title>Errors of run %1$s</title>
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <style>
      :root { color-scheme: light dark; font: 14px system-ui, sans-serif }
      table { border-collapse: collapse }
      th { position: sticky; top: 0; background: Canvas; text-align: left }
      th, td { border-bottom: 1px solid #8886; padding: .3em .8em; vertical-align: top; white-space: pre-wrap }
      </style>
      <h1>Errors of run %1$s</h1>
      <table>
      """;

  private final String mediaType;

  ErrorExport(String mediaType) {
    this.mediaType = mediaType;
  }

  public static ErrorExport of(String extension) {
    return Arrays.stream(values())
        .filter(format -> format.name().equalsIgnoreCase(extension))
        .findFirst()
        .orElseThrow(
            () ->
                new DroverException(
                    ErrorCode.INVALID_REQUEST, "The format is one of csv, xlsx, json and html."));
  }

  /** Whether an export may have such a column beside those of the record. */
  public static boolean isOwnColumn(String name) {
    return Stream.concat(COLUMNS.stream(), RARE_COLUMNS.keySet().stream())
        .anyMatch(name::equalsIgnoreCase);
  }

  public String mediaType() {
    return mediaType;
  }

  /** The entries are read twice: first for the fields of their records, which become columns. */
  void write(
      String runId, Iterable<ErrorEntry> entries, OutputStream out, Limits limits, Scratch scratch)
      throws IOException {
    if (this == JSON) {
      try (SequenceWriter array =
          Json.MAPPER
              .writer()
              .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
              .without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
              .writeValuesAsArray(out)) {
        array.writeAll(entries);
      }
      return;
    }
    Set<String> recordFields = new LinkedHashSet<>();
    Set<String> rare = new TreeSet<>();
    for (ErrorEntry entry : entries) {
      recordFields.addAll(entry.record().keySet());
      RARE_COLUMNS.forEach(
          (name, text) ->
              Optional.ofNullable(text.apply(entry)).ifPresent(given -> rare.add(name)));
    }
    List<String> header =
        Stream.of(COLUMNS.stream(), rare.stream(), recordFields.stream().map(id -> RECORD + id))
            .flatMap(Function.identity())
            .toList();
    Iterator<@Nullable Object[]> rows =
        Iterators.map(
            entries.iterator(),
            entry ->
                Stream.concat(
                        Stream.<@Nullable Object>of(
                            entry.step(),
                            entry.source(),
                            entry.file(),
                            entry.row(),
                            entry.field(),
                            entry.value(),
                            entry.code().name(),
                            entry.message()),
                        Stream.concat(
                            rare.stream()
                                .map(name -> requireNonNull(RARE_COLUMNS.get(name)).apply(entry)),
                            recordFields.stream().map(entry.record()::get)))
                    .map(this::fitted)
                    .toArray());
    if (this == HTML) {
      writePage(runId, header, rows, out);
      return;
    }
    Fields fields =
        new Fields(header.stream().map(name -> Field.of(name, FieldType.TEXT)).toList());
    if (this == CSV) {
      new TextWriter(
              new FileDraft("errors.csv", null, false, fields, warning -> {}),
              Binder.defaults(TextOutput.class),
              null)
          .write(rows, out);
    } else {
      new SheetSeries(SHEET, SpreadsheetVersion.EXCEL2007.getMaxRows() - 1, limits, scratch)
          .write(fields, rows, out);
    }
  }

  private @Nullable Object fitted(@Nullable Object value) {
    return this == XLSX && value instanceof String text ? fittedToCell(text) : value;
  }

  public static String fittedToCell(String text) {
    return text.length() <= MOST_CELL_CHARACTERS
        ? text
        : text.substring(0, text.offsetByCodePoints(MOST_CELL_CHARACTERS, -1))
            + "... (cut to fit a cell; the other formats have all of it)";
  }

  private static void writePage(
      String runId, List<String> header, Iterator<@Nullable Object[]> rows, OutputStream bytes)
      throws IOException {
    Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
    out.write(PAGE_TOP.formatted(runId));
    writeRow("th", header.toArray(), out);
    boolean isEmpty = !rows.hasNext();
    while (rows.hasNext()) {
      writeRow("td", rows.next(), out);
    }
    out.write(isEmpty ? "</table><p>There are no errors.</p></html>\n" : "</table></html>\n");
    out.flush();
  }

  private static void writeRow(String tag, @Nullable Object[] cells, Writer out)
      throws IOException {
    out.write("<tr>");
    for (Object cell : cells) {
      out.write("<" + tag + ">");
      out.write(
          Objects.toString(cell, "")
              .replace("&", "&amp;")
              .replace("<", "&lt;")
              .replace(">", "&gt;"));
      out.write("</" + tag + ">");
    }
    out.write("</tr>\n");
  }

  private static @Nullable String describeMore(ErrorEntry entry) {
    return entry.more().isEmpty()
        ? null
        : entry.more().stream()
            .map(fault -> (fault.field() == null ? "" : fault.field() + ": ") + fault.message())
            .collect(joining("\n"));
  }
}
