package dev.drover.format.xml;

import dev.drover.format.NamedFile;
import dev.drover.format.nested.Envelope;
import dev.drover.settings.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamConstants;

/** Finds what an XML file says outside its records. Its paths leave out the root. */
final class XmlEnvelope {
  private static final int MOST_TEXT = 1000;

  private XmlEnvelope() {}

  /** Takes the names from the root to the records; none for the root's children. */
  static Envelope of(NamedFile file, List<String> records, Limits limits) throws IOException {
    Envelope envelope = new Envelope();
    List<String> open = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    try (XmlInput input = new XmlInput(file, limits)) {
      for (int event = input.next();
          event != XMLStreamConstants.END_DOCUMENT;
          event = input.next()) {
        if (event == XMLStreamConstants.START_ELEMENT) {
          open.add(input.name());
          text.setLength(0);
          // Unless they are asked for by name, errors are no records.
          if (records.isEmpty() && open.size() <= 2 && input.name().matches("(?i)errors?")) {
            envelope.add(input.name(), open.size() == 1 ? Envelope.LIST : "");
          } else if (records.isEmpty() ? open.size() == 2 : open.equals(records)) {
            skipElement(input);
            open.remove(open.size() - 1);
            continue;
          }
          addAttributes(input, pathOf(open), envelope);
        } else if (event == XMLStreamConstants.END_ELEMENT) {
          envelope.add(pathOf(open), text.toString());
          text.setLength(0);
          open.remove(open.size() - 1);
        } else if ((event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA)
            && text.length() < MOST_TEXT) {
          text.append(input.xml().getText().strip());
        }
      }
    }
    return envelope;
  }

  private static String pathOf(List<String> open) {
    return String.join(".", open.subList(1, open.size()));
  }

  private static void addAttributes(XmlInput input, String path, Envelope envelope) {
    for (int number = 0; number < input.xml().getAttributeCount(); number++) {
      String name = input.xml().getAttributeLocalName(number);
      if (!name.startsWith("xmlns") && !name.endsWith(":nil")) {
        envelope.add(
            (path.isEmpty() ? "" : path + ".") + XmlInput.withoutPrefix(name),
            input.xml().getAttributeValue(number));
      }
    }
  }

  private static void skipElement(XmlInput input) {
    for (int depth = 1; depth > 0; ) {
      int event = input.next();
      if (event == XMLStreamConstants.START_ELEMENT) {
        depth++;
      } else if (event == XMLStreamConstants.END_ELEMENT) {
        depth--;
      }
    }
  }
}
