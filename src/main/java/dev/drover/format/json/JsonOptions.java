package dev.drover.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import dev.drover.format.FileFormat;
import dev.drover.format.FormatContext;
import dev.drover.format.FormatReader;
import dev.drover.format.Grid;
import dev.drover.format.HeaderRequest;
import dev.drover.format.NamedFile;
import dev.drover.format.ReadOptions;
import dev.drover.format.ValueOptions;
import dev.drover.format.nested.NestedGrid;
import dev.drover.format.nested.PathCounts;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A provider's {@code json} options. */
public record JsonOptions(
    @Nullable String records, @Nullable String expand, @Inline ValueOptions values)
    implements FormatReader {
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
  public List<Grid> read(NamedFile file, HeaderRequest request, FormatContext context) {
    return List.of(
        new NestedGrid(
            file,
            new NestedGrid.Reading(
                () -> new JsonRecords(file, records, context.limits()),
                values,
                expand,
                false,
                false),
            request,
            context));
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
