package dev.drover.provider.rest;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Hold;
import dev.drover.testing.Run;
import dev.drover.testing.remote.WebHost;
import dev.drover.testing.remote.WebHost.Answer;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RestProviderTest {
  private final Drover drover = Harness.drover();
  @AutoClose private final WebHost api = new WebHost();
  private final String table = drover.table("id integer, changed", "key: [id]");

  private String task(String connectionKeys, String keys) {
    return drover.task(
        "id: read, type: provider, connection: %s, %s"
            .formatted(api.connection(drover, connectionKeys), keys),
        Drover.into(table));
  }

  private Run pull(String keys) {
    return drover.run(task("", "request: {path: items}, " + keys));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "paging: {next: meta.link}",
        "paging: {cursor: meta.cursor, parameter: at}",
        "paging: {page: page}",
        "paging: {offset: at}"
      })
  void eachWayOfPagingGivesEveryRecord(String paging) {
    api.answers(
        request -> {
          int at =
              Integer.parseInt(request.query("at", "0"))
                  + 2 * (Integer.parseInt(request.query("page", "1")) - 1);
          String items =
              IntStream.range(at, Math.min(at + 2, 5))
                  .mapToObj(id -> "{'id': " + id + "}")
                  .collect(joining(", "));
          return at < 4
              ? Answer.ok(
                  "{'items': [%s], 'meta': {'link': '?at=%d', 'cursor': %<d}}"
                      .formatted(items, at + 2),
                  "Link",
                  "</v1/first>; rel=prev, <items?at=%d>; rel=\"next\"".formatted(at + 2))
              : Answer.ok("{'items': [%s], 'meta': {'link': '', 'cursor': null}}".formatted(items));
        });

    pull(paging).is("succeeded", "inserted=5");
  }

  @Test
  void anEmptyPageWithALinkIsNotTheEndAndLaterPagesMayAddColumns() {
    api.answers(
        request ->
            Answer.ok(
                switch (request.query("p", "")) {
                  case "" -> "{'value': [{'id': 1}], '@odata.nextLink': '?p=2'}";
                  case "2" -> "{'value': [], '@odata.nextLink': '?p=3'}";
                  default -> "{'value': [{'id': 2, 'changed': 0.10000000000000000001}]}";
                }));

    pull("paging: {next: '@odata.nextLink'}").is("succeeded");

    assertThat(drover.rows(table)).containsExactly("1|", "2|0.10000000000000000001");
  }

  @Test
  void xmlIsPagedToo() {
    api.answers(
        request ->
            Answer.ok(
                request.query("c", "").isEmpty()
                    ? "<r><i id='1'/><next>a&amp;b</next></r>"
                    : "<r><i id='2'/></r>",
                "Content-Type",
                "text/xml"));

    pull("xml: {records: r/i}, paging: {cursor: next, parameter: c}").is("succeeded", "inserted=2");

    assertThat(api.addresses()).containsExactly("/v1/items", "/v1/items?c=a%26b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "paging: {page: page}",
        "paging: {offset: at}",
        "paging: {next: next}",
        "paging: {cursor: next, parameter: c}"
      })
  void aPageThatComesRoundFailsTheRun(String paging) {
    api.answers(request -> Answer.ok("{'items': [{'id': 1}], 'next': 'items'}"));

    assertThat(pull(paging).is("SOURCE_UNAVAILABLE", "").message()).contains("come round");
  }

  @Test
  void pagesThatOnlyStartAlikeHaveNotComeRound() {
    api.answers(
        request ->
            Answer.ok(
                request.query("page", "").equals("4")
                    ? "[]"
                    : "[{'id': 0}, {'id': " + request.query("page", "") + "}]"));

    pull("paging: {page: page}").is("succeeded", "inserted=4 unchanged=2");
  }

  @Test
  void theFirstPageIsNotTakenForAllUnlessThatIsAskedFor() {
    api.answers(request -> Answer.ok("{'items': [{'id': 1}]}", "Link", "<?p=2>; rel=next"));
    assertThat(pull("paging: {next: nxt}").is("SOURCE_UNAVAILABLE", "").message()).contains("Link");

    api.answers(request -> Answer.ok("{'items': [{'id': 1}], 'has_more': true}"));
    assertThat(pull("").is("SOURCE_UNAVAILABLE", "").message()).contains("has_more");
    pull("paging: {firstOnly: true}").is("succeeded", "inserted=1");
  }

  @Test
  void whatMayPassIsTriedAgain() {
    List<Answer> answers =
        List.of(
            Answer.of(429, "", "Retry-After", "1"),
            Answer.of(503, ""),
            Answer.ok("[{'id': 9}]").cutShort(),
            Answer.ok("[{'id': 1}]"));
    api.answers(request -> answers.get(api.heard.size() - 1));

    pull("").is("succeeded");

    assertThat(drover.rows(table)).containsExactly("1|");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "401|no|SOURCE_UNAVAILABLE",
        "404|no|SOURCE_UNAVAILABLE",
        "500|no|SOURCE_UNAVAILABLE",
        "200|[{'id': 3}|UNREADABLE_FILE",
        "200|``|UNREADABLE_FILE",
        "200|<html>Sign in</html>|UNREADABLE_FILE",
        "200|{'error': 'quota'}|UNREADABLE_FILE",
        "200|{'errors': [{'message': 'quota'}]}|UNREADABLE_FILE",
        "200|{'items': null, 'errors': [], 'error': 'quota'}|UNREADABLE_FILE",
        "202|{'items': []}|SOURCE_UNAVAILABLE",
        "200|{'items': [], 'error': {'message': 'timeout'}}|SOURCE_UNAVAILABLE",
        "200|{'items': [], 'ok': false}|SOURCE_UNAVAILABLE",
        "200|{'items': [], 'meta': {'has_more': true}}|SOURCE_UNAVAILABLE",
        "200|{'items': [], 'total': 2}|SOURCE_UNAVAILABLE"
      })
  void aReadingThatEndsEarlyDeletesNothing(int status, String body, String code) {
    drover.load("id\n1\n2\n", table, "").is("succeeded");
    api.answers(
        request ->
            request.query("page", "").equals("1")
                ? Answer.ok("{'items': [{'id': 1}]}")
                : request.query("page", "").equals("2")
                    ? Answer.of(status, body)
                    : Answer.ok("{'items': []}"));

    drover
        .runSteps(
            "id: read, type: provider, connection: %s, request: {path: items}, paging: {page: page}"
                .formatted(api.connection(drover, "")),
            Drover.into(table) + ", method: replace-all")
        .is(code);

    assertThat(drover.rows(table)).containsExactly("1|", "2|");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"/v2/items", "../other", "/v1x", "/v1%2Fx", "%2e%2e/other", "OTHER/v1/items"})
  void noLinkOrRedirectLeadsOutside(String given) {
    try (WebHost other = new WebHost()) {
      String link = given.replace("OTHER", other.origin());
      api.answers(request -> Answer.of(302, "", "Location", link));
      assertThat(pull("").is("SOURCE_UNAVAILABLE").message())
          .contains("outside the connection's url");
      api.answers(request -> Answer.ok("{'items': [{'id': 1}], 'next': '%s'}".formatted(link)));
      pull("paging: {next: next}").is("SOURCE_UNAVAILABLE", "");

      assertThat(other.heard).isEmpty();
      assertThat(api.addresses()).containsExactly("/v1/items", "/v1/items");
    }
  }

  @Test
  void aValueIsEncodedForItsPlace() {
    api.answers(request -> Answer.ok("[{'id': 1}]"));
    String task =
        drover.define(
            "task",
            "parameters: [{id: p, type: string}, {id: n, type: integer, default: 7}], "
                + Drover.steps(
                    "id: read, type: provider, connection: %s, request: {path: 'a/${p}', query: {q: '${p}'}, headers: {X-P: '${n}'}, body: {p: '${p}', n: '${n}'}}"
                        .formatted(api.connection(drover, "")),
                    Drover.into(table)));

    drover.run(task, "{'parameters': {'p': 'x/y?z&=\\'ü'}}").is("succeeded");
    drover.run(task, "{'parameters': {'p': '..'}}").is("INVALID_PARAMETER");

    assertThat(api.addresses())
        .containsExactly("/v1/a/x%2Fy%3Fz%26%3D%22%C3%BC?q=x%2Fy%3Fz%26%3D%22%C3%BC");
    assertThat(
            api.heard.get(0).method()
                + api.heard.get(0).headers().getFirst("X-P")
                + api.heard.get(0).body())
        .isEqualTo("POST7{\"p\":\"x/y?z&=\\\"ü\",\"n\":7}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "token: {secret: SQL}",
        "user: me, password: {secret: SQL}",
        "headers: {Authorization: {secret: SQL}}"
      })
  void aSecretThatTheServerRepeatsIsNotShown(String signIn) {
    api.answers(
        request -> Answer.of(403, "bad key " + request.headers().getFirst("Authorization")));

    Run run = drover.run(task(signIn, "request: {}")).is("SOURCE_UNAVAILABLE");

    assertThat(api.heard).hasSize(1);
    String sent = api.heard.get(0).headers().getFirst("Authorization").replaceFirst(".* ", "");
    assertThat(run.message()).contains("403: bad key").doesNotContain(sent);
    assertThat(drover.service().log()).doesNotContain(sent);
  }

  @Test
  void anOAuthTokenIsKeptAndIsRenewedOnceAfterA401() {
    AtomicInteger tokens = new AtomicInteger();
    api.answers(
        request ->
            request.address().getPath().equals("/token")
                ? Answer.ok(
                    "{'access_token': 'token%d', 'expires_in': 600}"
                        .formatted(tokens.incrementAndGet()))
                : request.query("page", "").equals("3")
                    ? Answer.of(
                        request.headers().getFirst("Authorization").equals("Bearer token2")
                            ? 204
                            : 401,
                        "")
                    : Answer.ok("[{'id': %s}]".formatted(request.query("page", ""))));
    String task =
        task(
            "oauth2: {tokenUrl: '%s/token', clientId: me, clientSecret: {secret: SQL}, scope: a b}"
                .formatted(api.origin()),
            "request: {}, paging: {page: page}");

    drover.run(task).is("succeeded", "inserted=2");
    assertThat(tokens).hasValue(2);
    assertThat(api.heard.get(0).body()).isEqualTo("grant_type=client_credentials&scope=a%20b");

    drover.run(task).is("SOURCE_UNAVAILABLE");
    assertThat(tokens).hasValue(4);
  }

  @Test
  void thePositionGoesBackAsTheSourceSpeltIt() {
    api.answers(
        request ->
            Answer.ok(
                api.heard.size() == 2
                    ? "[]"
                    : "[{'id': 1, 'changed': '2026-03-01T10:00:00.50+02:00'}, {'id': 2, 'changed':"
                        + " '2026-03-01T08:30:00.50+03:00'}]"));
    String task =
        task(
            "",
            "request: {query: {from: '${since}'}}, incremental: {field: changed, overlap: 10m}");

    drover.run(task).is("succeeded", "inserted=2");
    drover.run(task).is("succeeded", "");
    drover.run(task).is("succeeded");

    assertThat(api.heard)
        .map(request -> request.query("from", "none"))
        .containsExactly("none", "2026-03-01T09:50:00.50+02:00", "2026-03-01T09:50:00.50+02:00");
  }

  @Test
  void aResumeReadsThePagesThatWereKept() {
    api.answers(
        request -> Answer.ok(api.heard.size() == 1 ? "[{'id': 1}, {'id': 2}, {'id': 3}]" : "[]"));
    Hold hold =
        Hold.of(
            drover,
            "id: read, type: provider, request: {}, connection: " + api.connection(drover, ""),
            Drover.into(table) + ", transactionSize: 1");

    hold.cancel(hold.startUntil(1)).post("resume").ended().is("succeeded", "inserted=3");

    assertThat(api.heard).hasSize(1);
  }

  @Test
  void aFileIsFetchedInAnyFormat() {
    api.answers(
        request ->
            request.address().getPath().equals("/v1/a b.csv")
                ? Answer.ok("id\n1\n")
                : Answer.of(404, ""));

    drover.run(task("", "file: a b.csv")).is("succeeded", "inserted=1");
    drover.run(task("", "file: other.csv")).is("FILE_NOT_FOUND");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'total': 5",
        "'done': false",
        "'offset': 'itr/rec'",
        "'meta': {'total_pages': 2}",
        "'_links': {'next': {'href': '?p=2'}}",
        "'response_metadata': {'next_cursor': 'x'}",
        "'errors': [{'message': 'timeout'}]"
      })
  void aReplyThatSaysItIsNotAllFailsTheRun(String member) {
    api.answers(request -> Answer.ok("{'items': [{'id': 1}], %s}".formatted(member)));

    pull("json: {records: items}").is("SOURCE_UNAVAILABLE", "");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'total': 5",
        "'pagination': {'totalCount': 5}",
        "'total': {'value': 5}",
        "'success': false",
        "'more': true",
        "'code': 429"
      })
  void aSignMayStandBesideNestedRecords(String member) {
    api.answers(request -> Answer.ok("{'data': {'items': [{'id': 1}], %s}}".formatted(member)));

    pull("json: {records: data.items}").is("SOURCE_UNAVAILABLE", "");
  }

  @Test
  void aCursorMayPassEmptyPagesButNotTheSameRecordsTwice() {
    String options = "json: {records: items}, paging: {cursor: then, parameter: c}";
    for (String second : List.of("{'id': 2}", "{'id': 1}")) {
      List<String> pages = List.of("{'id': 1}", "", "", second);
      api.answers(
          request -> {
            int page = Integer.parseInt(request.query("c", "0"));
            return Answer.ok(
                "{'items': [%s], 'then': %s}"
                    .formatted(pages.get(page), page < 3 ? page + 1 : null));
          });

      pull(options).is(second.contains("2") ? "succeeded" : "SOURCE_UNAVAILABLE");
    }
  }

  @Test
  void aTotalMayBeInAHeaderAndMayBeIgnored() {
    api.answers(request -> Answer.ok("[{'id': 1}]", "Content-Range", "0-0/5"));

    assertThat(pull("").is("SOURCE_UNAVAILABLE", "").message()).contains("5 records", "only 1");
    pull("paging: {next: next, ignoreTotal: true}").is("succeeded", "inserted=1");
  }

  @Test
  void harmlessMembersAndTheRecordsOwnAreNoSigns() {
    api.answers(
        request ->
            Answer.ok(
                "{'items': [{'id': 1, 'error': 'x', 'total': 9}], 'errors': [], 'error': {'code':"
                    + " 0}, 'ok': true, 'total': 1, 'offset': 0, 'has_more': false, 'sums':"
                    + " {'total': 70}}"));

    pull("json: {records: items}").is("succeeded", "inserted=1");
  }

  @Test
  void pagesCountFromTheQuerysOwnValue() {
    api.answers(
        request ->
            Answer.ok(
                "{'total': 2, 'items': [%s]}"
                    .formatted(
                        request.query("p", "").equals("2")
                            ? ""
                            : "{'id': %s}".formatted(request.query("p", "")))));

    assertThat(pull("paging: {page: p}").is("SOURCE_UNAVAILABLE", "").message()).contains("p: 0");
    drover.run(task("", "request: {query: {p: 0}}, paging: {page: p}")).is("succeeded");

    assertThat(drover.rows(table)).containsExactly("0|", "1|");
  }

  @ParameterizedTest
  @ValueSource(strings = {"<r><error>quota</error></r>", "<r status='fail'/>", "<r total='2'/>"})
  void anXmlPageThatIsNotTheEndFailsTheRun(String second) {
    api.answers(
        request ->
            Answer.ok(
                api.heard.size() == 1 ? "<r><i><id>1</id><error>x</error></i></r>" : second,
                "Content-Type",
                "text/xml"));

    pull("xml: {records: r/i}, paging: {page: p}").is("SOURCE_UNAVAILABLE", "");

    assertThat(api.heard).hasSize(2);
  }

  @Test
  void aWebPageIsNoData() {
    api.answers(
        request -> Answer.ok("<html><p id='1'/></html>", "Content-Type", "application/xhtml+xml"));

    assertThat(pull("").is("SOURCE_UNAVAILABLE", "").message()).contains("web page");
    drover.run(task("", "file: a.csv")).is("SOURCE_UNAVAILABLE", "");
  }

  @Test
  void theFirstRunDropsNoOtherConditionWithThePosition() {
    api.answers(request -> Answer.ok("[{'id': 1}]"));
    String task =
        task(
            "",
            "request: {query: {filter: 'shop eq 7 and id gt ${since}'}}, incremental: {field: id}");

    drover.run(task).is("INVALID_PARAMETER");
    assertThat(api.heard).isEmpty();
  }

  @Test
  void aCompressedReplyIsUnpacked() {
    api.answers(
        request ->
            Answer.ok(
                request.query("page", "").equals("1") ? "[{'id': 1}]" : "[]",
                "Content-Encoding",
                "gzip"));

    pull("paging: {page: page}").is("succeeded", "inserted=1");
  }

  @Test
  void aDamagedPageEndsTheFetchingOfAListThatNeverEnds() {
    api.answers(
        request -> {
          int page = Integer.parseInt(request.query("p", "1"));
          return Answer.ok(
              page == 2 ? "[{'id': 2}, {'id': ]" : "[{'id': " + page + "}]",
              "Link",
              "<?p=%d>; rel=next".formatted(page + 1));
        });

    assertThat(pull("").is("UNREADABLE_FILE", "").message()).contains("page 2");
    assertThat(drover.rows(table)).isEmpty();
  }

  @Test
  void theBytesOfALinkAreSentBackAsTheyCame() {
    api.answers(
        request ->
            request.query("after", "").isEmpty()
                ? Answer.ok("[{'id': 1}]", "Link", "<?after=\u00c3\u00a9>; rel=next")
                : Answer.ok("[]"));

    pull("").is("succeeded", "inserted=1");

    assertThat(api.addresses()).containsExactly("/v1/items", "/v1/items?after=%C3%A9");
  }

  @Test
  void aReplyThatCannotBeUnpackedIsRefused() {
    api.answers(request -> Answer.ok("[]", "Content-Encoding", "br"));
    assertThat(pull("").is("UNREADABLE_FILE").message()).contains("compressed as br");

    api.answers(request -> Answer.ok("[" + " ".repeat(30 << 20) + "]", "Content-Encoding", "gzip"));
    pull("").is("LIMIT_EXCEEDED");
  }
}
