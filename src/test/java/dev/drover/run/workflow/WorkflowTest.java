package dev.drover.run.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Hold;
import dev.drover.testing.Processes;
import dev.drover.testing.Run;
import java.util.List;
import org.junit.jupiter.api.Test;

@AlsoOnMariaDb
class WorkflowTest {
  private final Drover drover = Harness.drover();
  private final String table = drover.table("id integer, v", "key: [id]");

  private static String step(String id, String... tasks) {
    return "id: %s, type: tasks, run: [{task: %s}]".formatted(id, String.join("}, {task: ", tasks));
  }

  private String loading(String rows) {
    return drover.task(drover.read("id,v\n" + rows), Drover.into(table) + ", " + Drover.SKIP);
  }

  private String held() {
    return drover.define(
        "task",
        Hold.handler(drover)
            + ", "
            + Drover.steps(
                drover.read("id,v\n7,h\n8,h\n"), Drover.into(table) + ", transactionSize: 1"));
  }

  @Test
  void aFailedChildFailsItsParentAndOnlyThatIsResumed() {
    String late = Drover.name("late") + ".csv";
    String failing = drover.task("id: read, type: provider, file: " + late, Drover.into(table));
    Run run =
        drover.runSteps(
            step("first", drover.task(step("inner", loading("1,a\n"), failing))),
            step("then", loading("2,c\nx,c\n")));

    assertThat(run.is("CHILD_FAILED").message()).contains(failing, "FILE_NOT_FOUND");
    assertThat(run.json().path("steps")).hasSize(1);
    assertThat(run.counts("first")).isEqualTo("started=1 failed=1");
    drover.file(late, "id,v\n2,b\n".getBytes(UTF_8));
    Run resumed = run.post("resume").ended().is("partial");

    assertThat(resumed.counts("first") + ", " + resumed.counts("then"))
        .isEqualTo("started=1 succeeded=1, started=1 partial=1");
    assertThat(run.children().get(0).children())
        .map(child -> child.counts("load"))
        .containsExactly("inserted=1", "inserted=1");
    assertThat(drover.rows(table)).containsExactly("1|a", "2|c");
  }

  @Test
  void aParentAndItsChildWriteOneTableWhileItsNextRunWaits() {
    String child = held();
    String parent =
        drover.task(
            drover.read("id,v\n1,a\n"),
            Drover.into(table),
            step("one", child),
            step("two", loading("1,b\n")));
    Hold hold = new Hold(drover, child);
    Run first = hold.after(1, () -> drover.begin(parent));
    Run second = drover.begin(parent);

    assertThat(first.is("running").counts("one")).isEqualTo("started=1");
    second.again().is("queued");
    hold.release();

    first.ended().is("succeeded");
    second.ended().is("succeeded", "updated=1");
  }

  @Test
  void aCancelReachesTheChildrenAndAResumeGoesOn() {
    String child = held();
    Hold hold = new Hold(drover, child);
    Run run =
        hold.after(
            1,
            () ->
                drover.begin(
                    drover.task(
                        step("all", drover.task(step("inner", child, loading("1,a\n")))),
                        step("then", loading("2,b\n")))));

    run.post("cancel");
    Processes.await(
        "the queued one to go",
        () -> run.children().get(0).children().get(1).outcome().equals("cancelled"));
    hold.release();

    run.ended().is("cancelled");
    assertThat(run.children()).singleElement().extracting(Run::outcome).isEqualTo("cancelled");
    run.post("resume").ended().is("succeeded");
    assertThat(drover.rows(table)).containsExactly("1|a", "2|b", "7|h", "8|h");
  }

  @Test
  void aDryRunsChildrenSeeWhatEarlierOnesWouldWrite() {
    String copy =
        drover.task(
            "id: read, type: provider, object: " + table,
            Drover.into(drover.table("id integer, v", "key: [id]")));

    Run run =
        drover
            .dryRun(
                drover.task(
                    step("first", loading("1,a\n"), loading("1,a\n2,b\n")), step("then", copy)))
            .is("succeeded");

    assertThat(run.children())
        .map(child -> child.counts("load"))
        .containsExactly("inserted=1", "inserted=1 unchanged=1", "inserted=2");
    assertThat(drover.rows(table)).isEmpty();
  }

  @Test
  void anUndoGoesBackwardsThroughOwnChainsAndChildren() {
    drover.run(loading("1,old\n"));
    Run run =
        drover.runSteps(
            step("first", loading("1,a\n2,a\n"), drover.task(step("inner", loading("1,b\n")))),
            drover.read("id,v\n1,c\n3,c\n"),
            Drover.into(table),
            step(
                "then",
                loading("1,d\n"),
                drover.task(
                    drover.read("a\n1\n"),
                    "id: load, type: consumer, from: read, file: '${run}.csv'")));
    List<String> loaded = drover.rows(table);

    Run undo = run.is("succeeded").post("undo").ended().is("succeeded");
    assertThat(drover.rows(table)).containsExactly("1|old");
    assertThat(undo.warnings()).contains("does not put files back");
    undo.post("undo").ended().is("succeeded");
    assertThat(drover.rows(table)).isEqualTo(loaded).contains("1|d");
  }

  @Test
  void anUndoThatOneChildRefusesChangesNothing() {
    Run run =
        drover.runSteps(
            step("first", loading("1,a\n")),
            drover.read("id,v\n2,b\n"),
            Drover.into(table),
            step("then", drover.task(step("inner", loading("3,c\n")))));
    Run later = drover.run(loading("1,newer\n"));

    assertThat(run.post("undo").ended().is("UNDO_CONFLICT").message()).contains("is put back");
    assertThat(drover.rows(table)).containsExactly("1|newer", "2|b", "3|c");

    later.post("undo").ended().is("succeeded");
    run.post("undo").ended().is("succeeded");
    assertThat(drover.rows(table)).isEmpty();
  }

  @Test
  void aFileThatWasSentIsHandedOn() {
    String child =
        drover.define(
            "task",
            "parameters: [{id: input, type: file}], "
                + Drover.steps("id: read, type: provider, file: '${input}'", Drover.into(table)));
    String parent =
        drover.define(
            "task",
            "parameters: [{id: list, type: file}], "
                + Drover.steps(
                    "id: go, type: tasks, run: [{task: %s, parameters: {input: $list}}]"
                        .formatted(child)));
    String namesake = drover.csv("id,v\n1,in the folder\n");

    Drover.ok(
        drover
            .request()
            .multiPart("list", namesake, "id,v\n1,sent\n".getBytes(UTF_8))
            .post("/api/tasks/" + parent + "/runs?wait=170"));

    assertThat(drover.rows(table)).containsExactly("1|sent");
  }

  @Test
  void loopsAndWrongParametersAreRefusedOnSaving() {
    String leaf =
        drover.define(
            "task", "parameters: [{id: n, type: integer}], " + Drover.steps(drover.read("a\n")));
    String middle =
        drover.task("id: go, type: tasks, run: [{task: %s, parameters: {n: 1}}]".formatted(leaf));

    assertThat(
            Drover.json(drover.put("task", leaf, Drover.steps(step("go", middle))))
                .at("/problems/0/message")
                .asText())
        .contains("%s runs %s, which runs %s".formatted(leaf, middle, leaf));
    assertThat(
            drover.problems(
                "task",
                Drover.steps(
                    "id: go, type: tasks, run: [{task: %s, parameters: {m: 1}}, {task: %s}]"
                        .formatted(leaf, table))))
        .map(problem -> problem.substring(0, problem.indexOf(':')))
        .containsExactly(
            "steps[0].run[0].parameters.m", "steps[0].run[0].parameters", "steps[0].run[1].task");
    drover.request().delete("/api/objects/" + leaf).then().statusCode(409);
  }

  @Test
  void whatIsSwitchedOffIsPassedOver() {
    String event = drover.define("event", "");
    String closed =
        drover.define("connection", "url: 'jdbc:mariadb://127.0.0.1:1/none', autoconnect: false");
    String task =
        drover.define(
            "task",
            "triggers: [{event: %s, enabled: false}, {cron: '* * * * *', enabled: false}], "
                    .formatted(event)
                + Drover.steps(
                    "id: query, type: provider, query: select 1 as id, connection: " + closed,
                    "id: off, type: consumer, from: query, enabled: false, object: " + table,
                    step("never", loading("1,a\n")) + ", enabled: false",
                    drover.read("id,v\n2,b\n"),
                    Drover.into(table)));
    Drover.ok(drover.request().post("/api/events/" + event));

    Run run = drover.run(task).is("succeeded", "inserted=1");

    assertThat(run.json().path("steps")).hasSize(2);
    assertThat(drover.items("/api/runs?task=" + task, 10)).hasSize(1);
    assertThat(drover.request().get("/api/triggers").asString()).doesNotContain('"' + task + '"');
    run.post("undo").ended().is("succeeded");
  }
}
