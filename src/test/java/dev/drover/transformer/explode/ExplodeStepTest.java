package dev.drover.transformer.explode;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.plan.StepContract;
import dev.drover.plan.StepExample;
import dev.drover.plan.StepType;
import dev.drover.testing.Drover;
import dev.drover.testing.Run;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExplodeStepTest extends StepContract {
  private static final String EXPLODE = "id: each, type: explode, from: read, field: tags";

  @Override
  public StepType type() {
    return ExplodeStep.TYPE;
  }

  @Override
  protected StepExample example() {
    return StepExample.transformer(
            "from: read, field: shop, separator: ';', map: {shop: \"Concat(shop, ';z')\"}")
        .gives(
            "1|b|10", "1|z|10", "2|a|9", "2|z|9", "3|c|7", "3|z|7", "4|b|2", "4|z|2", "5|a|10",
            "5|z|10")
        .counting("emitted=10");
  }

  private Run explode(String read, String separator, String table) {
    return drover.runSteps(
        read,
        EXPLODE + ", separator: " + separator,
        "id: load, type: consumer, from: each, object: %s, %s".formatted(table, Drover.SKIP));
  }

  @Test
  void partsAreTrimmedEmptyOnesLeftOutAndANullGivesOneRecord() {
    String table = drover.table("id integer, tags", "");
    Run run = explode(drover.read("id,tags\n1, a .|.| 007\n2,\n3,.|\n"), "'.|'", table);

    assertThat(run.is("succeeded").counts("each")).isEqualTo("emitted=3 filtered=1");
    assertThat(drover.rows(table)).containsExactly("1|a", "1|007", "2|");
  }

  @Test
  void aPartIsReadByItsFilesOptionsAndABadOneSpoilsNoOther() {
    String table = drover.table("id integer, tags real", "");
    Run run =
        explode(drover.read("id;tags\n1;1.234/x/2,5\n") + ", text: {decimal: ','}", "/", table);

    assertThat(run.is("partial").errors()).containsExactly("2:BAD_VALUE");
    assertThat(drover.rows(table)).containsExactly("1|1234", "1|2.5");
  }

  @Test
  void aPartOfALongTextCarriesOnlyItsStart() {
    Run run =
        explode(
            drover.read("tags\n" + "1;".repeat(3000) + "x\n"),
            "';'",
            drover.table("tags integer", ""));

    JsonNode error = run.is("partial", "inserted=3000 skipped=1").entries().get(0);
    assertThat(error.path("value").asText()).isEqualTo("x");
    assertThat(error.at("/record/tags").asText()).isEqualTo("1;".repeat(100) + "…");
    assertThat(run.replay("").is("partial", "skipped=1").entries().get(0).path("message").asText())
        .contains("cannot be replayed");
  }

  @Test
  void itNeedsATextAndASeparator() {
    assertThat(
            drover.problems(
                "task",
                Drover.steps(
                    drover.read("tags\n") + ", " + Drover.fields("tags integer"),
                    EXPLODE + ", separator: ''",
                    "id: load, type: consumer, from: each, file: a.csv")))
        .map(problem -> problem.substring(0, problem.indexOf(':')))
        .containsExactlyInAnyOrder("steps[1].field", "steps[1].separator");
  }

  @Test
  void aPartThatCouldBeTwoNumbersIsBadUnlessItsTextSettlesThat() {
    String table = drover.table("tags real", "");
    Run run =
        explode(drover.read("id,tags\n1,\"1.234|2,5\"\n2,1.234\n3,1.125|2.5\n"), "'|'", table);

    assertThat(run.errors()).containsExactly("2:BAD_VALUE", "3:BAD_VALUE");
    assertThat(drover.rows(table)).containsExactly("2.5", "1.125", "2.5");
  }

  @Test
  void thePartsShowTheOrderOfTheirDates() {
    String table = drover.table("tags date", "");
    explode(drover.read("id,tags\n1,01/03/2024|25/03/2024\n"), "'|'", table).is("succeeded");
    assertThat(drover.rows(table)).containsExactly("2024-03-01", "2024-03-25");
  }

  @Test
  void aWorkbooksNumberIsOnePart() {
    String book = Drover.name("book") + ".xlsx";
    drover.runSteps(
        drover.read("tags\n-4\n") + ", " + Drover.fields("tags integer"),
        "id: load, type: consumer, from: read, file: " + book);
    String table = drover.table("tags integer", "");

    explode("id: read, type: provider, file: " + book, "'-'", table).is("succeeded");
    assertThat(drover.rows(table)).containsExactly("-4");
  }

  @Test
  void aPartThatMeansNoValueIsLeftOut() {
    String table = drover.table("tags integer", "");
    explode(drover.read("id,tags\n1,1|n/a|2\n") + ", text: {nulls: [n/a]}", "'|'", table)
        .is("succeeded");
    assertThat(drover.rows(table)).containsExactly("1", "2");
  }

  @Test
  void aReplayLoadsOnlyTheSkippedPartsAndRefusesAnEditToAnother() {
    String table = drover.table("tags integer", "");
    Run run =
        explode(drover.read("id,tags\n1,1|x|n/a|y|5|z\n") + ", text: {nulls: [n/a]}", "'|'", table);
    String fix = "{'source': 'read', 'row': 2, 'values': {'tags': '%s'}}";

    for (String other : List.of("9|2|n/a|4|5|6", "1|2|4|5|6", "1|2|n/a|4|5|6|7")) {
      assertThat(run.replay(fix.formatted(other)).errors()).hasSize(3).containsOnly("2:REJECTED");
    }
    run.replay(fix.formatted("1|2|n/a|y|5")).is("partial", "inserted=1 skipped=1");
    run.replay(fix.formatted("1|2|n/a|4|5")).is("succeeded", "inserted=1");
    assertThat(drover.rows(table)).containsExactly("1", "5", "2", "4");
  }
}
