package dev.drover.run.queue;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Json;
import dev.drover.plan.Parameters;
import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepDefinition;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.repository.Catalog;
import dev.drover.repository.Content;
import dev.drover.repository.ObjectKind;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.StoredObject;
import dev.drover.scratch.Scratch;
import dev.drover.step.ChildRuns;
import dev.drover.step.Extent;
import dev.drover.step.Workspaces;
import dev.drover.task.StepLocations;
import dev.drover.task.TaskDefinition;
import dev.drover.task.TriggerDefinition;
import jakarta.enterprise.context.ApplicationScoped;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Turns requests and the firings of triggers into queued runs. */
@ApplicationScoped
public class RunStarter {
  private static final int MOST_CALLER_CHARACTERS = 250;

  /**
   * One time that a trigger fires.
   *
   * @param event what its formulas see as fields
   * @param file the path of the file that was dropped
   */
  public record Firing(
      Instant time,
      JsonNode event,
      @Nullable String file,
      int depth,
      String startedBy,
      @Nullable String requestKey) {}

  private final ObjectStore store;
  private final RunQueue queue;
  private final Heartbeat heartbeat;
  private final Workspaces workspaces;

  RunStarter(ObjectStore store, RunQueue queue, Heartbeat heartbeat, Workspaces workspaces) {
    this.store = store;
    this.queue = queue;
    this.heartbeat = heartbeat;
    this.workspaces = workspaces;
  }

  public StoredRun start(RunRequest request) {
    return earlier(request)
        .orElseGet(
            () -> {
              StoredObject task = store.get(request.task(), ObjectKind.TASK);
              return queued(task.id, task.version, TaskDefinition.of(task.definition()), request);
            });
  }

  /** For a task that is kept under that version, and is no object. */
  public StoredRun start(RunRequest request, long version, TaskDefinition task) {
    return earlier(request).orElseGet(() -> queued(request.task(), version, task, request));
  }

  /** The run that the same request has started already. */
  public Optional<StoredRun> earlier(RunRequest request) {
    return queue.findRequest(digest(keyOf(request)));
  }

  /** A dry run must not be taken for the real one that follows it under the same key. */
  private static @Nullable String keyOf(RunRequest request) {
    return request.dryRun() && request.requestKey() != null
        ? "dry/" + request.requestKey()
        : request.requestKey();
  }

  public StoredRun queued(String id, long version, TaskDefinition task, RunRequest request) {
    return start(
        request,
        requested(id, version, request.trigger(), request.startedBy(), keyOf(request)),
        task,
        Map.of());
  }

  /** Takes definitions that have been checked, and saves none. */
  public StoredRun startDry(RunRequest request, UnsavedDefinitions definitions) {
    StoredRun run =
        requested(
            definitions.source(request.task()).path("id").asText(),
            UnsavedDefinitions.VERSION,
            request.trigger(),
            request.startedBy(),
            null);
    try (Scratch scratch = workspaces.scratchSpace().open()) {
      return start(
          request,
          run,
          definitions.task(request.task()),
          Map.of(
              UnsavedDefinitions.contentOf(run, workspaces.repository()),
              definitions.writeTo(scratch)));
    }
  }

  private StoredRun start(
      RunRequest request, StoredRun run, TaskDefinition task, Map<Content, Path> kept) {
    run.dryRun = request.dryRun() || run.taskVersion == UnsavedDefinitions.VERSION;
    run.uploads = String.join("\n", request.uploads().keySet());
    requireReadable(request.extent(), task);
    run.extent = request.extent().equals(Extent.USUAL) ? null : Json.write(request.extent());
    fill(run, task, request.parameters(), store.catalog());
    Map<Content, Path> uploads = new HashMap<>(kept);
    run.uploadsIn(workspaces.repository())
        .forEach(
            (parameter, content) ->
                uploads.put(content, requireNonNull(request.uploads().get(parameter))));
    return addWith(run, uploads);
  }

  private static void requireReadable(Extent extent, TaskDefinition task) {
    extent.check();
    if (extent.window() != null
        && task.steps().stream()
            .map(StepDefinition::behaviour)
            .allMatch(
                step ->
                    step.starts().isEmpty()
                        && (step.increments() == StepBehaviour.Increments.NONE
                            || step.reads().file() != null))) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          "A window is a range of an incremental field, and this task has none.");
    }
  }

  /**
   * A run that a step asks for, not yet queued. Version 0 stands for a definition that is not
   * saved.
   */
  public StoredRun child(
      StoredRun parent,
      String step,
      TaskDefinition task,
      long version,
      ChildRuns.Request request,
      Catalog catalog) {
    StoredRun run = childOf(parent, step, blank(task.heading().id(), version, "", null, null));
    run.dryRun = parent.dryRun;
    run.extent = parent.extent;
    run.uploads =
        request.uploads().entrySet().stream()
            .map(upload -> upload.getKey() + " " + upload.getValue().owner())
            .collect(joining("\n"));
    fill(run, task, request.parameters(), catalog);
    // Its parent's worker runs it, on what the rest of the dry run would have written.
    run.claims = run.dryRun ? "" : run.claims;
    return run;
  }

  /** Makes the run one that the parent's step has started. */
  public static StoredRun childOf(StoredRun parent, String step, StoredRun run) {
    run.parent = parent.id;
    run.parentStep = step;
    run.triggerKind = "task";
    run.startedBy = parent.startedBy;
    run.zone = parent.zone;
    run.depth = parent.depth;
    run.pinned = parent.pinned;
    run.owner = parent.pinned && !parent.dryRun ? parent.owner : null;
    return run;
  }

  /** An undo or replay, not yet queued. */
  public StoredRun following(
      StoredRun subject,
      RunKind kind,
      boolean dryRun,
      @Nullable String startedBy,
      @Nullable String requestKey) {
    StoredRun run = requested(subject.task, subject.taskVersion, "http", startedBy, requestKey);
    run.kind = kind;
    run.subject = subject.id;
    run.dryRun = dryRun;
    run.parameters = subject.parameters;
    run.uploads = subject.uploads;
    run.claims = dryRun ? subject.taskClaim() : subject.claims;
    return run;
  }

  /** A run that a caller has asked for, still without parameters and claims. */
  private StoredRun requested(
      String task,
      long version,
      String trigger,
      @Nullable String startedBy,
      @Nullable String requestKey) {
    StoredRun run = blank(task, version, trigger, startedBy, requestKey);
    if (workspaces.settings().oneOff()) {
      run.triggerKind = "cli";
      run.startedBy = System.getProperty("user.name");
      run.pinned = true;
      run.owner = heartbeat.instance();
    }
    return run;
  }

  /** Stores the files that are kept with a run, and queues it. */
  public StoredRun addWith(StoredRun run, Map<Content, Path> files) {
    try {
      files.forEach((content, file) -> content.replaceWith(file));
      return queue.add(run);
    } finally {
      if (!files.isEmpty() && queue.find(run.id).isEmpty()) {
        files.keySet().forEach(content -> workspaces.repository().transact(content::delete));
      }
    }
  }

  /**
   * Gives the run's id. Nobody waits for an answer here, so what cannot start is stored as a failed
   * run.
   */
  public String fire(StoredObject task, TriggerDefinition trigger, Firing firing) {
    return fire(task, trigger, firing, UUID.randomUUID().toString());
  }

  /** With the id under which a dropped file's bytes are kept already. */
  public String fire(StoredObject task, TriggerDefinition trigger, Firing firing, String runId) {
    StoredRun run =
        blank(task.id, task.version, trigger.kind(), firing.startedBy(), firing.requestKey());
    run.id = runId;
    run.droppedFile = firing.file();
    run.droppedConnection = trigger.connection();
    run.zone = trigger.zoneId().getId();
    run.depth = firing.depth();
    try {
      TaskDefinition definition = TaskDefinition.of(task.definition());
      fill(
          run,
          definition,
          trigger.parameterValues(
              definition, firing.time(), firing.event(), firing.file(), workspaces.limits()),
          store.catalog());
      return queue.add(run).id;
    } catch (DroverException e) {
      run.status = RunStatus.FAILED;
      run.endedAt = run.createdAt;
      run.report = Json.write(RunReport.NOTHING_YET.failing(RunReport.Failure.of(e)));
      return queue.add(run).id;
    }
  }

  private static StoredRun blank(
      String task,
      long version,
      String trigger,
      @Nullable String startedBy,
      @Nullable String requestKey) {
    StoredRun run = new StoredRun();
    run.id = UUID.randomUUID().toString();
    run.task = task;
    run.foldedTask = Identifiers.fold(task);
    run.taskVersion = version;
    run.kind = RunKind.LOAD;
    run.status = RunStatus.QUEUED;
    run.triggerKind = trigger;
    run.startedBy =
        startedBy == null || startedBy.length() <= MOST_CALLER_CHARACTERS
            ? startedBy
            : Values.quote(startedBy);
    run.requestKey = digest(requestKey);
    run.zone = ZoneOffset.UTC.getId();
    run.parameters = "{}";
    run.uploads = "";
    run.claims = "";
    run.createdAt = StoredRun.now();
    run.report = Json.write(RunReport.NOTHING_YET);
    return run;
  }

  private void fill(StoredRun run, TaskDefinition task, JsonNode given, Catalog catalog) {
    Parameters parameters =
        Parameters.of(task.parameters(), run.id, given, run.uploadsIn(workspaces.repository()));
    parameters.checkPaths(workspaces.files());
    run.parameters = Json.write(parameters.values());
    StepLocations locations = new StepLocations(catalog, workspaces.files(), parameters);
    run.claims =
        Stream.concat(
                Stream.of(run.foldedTask),
                task.steps().stream().filter(step -> !run.dryRun).flatMap(locations::claimed))
            .map(RunStarter::claimOn)
            .distinct()
            .collect(joining("\n"));
  }

  public static String claimOn(String address) {
    return Catalog.claimOn(address);
  }

  private static @Nullable String digest(@Nullable String requestKey) {
    return requestKey == null ? null : DigestUtils.sha256Hex(requestKey);
  }
}
