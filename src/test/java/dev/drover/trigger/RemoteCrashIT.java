package dev.drover.trigger;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Instance;
import dev.drover.testing.Processes;
import dev.drover.testing.Repository;
import dev.drover.testing.Run;
import dev.drover.testing.remote.FileHost;
import dev.drover.testing.remote.S3Host;
import dev.drover.testing.remote.SshHost;
import dev.drover.testing.remote.WebHost;
import dev.drover.testing.remote.WebHost.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Instances on one repository share remote folders, and are killed in the middle of transfers. */
class RemoteCrashIT {
  private static final String LARGE =
      IntStream.range(0, 3000)
          .mapToObj(n -> n + "," + "x".repeat(400) + "\r\n")
          .collect(joining("", "n,pad\r\n", ""));

  private final Map<String, String> environment = Repository.MARIADB.fresh();
  private final SshHost sftp = new SshHost(true);
  private final S3Host s3 = new S3Host();

  @BeforeEach
  void signInByKey() {
    environment.putAll(
        Map.of(
            "DROVER_LEASE",
            "3s",
            "DROVER_RETRY_FOR",
            "60s",
            "DROVER_CONCURRENT_RUNS",
            "8",
            "DROVER_SECRET_KEY",
            "-----BEGIN PRIVATE KEY-----\n%s\n-----END PRIVATE KEY-----"
                .formatted(
                    Base64.getMimeEncoder(64, new byte[] {'\n'})
                        .encodeToString(sftp.userKey.getPrivate().getEncoded()))));
  }

  private String connect(Drover drover, FileHost host) {
    return drover.define(
        "connection",
        host == sftp
            ? host.keys().replace("password: {secret: SQL}", "privateKey: {secret: KEY}")
            : host.keys());
  }

  @Test
  void aDroppedFileIsLoadedOnce() {
    try (Instance one = new Instance(environment);
        Instance other = new Instance(environment)) {
      Drover drover = new Drover(one);
      for (FileHost host : List.of(sftp, s3)) {
        String connection = connect(drover, host);
        String table = drover.table("n integer", "");
        String task =
            drover.define(
                "task",
                "parameters: [{id: f, type: file}], triggers: [{connection: %s, file: 'in/*.csv', parameter: f, settle: 0, moveTo: done}], "
                        .formatted(connection)
                    + Drover.steps(
                        "id: read, type: provider, connection: %s, file: '${f}'"
                            .formatted(connection),
                        Drover.into(table)));
        Processes.await(
            "the other's trigger",
            () -> other.request().get("/api/routes").asString().contains(task));
        List<String> numbers = IntStream.range(10, 22).mapToObj(String::valueOf).toList();

        numbers.forEach(n -> host.put("in/" + n + ".csv", "n\n" + n));

        Processes.await("the moves", () -> host.namesIn("in").isEmpty());
        assertThat(drover.items("/api/runs?task=" + task, 100)).hasSameSizeAs(numbers);
        assertThat(drover.rows(table)).containsExactlyInAnyOrderElementsOf(numbers);
        assertThat(host.namesIn("done")).hasSameSizeAs(numbers);
      }
    }
  }

  @Test
  void aKillInAnyTransferGivesTheUndisturbedResult() {
    List<FileHost> sources = List.of(sftp, s3);
    List<FileHost> targets = List.of(new SshHost(true), new S3Host());
    try (WebHost api = new WebHost();
        Instance doomed = new Instance(environment)) {
      Drover first = new Drover(doomed);
      List<Run> runs = new ArrayList<>();
      List<String> tables = new ArrayList<>();
      for (FileHost host : sources) {
        host.put("a.csv", LARGE);
        String table = first.table("n integer", "");
        tables.add(table);
        String task =
            first.task(
                "id: read, type: provider, file: a.csv, connection: " + connect(first, host),
                Drover.into(table));
        runs.add(host.proxy.holdAfter(LARGE.length() / 2, () -> first.begin(task)));
      }
      for (FileHost host : targets) {
        String task =
            first.task(
                first.read(LARGE),
                "id: load, type: consumer, from: read, file: a.csv, connection: "
                    + connect(first, host));
        runs.add(host.proxy.holdAfter(LARGE.length() / 2, () -> first.begin(task)));
      }
      CompletableFuture<Boolean> killed = new CompletableFuture<>();
      AtomicInteger waiting = new AtomicInteger();
      api.answers(
          request -> {
            int page = Integer.parseInt(request.query("page", "0"));
            if (page == 2 || request.body().contains("\"1000\"")) {
              waiting.incrementAndGet();
              killed.join();
            }
            return Answer.ok(
                IntStream.range(0, page == 0 || page > 3 ? 0 : 1000)
                    .mapToObj(n -> "{'n': %d}".formatted(1000 * page + n))
                    .collect(joining(",", "[", "]")));
          });
      String web = api.connection(first, "");
      tables.add(first.table("n integer", ""));
      runs.add(
          first.begin(
              first.task(
                  "id: read, type: provider, request: {}, paging: {page: page}, connection: " + web,
                  Drover.into(tables.get(2)))));
      runs.add(
          first.begin(
              first.task(
                  first.read(LARGE),
                  "id: load, type: consumer, from: read, request: {}, batch: 1000, connection: "
                      + web)));
      Processes.await("both requests", () -> waiting.get() == 2);

      try (Instance heir = new Instance(environment)) {
        first.instance().close();
        killed.complete(true);
        Stream.of(sources, targets).flatMap(List::stream).forEach(host -> host.proxy.cut());

        Drover second = new Drover(heir);
        runs.forEach(run -> run.through(second).ended().is("succeeded", "inserted=3000"));
        assertThat(tables)
            .allSatisfy(
                table -> assertThat(second.rows(table)).hasSize(3000).doesNotHaveDuplicates());
      }
      assertThat(targets)
          .allSatisfy(
              host -> {
                assertThat(host.namesIn("")).containsExactly("a.csv");
                assertThat(Processes.read(host.path("a.csv")).equals(LARGE)).isTrue();
              });
      assertThat(
              api.heard.stream()
                  .map(request -> request.headers().getFirst("Idempotency-Key"))
                  .filter(Objects::nonNull)
                  .toList())
          .hasSize(4)
          .satisfies(keys -> assertThat(keys.get(2)).isEqualTo(keys.get(1)));
    }
  }

  @Test
  void aCommandSendsItsAlertBeforeItEnds() throws IOException {
    try (WebHost hook = new WebHost()) {
      Path definitions =
          Files.writeString(
              Processes.folder("task").resolve("task.yaml"),
              """
              {kind: connection, id: chat, url: '%s'}
              ---
              {kind: event, id: broke, notify: [{connection: chat}]}
              ---
              {kind: task, id: job, onFailure: broke, steps: [{id: a, type: provider, file: no.csv}, {id: b, type: consumer, from: a, file: out.csv}]}
              """
                  .formatted(hook.origin()));

      Processes.start(
              Instance.command(Repository.H2.fresh(), "run", definitions.toString()),
              definitions.resolveSibling("log"))
          .onExit()
          .join();

      assertThat(hook.heard)
          .singleElement()
          .satisfies(alert -> assertThat(alert.body()).contains("FILE_NOT_FOUND"));
    }
  }
}
