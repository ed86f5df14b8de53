package dev.drover.format.xml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Reading;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

class XmlTest {
  private final Drover drover = Harness.drover();

  private static Reading xml(String text, String columns, String options) {
    return Reading.of(".xml", text, columns, "xml: {" + options + "}");
  }

  @Test
  void attributesAndChildrenAreColumnsWhateverTheirNamespace() {
    xml(
            """
            <c:all xmlns:c="urn:c"><c:note/>
              <c:item c:id="1"><name><![CDATA[a & b]]> &#233;<!-- no --></name><price unit="EUR">2.5</price></c:item>
              <c:item id="2"><name>x <b>bold</b> y</name><price xsi:nil="true">
              </price></c:item><c:item/></c:all>\
            """,
            "id integer, name, price real, price_unit",
            "records: /c:all/item")
        .gives("1|a & b é|2.5|EUR", "2|x bold y||", "|||");
  }

  @Test
  void anElementThatRepeatsInOneRecordIsAListInAll() {
    String orders =
        "<r><o id='1'><ls><l><q>1</q></l></ls></o><o"
            + " id='2'><ls><l><q>2</q></l><l><q>3</q></l></ls></o><o id='3'><ls/></o></r>";
    xml(orders, "id integer, ls_l", "")
        .gives("1|[{\"q\":\"1\"}]", "2|[{\"q\":\"2\"},{\"q\":\"3\"}]", "3|");
    xml(orders, "id integer, ls_l_q integer", "expand: ls/l").gives("1|1", "2|2", "2|3", "3|");
  }

  @Test
  void aRecordsOwnTextIsTheColumnOfItsName() {
    xml("<r><rate code='USD'>1.1</rate></r>", "code, rate real", "").gives("USD|1.1");
  }

  @Test
  void aWrongPathIsNotTakenForAnEmptyFile() {
    xml("<r><item/><item/></r>", "id", "records: r/itme").isRefused("UNREADABLE_FILE", "r/item");
    xml("<r><item/></r>", "id", "records: item").isRefused("UNREADABLE_FILE", "\"r\"");
    xml("<r><made>today</made></r>", "id", "records: r/item").gives();
  }

  @Test
  void noDtdOrEntityIsFetched() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String url = "http://127.0.0.1:" + server.getLocalPort() + "/x";
      xml("<!DOCTYPE r SYSTEM '%s'><r><i><a>1</a></i></r>".formatted(url), "a", "").gives("1");
      xml(
              "<!DOCTYPE r [<!ENTITY e SYSTEM '%s'>]>\n<r><i><a>&e;</a></i></r>".formatted(url),
              "a",
              "")
          .isRefused("UNREADABLE_FILE", "line 2", "No DTD is read");
      server.setSoTimeout(1);
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @Test
  void damageAndLimitsAreNamed() {
    xml("<r>\n<i><a>1</a></i>\n<i><a>", "a", "")
        .isRefused("UNREADABLE_FILE", "line 3", "cut short");
    xml("<r><i><a>1</a></i></r><r/>", "a", "").isRefused("UNREADABLE_FILE", "not well-formed");
    xml("<a>".repeat(200), "a", "").isRefused("LIMIT_EXCEEDED", "DROVER_LIMIT_NESTING");
    Reading.of(".xml", "<r><i><a>é</a></i></r>".getBytes(ISO_8859_1), "a", "")
        .isRefused("UNREADABLE_FILE", "encoding");
  }

  @Test
  void whatXmlCannotHoldIsABadRecordAndAnotherParserReadsTheRest() throws Exception {
    String file =
        drover.file(
            Drover.name("out") + ".xml",
            "<?xml version='1.0' encoding='ISO-8859-1'?><!-- kept --><p:all xmlns:p='urn:p' n='é'><one><a>ü</a></one></p:all>"
                .getBytes(ISO_8859_1));
    drover
        .runSteps(
            drover.read("a\n\" x\r\n]]> \"\nbell\u0007\n"),
            "id: load, type: consumer, from: read, clear: false, xml: {root: all, record: one}, file: %s, %s"
                .formatted(file, Drover.SKIP))
        .is("partial", "inserted=1 skipped=1");

    DocumentBuilderFactory parsers = DocumentBuilderFactory.newDefaultNSInstance();
    Element root =
        parsers.newDocumentBuilder().parse(drover.path(file).toFile()).getDocumentElement();
    assertThat(root.getNamespaceURI() + root.getAttribute("n")).isEqualTo("urn:pé");
    assertThat(
            IntStream.range(0, 2)
                .mapToObj(n -> root.getElementsByTagName("a").item(n).getTextContent()))
        .containsExactly("ü", " x\r\n]]> ");
  }

  @Test
  void anAttributeAndAChildOfOneNameAreTwoColumns() {
    Reading.of(
            ".xml",
            "<r><i id='7'><id>8</id></i><i id='9'/></r>",
            "own, id",
            "fields: [{id: own, column: '@id'}, {id: id}]")
        .gives("7|8", "9|");
  }

  @Test
  void aGuessKeepsTheOneOrderOfAFile() {
    assertThat(
            Drover.ok(
                    drover
                        .request()
                        .body(
                            "<orders><order><id>1</id><l>a</l><l>b</l></order></orders>"
                                .getBytes(UTF_8))
                        .post("/api/tasks/guess?name=a.xml"))
                .path("yaml")
                .asText())
        .contains("records: \"orders/order\"", "{id: id, type: integer");
  }

  @Test
  void anElementThatRepeatsIsAListInAllRecordsAndAWarningSaysSo() {
    Reading reading = Reading.of(".xml", "<r><i><t>a</t></i><i><t>b</t><t>c</t></i></r>", "t", "");

    reading.gives("[\"a\"]", "[\"b\",\"c\"]");
    assertThat(reading.run().warnings()).contains("t repeats in some records", "expand");
  }
}
