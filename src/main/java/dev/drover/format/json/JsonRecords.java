package dev.drover.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.drover.format.NamedFile;
import dev.drover.format.nested.NestedRecord;
import dev.drover.format.nested.RecordLimits;
import dev.drover.scratch.Cursor;
import dev.drover.settings.Limits;
import java.io.CharConversionException;
import java.io.IOException;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** The records of a JSON file. */
final class JsonRecords extends Cursor<NestedRecord> {
  private final NamedFile file;
  private final Limits limits;
  private final JsonParser parser;
  private final JsonWalker walker;
  private final JsonValues values;

  JsonRecords(NamedFile file, @Nullable String path, Limits limits) throws IOException {
    this.file = file;
    this.limits = limits;
    this.parser = JsonValues.parsers(limits).createParser(file.open());
    this.walker = new JsonWalker(parser, path, why -> file.unreadable(line(), why));
    this.values = new JsonValues(new RecordLimits(file, limits, this::line));
  }

  private long line() {
    return Math.max(1, parser.currentLocation().getLineNr());
  }

  String holder() {
    boolean unused = hasNext();
    return walker.chosen();
  }

  /** Once all have been read: of the bracket that closes them, in bytes; or -1. */
  long endOffset() {
    return walker.endOffset();
  }

  /** Gives their number. It builds none, and so is several times faster. */
  long skipAll() throws IOException {
    return parsing(
        () -> {
          long count = 0;
          for (; walker.next(); count++) {
            parser.skipChildren();
          }
          return count;
        });
  }

  @Override
  protected @Nullable NestedRecord fetch() throws IOException {
    return parsing(walker::next) ? parsing(() -> values.record(parser, 0)) : null;
  }

  private <T> T parsing(IOSupplier<T> work) throws IOException {
    try {
      return work.get();
    } catch (StreamConstraintsException e) {
      throw JsonValues.tooLarge(file, line(), e, limits);
    } catch (JsonProcessingException e) {
      throw file.unreadable(
          line(),
          e.getOriginalMessage().startsWith("Unexpected end-of-input")
              ? "the file ends before its JSON does. It is cut short; get it again."
              : e.getOriginalMessage().startsWith("Invalid UTF-8")
                  ? JsonLines.NOT_UTF_8
                  : "this is not valid JSON: %s. Correct it, or set format if it is no JSON."
                      .formatted(JsonValues.complaint(e)));
    } catch (CharConversionException e) {
      throw file.unreadable(line(), JsonLines.NOT_UTF_8);
    }
  }

  @Override
  protected void release() throws IOException {
    parser.close();
  }
}
