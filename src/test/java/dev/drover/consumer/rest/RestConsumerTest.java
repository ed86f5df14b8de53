package dev.drover.consumer.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import dev.drover.testing.remote.WebHost;
import dev.drover.testing.remote.WebHost.Answer;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestConsumerTest {
  private final Drover drover = Harness.drover();
  @AutoClose private final WebHost api = new WebHost();
  private final String connection = api.connection(drover, "");

  private String task(String csv, String keys) {
    return drover.task(
        drover.read(csv),
        "id: load, type: consumer, from: read, connection: %s, %s".formatted(connection, keys));
  }

  private List<String> bodies() {
    return api.heard.stream().map(request -> request.body().replace('"', '\'')).toList();
  }

  @Test
  void eachRecordIsAnObjectWithItsTypes() {
    drover
        .run(
            task(
                "id,price,day\na/b,1.10,01.03.2026\n..,2,\n,3,\n",
                "request: {method: PUT, path: 'items/${id}'}, %s, %s"
                    .formatted(Drover.fields("id, price real(6.2), day date"), Drover.SKIP)))
        .is("partial", "inserted=1 skipped=2");

    assertThat(api.heard)
        .map(request -> request.method() + " " + request.address())
        .containsExactly("PUT /v1/items/a%2Fb");
    assertThat(bodies())
        .singleElement()
        .asString()
        .matches("\\{'id':'a/b','price':1.10?,'day':'2026-03-01'}");
  }

  @Test
  void aRejectedBatchIsHalvedAndItsRecordCanBeReplayed() {
    api.answers(
        request ->
            request.body().contains("x") ? Answer.of(422, "no such thing") : Answer.of(201, ""));

    Run run =
        drover
            .run(task("n\na\nx\nc\nd\n", "request: {}, batch: 3, " + Drover.SKIP))
            .is("partial", "inserted=3 skipped=1");

    assertThat(run.errors()).containsExactly("3:REJECTED");
    assertThat(run.entries().get(0).path("message").asText()).contains("422", "no such thing");
    run.replay("{'source': 'read', 'row': 3, 'values': {'n': 'b'}}").is("succeeded", "inserted=1");
    assertThat(bodies().stream().filter(body -> !body.contains("x")))
        .containsExactly("[{'n':'a'}]", "[{'n':'c'}]", "[{'n':'d'}]", "[{'n':'b'}]");
    assertThat(api.heard)
        .map(request -> request.headers().getFirst("Idempotency-Key"))
        .doesNotHaveDuplicates();
  }

  @Test
  void aResumeSendsOnlyTheLastTransactionAgainUnderTheSameKeys() {
    api.answers(request -> Answer.of(request.body().contains("d") ? 403 : 200, ""));
    Run run =
        drover
            .run(task("n\na\nb\nc\nd\n", "request: {}, transactionSize: 2"))
            .is("TARGET_UNAVAILABLE", "inserted=2");
    api.answers(request -> Answer.ok(""));

    run.post("resume").ended().is("succeeded", "inserted=4");

    assertThat(String.join("", bodies()).replaceAll("[^a-d]", "")).isEqualTo("abcdcd");
    assertThat(
            api.heard.stream()
                .map(request -> request.headers().getFirst("Idempotency-Key"))
                .distinct())
        .hasSize(4);
  }

  @Test
  void newFilesThatWereSentInPartAreNotSentAgainByANewRun() {
    api.answers(request -> Answer.of(request.body().contains("b") ? 403 : 200, ""));
    String task =
        drover.task(
            drover.read("n\na\nb\n") + ", newFilesOnly: true",
            "id: load, type: consumer, from: read, request: {}, connection: " + connection);

    drover.run(task).is("TARGET_UNAVAILABLE", "inserted=1");

    drover.run(task).is("WRONG_STATUS");
    assertThat(api.heard).hasSize(2);
  }

  @Test
  void aStopCountsWhatWasSent() {
    api.answers(request -> Answer.of(request.body().contains("x") ? 400 : 200, ""));

    drover.run(task("n\na\nx\nc\n", "request: {}")).is("REJECTED", "inserted=1");

    assertThat(api.heard).hasSize(2);
  }

  @Test
  void aRedirectThatWouldDropTheRecordIsNoSuccess() {
    api.answers(request -> Answer.of(302, "", "Location", "/v1/login"));

    drover.run(task("n\na\n", "request: {}, " + Drover.SKIP)).is("TARGET_UNAVAILABLE", "");
  }

  @Test
  void aDryRunSendsNothingAndARunCannotBeUndone() {
    String task = task("n\na\n", "request: {}");

    drover.dryRun(task).is("succeeded", "inserted=1");
    assertThat(api.heard).isEmpty();

    drover.run(task).is("succeeded").post("undo").ended().is("UNDO_UNAVAILABLE");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{'ok': false}", "{'id': 1, 'errors': [{'message': 'bad'}]}", "{'error': 'bad'}"})
  void aSuccessThatReportsAFailureRejectsTheRecord(String body) {
    api.answers(
        request -> Answer.ok(request.body().contains("x") ? body : "{'errors': [], 'ok': true}"));

    Run run = drover.run(task("n\na\nx\n", "request: {}, " + Drover.SKIP));

    assertThat(run.is("partial", "inserted=1 skipped=1").errors()).containsExactly("3:REJECTED");
  }

  @Test
  void aRecordThatTheServerRepeatsIsNoFailure() {
    api.answers(request -> Answer.ok(request.body()));

    drover.run(task("status,error\nfailed,disk\n", "request: {}")).is("succeeded", "inserted=1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'results': [{'status': 201}, {'status': 422}]}",
        "[{'success': true}, {'success': false}]"
      })
  void aBatchThatIsTakenInPartFailsTheRun(String body) {
    api.answers(request -> Answer.of(207, body));

    drover
        .run(task("n\na\nb\n", "request: {}, batch: 2, " + Drover.SKIP))
        .is("TARGET_UNAVAILABLE", "");

    assertThat(api.heard).hasSize(1);
  }

  @Test
  void aSignInFormIsNoSuccess() {
    Answer form = Answer.ok("<!DOCTYPE html><html>Sign in</html>");
    api.answers(request -> form);
    drover.run(task("n\na\n", "request: {}")).is("TARGET_UNAVAILABLE", "");
    drover.run(task("n\na\n", "request: {headers: {accept: text/html}}")).is("succeeded");

    api.answers(
        request ->
            request.method().equals("GET") ? form : Answer.of(303, "", "Location", "/v1/login"));
    drover.run(task("n\na\n", "request: {}")).is("TARGET_UNAVAILABLE", "");
  }

  @Test
  void aConflictThatAsksForAPauseIsTriedAgain() {
    api.answers(
        request -> api.heard.size() == 1 ? Answer.of(409, "", "Retry-After", "0") : Answer.ok(""));

    drover.run(task("n\na\n", "request: {}")).is("succeeded", "inserted=1");
  }

  @Test
  void aDeletionIsNotSentWithoutItsKey() {
    drover
        .run(
            task(
                "id,n\n1,a\n,b\n",
                "request: {method: DELETE, query: {id: '${id}'}}, " + Drover.SKIP))
        .is("partial", "inserted=1 skipped=1");

    assertThat(api.addresses()).containsExactly("/v1?id=1");
  }

  @Test
  void aFailureIsSeenInACompressedReply() {
    api.answers(request -> Answer.ok("{'ok': false}", "Content-Encoding", "gzip"));

    drover
        .run(task("id\n1\n", "request: {path: items}, " + Drover.SKIP))
        .is("partial", "skipped=1");
  }
}
