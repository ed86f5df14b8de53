package dev.drover.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import dev.drover.format.FileFormat;
import dev.drover.format.FormatContext;
import dev.drover.format.NamedFile;
import dev.drover.format.ReadOptions;
import dev.drover.format.ValueOptions;
import dev.drover.format.nested.Envelope;
import dev.drover.format.nested.NestedGrid;
import dev.drover.format.nested.NestedReader;
import dev.drover.format.nested.PathCounts;
import dev.drover.record.Values;
import dev.drover.settings.Limits;
import java.io.CharConversionException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A provider's {@code json} options. */
public record JsonOptions(
    @Nullable String records, @Nullable String expand, @Inline ValueOptions values)
    implements NestedReader {
  public static final FileFormat FORMAT =
      new FileFormat("json", List.of("json"), JsonOptions.class, JsonOutput.class);

  @Override
  public ReadOptions common() {
    return ReadOptions.of(values);
  }

  @Override
  public void check(Place place) {
    values.check(place);
  }

  @Override
  public NestedGrid.Reading reading(NamedFile file, Limits limits) {
    return new NestedGrid.Reading(
        () -> new JsonRecords(file, records, limits), values, expand, false, false);
  }

  @Override
  public long count(NamedFile file, Limits limits) throws IOException {
    try (JsonRecords all = new JsonRecords(file, records, limits)) {
      return all.skipAll();
    }
  }

  @Override
  public Optional<String> member(NamedFile file, String path, Limits limits) throws IOException {
    try (JsonParser parser = JsonValues.parsers(limits).createParser(file.open())) {
      return parser.nextToken() == JsonToken.START_OBJECT
          ? memberIn(parser, path, file)
          : Optional.empty();
    }
  }

  @Override
  public String holderOf(NamedFile file, Limits limits) throws IOException {
    try (JsonRecords found = new JsonRecords(file, records, limits)) {
      String holder = found.holder();
      if (records == null && holder.matches("(?i)errors?")) {
        throw file.unreadable(
            1,
            "it has a list of errors, and no records. If those are what you want, set"
                + " json.records.");
      }
      return holder;
    }
  }

  @Override
  public Envelope envelopeOf(NamedFile file, Limits limits) throws IOException {
    Envelope envelope = new Envelope();
    try (JsonParser parser = JsonValues.parsers(limits).createParser(file.open())) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        gather(parser, "", envelope);
      }
    } catch (JsonProcessingException | CharConversionException toldWhenItIsRead) {
      return envelope;
    }
    return envelope;
  }

  private void gather(JsonParser parser, String prefix, Envelope envelope) throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      JsonToken token = parser.nextToken();
      String path = prefix + name;
      if (path.equals(records) || token == JsonToken.VALUE_NULL) {
        parser.skipChildren();
      } else if (token == JsonToken.START_OBJECT) {
        gather(parser, path + ".", envelope);
      } else if (token == JsonToken.START_ARRAY) {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          envelope.add(path, Envelope.LIST);
          parser.skipChildren();
        }
      } else {
        envelope.add(path, parser.getText());
      }
    }
  }

  /** A name may have dots of its own, as {@code @odata.nextLink} has. */
  private static Optional<String> memberIn(JsonParser parser, String path, NamedFile file)
      throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      JsonToken token = parser.nextToken();
      if (name.equals(path) && token.isStructStart()) {
        throw file.unreadable(
            parser.currentLocation().getLineNr(),
            Values.quote(name) + " is an object or a list. Name the text in it.");
      } else if (name.equals(path)) {
        return token == JsonToken.VALUE_NULL || token == JsonToken.VALUE_FALSE
            ? Optional.empty()
            : Optional.of(parser.getText());
      } else if (token == JsonToken.START_OBJECT && path.startsWith(name + ".")) {
        Optional<String> found = memberIn(parser, path.substring(name.length() + 1), file);
        if (found.isPresent() || parser.currentToken() != JsonToken.END_OBJECT) {
          return found;
        }
      } else {
        parser.skipChildren();
      }
    }
    return Optional.empty();
  }

  /**
   * Of the arrays that no other holds, the one with the most objects, if it has twice as many as
   * any other.
   */
  @Override
  public Optional<String> guessRecords(NamedFile file, FormatContext context) throws IOException {
    return listsOfObjects(file, context).likeliest();
  }

  @Override
  public List<String> besideRecords(NamedFile file, FormatContext context) throws IOException {
    return records == null
        ? List.of()
        : listsOfObjects(file, context).counts().keySet().stream()
            .filter(path -> !path.equals(records))
            .toList();
  }

  private static PathCounts listsOfObjects(NamedFile file, FormatContext context)
      throws IOException {
    PathCounts counts = new PathCounts();
    try (JsonParser parser = JsonValues.parsers(context.limits()).createParser(file.open())) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        countObjects(parser, "", counts);
      }
    } catch (JsonProcessingException toldWhenItIsRead) {
      return new PathCounts();
    }
    return counts;
  }

  private static void countObjects(JsonParser parser, String prefix, PathCounts counts)
      throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        countObjects(parser, prefix + name + ".", counts);
      } else if (parser.currentToken() == JsonToken.START_ARRAY) {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          if (parser.currentToken() == JsonToken.START_OBJECT) {
            counts.add(prefix + name);
          }
          parser.skipChildren();
        }
      }
    }
  }
}
