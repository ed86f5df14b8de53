package dev.drover.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.drover.format.Delimiter;
import dev.drover.format.NamedFile;
import dev.drover.format.RawRow;
import dev.drover.record.DroverException;
import dev.drover.record.flow.Iterators;
import dev.drover.scratch.Cursor;
import dev.drover.settings.Limits;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedReader;
import org.apache.commons.lang3.CharUtils;
import org.jspecify.annotations.Nullable;

/** A delimited or fixed-width file, read by FastCSV. */
public final class TextFile {
  private static final String COMMON_DELIMITERS = ",;\t|";
  private static final int SAMPLE_CHARACTERS = 1 << 20;

  /** Half a surrogate pair, with which no cell starts. FastCSV cannot do without a quote. */
  private static final char NO_QUOTE = '\uDC01';

  /** Excel's first line, also as Excel saves it again. */
  private static final Pattern DECLARATION = Pattern.compile("(?i)\"?sep=(.)\"?[,; \\t]*");

  private final @Nullable String declared;
  private final NamedFile file;
  private final TextOptions options;
  private final Limits limits;

  /** The delimiter under which the whole file has passed {@link QuickInspection}. */
  private @Nullable Delimiter isUsualWith;

  public TextFile(NamedFile file, TextOptions options, Limits limits) {
    this.file = file;
    this.options = options;
    this.limits = limits;
    Matcher declaration = DECLARATION.matcher(options.widths().isEmpty() ? firstLine() : "");
    this.declared = declaration.matches() ? declaration.group(1) : null;
  }

  private String firstLine() {
    try (BufferedReader text = new BufferedReader(new BoundedReader(reader(), 200))) {
      return requireNonNullElse(text.readLine(), "");
    } catch (IOException foundWhenItIsRead) {
      return "";
    }
  }

  /** The delimiters that this file may have, the likeliest first. */
  public List<Character> possibleDelimiters() {
    String given = options.widths().isEmpty() ? options.delimiter() : ",";
    return requireNonNullElse(given, requireNonNullElse(declared, COMMON_DELIMITERS))
        .chars()
        .mapToObj(code -> (char) code)
        .filter(delimiter -> options.quote().indexOf(delimiter) < 0)
        .toList();
  }

  /** The mark with a space, if the header that is found that way has one after each. */
  public Delimiter delimiter(
      char mark, long lastLine, Function<List<RawRow>, @Nullable RawRow> headerAmong)
      throws IOException {
    Delimiter spaced = new Delimiter(mark, true);
    RawRow header =
        mark == ' ' || !options.widths().isEmpty()
            ? null
            : headerAmong.apply(sample(spaced, lastLine));
    if (header == null || header.cells().length < 2) {
      return new Delimiter(mark, false);
    }
    String line =
        firstLines(header.number()).stream().skip(header.number() - 1).findFirst().orElse("");
    String bare =
        options.quote().isEmpty()
            ? line
            : line.replaceAll("%1$s[^%1$s]*+%1$s?".formatted(Pattern.quote(options.quote())), "\0");
    return new Delimiter(
        mark,
        bare.contains(spaced.text())
            && !Pattern.compile(Pattern.quote(String.valueOf(mark)) + "[^ ]").matcher(bare).find());
  }

  List<String> firstLines(long count) throws IOException {
    try (BufferedReader text = new BufferedReader(new BoundedReader(reader(), SAMPLE_CHARACTERS))) {
      return text.lines().limit(count).toList();
    }
  }

  /** As many of the first rows as can be read with a delimiter that may well be the wrong one. */
  public List<RawRow> sample(Delimiter delimiter, long lastLine) throws IOException {
    List<RawRow> sample = new ArrayList<>();
    try (Cursor<RawRow> rows = rows(new BoundedReader(reader(), SAMPLE_CHARACTERS), delimiter)) {
      while (sample.size() < lastLine && rows.hasNext()) {
        RawRow row = rows.next();
        // Any number of comments may come first.
        if (!sample.isEmpty() || !row.isBlank()) {
          sample.add(row);
        }
      }
    } catch (CsvParseException e) {
      if (e.getCause() != null) {
        throw DroverException.from(e);
      }
    }
    return sample;
  }

  /** The number of lines read, and a size in bytes that no record among them exceeds. */
  public record Extent(long lines, long largestRecord) {}

  /** Refuses a file that could not be read that far. */
  public Extent inspect(Delimiter delimiter, long mostLines) throws IOException {

    Optional<Extent> extent =
        mostLines == Long.MAX_VALUE ? inspectQuickly(delimiter) : Optional.empty();
    extent.ifPresent(usual -> isUsualWith = delimiter);
    return extent.isPresent() ? extent.get() : inspectEachCell(delimiter, mostLines);
  }

  private Optional<Extent> inspectQuickly(Delimiter delimiter) throws IOException {
    char quote = options.quoteCharacter().orElse(NO_QUOTE);
    try (BOMInputStream bytes = withoutMark(file)) {
      return options.widths().isEmpty()
              && options.comment() == null
              && declared == null
              && !options.trim()
              && !delimiter.isSpaced()
              && CharUtils.isAscii(delimiter.mark())
              && CharUtils.isAscii(quote)
              && charsetOf(bytes, options.encoding()).equals(UTF_8)
          ? new QuickInspection(delimiter.mark(), quote, limits).of(bytes)
          : Optional.empty();
    }
  }

  private Extent inspectEachCell(Delimiter delimiter, long mostLines) throws IOException {
    CheckedText text =
        new CheckedText(
            reader(),
            file,
            "these bytes are not %s text. Set text.encoding to the file's encoding, such as windows-1252 or UTF-16LE, or save it as UTF-8. If it is no text file, set format."
                .formatted(options.encoding()));
    SpaceFilter filtered = new SpaceFilter(text, delimiter, options, declared != null);
    TextInspection inspection = new TextInspection(file, options.widths().isEmpty(), limits);
    try (CsvReader<Long> lines = parser(delimiter).build(inspection, filtered)) {
      for (long line : lines) {
        if (line >= mostLines) {
          break;
        }
      }
      return new Extent(text.lines(), inspection.largestRecord());
    } catch (CsvParseException e) {
      throw inspection.explain(e, filtered.isQuoted());
    }
  }

  SpaceFilter filtered(Delimiter delimiter) throws IOException {
    return new SpaceFilter(new BufferedReader(reader()), delimiter, options, false);
  }

  public Cursor<RawRow> rows(Delimiter delimiter) throws IOException {
    return delimiter.equals(isUsualWith)
        ? new QuickRows(withoutMark(file), delimiter.mark(), options.quoteCharacter().orElseThrow())
        : rows(reader(), delimiter);
  }

  public static BOMInputStream withoutMark(NamedFile file) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(file.open())
        .setByteOrderMarks(
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE)
        .get();
  }

  Reader reader() throws IOException {
    return decoded(file, options.encoding());
  }

  /** With {@link CheckedText#UNDECODABLE} for bytes that are not of the encoding. */
  public static Reader decoded(NamedFile file, String encoding) throws IOException {
    BOMInputStream bytes = withoutMark(file);
    CharsetDecoder decoder =
        charsetOf(bytes, encoding)
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(CheckedText.UNDECODABLE));
    return new InputStreamReader(bytes, decoder);
  }

  private static Charset charsetOf(BOMInputStream bytes, String encoding) throws IOException {
    return Charset.forName(requireNonNullElse(bytes.getBOMCharsetName(), encoding));
  }

  private Cursor<RawRow> rows(Reader text, Delimiter delimiter) {
    RowBuilder builder = new RowBuilder(options.trim());
    Iterator<RawRow> parsed =
        options.widths().isEmpty()
            ? parser(delimiter)
                .build(builder, new SpaceFilter(text, delimiter, options, declared != null))
                .iterator()
            : Iterators.map(
                new BufferedReader(text).lines().iterator(),
                line ->
                    builder.next(
                        cutByWidths(
                            options.comment() != null && line.startsWith(options.comment())
                                ? ""
                                : line,
                            options.widths())));
    return new Cursor<>() {
      private Iterator<RawRow> rows = parsed;

      @Override
      protected @Nullable RawRow fetch() {
        return rows.hasNext() ? rows.next() : null;
      }

      @Override
      protected void release() throws IOException {
        // The parser keeps a buffer as large as the largest cell.
        rows = Collections.emptyIterator();
        text.close();
      }
    };
  }

  private CsvReader.CsvReaderBuilder parser(Delimiter delimiter) {
    return CsvReader.builder()
        .fieldSeparator(delimiter.mark())
        .quoteCharacter(options.quoteCharacter().orElse(NO_QUOTE))
        .allowUnclosedQuote(false)
        .skipEmptyLines(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        // It holds a cell as the file has it, with its quotes doubled, and what is read ahead.
        .maxBufferSize(
            (int) Math.min(Integer.MAX_VALUE - 8, limits.cellBytes() * 5L / 4 + (32 << 10)));
  }

  /** Whatever follows the last width is one more cell, which makes the record malformed. */
  static List<String> cutByWidths(String line, List<Integer> widths) {
    List<String> cells = new ArrayList<>();
    int start = 0;
    int left = line.codePointCount(0, line.length());
    for (int width : widths) {
      int end = line.offsetByCodePoints(start, Math.min(width, left));
      String cell = line.substring(start, end);
      cells.add(cell.isBlank() ? "" : cell);
      left -= Math.min(width, left);
      start = end;
    }
    if (!line.substring(start).isBlank()) {
      cells.add(line.substring(start));
    }
    return cells;
  }
}
