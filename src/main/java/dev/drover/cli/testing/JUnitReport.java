package dev.drover.cli.testing;

import static java.util.stream.Collectors.joining;

import dev.drover.cli.client.Screen;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.apache.commons.io.FileUtils;

/** Results in the XML that CI servers show. */
final class JUnitReport {
  private JUnitReport() {}

  static void write(List<TestResult> results, Path file) throws IOException {
    try (OutputStream bytes = FileUtils.openOutputStream(file.toFile())) {
      XMLStreamWriter xml =
          XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(bytes, "UTF-8");
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", "drover");
      xml.writeAttribute("tests", String.valueOf(results.size()));
      xml.writeAttribute("failures", count(results, TestResult.Verdict.FAILED));
      xml.writeAttribute("errors", count(results, TestResult.Verdict.INVALID));
      for (TestResult result : results) {
        writeCase(result, xml);
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
  }

  private static String count(List<TestResult> results, TestResult.Verdict verdict) {
    return String.valueOf(results.stream().filter(result -> result.result() == verdict).count());
  }

  private static void writeCase(TestResult result, XMLStreamWriter xml) throws XMLStreamException {
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", allowed(result.file()));
    xml.writeAttribute("name", allowed(result.name()));
    xml.writeAttribute("time", "%.3f".formatted(result.seconds()));
    if (result.result() != TestResult.Verdict.PASSED) {
      xml.writeStartElement(result.result() == TestResult.Verdict.FAILED ? "failure" : "error");
      xml.writeAttribute("message", allowed(result.lines().get(0)));
      xml.writeCharacters(result.lines().stream().map(JUnitReport::allowed).collect(joining("\n")));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static String allowed(String text) {
    return Screen.plain(text).replaceAll("[\\uFFFE\\uFFFF\\p{Cs}]", "?");
  }
}
