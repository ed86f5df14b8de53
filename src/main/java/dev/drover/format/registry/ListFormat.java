package dev.drover.format.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import dev.drover.record.Values;
import dev.drover.record.flow.Iterators;
import dev.drover.scratch.Scratch;
import dev.drover.settings.Limits;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.apache.poi.ss.SpreadsheetVersion;
import org.jspecify.annotations.Nullable;

/** A whole list as a file to download. Users' text stays text in each format. */
public enum ListFormat {
  CSV("text/csv; charset=utf-8"),
  XLSX("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
  JSON("application/json"),
  HTML("text/html; charset=utf-8");

  /** What is written. JSON has the items, and the other formats a row for each. */
  public interface Listing<T> {
    /** A short plural, which names the sheet. */
    String name();

    String title();

    /** It may be gone through more than once. */
    Iterable<T> items();

    /** It is asked for before any row. */
    List<String> header();

    @Nullable Object[] rowOf(T item);
  }

  private static final int MOST_CELL_CHARACTERS = 32_000;
  private static final String PAGE_TOP =
      """
      <!doctype html>
      <html lang="en"><meta charset="utf-8"><title>%1$s</title>
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <style>
      :root { color-scheme: light dark; font: 14px system-ui, sans-serif }
      table { border-collapse: collapse }
      th { position: sticky; top: 0; background: Canvas; text-align: left }
      th, td { border-bottom: 1px solid #8886; padding: .3em .8em; vertical-align: top; white-space: pre-wrap }
      </style>
      <h1>%1$s</h1>
      <table>
      """;

  private final String mediaType;

  ListFormat(String mediaType) {
    this.mediaType = mediaType;
  }

  public static ListFormat of(String extension) {
    return Arrays.stream(values())
        .filter(format -> format.name().equalsIgnoreCase(extension))
        .findFirst()
        .orElseThrow(
            () ->
                new DroverException(
                    ErrorCode.INVALID_REQUEST, "The format is one of csv, xlsx, json and html."));
  }

  public String mediaType() {
    return mediaType;
  }

  public <T> void write(Listing<T> list, OutputStream out, Limits limits, Scratch scratch)
      throws IOException {
    if (this == JSON) {
      try (SequenceWriter array =
          Json.MAPPER
              .writer()
              .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
              .without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
              .writeValuesAsArray(out)) {
        array.writeAll(list.items());
      }
      return;
    }
    List<String> header = list.header();
    Iterator<@Nullable Object[]> rows =
        Iterators.map(
            list.items().iterator(),
            item -> Arrays.stream(list.rowOf(item)).map(this::fitted).toArray());
    Fields fields =
        new Fields(header.stream().map(name -> Field.of(name, FieldType.TEXT)).toList());
    if (this == HTML) {
      writePage(list, header, rows, out);
    } else if (this == CSV) {
      new TextWriter(
              new FileDraft(list.name() + ".csv", null, false, fields, warning -> {}),
              Binder.defaults(TextOutput.class),
              null)
          .write(rows, out);
    } else {
      new SheetSeries(list.name(), SpreadsheetVersion.EXCEL2007.getMaxRows() - 1, limits, scratch)
          .write(fields, rows, out);
    }
  }

  private @Nullable Object fitted(@Nullable Object value) {
    if (this == XLSX && value instanceof Temporal day && day.get(ChronoField.YEAR) <= 1900) {
      // A workbook's days start then.
      return Values.text(day);
    }
    return this == XLSX && value instanceof String text ? fittedToCell(text) : value;
  }

  public static String fittedToCell(String text) {
    return text.length() <= MOST_CELL_CHARACTERS
        ? text
        : text.substring(0, text.offsetByCodePoints(MOST_CELL_CHARACTERS, -1))
            + "... (cut to fit a cell; the other formats have all of it)";
  }

  private static void writePage(
      Listing<?> list, List<String> header, Iterator<@Nullable Object[]> rows, OutputStream bytes)
      throws IOException {
    Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
    out.write(PAGE_TOP.formatted(escaped(list.title())));
    writeRow("th", header.toArray(), out);
    String remark =
        rows.hasNext()
            ? ""
            : "<p>There are no %s.</p>".formatted(list.name().toLowerCase(Locale.ROOT));
    while (rows.hasNext()) {
      writeRow("td", rows.next(), out);
    }
    out.write("</table>" + remark + "</html>\n");
    out.flush();
  }

  private static void writeRow(String tag, @Nullable Object[] cells, Writer out)
      throws IOException {
    out.write("<tr>");
    for (Object cell : cells) {
      out.write(
          "<" + tag + ">" + (cell == null ? "" : escaped(Values.text(cell))) + "</" + tag + ">");
    }
    out.write("</tr>\n");
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
