package dev.drover.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Hold;
import dev.drover.testing.Run;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What every {@link FileStore} must do, as tasks see it. A store's test extends this. */
abstract class FileStoreContract {
  protected final Drover drover = Harness.drover();

  /** The keys by which a step names a CSV file that is not there yet. */
  protected abstract String newPlace();

  /** Replaces the bytes there, as someone other than a run does. */
  protected abstract void upload(String place, String csv);

  private String writing(String place, String csv, String keys) {
    return drover.task(
        drover.read(csv) + ", " + Drover.fields("n integer"),
        "id: load, type: consumer, from: read, transactionSize: 1, %s, %s".formatted(place, keys));
  }

  private Run readInto(String table, String place) {
    return drover.runSteps("id: read, type: provider, " + place, Drover.into(table));
  }

  private List<String> contentOf(String place) {
    String table = drover.table("n integer", "");
    readInto(table, place).is("succeeded");
    return drover.rows(table);
  }

  @Test
  void whatIsNotThereIsNotFound() {
    readInto(drover.table("n", ""), newPlace()).is("FILE_NOT_FOUND");
  }

  @Test
  void aFileIsMadeAddedToAndReplaced() {
    String place = newPlace();
    drover.run(writing(place, "n\n1\n", "clear: false")).is("succeeded");
    drover.run(writing(place, "n\n2\n", "clear: false")).is("succeeded");
    assertThat(contentOf(place)).containsExactly("1", "2");

    drover.run(writing(place, "n\n3\n", "clear: true")).is("succeeded");
    assertThat(contentOf(place)).containsExactly("3");
  }

  @Test
  void aRunThatFailsLeavesTheFileAsItWas() {
    String place = newPlace();
    drover.run(writing(place, "n\n1\n", "clear: true")).is("succeeded");

    drover.run(writing(place, "n\n2\n3\nfour\n", "clear: true")).is("BAD_VALUE");
    assertThat(contentOf(place)).containsExactly("1");
  }

  @Test
  void aDryRunReadsWhatItWouldHaveWrittenAndLeavesNothing() {
    String place = newPlace();
    String table = drover.table("n integer", "");
    drover
        .dryRun(
            drover.task(
                "id: first, type: provider, file: " + drover.csv("n\n1\n2\n"),
                "id: save, type: consumer, from: first, " + place,
                "id: read, type: provider, " + place,
                Drover.into(table)))
        .is("succeeded", "inserted=2");

    readInto(table, place).is("FILE_NOT_FOUND");
  }

  private Hold holding(String... steps) {
    return Hold.of(drover, steps);
  }

  private String filled(String csv) {
    String place = newPlace();
    upload(place, csv);
    return place;
  }

  /** One chain takes the records, and the next starts the file afresh. */
  private Hold emptying(String place, String table) {
    return holding(
        "id: read, type: provider, " + place,
        Drover.into(table) + ", transactionSize: 1",
        "id: fresh, type: provider, file: " + drover.csv("n\n0\n"),
        "id: save, type: consumer, from: fresh, " + place);
  }

  @Test
  void aRewriteDoesNotLoseAnUploadThatCameAfterItsReading() {
    String place = filled("n\n1\n2\n");
    Hold hold =
        holding(
            "id: read, type: provider, " + place,
            "id: load, type: consumer, from: read, map: {n: n * 10}, " + place);
    Run run = hold.startUntil(1);
    upload(place, "n\n7\n");
    hold.release();
    assertThat(run.ended().is("SOURCE_CHANGED").message()).contains("has not written over it");
    assertThat(contentOf(place)).containsExactly("7");
    drover.run(hold.task()).is("succeeded");
    assertThat(contentOf(place)).containsExactly("70");
  }

  @Test
  void norDoesALaterChainEvenAfterAResume() {
    String place = filled("n\n1\n2\n");
    Hold hold = emptying(place, drover.table("n integer", ""));
    Run run = hold.startUntil(2);
    upload(place, "n\n7\n");
    hold.release();
    run.ended().is("SOURCE_CHANGED").post("resume").ended().is("SOURCE_CHANGED");
    assertThat(contentOf(place)).containsExactly("7");
    upload(place, "n\n1\n2\n");
    run.post("resume").ended().is("succeeded", "inserted=2");
    assertThat(contentOf(place)).containsExactly("0");
  }

  @Test
  void whatTheRunItselfWroteIsNoUpload() {
    String place = filled("n\n1\n");
    drover
        .runSteps(
            "id: read, type: provider, " + place,
            "id: again, type: consumer, from: read, clear: false, " + place,
            "id: fresh, type: provider, file: " + drover.csv("n\n0\n"),
            "id: save, type: consumer, from: fresh, " + place)
        .is("succeeded");
    assertThat(contentOf(place)).containsExactly("0");
  }

  @Test
  void anAppendGoesAfterAnUpload() {
    String place = filled("n\n1\n");
    Hold hold =
        holding(
            drover.read("n\n2\n"), "id: load, type: consumer, from: read, clear: false, " + place);
    Run run = hold.startUntil(1);
    upload(place, "n\n7\n");
    hold.release();
    run.ended().is("succeeded", "inserted=1");
    assertThat(contentOf(place)).containsExactly("7", "2");
  }

  @Test
  void anAppendOfTheFileToItselfKeepsAnUpload() {
    String place = filled("n\n1\n");
    Hold hold =
        holding(
            "id: read, type: provider, " + place,
            "id: load, type: consumer, from: read, clear: false, " + place);
    Run run = hold.startUntil(1);
    upload(place, "n\n7\n");
    hold.release();
    run.ended().is("SOURCE_CHANGED");
    assertThat(contentOf(place)).containsExactly("7");
  }
}
