package dev.drover.format.xml;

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
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamConstants;
import org.jspecify.annotations.Nullable;

/** A provider's {@code xml} options. */
public record XmlOptions(
    @Nullable String records, @Nullable String expand, @Inline ValueOptions values)
    implements FormatReader {
  public static final FileFormat FORMAT =
      new FileFormat("xml", List.of("xml"), XmlOptions.class, XmlOutput.class);

  @Override
  public ReadOptions common() {
    return ReadOptions.of(values);
  }

  @Override
  public void check(Place place) {
    if (records != null && !records.matches("/?[^/\\[\\]@\\s]+(/[^/\\[\\]@\\s]+)*+/?")) {
      place
          .key("records")
          .problem(
              "Expected the elements' names from the root, such as catalog/item. It is no XPath.");
    }
    values.check(place);
  }

  private static List<String> names(@Nullable String path) {
    return Stream.ofNullable(path)
        .flatMap(given -> Stream.of(given.split("/")))
        .filter(name -> !name.isEmpty())
        .map(XmlInput::withoutPrefix)
        .toList();
  }

  @Override
  public List<Grid> read(NamedFile file, HeaderRequest request, FormatContext context) {
    return List.of(
        new NestedGrid(
            file,
            new NestedGrid.Reading(
                () -> new XmlRecords(file, names(records), context.limits()),
                values,
                expand == null ? null : String.join(".", names(expand)),
                true,
                false),
            request,
            context));
  }

  /** Of the repeated elements that no other holds, the one that there are far more of. */
  @Override
  public Optional<String> guessRecords(NamedFile file, FormatContext context) throws IOException {
    PathCounts all = new PathCounts();
    Deque<String> open = new ArrayDeque<>();
    try (XmlInput input = new XmlInput(file, context.limits())) {
      for (int event = input.next();
          event != XMLStreamConstants.END_DOCUMENT;
          event = input.next()) {
        if (event == XMLStreamConstants.START_ELEMENT) {
          open.push(open.isEmpty() ? input.name() : open.element() + "/" + input.name());
          all.add(open.element());
        } else if (event == XMLStreamConstants.END_ELEMENT) {
          open.pop();
        }
      }
    }
    // As orders/order, which holds the records even in a file of one.
    Optional<String> byName =
        all.counts().keySet().stream()
            .filter(path -> path.matches("(?i)([^/]+)e?s/\\1"))
            .findFirst();
    if (byName.isPresent()) {
      return byName;
    }
    Map<String, Long> counts = Map.copyOf(all.counts());
    all.counts()
        .keySet()
        .removeIf(
            path ->
                counts.getOrDefault(path, 0L) < 2
                    || counts.getOrDefault(path.substring(0, path.lastIndexOf('/')), 0L) > 1);
    return all.likeliest();
  }

  @Override
  public List<String> besideRecords(NamedFile file, FormatContext context) throws IOException {
    try (XmlRecords all = new XmlRecords(file, names(records), context.limits())) {
      return all.passedOver();
    }
  }
}
