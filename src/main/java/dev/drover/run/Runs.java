package dev.drover.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.FieldType;
import dev.drover.record.Key;
import dev.drover.repository.Content;
import dev.drover.repository.ObjectKind;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.Page;
import dev.drover.repository.StoredObject;
import dev.drover.sql.Database;
import dev.drover.step.Workspaces;
import dev.drover.task.Footprint;
import dev.drover.task.Parameters;
import dev.drover.task.TaskDefinition;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Starts runs and tells how they stand. */
@ApplicationScoped
public class Runs {
  /** For a run that another instance works on. */
  private static final int POLL_MILLIS = 250;

  private final ObjectStore store;
  private final RunQueue queue;
  private final Dispatcher dispatcher;
  private final Checkpoints checkpoints;
  private final Heartbeat heartbeat;
  private final Workspaces workspaces;

  Runs(
      ObjectStore store,
      RunQueue queue,
      Dispatcher dispatcher,
      Checkpoints checkpoints,
      Heartbeat heartbeat,
      Workspaces workspaces) {
    this.store = store;
    this.queue = queue;
    this.dispatcher = dispatcher;
    this.checkpoints = checkpoints;
    this.heartbeat = heartbeat;
    this.workspaces = workspaces;
  }

  public RunView start(RunRequest request) {
    StoredObject task = store.get(request.task());
    if (!task.kind.equals(ObjectKind.TASK.label())) {
      throw new DroverException(
          ErrorCode.NOT_FOUND, "%s is a %s, not a task.".formatted(task.id, task.kind));
    }
    String requestKey =
        request.requestKey() == null
            ? null
            : DigestUtils.sha256Hex(task.foldedId + "/" + request.requestKey());
    return view(queue.findRequest(requestKey).orElseGet(() -> enqueue(task, request, requestKey)));
  }

  private StoredRun enqueue(StoredObject task, RunRequest request, @Nullable String requestKey) {
    Database repository = workspaces.repository();
    StoredRun run = new StoredRun();
    run.id = UUID.randomUUID().toString();
    run.task = task.id;
    run.foldedTask = task.foldedId;
    run.taskVersion = task.version;
    run.status = RunStatus.QUEUED;
    run.startedBy = workspaces.settings().oneOff() ? "cli" : request.trigger();
    run.requestKey = requestKey;
    run.uploads = String.join("\n", request.uploads().keySet());
    run.owner = workspaces.settings().oneOff() ? heartbeat.instance() : null;
    run.report = Json.write(RunReport.NOTHING_YET);
    TaskDefinition definition = TaskDefinition.of(task.definition());
    Map<String, Content> uploads = run.uploadsIn(repository);
    Parameters parameters = Parameters.of(definition, run.id, request.parameters(), uploads);
    parameters.checkPaths(workspaces.files());
    run.parameters = Json.write(parameters.values());
    Footprint footprint = new Footprint(store.catalog(), workspaces.files(), parameters);
    run.claims =
        Stream.concat(
                Stream.of(task.foldedId),
                definition.steps().stream().flatMap(step -> footprint.written(step).stream()))
            .map(claim -> DigestUtils.sha256Hex(claim).substring(0, 24))
            .distinct()
            .collect(joining("\n"));
    StoredRun queued = null;
    try {
      uploads.forEach(
          (parameter, content) ->
              content.replaceWith(requireNonNull(request.uploads().get(parameter))));
      run.createdAt = StoredRun.now();
      queued = queue.add(run);
      dispatcher.wake();
      return queued;
    } finally {
      if (queued == null || !queued.id.equals(run.id)) {
        uploads.values().forEach(content -> repository.transact(content::delete));
      }
    }
  }

  public RunView get(String id) {
    return view(queue.get(id));
  }

  /** The run once it has ended, or as it stands when the time is up. */
  public RunView await(String id, Duration patience) throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    while (true) {
      CountDownLatch ending = dispatcher.nextEnding();
      StoredRun run = queue.get(id);
      long left = deadline - System.nanoTime();
      if (run.status.hasEnded() || left <= 0) {
        return view(run);
      }
      ending.await(
          Math.min(left, TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS)), TimeUnit.NANOSECONDS);
    }
  }

  /** Newest first. An empty task stands for all. */
  public Page<RunView> list(String task, @Nullable String after, int limit) {
    @Nullable Object[] place = Page.place(after, List.of(FieldType.INTEGER)).values();
    Page.Builder<RunView> page = new Page.Builder<>(limit);
    for (StoredRun run :
        queue.list(
            task,
            place.length == 0 ? Long.MAX_VALUE : (Long) requireNonNull(place[0]),
            limit + 1)) {
      page.add(view(run), Key.of(run.number), run.report.length());
    }
    return page.build();
  }

  private RunView view(StoredRun run) {
    if (run.status != RunStatus.RUNNING) {
      return RunView.of(run, RunReport.parse(run.report));
    }
    return RunView.of(
        run,
        dispatcher
            .find(run.id)
            .map(LiveRun::report)
            .orElseGet(() -> RunReport.parse(run.report).with(checkpoints.counts(run))));
  }
}
