package dev.drover.format.xml;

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
import dev.drover.settings.Limits;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamConstants;
import org.jspecify.annotations.Nullable;

/** A provider's {@code xml} options. */
public record XmlOptions(
    @Nullable String records, @Nullable String expand, @Inline ValueOptions values)
    implements NestedReader {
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
  public NestedGrid.Reading reading(NamedFile file, Limits limits) {
    return new NestedGrid.Reading(
        () -> new XmlRecords(file, names(records), limits),
        values,
        expand == null ? null : String.join(".", names(expand)),
        true,
        false);
  }

  @Override
  public String holderOf(NamedFile file, Limits limits) throws IOException {
    try (XmlInput input = new XmlInput(file, limits)) {
      int event = input.next();
      while (event != XMLStreamConstants.START_ELEMENT
          && event != XMLStreamConstants.END_DOCUMENT) {
        event = input.next();
      }
      return event == XMLStreamConstants.START_ELEMENT ? input.name() : "";
    }
  }

  @Override
  public Envelope envelopeOf(NamedFile file, Limits limits) throws IOException {
    return XmlEnvelope.of(file, names(records), limits);
  }

  /** An element or attribute, with or without the root's name before it. */
  @Override
  public Optional<String> member(NamedFile file, String path, Limits limits) throws IOException {
    String wanted = String.join("/", names(path.replace('.', '/').replace("@", "")));
    Predicate<String> isWanted =
        found -> found.equals(wanted) || found.substring(found.indexOf('/') + 1).equals(wanted);
    Deque<String> open = new ArrayDeque<>();
    StringBuilder text = new StringBuilder();
    try (XmlInput input = new XmlInput(file, limits)) {
      for (int event = input.next();
          event != XMLStreamConstants.END_DOCUMENT;
          event = input.next()) {
        if (event == XMLStreamConstants.START_ELEMENT) {
          open.push(open.isEmpty() ? input.name() : open.element() + "/" + input.name());
          for (int attribute = 0; attribute < input.xml().getAttributeCount(); attribute++) {
            if (isWanted.test(
                open.element()
                    + "/"
                    + XmlInput.withoutPrefix(input.xml().getAttributeLocalName(attribute)))) {
              return Optional.of(input.xml().getAttributeValue(attribute));
            }
          }
        } else if (event == XMLStreamConstants.END_ELEMENT && isWanted.test(open.pop())) {
          return Optional.of(text.toString().strip());
        } else if ((event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA)
            && isWanted.test(open.element())) {
          text.append(input.xml().getText());
        }
      }
    }
    return Optional.empty();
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
