package dev.drover.run.queue;

import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import dev.drover.repository.ClusterLock;
import dev.drover.repository.Page;
import dev.drover.settings.Limits;
import dev.drover.settings.Settings;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs in the repository, and the rules by which instances take them. */
@ApplicationScoped
@Transactional
public class RunQueue {
  /** Taken for every change of a run's status. */
  public static final String TURN = "runs";

  /** What decides a run's turn, without its parameters, which may be large. */
  record Place(
      long number,
      String claims,
      @Nullable String owner,
      @Nullable StopReason stopRequest,
      int deaths) {}

  private static final String PLACES =
      "select number, claims, owner, stopRequest, deaths from StoredRun where ";

  private final int mostQueued;

  RunQueue(Settings settings) {
    this.mostQueued = settings.limit().queuedRuns();
  }

  /** Gives the earlier run instead, if there is one with the same request key. */
  @Transactional(dontRollbackOn = DroverException.class)
  public StoredRun add(StoredRun run) {
    ClusterLock.take(TURN);
    Optional<StoredRun> earlier = findRequest(run.requestKey);
    if (earlier.isEmpty()) {
      if (run.status == RunStatus.QUEUED) {
        requireRoom(1);
      }
      if (run.subject != null) {
        holdAgainstRetention(run.subject);
      }
      run.persist();
    }
    return earlier.orElse(run);
  }

  private static void holdAgainstRetention(String id) {
    if (StoredRun.find("id", id)
        .withLock(LockModeType.PESSIMISTIC_WRITE)
        .firstResultOptional()
        .isEmpty()) {
      throw notFound(id);
    }
  }

  private static DroverException notFound(String id) {
    return new DroverException(ErrorCode.NOT_FOUND, "There is no run " + Values.quote(id) + ".");
  }

  /** Queues all or none. The caller has the turn. */
  public void addAll(List<StoredRun> runs) {
    requireRoom(runs.size());
    runs.forEach(run -> run.persist());
  }

  private void requireRoom(int more) {
    if (queued() + more > mostQueued) {
      throw new DroverException(
          ErrorCode.QUEUE_FULL,
          "No more than %d runs can be queued. Try again later. %s"
              .formatted(mostQueued, Limits.raise("QUEUED_RUNS")));
    }
  }

  public Optional<StoredRun> findRequest(@Nullable String requestKey) {
    return requestKey == null
        ? Optional.empty()
        : StoredRun.find("requestKey", requestKey).firstResultOptional();
  }

  public Optional<StoredRun> find(String id) {
    return StoredRun.find("id", id).firstResultOptional();
  }

  public StoredRun get(String id) {
    return find(id).orElseThrow(() -> notFound(id));
  }

  /** The next few, newest first: each may be large. An empty task or parent stands for all. */
  public List<StoredRun> listBefore(RunFilter filter, long before) {
    Map<String, Object> arguments = new HashMap<>(Map.of("before", before));
    String conditions = filter.conditions(arguments);
    return StoredRun.find("number < :before" + conditions + " order by number desc", arguments)
        .page(0, Page.LARGE_ROWS_AT_A_TIME)
        .list();
  }

  /** Those of the runs that are queued or running. */
  List<String> unfinishedAmong(Collection<String> ids) {
    return StoredRun.find(
            "select id from StoredRun where id in ?1 and status in ?2",
            ids,
            List.of(RunStatus.QUEUED, RunStatus.RUNNING))
        .project(String.class)
        .list();
  }

  public void claimAlso(StoredRun run, List<String> claims) {
    ClusterLock.take(TURN);
    StoredRun.update(
        "claims = ?1 where number = ?2 and epoch = ?3",
        run.claims + "\n" + String.join("\n", claims),
        run.number,
        run.epoch);
  }

  public long queued() {
    return StoredRun.count("status", RunStatus.QUEUED);
  }

  /**
   * The oldest run that needs nothing that a running one has or an older one waits for.
   *
   * @param busyWith this instance's runs, which keep their claims here until their threads end,
   *     even if they have been taken from it
   */
  public Optional<StoredRun> take(String instance, boolean ownOnly, List<StoredRun> busyWith) {
    if (queued() == 0) {
      return Optional.empty();
    }
    ClusterLock.take(TURN);
    StoredRun.getEntityManager().clear();
    Set<String> claimed = new HashSet<>();
    Stream.concat(
            busyWith.stream().map(run -> run.claims),
            places("status = ?1 and waiting = false", RunStatus.RUNNING).stream()
                .map(Place::claims))
        .forEach(claims -> claimed.addAll(claims.lines().toList()));
    // What waits behind a parent must not hold up that parent's children.
    Set<String> waitingTasks =
        places("status = ?1 and waiting = true", RunStatus.RUNNING).stream()
            .flatMap(place -> place.claims.lines().limit(1))
            .collect(Collectors.toSet());
    // Two runs that have died together are tried apart, so that only the one to blame is given up.
    boolean hasSuspect = busyWith.stream().anyMatch(run -> run.deaths >= StoredRun.MOST_DEATHS);
    for (Place place :
        places(
            "number in (select min(r.number) from StoredRun r where r.status = ?1 and (r.parent is"
                + " null or r.dryRun = false) group by r.claims, r.owner, r.stopRequest) order by"
                + " number",
            RunStatus.QUEUED)) {
      if (place.claims.lines().anyMatch(waitingTasks::contains)) {
        continue;
      }
      boolean isMine =
          place.owner == null
              ? !ownOnly || place.stopRequest != null
              : place.owner.equals(instance);
      boolean isHeldBack =
          hasSuspect && place.deaths >= StoredRun.MOST_DEATHS && place.stopRequest == null;
      if (isMine && !isHeldBack && place.claims.lines().noneMatch(claimed::contains)) {
        return Optional.of(begin(StoredRun.findById(place.number), instance));
      } else if (isMine || place.owner != null) {
        claimed.addAll(place.claims.lines().toList());
      }
    }
    return Optional.empty();
  }

  /** With no instance, its parent's worker runs it. */
  public static StoredRun begin(StoredRun run, @Nullable String instance) {
    run.status = RunStatus.RUNNING;
    run.owner = instance;
    run.epoch++;
    run.startedAt = Objects.requireNonNullElseGet(run.startedAt, StoredRun::now);
    return run;
  }

  private static List<Place> places(String condition, RunStatus status) {
    return StoredRun.getEntityManager()
        .createQuery(PLACES + condition, Place.class)
        .setParameter(1, status)
        .getResultList();
  }

  /** Gives the reason, if the run is to stop. */
  public Optional<StopReason> report(StoredRun run, RunReport report) {
    boolean isMine =
        StoredRun.update(
                "report = ?1 where number = ?2 and epoch = ?3 and status = ?4",
                Json.write(report),
                run.number,
                run.epoch,
                RunStatus.RUNNING)
            == 1;
    return isMine
        ? Optional.ofNullable(get(run.id).stopRequest)
        : Optional.of(StopReason.HANDED_OVER);
  }

  public Set<String> owners() {
    return unfinished().stream().map(run -> run.owner).collect(Collectors.toSet());
  }

  /** Puts back the runs that nobody is working on, each in its old place. */
  public void release(Predicate<StoredRun> isOrphan, Consumer<StoredRun> release) {
    if (unfinished().stream().anyMatch(isOrphan)) {
      ClusterLock.take(TURN);
      StoredRun.getEntityManager().clear();
      unfinished().stream().filter(isOrphan).forEach(release);
    }
  }

  private static List<StoredRun> unfinished() {
    return StoredRun.list(
        "status in ?1 and owner is not null", List.of(RunStatus.QUEUED, RunStatus.RUNNING));
  }

  StoredRun resume(String id) {
    ClusterLock.take(TURN);
    StoredRun run = get(id);
    if (run.status != RunStatus.FAILED && run.status != RunStatus.CANCELLED) {
      throw new DroverException(
          ErrorCode.WRONG_STATUS,
          "The run is %s. Only a failed or cancelled one can be resumed."
              .formatted(run.status.label()));
    } else if (run.claims.isEmpty()) {
      throw new DroverException(
          ErrorCode.WRONG_STATUS,
          run.parent != null
              ? "This is part of the dry run " + run.parent + ". Resume that."
              : "The run could not be started at all, so there is nothing to resume. Start the task"
                  + " again.");
    }
    requireRoom(1);
    run.pinned = false;
    run.deaths = 0;
    run.resumed = true;
    run.stopRequest = null;
    run.endedAt = null;
    RunReport.Failure error = RunReport.parse(run.report).error();
    run.formerReport =
        error != null && error.code() != ErrorCode.CHILD_FAILED && !run.kind.reverses()
            ? run.report
            : null;
    run.report = Json.write(RunReport.parse(run.report).failing(null));
    run.release();
    return run;
  }
}
