package dev.drover.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.definition.Binder;
import dev.drover.format.Delimiter;
import dev.drover.format.FileDraft;
import dev.drover.format.NamedFile;
import dev.drover.format.RawRow;
import dev.drover.format.ReadOptions;
import dev.drover.format.output.AppendedColumns;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.scratch.Cursor;
import dev.drover.settings.Limits;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** A text file that is added to, and the layout that the new records must follow. */
public record ExistingText(
    Path path, Delimiter delimiter, String lineEnd, AppendedColumns placement, DecimalMarks marks) {
  private static final int ROWS_SAMPLED = 1000;

  /**
   * Reads the file through, and refuses one that the records would not fit. Null if nothing is to
   * be kept.
   */
  public static @Nullable ExistingText of(FileDraft draft, TextOutput output, Limits limits)
      throws IOException {
    if (!draft.appends() || draft.current() == null) {
      return null;
    }
    NamedFile file = new NamedFile(draft.current(), draft.name());
    requireEncoding(file, output.encoding());
    TextFile text =
        new TextFile(
            file,
            new TextOptions(
                output.encoding(),
                null,
                output.quote(),
                output.widths(),
                false,
                null,
                Binder.defaults(ReadOptions.class)),
            limits);
    Delimiter given = new Delimiter(output.delimiter().charAt(0), false);
    Delimiter delimiter = given;
    AppendedColumns best = null;
    if (output.widths().isEmpty()) {
      for (char mark :
          Stream.concat(Stream.of(given.mark()), text.possibleDelimiters().stream())
              .distinct()
              .toList()) {
        Delimiter candidate =
            text.delimiter(mark, AppendedColumns.ROWS_SEARCHED, rows -> headerAmong(rows, draft));
        RawRow header = headerAmong(text.sample(candidate, AppendedColumns.ROWS_SEARCHED), draft);
        AppendedColumns placement =
            header == null ? null : AppendedColumns.byName(draft, header.texts());
        if (placement != null
            && (best == null
                || placement.beats(best)
                || (!best.beats(placement)
                    && best.headers().size() == 1
                    && placement.headers().size() > 1))) {
          best = placement;
          delimiter = candidate;
        }
      }
    } else {
      best =
          AppendedColumns.best(
              text.firstLines(AppendedColumns.ROWS_SEARCHED).stream()
                  .filter(line -> !line.isBlank())
                  .map(line -> AppendedColumns.byPosition(draft, output.widths(), line)));
    }
    // Before the header is judged: in a wrong encoding, it would seem to lack its columns.
    boolean isNamed = best != null && best.applies(draft, false);
    delimiter = isNamed || output.header() ? delimiter : given;
    text.inspect(delimiter, Long.MAX_VALUE);
    if (best == null && isBlank(text, delimiter)) {
      return null;
    }
    AppendedColumns found = best == null ? AppendedColumns.byName(draft, List.of()) : best;
    AppendedColumns placement =
        found.applies(draft, output.header())
            ? found
            : AppendedColumns.inOrder(draft, output.widths());
    return new ExistingText(
        file.path(),
        delimiter,
        lineEnd(text, delimiter, output),
        placement,
        new DecimalMarks(
            draft,
            output.decimal(),
            delimiter,
            placement,
            firstRecords(text, delimiter, placement)));
  }

  private static List<List<String>> firstRecords(
      TextFile text, Delimiter delimiter, AppendedColumns placement) throws IOException {
    if (!placement.widths().isEmpty()) {
      return text.firstLines(ROWS_SAMPLED).stream()
          .map(line -> TextFile.cutByWidths(line, placement.widths()))
          .toList();
    }
    List<List<String>> rows =
        text.sample(delimiter, ROWS_SAMPLED).stream().map(RawRow::texts).toList();
    return rows.subList(rows.indexOf(placement.headers()) + 1, rows.size());
  }

  private static @Nullable RawRow headerAmong(List<RawRow> rows, FileDraft draft) {
    return rows.stream()
        .filter(row -> !row.isBlank())
        .map(row -> Map.entry(row, AppendedColumns.byName(draft, row.texts())))
        .reduce((best, next) -> next.getValue().beats(best.getValue()) ? next : best)
        .map(Map.Entry::getKey)
        .orElse(null);
  }

  private static boolean isBlank(TextFile text, Delimiter delimiter) throws IOException {
    try (Cursor<RawRow> rows = text.rows(delimiter)) {
      while (rows.hasNext()) {
        if (!rows.next().isBlank()) {
          return false;
        }
      }
      return true;
    }
  }

  /** That of the first line outside quotes. */
  private static String lineEnd(TextFile text, Delimiter delimiter, TextOutput output)
      throws IOException {
    try (SpaceFilter letters = text.filtered(delimiter)) {
      for (int letter = letters.read(); letter >= 0; letter = letters.read()) {
        boolean isQuoted = letters.isQuoted();
        if (!isQuoted && letter == '\n') {
          return "\n";
        } else if (!isQuoted && letter == '\r') {
          return letters.read() == '\n' ? "\r\n" : "\r";
        }
      }
      return output.lineEnd().text();
    }
  }

  /**
   * Most encodings decode any bytes, so the inspection would not notice UTF-8 under another name.
   * Text in those is hardly ever valid UTF-8 by chance.
   */
  private static void requireEncoding(NamedFile file, String encoding) throws IOException {
    Charset charset = Charset.forName(encoding);
    try (BOMInputStream bytes = TextFile.withoutMark(file);
        Reader utf8 = Files.newBufferedReader(file.path());
        Reader named = new BufferedReader(new InputStreamReader(bytes, charset))) {
      if (charset.equals(UTF_8) || bytes.hasBOM()) {
        return;
      }
      boolean differs = false;
      for (int letter = utf8.read(); letter >= 0; letter = utf8.read()) {
        // These show UTF-16 and the ISO 2022 encodings.
        if (letter == 0 || letter == 0x1B) {
          return;
        }
        differs = differs || letter != named.read();
      }
      if (differs) {
        throw new DroverException(
            ErrorCode.UNREADABLE_FILE,
            "%s is UTF-8 text, so %s cannot be appended to it. Set text.encoding to UTF-8."
                .formatted(file.name(), encoding));
      }
    } catch (CharacterCodingException notUtf8) {
      // The inspection judges it by the encoding that is named.
    }
  }
}
