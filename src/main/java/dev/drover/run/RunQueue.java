package dev.drover.run;

import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.repository.Turn;
import dev.drover.settings.Limits;
import dev.drover.settings.Settings;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The runs in the repository, and the rules by which instances take them. */
@ApplicationScoped
@Transactional
public class RunQueue {
  private static final String TURN = "runs";

  private final Checkpoints checkpoints;
  private final int mostQueued;

  RunQueue(Checkpoints checkpoints, Settings settings) {
    this.checkpoints = checkpoints;
    this.mostQueued = settings.limit().queuedRuns();
  }

  /** Gives the earlier run instead, if there is one with the same request key. */
  StoredRun add(StoredRun run) {
    Turn.take(TURN);
    Optional<StoredRun> earlier = findRequest(run.requestKey);
    if (earlier.isPresent()) {
      return earlier.get();
    } else if (StoredRun.count("status", RunStatus.QUEUED) >= mostQueued) {
      throw new DroverException(
          ErrorCode.QUEUE_FULL,
          "%d runs are queued already. Try again later. %s"
              .formatted(mostQueued, Limits.raise("QUEUED_RUNS")));
    }
    run.persist();
    return run;
  }

  Optional<StoredRun> findRequest(@Nullable String requestKey) {
    return requestKey == null
        ? Optional.empty()
        : StoredRun.find("requestKey", requestKey).firstResultOptional();
  }

  StoredRun get(String id) {
    return StoredRun.<StoredRun>find("id", id)
        .firstResultOptional()
        .orElseThrow(
            () ->
                new DroverException(
                    ErrorCode.NOT_FOUND, "There is no run " + Values.quote(id) + "."));
  }

  /** Newest first. An empty task stands for all. */
  List<StoredRun> list(String task, long before, int limit) {
    return (task.isEmpty()
            ? StoredRun.find("number < ?1 order by number desc", before)
            : StoredRun.find(
                "number < ?1 and foldedTask = ?2 order by number desc",
                before,
                Identifiers.fold(task)))
        .page(0, limit)
        .list();
  }

  /** The oldest run that needs nothing that a running one has or an older one waits for. */
  Optional<StoredRun> take(String instance, boolean ownOnly) {
    if (StoredRun.find("status", RunStatus.QUEUED).firstResultOptional().isEmpty()) {
      return Optional.empty();
    }
    Turn.take(TURN);
    StoredRun.getEntityManager().clear();
    Set<String> claimed = new HashSet<>();
    StoredRun.<StoredRun>list("status", RunStatus.RUNNING)
        .forEach(running -> claimed.addAll(running.claims.lines().toList()));
    for (StoredRun run :
        StoredRun.<StoredRun>list(
            "number in (select min(r.number) from StoredRun r where r.status = ?1 group by"
                + " r.claims, r.owner) order by number",
            RunStatus.QUEUED)) {
      boolean isFree = run.claims.lines().noneMatch(claimed::contains);
      if (isFree && (run.owner == null ? !ownOnly : run.owner.equals(instance))) {
        run.status = RunStatus.RUNNING;
        run.owner = instance;
        run.epoch++;
        run.startedAt = StoredRun.now();
        return Optional.of(run);
      } else if (run.owner != null || !ownOnly) {
        claimed.addAll(run.claims.lines().toList());
      }
    }
    return Optional.empty();
  }

  void report(StoredRun run, RunReport report) {
    StoredRun.update(
        "report = ?1 where number = ?2 and epoch = ?3 and status = ?4",
        Json.write(report),
        run.number,
        run.epoch,
        RunStatus.RUNNING);
  }

  void end(StoredRun run, RunStatus status, RunReport report) {
    StoredRun.update(
        "status = ?1, report = ?2, endedAt = ?3 where number = ?4 and epoch = ?5",
        status,
        Json.write(report),
        StoredRun.now(),
        run.number,
        run.epoch);
  }

  /** Fails the unfinished runs of instances that are gone, so that others can have their claims. */
  void failOrphans(Supplier<Set<String>> livingInstances) {
    Turn.take(TURN);
    Set<String> living = livingInstances.get();
    for (StoredRun run :
        StoredRun.<StoredRun>list(
            "status in ?1 and owner is not null", List.of(RunStatus.QUEUED, RunStatus.RUNNING))) {
      if (!living.contains(run.owner)) {
        run.epoch++;
        checkpoints.fence(run);
        run.status = RunStatus.FAILED;
        run.endedAt = StoredRun.now();
        run.report =
            Json.write(
                RunReport.parse(run.report)
                    .with(checkpoints.counts(run))
                    .failing(RunReport.Failure.of(RunExecution.interrupted())));
      }
    }
  }
}
