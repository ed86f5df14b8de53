package dev.drover.consumer.table;

import static dev.drover.testing.Drover.into;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import java.util.List;
import org.junit.jupiter.api.Test;

class OnlyIfChangedTest {
  private static final String KEYS = "clear: true, onlyIfChanged: true, " + Drover.SKIP;

  private final Drover drover = Harness.drover();

  @Test
  void repeatedRowsCountAndTheirOrderDoesNot() {
    String table = drover.table("n integer", "");
    String many = "1\n".repeat(3000);
    drover.load("n\n2\n" + many, table, KEYS).is("succeeded", "inserted=3001");
    String same = drover.task(drover.read("n\n" + many + "x\n2\n"), into(table) + ", " + KEYS);
    Run dry = drover.dryRun(same);
    assertThat(drover.run(same).is("partial", "unchanged=3001 skipped=1").account())
        .isEqualTo(dry.account());
    drover
        .load("n\n2\n2\n" + many.substring(2), table, KEYS)
        .is("succeeded", "inserted=3001 deleted=3001");
    drover.load("n\nx\n", table, KEYS).is("partial", "skipped=1");
    drover.load("n\n", table, KEYS).is("succeeded", "deleted=3001");
  }

  @Test
  void itNeedsAKeylessTableThatIsClearedInOneTransaction() {
    String keyless = into(drover.table("n integer", ""));
    for (String consumer :
        List.of(
            into(drover.table("n integer", "key: [n]")) + ", clear: true",
            keyless,
            keyless + ", clear: true, transactionSize: 5")) {
      assertThat(
              drover.problems(
                  "task", Drover.steps(drover.read("n\n"), consumer + ", onlyIfChanged: true")))
          .singleElement()
          .asString()
          .startsWith("steps[1].onlyIfChanged");
    }
  }
}
