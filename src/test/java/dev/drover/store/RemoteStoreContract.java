package dev.drover.store;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.testing.Drover;
import dev.drover.testing.Processes;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import dev.drover.testing.remote.FileHost;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a store on a server must do besides. */
abstract class RemoteStoreContract extends FileStoreContract {
  /** Of more than a megabyte. */
  private static final String LARGE =
      IntStream.range(0, 3000)
          .mapToObj(n -> n + "," + "x".repeat(400) + "\r\n")
          .collect(joining("", "n,pad\r\n", ""));

  protected final String folder = Drover.name("folder");
  protected final String connection = drover.define("connection", host().keys());

  /** The same for all of a class's tests. */
  protected abstract FileHost host();

  protected String at(String path) {
    return "connection: %s, file: '%s/%s'".formatted(connection, folder, path);
  }

  protected void put(String path, String text) {
    host().put(folder + "/" + path, text);
  }

  protected String textOf(String path) {
    return Processes.read(host().path(folder + "/" + path));
  }

  @Override
  protected String newPlace() {
    return at(Drover.name("file") + ".csv");
  }

  @Override
  protected void upload(String place, String csv) {
    host().put(place.replaceFirst(".*file: '(.*)'", "$1"), csv);
  }

  protected String reading(String path, String table) {
    return drover.task("id: read, type: provider, " + at(path), Drover.into(table));
  }

  protected String writing(String csv, String path) {
    return drover.task(drover.read(csv), "id: load, type: consumer, from: read, " + at(path));
  }

  @Test
  void aPatternGivesWholeFilesInNameOrder() {
    List<String> names =
        List.of(
            "2/b ü+%20&.csv",
            "1/what?.csv",
            "1/a.csv",
            "1/.hidden.csv",
            "1/~$lock.csv",
            "1/c.csv.filepart",
            "1/deeper/d.csv");
    names.forEach(name -> put(name, "n\n" + names.indexOf(name)));
    String table = drover.table("n integer", "");

    drover.run(reading("*/*", table)).is("succeeded");

    assertThat(drover.rows(table)).containsExactly("2", "1", "0");
  }

  @Test
  void aListOfMoreThanOnePageIsReadToItsEnd() throws IOException {
    put("f0000.csv", "n\n0");
    for (int n = 1; n < 1004; n++) {
      Files.createFile(host().path(folder + "/f%04d.txt".formatted(n)));
    }
    put("f1004.csv", "n\n1004");
    String table = drover.table("n integer", "");

    drover.run(reading("f*.csv", table)).is("succeeded");

    assertThat(drover.rows(table)).containsExactly("0", "1004");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a ü?.xlsx", "a.parquet", "a.jsonl.gz"})
  void otherFormatsGoThereAndBack(String name) {
    String table = drover.table("n integer", "");

    drover.run(writing("n\n1\n", name)).is("succeeded");
    drover.run(writing("n\n2\n", name)).is("succeeded");
    drover.run(reading(name, table)).is("succeeded");

    assertThat(drover.rows(table)).containsExactly("2");
    assertThat(host().namesIn(folder)).containsExactly(name);
  }

  @Test
  void onlyNewContentIsLoadedAndAnUndoForgetsIt() {
    String table = drover.table("n integer", "key: [n]");
    String task =
        drover.task(
            "id: read, type: provider, newFilesOnly: true, " + at("*.csv"), Drover.into(table));
    put("a.csv", "n\n1\n");
    drover.run(task).is("succeeded", "inserted=1");
    drover.run(task).is("succeeded", "");

    put("a.csv", "n\n1\n");
    drover.run(task).is("succeeded", "");
    put("a.csv", "n\n2\n");
    drover.run(task).is("succeeded", "inserted=1").post("undo").ended().is("succeeded");

    drover.run(task).is("succeeded", "inserted=1");
    drover.run(task, "{'full': true}").is("succeeded", "unchanged=1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"../a.csv", "x/../../a.csv", "/etc/a.csv", "..\\\\a.csv", "s3://other/a.csv"})
  void noParameterLeadsOutside(String path) {
    String parameter = "parameters: [{id: p, type: string}], ";
    String there = "connection: %s, file: '${p}'".formatted(connection);
    String request = "{'parameters': {'p': '%s'}}".formatted(path);

    drover
        .run(
            drover.define(
                "task",
                parameter
                    + Drover.steps(
                        "id: read, type: provider, " + there, Drover.into(drover.table("n", "")))),
            request)
        .is("PATH_NOT_ALLOWED");
    drover
        .run(
            drover.define(
                "task",
                parameter
                    + Drover.steps(
                        drover.read("n\n1\n"), "id: load, type: consumer, from: read, " + there)),
            request)
        .is("PATH_NOT_ALLOWED");
  }

  enum Fault {
    CUT,
    SLOWED,
    RESTARTED
  }

  private void cause(Fault fault) {
    host().proxy.setSlow(fault == Fault.SLOWED);
    switch (fault) {
      case CUT -> host().proxy.cut();
      case SLOWED -> host().proxy.release();
      case RESTARTED -> {
        host().stop();
        host().start();
        host().proxy.cut();
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aTransferOutlastsAFault(Fault fault) {
    put("in.csv", LARGE);
    put("out.csv", "old");
    String down =
        drover.task(
            "id: read, type: provider, " + at("in.csv"),
            "id: load, type: consumer, from: read, file: " + folder + ".csv");
    String up = writing(LARGE, "out.csv");

    Run download = host().proxy.holdAfter(LARGE.length() / 2, () -> drover.begin(down));
    cause(fault);
    download.ended().is("succeeded", "inserted=3000");
    Run upload = host().proxy.holdAfter(LARGE.length() / 2, () -> drover.begin(up));
    requireOld("out.csv");
    cause(fault);
    upload.ended().is("succeeded", "inserted=3000");

    host().proxy.setSlow(false);
    assertThat(Processes.read(drover.path(folder + ".csv"))).isEqualTo(LARGE);
    assertThat(textOf("out.csv")).isEqualTo(LARGE);
    assertThat(host().namesIn(folder)).containsExactly("in.csv", "out.csv");
  }

  protected void requireOld(String path) {
    assertThat(textOf(path)).isEqualTo("old");
  }

  @Test
  void aTransferThatHangsCanBeCancelled() {
    put("in.csv", LARGE);
    String task = reading("in.csv", drover.table("n integer", ""));
    Run run = host().proxy.holdAfter(LARGE.length() / 2, () -> drover.begin(task));

    run.post("cancel").ended().is("cancelled");

    host().proxy.cut();
  }

  @Test
  void aServerThatStaysAwayDeletesNothing() {
    String dictionary = drover.dictionary("n integer", "key: [n]");
    drover.load("n\n-1\n", dictionary, "").is("succeeded");
    put("a.csv", "n\n1\n");
    put("b.csv", LARGE);
    String task =
        drover.task(
            "id: read, type: provider, " + at("*.csv"),
            Drover.into(dictionary) + ", method: replace-all");
    Run run = host().proxy.holdAfter(LARGE.length() / 2, () -> drover.begin(task));
    host().stop();
    host().proxy.cut();

    run.ended();
    host().start();

    assertThat(run.again().is("SOURCE_UNAVAILABLE").message()).contains(connection, "b.csv");
    assertThat(drover.rows(dictionary)).containsExactly("-1");
    run.post("resume").ended().is("succeeded", "inserted=3000 unchanged=1 deleted=1");
  }

  protected JsonNode test(String keys) {
    return Drover.ok(
        drover.request().post("/api/objects/" + drover.define("connection", keys) + "/test"));
  }

  @Test
  void aRefusedSignInSaysWhatToCheck() {
    String wrong = host().keys().replace("user: tester", "user: you");
    String step = "connection: %s, file: a.csv".formatted(drover.define("connection", wrong));

    assertThat(test(host().keys()).path("ok").asBoolean()).isTrue();
    assertThat(test(wrong).toString())
        .contains("false", "Check user")
        .doesNotContain(SqlServer.PASSWORD);
    drover
        .runSteps("id: read, type: provider, " + step, Drover.into(drover.table("n", "")))
        .is("SOURCE_UNAVAILABLE");
    drover
        .runSteps(drover.read("n\n1\n"), "id: load, type: consumer, from: read, " + step)
        .is("TARGET_UNAVAILABLE", "");
  }

  @Test
  void aDroppedFileIsLoadedAndMovedAndItsResumeFindsIt() {
    String table = drover.table("n integer", "");
    String task =
        drover.define(
            "task",
            "parameters: [{id: f, type: file}], triggers: [{%s, parameter: f, settle: 0, moveTo: %s/done, moveFailedTo: %s/failed}], "
                    .formatted(at("in/*.csv"), folder, folder)
                + Drover.steps(
                    "id: read, type: provider, connection: %s, file: '${f}'".formatted(connection),
                    Drover.into(table)));

    put("in/a.csv", "n\n1\n");
    Processes.await("the move", () -> host().namesIn(folder + "/in").isEmpty());
    put("in/a.csv", "n\n22\n");
    put("in/b.csv", "n\nbad\n");
    Processes.await("the moves", () -> host().namesIn(folder + "/in").isEmpty());

    assertThat(drover.rows(table)).containsExactly("1", "22");
    assertThat(host().namesIn(folder + "/done")).containsExactly("a-2.csv", "a.csv");
    assertThat(host().namesIn(folder + "/failed")).containsExactly("b.csv");
    Run failed =
        new Run(
            drover,
            drover.items("/api/runs?task=" + task, 10).stream()
                .filter(run -> run.hasNonNull("error"))
                .findFirst()
                .orElseThrow());
    assertThat(failed.post("resume").ended().is("BAD_VALUE").warnings()).doesNotContain("no file");
    drover.request().delete("/api/objects/" + task).then().statusCode(204);
  }
}
