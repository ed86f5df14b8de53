package dev.drover.transformer.unpivot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.plan.StepContract;
import dev.drover.plan.StepExample;
import dev.drover.plan.StepType;
import dev.drover.testing.Drover;
import dev.drover.testing.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnpivotStepTest extends StepContract {
  @Override
  public StepType type() {
    return UnpivotStep.TYPE;
  }

  @Override
  protected StepExample example() {
    return StepExample.transformer("from: read, keep: [id, shop], nameField: what, valueField: n")
        .gives("1|b|qty|10", "2|a|qty|9", "3|c|qty|7", "4|b|qty|2", "5|a|qty|10")
        .counting("emitted=5");
  }

  private Run unpivot(String csv, String readKeys, String table) {
    return drover.runSteps(
        drover.read(csv) + ", " + Drover.fields("id integer, a integer, b real") + readKeys,
        "id: long, type: unpivot, from: read, keep: [id], nameField: what, valueField: n",
        "id: load, type: consumer, from: long, map: {place: 'INCREMENT[1, 1]'}, object: %s, %s"
            .formatted(table, Drover.SKIP));
  }

  @Test
  void aBadCellSpoilsOnlyItsOwnRecordAndABadKeptOneAll() {
    String table = drover.table("place integer, id integer, what, n real", "key: [place]");
    Run run =
        unpivot("id,a,b\n1,x,2\n2,,\ny,3,4\n", "", table).is("partial", "inserted=1 skipped=2");

    run.replay(
            "{'source': 'read', 'row': 2, 'values': {'a': 1}}, {'source': 'read', 'row': 4,"
                + " 'values': {'id': 3}}")
        .is("succeeded", "inserted=3");
    assertThat(drover.rows(table)).containsExactly("1|1|a|1", "2|1|b|2", "3|3|a|3", "4|3|b|4");
  }

  @Test
  void theOtherCellsOfABadRecordDoNotSlipPastAFilter() {
    unpivot("id,a,b\n1,x,2\n", ", where: id > 1", drover.table("place integer, n real", ""))
        .is("partial", "skipped=1");
  }

  @Test
  void twoBadCellsAreLoadedInTurnAndOneThatIsEmptiedIsLeftOut() {
    String table = drover.table("place integer, id integer, what, n real", "key: [place]");
    Run run = unpivot("id,a,b\n1,x,y\n2,x,5\n", "", table).is("partial", "inserted=1 skipped=3");

    run.replay("{'source': 'read', 'row': 2, 'values': {'a': 1}}")
        .is("partial", "inserted=1 skipped=2");
    run.replay(
            "{'source': 'read', 'row': 2, 'values': {'b': 2}}, {'source': 'read', 'row': 3,"
                + " 'values': {'a': null}}")
        .is("succeeded", "inserted=1");
    assertThat(drover.rows(table)).containsExactly("1|1|a|1", "2|1|b|2", "4|2|b|5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2", ""})
  void anEditToACellThatWasNotSkippedIsRefused(String other) {
    String table = drover.table("place integer, id integer, what, n real", "key: [place]");
    Run run = unpivot("id,a,b\n1,x,%s\n".formatted(other), "", table);
    String fix = "{'source': 'read', 'row': 2, 'values': {'a': 1, 'b': '%s'}}";

    assertThat(run.replay(fix.formatted("9")).is("partial", "skipped=1").errors())
        .containsExactly("2:REJECTED");
    run.replay(fix.formatted(other)).is("succeeded", "inserted=1");
    assertThat(drover.rows(table)).contains("1|1|a|1");
  }
}
