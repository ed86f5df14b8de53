package dev.drover.format.xml;

import static java.util.stream.Collectors.joining;

import dev.drover.format.NamedFile;
import dev.drover.format.nested.Members;
import dev.drover.format.nested.NestedRecord;
import dev.drover.format.nested.PathCounts;
import dev.drover.format.nested.RecordLimits;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import dev.drover.scratch.Cursor;
import dev.drover.settings.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamConstants;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** The records of an XML file. Attributes and children are alike their members. */
final class XmlRecords extends Cursor<NestedRecord> {
  private static final int MOST_LISTED = 30;

  private final NamedFile file;
  private final XmlInput input;
  private final List<String> path;
  private final RecordLimits limits;

  /**
   * All the text of the record so far, of which an element with markup in its text takes a stretch.
   */
  private final StringBuilder text = new StringBuilder();

  /** What stood on the path in place of its next step. */
  private final PathCounts others = new PathCounts();

  private int depth;
  private int matched;
  private int mostMatched;

  /** Takes the names from the root to the records; none for the root's children. */
  XmlRecords(NamedFile file, List<String> path, Limits limits) throws IOException {
    this.file = file;
    this.input = new XmlInput(file, limits);
    this.path = path.isEmpty() ? List.of("*", "*") : path;
    this.limits = new RecordLimits(file, limits, input::line);
  }

  @Override
  protected @Nullable NestedRecord fetch() {
    for (int event = input.next(); event != XMLStreamConstants.END_DOCUMENT; event = input.next()) {
      if (event == XMLStreamConstants.END_ELEMENT) {
        matched = Math.min(matched, --depth);
      } else if (event == XMLStreamConstants.START_ELEMENT) {
        if (matched == depth
            && (path.get(depth).equals("*") || path.get(depth).equals(input.name()))) {
          mostMatched = Math.max(mostMatched, depth + 1);
          if (depth + 1 == path.size()) {
            return record();
          }
          matched++;
        } else if (matched == depth) {
          others.add(
              Stream.concat(path.stream().limit(depth), Stream.of(input.name()))
                  .collect(joining("/")));
        }
        depth++;
      }
    }
    requirePath();
    return null;
  }

  /** Reads to the end, and gives the paths of the elements that are in no record. */
  List<String> passedOver() {
    forEachRemaining(record -> {});
    return List.copyOf(others.counts().keySet());
  }

  /** A file may have no records. But if something else is there in numbers, the path is wrong. */
  private void requirePath() {
    String wanted = String.join("/", path);
    boolean hasRival =
        others.counts().entrySet().stream()
            .anyMatch(other -> other.getValue() > 1 || other.getKey().equalsIgnoreCase(wanted));
    if (mostMatched < path.size() - 1
        || mostMatched == 0
        || (mostMatched < path.size() && hasRival)) {
      throw new DroverException(
          ErrorCode.UNREADABLE_FILE,
          "%s has no element at %s. Correct xml.records. On that path there are: %s."
              .formatted(
                  file.name(),
                  Values.quote(wanted),
                  others.counts().isEmpty()
                      ? "none"
                      : others.counts().keySet().stream()
                          .limit(MOST_LISTED)
                          .map(Values::quote)
                          .collect(joining(", "))));
    }
  }

  /** A record's own text is the column of its name. */
  private NestedRecord record() {
    String name = input.name();
    text.setLength(0);
    Object value = element();
    Members members = value instanceof Members parts ? parts : new Members();
    Object own = value instanceof Members ? members.text() : value;
    if (own != null) {
      members.setText(null);
      add(members, name, own);
    }
    return new NestedRecord(members, 0, limits.endRecord(), null);
  }

  /** Null, a text, or members. */
  private @Nullable Object element() {
    XMLStreamReader2 xml = input.xml();
    limits.addValue();
    Members members = attributes();
    int start = text.length();
    boolean hasChildren = false;
    boolean hasWords = false;
    for (int event = input.next(); event != XMLStreamConstants.END_ELEMENT; event = input.next()) {
      if (event == XMLStreamConstants.START_ELEMENT) {
        hasChildren = true;
        members = members == null ? new Members() : members;
        add(members, input.name(), element());
      } else if (event == XMLStreamConstants.CHARACTERS
          || event == XMLStreamConstants.CDATA
          || event == XMLStreamConstants.SPACE) {
        limits.add(xml.getTextLength());
        hasWords = hasWords || !xml.isWhiteSpace();
        text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
      }
    }
    // Spaces round children, and a line break in an empty element, are only layout.
    boolean hasText =
        hasWords || (!hasChildren && text.length() > start && text.indexOf("\n", start) < 0);
    limits.requireCell(hasText ? text.length() - start : 0);
    String own = hasText ? text.substring(start) : null;
    limits.add(hasText && hasChildren ? text.length() - start : 0);
    if (members == null) {
      return own;
    }
    members.setText(own);
    return members;
  }

  private @Nullable Members attributes() {
    XMLStreamReader2 xml = input.xml();
    Members members = null;
    for (int number = 0; number < xml.getAttributeCount(); number++) {
      String name = xml.getAttributeLocalName(number);
      if (!name.equals("xmlns")
          && !name.startsWith("xmlns:")
          && !name.endsWith(":nil")
          && !name.endsWith("chemaLocation")) {
        String value = xml.getAttributeValue(number);
        limits.addValue();
        limits.add(value.length());
        members = members == null ? new Members() : members;
        add(
            members,
            Members.ATTRIBUTE + XmlInput.withoutPrefix(name),
            value.isEmpty() ? null : value);
      }
    }
    return members;
  }

  @SuppressWarnings("unchecked") // Every list here is made below.
  private static void add(Members members, String name, @Nullable Object value) {
    int before = members.values().size();
    Object earlier = members.values().put(name, value);
    if (members.values().size() == before) {
      List<@Nullable Object> all =
          earlier instanceof List
              ? (List<@Nullable Object>) earlier
              : new ArrayList<>(Collections.singletonList(earlier));
      all.add(value);
      members.values().put(name, all);
    }
  }

  @Override
  protected void release() throws IOException {
    input.close();
  }
}
