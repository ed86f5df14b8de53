package dev.drover.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Instance;
import dev.drover.testing.Processes;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

/** {@code drover test}, in one process for all of its cases. */
class TaskTestsIT {
  private static final String DEFINITIONS =
      """
      {kind: connection, id: shop, url: 'jdbc:mariadb://127.0.0.1:%1$d/shop', password: {secret: UNSET}}
      ---
      {kind: connection, id: api, url: 'http://127.0.0.1:%1$d/'}
      ---
      {kind: event, id: done, notify: [{connection: api, path: hook}]}
      ---
      {kind: table, id: prices, connection: shop, table: prices}
      ---
      {kind: table, id: totals, connection: shop, table: totals, key: [id], fields: [{id: id, type: integer}, {id: total, type: real, column: Sum}]}
      ---
      kind: task
      id: sync
      onSuccess: done
      handler: com.example.Absent
      steps:
        - {id: orders, type: provider, connection: shop, query: select 1, incremental: {field: id}}
        - {id: list, type: provider, object: prices}
        - {id: priced, type: join, inputs: [{from: orders}, {from: list}], match: {sku: sku}}
        - {id: sorted, type: sort, from: priced, by: [{field: id, descending: true}]}
        - {id: load, type: consumer, from: sorted, object: totals, map: {total: qty * price}, onError: {action: skip-record}}
        - {id: send, type: consumer, from: load, connection: api, request: {path: totals}}
        - {id: refresh, type: sql, connection: shop, statement: call refresh()}
      ---
      kind: task
      id: copy
      parameters: [{id: input, type: file}]
      steps:
        - {id: read, type: provider, file: '${input}', text: {decimal: ','}, fields: [{id: net, column: 2, type: real}, {id: note}]}
        - {id: save, type: consumer, from: read, file: out.csv}
      ---
      {kind: task, id: fill, steps: [{id: read, type: provider, file: absent.csv}, {id: load, type: consumer, from: read, object: prices}]}
      ---
      kind: task
      id: relay
      steps:
        - {id: read, type: provider, file: absent.csv, fields: [{id: id, type: integer}]}
        - {id: put, type: sql, from: read, connection: shop, statement: 'insert into t values (:id)', onError: {action: skip-record}}
        - {id: more, type: provider, file: absent.csv}
        - {id: send, type: consumer, from: more, connection: api, request: {path: 'c/${code}'}}
      """;

  private static final String TESTS =
      """
      name: passes
      task: sync
      given: &given
        orders: [{id: 1, sku: A, qty: 2}, {id: 2, sku: B, qty: 1}, {id: 3, sku: A, qty: 1}]
        prices: [{sku: A, price: 1.50}]
      expect:
        status: partial
        steps: {load: {inserted: 2}}
        rows: {totals: [{total: 1.5}, {id: 1, total: 3}], send: [{id: 3}, {id: 1}]}
        errors: [{code: NO_MATCH, row: 2}]
      ---
      {name: spelling, task: copy, given: {read: [{net: '1.234,5'}]}, expect: {rows: {save: [{net: 1234.5, note: null}]}}}
      ---
      {name: file, task: copy, given: {read: in.csv}, expect: {rows: {read: [{net: 1234, note: '007'}]}}}
      ---
      {name: zeros, task: copy, given: {read: in.csv}, expect: {rows: {read: [{note: 7}]}}}
      ---
      {name: misspelt field, task: copy, given: {read: in.csv}, expect: {rows: {read: [{ntoe: null}]}}}
      ---
      {name: null column, task: fill, given: {read: [{sku: A, note: null}]}, expect: {rows: {prices: [{sku: A, note: null}]}}}
      ---
      {name: misspelt column, task: fill, given: {read: [{sku: A, note: x}]}, expect: {rows: {prices: [{sku: A, ntoe: null}]}}}
      ---
      {name: text, task: fill, given: {read: [{v: '1.10'}]}, tables: {prices: {fields: [{id: v}]}}, expect: {rows: {prices: [{v: 1.10}]}}}
      ---
      {name: other text, task: fill, given: {read: [{v: '1.1'}]}, tables: {prices: {fields: [{id: v}]}}, expect: {rows: {prices: [{v: 1.10}]}}}
      ---
      {name: one row too many, task: sync, given: {orders: [{id: 1, sku: A, qty: 1}, {id: 2, sku: A, qty: 1}], prices: [{sku: A, price: 1}]}, expect: {rows: {totals: [{id: 1}]}}}
      ---
      {name: order, task: sync, given: {orders: [{id: 1, sku: A, qty: 1}, {id: 2, sku: A, qty: 1}], prices: [{sku: A, price: 1}]}, expect: {rows: {sorted: [{id: 1}, {id: 2}]}}}
      ---
      {name: failed run, task: sync, given: {orders: [{id: 1, sku: A}], prices: [{sku: A, price: 1}]}, expect: {rows: {totals: []}}}
      ---
      {name: named fields, task: relay, given: {read: [{id: x}], more: [{code: a}]}, expect: {errors: [{code: BAD_VALUE}]}}
      ---
      {name: field not sent, task: relay, given: {read: [{id: 1}], more: [{cdoe: a}]}, expect: {status: succeeded}}
      ---
      {name: other failure, task: relay, given: {read: [{id: x}]}, expect: {errors: [{code: BAD_VALUE}]}}
      ---
      {name: not given, task: sync, given: {prices: [{sku: A}]}, expect: {status: succeeded}}
      ---
      {name: misspelt step, task: copy, given: {raed: []}, expect: {status: succeeded}}
      ---
      {name: nothing expected, task: copy, expect: {}}
      """;

  @Test
  void eachTestGetsItsVerdictAndNothingOutsideIsTouched(@TempDir Path folder) throws Exception {
    Path log = Processes.folder("log").resolve("log");
    Path report = log.resolveSibling("report.xml");
    try (ServerSocketChannel outside =
        ServerSocketChannel.open()
            .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
      int port = outside.socket().getLocalPort();
      Files.writeString(folder.resolve("all.yaml"), DEFINITIONS.formatted(port));
      Files.writeString(
          Files.createDirectory(folder.resolve("tests")).resolve("all.test.yaml"), TESTS);
      Files.writeString(folder.resolve("tests/in.csv"), "id;net;note\n1;1.234;007\n");
      ProcessBuilder command =
          Instance.command(
                  Map.of("DROVER_DB_URL", "jdbc:mariadb://127.0.0.1:" + port + "/drover"),
                  "test",
                  ".",
                  "--junit",
                  report.toString())
              .directory(folder.toFile());

      assertThat(Processes.start(command, log).onExit().join().exitValue())
          .as(Processes.read(log))
          .isEqualTo(2);
      outside.configureBlocking(false);
      assertThat(outside.accept()).as("a connection to the outside").isNull();
    }

    String printed = Processes.read(log);
    assertThat(
            printed
                .lines()
                .filter(line -> line.contains(".test.yaml: "))
                .map(line -> line.replaceFirst(" .*yaml:", "")))
        .as(printed)
        .containsExactly(
            "passed passes",
            "passed spelling",
            "passed file",
            "failed zeros",
            "failed misspelt field",
            "passed null column",
            "failed misspelt column",
            "passed text",
            "failed other text",
            "failed one row too many",
            "failed order",
            "failed failed run",
            "passed named fields",
            "failed field not sent",
            "failed other failure",
            "invalid not given",
            "invalid misspelt step",
            "invalid nothing expected");
    assertThat(printed)
        .contains(
            "+ {id: 2}",
            "another order",
            "COLUMN_NOT_FOUND",
            "orders reads from outside",
            "Did you mean read?",
            "6 of 18 passed.");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("all.yaml", "tests");
    Document xml =
        DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(report.toFile());
    assertThat(
            Stream.of("testcase", "failure", "error")
                .map(tag -> xml.getElementsByTagName(tag).getLength()))
        .containsExactly(18, 9, 3);
  }
}
