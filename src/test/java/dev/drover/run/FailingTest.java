package dev.drover.run;

import static dev.drover.testing.Drover.SKIP;
import static dev.drover.testing.Drover.into;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Hold;
import dev.drover.testing.Processes;
import dev.drover.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailingTest {
  private final Drover drover = Harness.drover();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "clear: true",
        "transactionSize: all, onError: {action: skip-transaction, maxSkipped: 5}"
      })
  void aRecordThatIsSureToFailTheRunEndsTheReading(String keys) {
    String csv = "id\nx\n" + "1\n".repeat(20_000);
    Run alone = drover.load(csv, drover.table("id integer", ""), keys);
    Run paired =
        drover.runSteps(
            drover.read(csv),
            into(drover.table("id integer", "")) + ", " + keys,
            "id: copy, type: consumer, from: read, object: " + drover.table("id", ""));
    for (Run run : List.of(alone, paired)) {
      assertThat(run.errors()).containsExactly("2:BAD_VALUE");
      assertThat(run.json().at("/steps/read/read").asLong()).isBetween(1L, 2048L);
    }
  }

  @Test
  void aRefusalOnTheWriterThreadEndsTheReadingAtTheSamePlaceEachTime() {
    String table = drover.table("id integer, n integer", "key: [id], unique: [[n]]");
    String task = drover.task(drover.read("id,n\n1,1\n" + "2,1\n".repeat(200_000)), into(table));
    String read = drover.run(task).is("CONSTRAINT_VIOLATED").counts("read");
    assertThat(Long.parseLong(read.substring("read=".length()))).isLessThan(100_000);
    assertThat(drover.run(task).counts("read")).isEqualTo(read);
  }

  @ParameterizedTest
  @CsvSource({"skip-record, 2, 2 4 5", "skip-transaction, 3, 2 4 5 6"})
  void tooManyErrorsListsThoseItMetOnce(String action, int most, String rows) {
    Run run =
        drover
            .load(
                "id\nw\n1\nx\ny\nz\n",
                drover.table("id integer", ""),
                "onError: {action: %s, maxSkipped: %d}".formatted(action, most))
            .is("TOO_MANY_ERRORS", "");
    List<String> expected = Stream.of(rows.split(" ")).map(row -> row + ":BAD_VALUE").toList();
    assertThat(run.errors()).isEqualTo(expected);
    assertThat(run.post("resume").ended().is("TOO_MANY_ERRORS", "").errors()).isEqualTo(expected);
  }

  @Test
  void aResumeThatCannotBeginKeepsTheFailure() throws IOException {
    String file = drover.csv("id\n1\nx\n");
    Run run =
        drover.runSteps(
            "id: read, type: provider, file: " + file, into(drover.table("id integer", "")));
    Files.delete(drover.path(file));
    assertThat(run.post("resume").ended().is("BAD_VALUE", "").warnings())
        .contains("FILE_NOT_FOUND");
    assertThat(run.errors()).containsExactly("3:BAD_VALUE");
    drover.file(file, "id\n1\n2\n".getBytes(UTF_8));
    assertThat(run.post("resume").ended().is("succeeded", "inserted=2").warnings()).isEmpty();
    assertThat(run.errors()).isEmpty();
  }

  @Test
  void aUserProviderIsResumedOnlyIfItGivesTheSameRecords() throws IOException {
    String table = drover.table("id integer", "");
    Path turn = Processes.folder("turn").resolve("turn");
    Hold hold =
        Hold.of(
            drover,
            "id: read, type: user-provider, class: dev.drover.fixture.Unordered, options: {count: 3000, turnsWith: '%s'}"
                .formatted(turn),
            into(table));
    Run run = hold.cancel(hold.startUntil(1));
    Files.createFile(turn);
    run.post("resume").ended().is("SOURCE_CHANGED", "inserted=1024");
    Files.delete(turn);
    run.post("resume").ended().is("succeeded", "inserted=3000");
    assertThat(drover.rows(table)).hasSize(3000).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", SKIP, "onError: {action: skip-transaction}", "clear: true"})
  void aBadRecordLogsNoStackTrace(String keys) {
    int before = drover.service().log().length();
    Run run = drover.load("id\n1\n\"x\ny\"\n", drover.table("id integer", ""), keys);
    String ending =
        run.message().isEmpty() ? ": partial" : ": failed with BAD_VALUE in load: " + run.message();
    Processes.await(
        "the last line",
        () -> drover.service().log().substring(before).contains(ending.replace('\n', ' ')));
    assertThat(drover.service().log().substring(before)).doesNotContain("\tat ", "ERROR");
  }
}
