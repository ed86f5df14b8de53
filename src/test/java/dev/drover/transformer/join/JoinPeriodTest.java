package dev.drover.transformer.join;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code period} matches and {@code take} adds. */
class JoinPeriodTest {
  private static final String PERIOD = "period: {at: day, start: since, end: until}";
  private static final String KEYS = "match: {code: code}, take: {town: name}, " + PERIOD;
  private static final String SALES =
      """
      id,code,day,name
      1,a,2020-01-01,x
      2,a,2026-02-28T23:59:59,x
      3,a,01.03.2026,x
      4,a,2026-06-01,x
      5,b,2026-01-01,x
      6,a,,x
      7,a,never,x
      """;
  private static final String HEADER = "code,since,until,name\n";
  private static final String TOWNS =
      """
      a,2026-05-01T12:00:00,2026-07-01,Bern
      a,2026-03-01,,Rome
      a,,2026-03-01,Oslo
      b,2026-01-01T00:00:01,,Bonn
      """;

  private final Drover drover = Harness.drover();
  private final String table = drover.table("id integer, town", "");
  private String towns;

  private String[] steps(String sales, String second, String keys) {
    towns = drover.csv(HEADER + second);
    return new String[] {
      drover.read(sales),
      "id: towns, type: provider, file: " + towns,
      "id: j, type: join, inputs: [{from: read}, {from: towns}], " + keys,
      "id: load, type: consumer, from: j, object: %s, %s".formatted(table, Drover.SKIP)
    };
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "lookup; 1|Oslo 2|Oslo 3|Rome; 5:MANY_MATCHES 6:NO_MATCH 7:NO_MATCH 8:BAD_VALUE",
        "inner; 1|Oslo 2|Oslo 3|Rome 4|Bern 4|Rome; 8:BAD_VALUE",
        "left; 1|Oslo 2|Oslo 3|Rome 4|Bern 4|Rome 5| 6|; 8:BAD_VALUE"
      })
  void aPeriodHoldsItsStartButNotItsEnd(String mode, String rows, String errors) {
    String[] steps = steps(SALES, TOWNS, KEYS + ", mode: " + mode);
    Run run = drover.runSteps(steps);

    assertThat(drover.rows(table)).containsExactly(rows.split(" "));
    assertThat(run.errors()).containsExactly(errors.split(" "));
    assertThat(run.warnings()).doesNotContain("under take");
    assertThat(
            Drover.ok(drover.tryTask("preview?step=j", Drover.steps(steps)))
                .at("/items/2/town")
                .asText())
        .isEqualTo("Rome");
  }

  @Test
  void aReplayFindsTheVersionThatWasMissing() {
    Run run = drover.runSteps(steps("id,code,day\n1,b,2026-01-01\n2,b,x\n", TOWNS, KEYS));
    assertThat(run.entries().get(0).path("field").asText()).isEqualTo("day");
    drover.file(towns, (HEADER + TOWNS + "b,,2026-01-01T00:00:01,Cork\n").getBytes(UTF_8));

    run.replay("{'source': 'read', 'row': 3, 'values': {'day': '2026-01-02'}}").is("succeeded");
    assertThat(drover.rows(table)).containsExactly("1|Cork", "2|Bonn");
  }

  @Test
  void aBadVersionSpoilsALeftJoinOnlyWhereItMightHold() {
    Run run =
        drover.runSteps(
            steps(
                "id,code,day\n1,a,2025-01-01\n2,a,2026-02-01\n",
                "a,2026-01-01,soon,Oslo\n",
                KEYS + ", mode: left"));

    assertThat(run.errors()).containsExactly("2:BAD_VALUE", "3:NO_MATCH");
    assertThat(drover.rows(table)).containsExactly("1|");
  }

  @Test
  void aPeriodNeedsNoKey() {
    drover
        .runSteps(
            steps(
                "id,day\n1,2026-01-01\n", "a,,2026-03-01,Oslo\n", "take: {town: name}, " + PERIOD))
        .is("succeeded");
    assertThat(drover.rows(table)).containsExactly("1|Oslo");
  }

  @Test
  void aFieldThatBothHaveIsNamedInAWarningUnlessItIsTheKey() {
    assertThat(drover.runSteps(steps(SALES, TOWNS, "match: {code: code}")).warnings())
        .contains("Both inputs have name, ", "under take");
  }

  @Test
  void mistakesAreFoundWhenTheTaskIsSaved() {
    String[] steps = steps(SALES, TOWNS, "take: {id: name, town: nome}, " + PERIOD);
    steps[0] += ", " + Drover.fields("id integer, day integer");
    steps[1] += ", " + Drover.fields("name, since date");

    assertThat(drover.problems("task", Drover.steps(steps)))
        .map(problem -> problem.substring("steps[2].".length(), problem.indexOf(':')))
        .containsExactlyInAnyOrder("take.id", "take.town", "period.at", "period.end");
  }
}
