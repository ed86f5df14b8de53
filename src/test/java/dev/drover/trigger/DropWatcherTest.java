package dev.drover.trigger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DropWatcherTest {
  private final Drover drover = Harness.drover();
  private final String inbox = Drover.name("inbox");
  private final String table = drover.table("id integer", "");

  /** Once a file is loaded, the watcher has seen all that was done before it was dropped. */
  private void load(String file, int id) {
    drover.file(inbox + "/" + file, ("id\n" + id).getBytes(UTF_8));
    Processes.await(file, () -> drover.rows(table).contains("" + id));
  }

  @Test
  void filesThatComeBackAreNotLoadedAgain() throws IOException {
    String task =
        drover.define(
            "task",
            "parameters: [{id: f, type: file}], triggers: [{file: '%s/*/*.csv', parameter: f, settle: 0}], "
                    .formatted(inbox)
                + Drover.steps("id: read, type: provider, file: '${f}'", Drover.into(table)));
    load("mount/a.csv", 1);
    Path mount = drover.path(inbox + "/mount");
    Path volume = Files.move(mount, drover.path(inbox + "_volume"));
    Files.createDirectory(mount);
    load("other/b.csv", 2);
    // As in a restore, others are there first.
    load("mount/c.csv", 3);
    Files.move(volume.resolve("a.csv"), mount.resolve("a.csv"));
    load("other/d.csv", 4);
    load("mount/a.csv", 5);
    drover.request().delete("/api/objects/" + task).then().statusCode(204);
    assertThat(drover.rows(table)).containsExactly("1", "2", "3", "4", "5");
  }

  @Test
  void onlyAnUnbrokenAbsenceCounts() {
    Absences absences = new Absences();
    long day = Absences.LONGEST.toNanos();
    assertThat(absences.overdue(Set.of("a", "b"), 0)).isEmpty();
    assertThat(absences.overdue(Set.of("a"), day - 1)).isEmpty();
    assertThat(absences.overdue(Set.of("a", "b"), day)).containsExactly("a");
  }
}
