package dev.drover.format.text;

import static java.util.Objects.requireNonNull;

import dev.drover.definition.Default;
import dev.drover.definition.Place;
import dev.drover.format.FileDraft;
import dev.drover.format.FormatContext;
import dev.drover.format.FormatWriter;
import dev.drover.format.OptionChecks;
import dev.drover.format.RowFormat;
import dev.drover.record.BadValue;
import dev.drover.record.Cell;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.ValueOrder;
import dev.drover.record.Values;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A consumer's {@code text} options. */
public record TextOutput(
    @Default("UTF-8") String encoding,
    @Default("false") boolean bom,
    @Default("','") String delimiter,
    @Default("'\"'") String quote,
    @Default("crlf") LineEnd lineEnd,
    @Default("true") boolean header,
    @Nullable String decimal,
    @Nullable String dateFormat,
    List<Integer> widths,
    @Default("true") boolean guardFormulas)
    implements FormatWriter {
  /** What ends a record. */
  public enum LineEnd {
    CRLF,
    LF;

    String text() {
      return this == LF ? "\n" : "\r\n";
    }
  }

  @Override
  public void check(Place place) {
    OptionChecks.encoding(encoding, place);
    OptionChecks.separators(delimiter, quote, place);
    OptionChecks.widths(widths, place);
    OptionChecks.decimal(decimal, place);
    OptionChecks.dateFormat(dateFormat, place);
    Charset charset = known();
    if (charset != null && !charset.canEncode()) {
      place
          .key("encoding")
          .problem("This encoding can only be read. Choose another, such as UTF-8.");
    } else if (charset != null && bom && !charset.name().startsWith("UTF-")) {
      place.key("bom").problem("Only the UTF encodings have a byte order mark.");
    }
  }

  /**
   * A cell without a type is written as its text, unless its own file says that it is a number or a
   * date, and these options spell those otherwise.
   */
  @Override
  public Object valueOf(Cell cell) {
    Object text = requireNonNull(Values.convert(cell, FieldType.TEXT));
    String mark = DecimalMarks.knownOf(cell);
    boolean respellsNumber = decimal != null && mark != null && !mark.equals(decimal);
    boolean respellsDate =
        dateFormat != null
            && (cell.typed() instanceof Temporal || !cell.spelling().dates().pattern().isEmpty());
    try {
      Object value =
          respellsNumber || respellsDate ? ValueOrder.rankOf(cell, FieldType.UNTYPED) : text;
      if (respellsDate && value instanceof LocalDateTime moment) {
        return moment.toLocalTime().equals(LocalTime.MIDNIGHT) ? moment.toLocalDate() : moment;
      }
      return respellsNumber && value instanceof Number
          ? requireNonNull(Values.convert(cell, FieldType.REAL))
          : text;
    } catch (BadValue neither) {
      return text;
    }
  }

  /** A cell with a known decimal mark stays one, until it meets the numbers in its column. */
  @Override
  public Object appendedValueOf(Cell cell) {
    return DecimalMarks.knownOf(cell) == null ? valueOf(cell) : cell;
  }

  @Override
  public void checkFields(Fields fields, Place place) {
    if (!widths.isEmpty() && widths.size() != fields.size()) {
      place
          .key("widths")
          .problem("Give one width for each of the %d fields.".formatted(fields.size()));
    }
  }

  @Override
  public RowFormat open(FileDraft draft, FormatContext context) throws IOException {
    return new TextWriter(draft, this, ExistingText.of(draft, this, context.limits()));
  }

  private @Nullable Charset known() {
    try {
      return Charset.forName(encoding);
    } catch (IllegalArgumentException reportedAlready) {
      return null;
    }
  }
}
