package dev.drover.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.drover.format.Delimiter;
import dev.drover.format.FileDraft;
import dev.drover.format.NamedFile;
import dev.drover.format.RowFormat;
import dev.drover.format.output.AppendedColumns;
import dev.drover.format.output.FormulaGuard;
import dev.drover.record.BadValue;
import dev.drover.record.Cell;
import dev.drover.record.DatePattern;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.Values;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Writes a delimited or fixed-width file, or adds to one in the layout that it has. */
public final class TextWriter implements RowFormat {
  /** From this length on, a cell is not copied into its line. */
  private static final int LONG_CELL = 8192;

  private final FileDraft draft;
  private final TextOutput options;
  private final @Nullable ExistingText kept;
  private final Delimiter delimiter;
  private final List<Integer> widths;
  private final Charset charset;
  private final CharsetEncoder encoder;
  private final boolean needsMark;
  private final CSVFormat csv;
  private final @Nullable DateTimeFormatter dates;
  private long guarded;

  public TextWriter(FileDraft draft, TextOutput options, @Nullable ExistingText kept)
      throws IOException {
    this.draft = draft;
    this.options = options;
    Path current = draft.appends() ? draft.current() : null;
    String encoding = options.encoding();
    boolean hasMark = false;
    if (current != null) {
      try (BOMInputStream bytes = TextFile.withoutMark(new NamedFile(current, draft.name()))) {
        encoding = requireNonNullElse(bytes.getBOMCharsetName(), encoding);
        hasMark = bytes.hasBOM();
      }
    }
    this.kept = kept;
    this.delimiter =
        kept == null ? new Delimiter(options.delimiter().charAt(0), false) : kept.delimiter();
    this.widths = kept == null ? options.widths() : kept.placement().widths();

    // Java's UTF-16 writes a mark of its own, which would land in the middle of a file added to.
    boolean ordersByMark = Charset.forName(encoding).equals(StandardCharsets.UTF_16);
    this.charset = ordersByMark ? StandardCharsets.UTF_16BE : Charset.forName(encoding);
    this.encoder = charset.newEncoder();
    this.needsMark = options.bom() || ordersByMark || hasMark;
    this.csv =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(delimiter.mark())
            .setQuote(options.quote().isEmpty() ? null : options.quote().charAt(0))
            .get();
    this.dates =
        options.dateFormat() == null ? null : new DatePattern(options.dateFormat()).formatter();
    checkHeader();
  }

  private void checkHeader() {
    if (!options.header() || kept != null) {
      return;
    }
    for (String name : draft.header()) {
      if (!encoder.canEncode(name) || (options.widths().isEmpty() && breaksLayout(name))) {
        throw new DroverException(
            ErrorCode.UNWRITABLE_FILE,
            "The header of %s cannot hold the name %s. Rename the field, or change text.encoding or text.quote."
                .formatted(draft.name(), Values.quote(name)));
      }
    }
  }

  @Override
  public @Nullable Fault problemWith(int field, Object value) {
    String text;
    try {
      text = guard(value, spell(field, value));
    } catch (BadValue e) {
      return e.fault();
    } catch (DateTimeException e) {
      return Fault.of(
          ErrorCode.BAD_VALUE,
          "The dateFormat asks for a time zone, and this value has none. Change text.dateFormat.");
    }
    if (!charset.equals(UTF_8) && !encoder.canEncode(text)) {
      return Fault.of(
          ErrorCode.BAD_VALUE,
          "%s has characters that %s lacks. Set text.encoding to UTF-8."
              .formatted(Values.quote(text), charset.name()));
    } else if (breaksLayout(text)) {
      return Fault.of(
          ErrorCode.BAD_VALUE,
          Values.quote(text)
              + " holds a line break or the delimiter, and this file has no quotes to put round"
              + " it.");
    } else if (!options.widths().isEmpty()
        && text.codePointCount(0, text.length()) > options.widths().get(field)) {
      return Fault.of(
          ErrorCode.TOO_LONG,
          "%s is wider than its column of %d. Raise it in text.widths."
              .formatted(Values.quote(text), options.widths().get(field)));
    }
    return null;
  }

  private boolean breaksLayout(String text) {
    boolean delimited = options.widths().isEmpty();
    return (!delimited || options.quote().isEmpty())
        && (text.contains("\n")
            || text.contains("\r")
            || (delimited && text.indexOf(delimiter.mark()) >= 0));
  }

  @Override
  public void write(Iterator<@Nullable Object[]> rows, OutputStream out) throws IOException {
    Writer text = new BufferedWriter(new OutputStreamWriter(out, charset));
    String lineEnd = kept == null ? options.lineEnd().text() : kept.lineEnd();
    guarded = 0;
    if (kept != null) {
      Files.copy(kept.path(), out);
      text.write(endsWith(kept.path(), "\n") || endsWith(kept.path(), "\r") ? "" : lineEnd);
    } else {
      text.write(needsMark ? "\uFEFF" : "");
      if (options.header()) {
        writeLine(draft.header().toArray(), true, text);
        text.write(lineEnd);
      }
    }
    while (rows.hasNext()) {
      @Nullable Object[] values = rows.next();
      writeLine(kept == null ? values : kept.placement().arrange(values), false, text);
      text.write(lineEnd);
    }
    text.flush();
    if (guarded > 0) {
      draft
          .warn()
          .accept(
              "%d values in %s got a leading ' so that no spreadsheet runs them as formulas. Set text.guardFormulas to false to keep them as they are."
                  .formatted(guarded, draft.name()));
    }
  }

  private boolean endsWith(Path file, String ending) throws IOException {
    byte[] wanted = ending.getBytes(charset);
    try (InputStream bytes = Files.newInputStream(file)) {
      bytes.skipNBytes(Math.max(0, Files.size(file) - wanted.length));
      return Arrays.equals(wanted, bytes.readAllBytes());
    }
  }

  private void writeLine(@Nullable Object[] values, boolean isHeader, Writer out)
      throws IOException {
    StringBuilder line = new StringBuilder();
    for (int field = 0; field < values.length; field++) {
      Object value = values[field];
      String plain =
          value == null
              ? ""
              : spell(kept == null ? field : kept.placement().fieldAt().get(field), value);
      String text = value == null ? "" : guard(value, plain);
      guarded += text.length() - plain.length();
      if (options.widths().isEmpty()) {
        if (field > 0) {
          line.append(delimiter.mark()).append(delimiter.isSpaced() ? " " : "");
        }
        if (text.length() < LONG_CELL) {
          csv.print(text.isEmpty() ? null : text, line, true);
        } else {
          out.append(line);
          line.setLength(0);
          csv.print(text, out, true);
        }
      } else {
        int width = widths.get(field);
        String shown = isHeader ? AppendedColumns.cut(text, width) : text;

        String padding = " ".repeat(width - shown.codePointCount(0, shown.length()));
        line.append(value instanceof Number ? padding + shown : shown + padding);
      }
    }
    out.append(line);
  }

  private String guard(Object value, String text) {
    return options.guardFormulas() && (value instanceof String || value instanceof Cell)
        ? FormulaGuard.apply(text)
        : text;
  }

  private String spell(int field, Object value) {
    if (value instanceof Cell cell) {
      String following = kept == null ? null : kept.marks().respell(field, cell);
      return following == null ? spell(field, options.valueOf(cell)) : following;
    } else if (value instanceof BigDecimal number) {
      return kept == null
          ? number.toPlainString().replace(".", requireNonNullElse(options.decimal(), "."))
          : kept.marks().spell(field, number);
    } else if (kept != null && value instanceof String text) {
      return kept.marks().respell(field, text);
    } else if (dates == null || !Values.typeOf(value).isTemporal()) {
      return Values.text(value);
    }
    LocalDateTime moment = Values.moment(value);
    // A pattern for days alone must not cut the time off; the reader takes it in this form.
    boolean hidesTime =
        value instanceof LocalDateTime
            && dates
                .format(moment)
                .equals(dates.format(moment.withHour((moment.getHour() + 1) % 24)));
    return dates.format(moment)
        + (hidesTime ? " " + DateTimeFormatter.ISO_LOCAL_TIME.format(moment) : "");
  }
}
