package dev.drover.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.testing.Drover;
import dev.drover.testing.Hold;
import dev.drover.testing.OnEachRepository;
import dev.drover.testing.Run;
import io.restassured.response.Response;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A run, its resume and its undo stay with the targets and bytes that it began with. */
class TargetsIT extends OnEachRepository {
  private static final String FOUR = "id\n1\n2\n3\n4\n";

  private String table() {
    return drover.table("id integer", "key: [id]");
  }

  private Hold loading(String object, String keys) {
    return Hold.of(
        drover, drover.read(FOUR), Drover.into(object) + ", transactionSize: 1, " + keys);
  }

  private void point(String shortcut, String target) {
    Drover.ok(drover.put("shortcut", shortcut, "target: " + target));
  }

  @Test
  void aResumeAndAnUndoWaitUntilTheShortcutIsPointedBack() {
    String first = table();
    String other = table();
    drover.load(FOUR, other, "");
    String shortcut = drover.define("shortcut", "target: " + first);
    Hold hold = loading(shortcut, "");
    Run run = hold.cancel(hold.startUntil(2));

    point(shortcut, other);
    assertThat(outcomeOf(run, "resume")).isEqualTo("TARGET_CHANGED");
    point(shortcut, first);
    run.post("resume").ended().is("succeeded", "inserted=4");

    point(shortcut, other);
    assertThat(outcomeOf(run, "undo")).isEqualTo("TARGET_CHANGED");
    point(shortcut, first);
    run.post("undo").ended().is("succeeded");
    assertThat(drover.rows(first)).isEmpty();
    assertThat(drover.rows(other)).hasSize(4);
  }

  /** The code of the refusal, or else the outcome of the run. */
  private String outcomeOf(Run run, String call) {
    JsonNode reply = Drover.json(drover.request().post(run.path() + "/" + call));
    return reply.has("code")
        ? reply.get("code").asText()
        : new Run(drover, reply).ended().outcome();
  }

  @Test
  void aTableMadeAnewDoesNotGetTheTailAlone() {
    String table = table();
    String shortcut = drover.define("shortcut", "target: " + table);
    Hold hold = loading(shortcut, "");
    Run run = hold.cancel(hold.startUntil(2));

    point(shortcut, table());
    drover.request().delete("/api/objects/" + table).then().statusCode(204);
    Drover.ok(drover.put("table", table, Drover.fields("id integer") + ", key: [id]"));
    point(shortcut, table);

    assertThat(outcomeOf(run, "resume")).isEqualTo("TARGET_CHANGED");
    assertThat(drover.rows(table)).isEmpty();
  }

  @Test
  void aRedefinitionTakesItsTurnAfterTheLoad() {
    String table = table();
    Hold hold = loading(table, "");
    Run run = hold.startUntil(2);
    CompletableFuture<Response> redefinition =
        CompletableFuture.supplyAsync(
            () -> drover.put("table", table, Drover.fields("note, id") + ", key: [id]"));
    assertThat(redefinition.copy()).failsWithin(Duration.ofSeconds(1));
    hold.release();

    run.ended().is("succeeded", "inserted=4");
    Drover.ok(redefinition.join());
    assertThat(drover.rows(table)).containsExactly("|1", "|2", "|3", "|4");
  }

  @Test
  void bytesPutDuringAnAppendAreNotLost() {
    String document = drover.define("document", "fileName: a.csv");
    String content = "/api/objects/" + document + "/content";
    Drover.ok(drover.request().body("id\r\nold\r\n".getBytes(UTF_8)).put(content));
    Hold hold = loading(document, "clear: false");
    Run run = hold.startUntil(2);
    Drover.ok(drover.request().body("id\r\nnew\r\n".getBytes(UTF_8)).put(content));
    hold.release();

    run.ended().is("succeeded", "inserted=4");
    assertThat(new String(drover.content(document), UTF_8).lines())
        .containsExactly("id", "new", "1", "2", "3", "4");
  }

  @Test
  void aFileReplacedBeforeItsTurnIsNotReadUnderTheOldHeader() {
    String table = drover.table("a integer, b integer", "");
    String late = drover.csv("a,b\n1,2\n");
    String task =
        drover.define(
            "task",
            Hold.handler(drover)
                + ", "
                + Drover.steps(
                    drover.read("a,b\n" + "1,2\n".repeat(3000)),
                    "id: late, type: provider, file: " + late,
                    "id: both, type: union, inputs: [{from: read}, {from: late}]",
                    "id: load, type: consumer, from: both, object: " + table,
                    // With a second consumer, reading does not run ahead of the hold.
                    "id: copy, type: consumer, from: load, object: "
                        + drover.table("a integer", "")));
    Hold hold = new Hold(drover, task);
    Run run = hold.startUntil(1);
    drover.file(late, "b,a\n2,1\n".getBytes(UTF_8));
    hold.release();

    run.ended().is("SOURCE_CHANGED");
    assertThat(drover.rows(table)).containsOnly("1|2");
  }
}
