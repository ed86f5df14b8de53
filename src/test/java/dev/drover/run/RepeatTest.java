package dev.drover.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;

/** Runs that are started as an earlier one. */
class RepeatTest {
  private final Drover drover = Harness.drover();
  private final String table = drover.table("n integer, tag", "key: [n]");
  private final String file = drover.csv("n\n9\n");
  private final String keys =
      "parameters: [{id: f, type: file, default: %s}, {id: day, type: date, default: 2020-01-01}], "
              .formatted(file)
          + Drover.steps(
              "id: read, type: provider, file: '${f}'", Drover.into(table) + ", map: {tag: $day}");
  private final String task = drover.define("task", keys);

  private static String as(Run run) {
    return "{\"as\": \"" + run.id() + "\"}";
  }

  @Test
  void aDryRunIsRunWithItsUploadUntilTheTaskChanges() {
    Run dry =
        new Run(
            drover,
            Drover.ok(
                drover
                    .request()
                    .contentType("multipart/form-data")
                    .multiPart("f", "sent.csv", "n\n1\n".getBytes(UTF_8))
                    .multiPart("day", "2026-03-01")
                    .post("/api/tasks/" + task + "/runs?wait=60&dryRun=true")));

    drover.run(task, as(dry)).is("succeeded");
    assertThat(drover.rows(table)).containsExactly("1|2026-03-01");

    Drover.ok(drover.put("task", task, keys + ", note: changed"));
    assertThat(drover.start(task, as(dry), "").statusCode()).isEqualTo(409);
  }

  @Test
  void aFileThatWasWrittenSinceTheDryRunIsNotWhatWasShown() throws IOException {
    Run dry = drover.dryRun(task);
    Files.setLastModifiedTime(
        Files.writeString(drover.path(file), "n\n8\n"), FileTime.fromMillis(0));

    assertThat(drover.start(task, as(dry), "").then().statusCode(409).extract().asString())
        .contains(file);

    assertThat(drover.request().delete("/api/files/" + file).statusCode()).isEqualTo(204);
    assertThat(drover.request().delete("/api/files/" + file).statusCode()).isEqualTo(404);
    drover.run(task, as(dry)).is("FILE_NOT_FOUND");
  }

  @Test
  void norIsAPatternThatHasLostAFile() throws IOException {
    Path folder = Files.createDirectories(drover.path(table));
    Files.writeString(folder.resolve("a.csv"), "n\n1\n");
    Files.writeString(folder.resolve("b.csv"), "n\n2\n");
    String all =
        drover.task(
            "id: read, type: provider, file: '%s/*.csv'".formatted(table), Drover.into(table));
    Run dry = drover.dryRun(all);

    Files.delete(folder.resolve("b.csv"));

    assertThat(drover.start(all, as(dry), "").statusCode()).isEqualTo(409);
  }
}
