package dev.drover.run.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Hold;
import dev.drover.testing.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shortcuts of a chain that had not begun when its run stopped. */
@AlsoOnMariaDb
class RunTargetsTest {
  private final Drover drover = Harness.drover();
  private final String first = tableOf("1");
  private final String other = tableOf("2");
  private final String copy = drover.table("id integer", "");
  private final String source = drover.define("shortcut", "target: " + first);
  private final String target = drover.define("shortcut", "target: " + copy);

  private String tableOf(String id) {
    String table = drover.table("id integer", "");
    drover.load("id\n" + id, table, "").is("succeeded");
    return table;
  }

  private void point(String shortcut, String object) {
    Drover.ok(drover.put("shortcut", shortcut, "target: " + object));
  }

  private String steps(String read) {
    return Drover.steps(
        read,
        Drover.into(drover.table("id integer", "")) + ", transactionSize: 1",
        "id: later, type: provider, object: " + source,
        "id: save, type: consumer, from: later, object: " + target);
  }

  @ParameterizedTest
  @ValueSource(strings = {"SOURCE_CHANGED", "TARGET_CHANGED"})
  void aResumeWaitsUntilTheyArePointedBack(String code) {
    Hold hold =
        new Hold(
            drover,
            drover.define(
                "task", Hold.handler(drover) + ", " + steps(drover.read("id\n1\n2\n3\n"))));
    Run run = hold.cancel(hold.startUntil(1));
    String moved = code.equals("SOURCE_CHANGED") ? source : target;
    point(moved, other);
    assertThat(run.post("resume").ended().is(code).message()).contains(moved);
    point(source, first);
    point(target, copy);
    run.post("resume").ended().is("succeeded", "inserted=3");
    assertThat(drover.rows(copy)).containsExactly("1");
    assertThat(drover.rows(other)).containsExactly("2");
  }

  @Test
  void aRunThatHasCommittedNothingFollowsThem() {
    String file = drover.csv("id\nx\n");
    Run run =
        drover
            .run(drover.define("task", steps("id: read, type: provider, file: " + file)))
            .is("BAD_VALUE");
    drover.file(file, "id\n1\n".getBytes(UTF_8));
    point(source, other);
    run.post("resume").ended().is("succeeded");
    assertThat(drover.rows(copy)).containsExactly("2");
  }
}
