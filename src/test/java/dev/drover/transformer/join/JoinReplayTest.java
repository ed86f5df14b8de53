package dev.drover.transformer.join;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import io.restassured.response.Response;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JoinReplayTest {
  private final Drover drover = Harness.drover();
  private final String table = drover.table("id integer, town string(5)", "");
  private String towns;

  private Run load(String mode, String second) {
    towns = drover.csv("shop,town,n\n" + second);
    return drover
        .runSteps(
            drover.read("id,shop\n1,a\n2,b\n"),
            "id: towns, type: provider, file: %s, %s"
                .formatted(towns, Drover.fields("shop, town, n integer")),
            "id: j, type: join, mode: %s, inputs: [{from: read}, {from: towns}], match: {shop: shop}"
                .formatted(mode),
            "id: load, type: consumer, from: j, object: %s, %s".formatted(table, Drover.SKIP))
        .is("partial");
  }

  private Run replayWith(Run run, String second) {
    drover.file(towns, ("shop,town,n\n" + second).getBytes(UTF_8));
    return run.post("replay").ended();
  }

  @ParameterizedTest
  @ValueSource(strings = {"inner", "left"})
  void onlyTheSkippedMatchIsLoaded(String mode) {
    Run run = load(mode, "a,Oslo,1\na,Bergenn,1\na,Rome,1\nb,Bonn,1\n");

    replayWith(run, "a,Oslo,1\na,Bern,1\na,Rome,1\nb,Bonn,1\n").is("succeeded", "inserted=1");
    assertThat(drover.rows(table))
        .containsExactlyInAnyOrder("1|Oslo", "1|Bern", "1|Rome", "2|Bonn");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a,Bern,1\na,Oslo,1\n", "a,Oslo,1\n", "", "a,Oslo,1\na,Bern,1\na,Rome,1\n"})
  void itStaysSkippedIfTheOtherMatchesHaveChanged(String now) {
    Run run = load("inner", "a,Oslo,1\na,Bergenn,1\n");

    assertThat(replayWith(run, now).is("partial", "skipped=1").errors())
        .containsExactly("2:MANY_MATCHES");
  }

  @ParameterizedTest
  @ValueSource(strings = {"inner", "lookup"})
  void aBadRecordOfTheSecondInputIsNotCorrectedByAReplay(String mode) {
    Run run = load(mode, "a,Oslo,x\nb,Bonn,1\n");

    Response reply =
        drover
            .request()
            .contentType("application/json")
            .body(
                "{\"corrections\": [{\"source\": \"towns\", \"row\": 2, \"values\": {\"n\": 1}}]}")
            .post(run.path() + "/replay");
    assertThat(reply.statusCode()).isBetween(400, 409);
    assertThat(reply.asString()).contains("second input");
  }

  private Run replayCorrected(Run run, String values) {
    return run.replay("{'source': 'read', 'row': 2, 'values': %s}".formatted(values));
  }

  @Test
  void aCorrectedKeyDoesNotPassForTheOldOne() {
    Run run = load("inner", "a,Oslo,1\na,Bergenn,1\nc,Oslo,1\nc,Cork,1\n");
    assertThat(replayCorrected(run, "{\"shop\": \"c\"}").errors())
        .containsExactly("2:MANY_MATCHES");
  }

  @Test
  void aBadRecordWaitsForAValidSecondInputAndEachOfItsMatchesGetsANumber() {
    String numbered = drover.table("n integer, town", "key: [n]");
    towns = drover.csv("shop,town\na,Oslo\na,Rome\n");
    Run run =
        drover
            .runSteps(
                drover.read("id,shop\nx,a\n") + ", " + Drover.fields("id integer, shop"),
                "id: towns, type: provider, file: " + towns,
                "id: j, type: join, mode: inner, inputs: [{from: read}, {from: towns}], match:"
                    + " {shop: shop}",
                "id: load, type: consumer, from: j, map: {n: 'INCREMENT[1, 1]'}, object: %s, %s"
                    .formatted(numbered, Drover.SKIP))
            .is("partial");

    drover.file(towns, "shop,town\na,Oslo,more\n".getBytes(UTF_8));
    replayCorrected(run, "{\"id\": 1}").is("REPLAY_UNAVAILABLE");

    drover.file(towns, "shop,town\na,Oslo\na,Rome\n".getBytes(UTF_8));
    replayCorrected(run, "{\"id\": 1}").is("succeeded", "inserted=2");
    assertThat(drover.rows(numbered)).containsExactly("1|Oslo", "2|Rome");
  }

  @Test
  void aLeftJoinGivesNoNullsForAMalformedMatch() {
    assertThat(load("left", "a,Oslo,1,more\nb,Bonn,1\n").errors())
        .containsExactly("2:MALFORMED_RECORD", "2:NO_MATCH");
  }

  @Test
  void twoBadMatchesAreLoadedWhetherFixedAtOnceOrInTurn() {
    String bad = "a,Bergenn,1\na,Oslo,1\na,Romaaa,1\na,Corkkk,1\n";
    Run run = load("inner", bad);

    String better = bad.replace("Bergenn", "Bern").replace("Romaaa", "Rome");
    replayWith(run, better).is("partial", "inserted=2 skipped=1");
    replayWith(run, better.replace("Corkkk", "Cork")).is("succeeded", "inserted=1");
    assertThat(drover.rows(table)).containsExactly("1|Oslo", "1|Bern", "1|Rome", "1|Cork");
  }

  @Test
  void anErrorSaysWhichMatchItsValueIsIn() {
    towns = drover.csv("shop,place\na,Oslo\nb,Bergenn\n");
    Run run =
        drover.runSteps(
            drover.read("id,shop\n1,b\nx,a\n"),
            "id: towns, type: provider, file: " + towns,
            "id: j, type: join, inputs: [{from: read}, {from: towns}], match: {shop: shop}",
            "id: load, type: consumer, from: j, map: {town: place}, object: %s, %s"
                .formatted(table, Drover.SKIP));

    assertThat(run.entries().get(0).path("message").asText()).contains(towns + ", line 3");
    assertThat(run.entries().get(1).path("message").asText()).doesNotContain(towns);
  }
}
