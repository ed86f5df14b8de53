package dev.drover.run.workflow;

import dev.drover.record.flow.Count;
import dev.drover.record.flow.Counts;
import dev.drover.repository.ClusterLock;
import dev.drover.repository.Page;
import dev.drover.run.queue.RunQueue;
import dev.drover.run.queue.RunReport;
import dev.drover.run.queue.RunStatus;
import dev.drover.run.queue.StoredRun;
import dev.drover.step.Lease;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs that a run's steps have started. */
@ApplicationScoped
@Transactional
public class Children {
  /**
   * In place of a step: the run that puts back what a failed undo had done. No step can have this
   * id.
   */
  static final String ROLLBACK = "_rollback";

  private static final List<RunStatus> UNFINISHED = List.of(RunStatus.QUEUED, RunStatus.RUNNING);

  private final RunQueue queue;

  Children(RunQueue queue) {
    this.queue = queue;
  }

  /** The parent as it is now, which keeps it from changing hands or being cancelled meanwhile. */
  private void hold(StoredRun parent) {
    ClusterLock.take(RunQueue.TURN);
    StoredRun now = queue.get(parent.id);
    if (now.epoch != parent.epoch) {
      throw Lease.lost();
    } else if (now.stopRequest != null) {
      throw now.stopRequest.signal();
    }
  }

  /** Queues a step's runs, unless it has some. Those of a dry run start again with it. */
  void start(StoredRun parent, String step, List<StoredRun> runs) {
    hold(parent);
    if (!haveStarted(parent, step)) {
      queue.addAll(runs);
    } else if (parent.dryRun) {
      StoredRun.update(
          "status = ?1, endedAt = null where parent = ?2 and parentStep = ?3",
          RunStatus.QUEUED,
          parent.id,
          step);
    }
  }

  void add(StoredRun parent, StoredRun run) {
    hold(parent);
    queue.add(run);
  }

  boolean haveStarted(StoredRun parent, String step) {
    return StoredRun.count("parent = ?1 and parentStep = ?2", parent.id, step) > 0;
  }

  /** The run and those above it. */
  List<StoredRun> ancestry(StoredRun run) {
    return Stream.iterate(
            Optional.of(run),
            Optional::isPresent,
            child -> child.map(one -> one.parent).flatMap(queue::find))
        .map(Optional::orElseThrow)
        .toList();
  }

  /** By step, the counts of its runs as they stand. */
  public Map<String, Map<String, Long>> counts(StoredRun parent) {
    Map<String, Counts> counts = new LinkedHashMap<>();
    for (Object[] group :
        StoredRun.getEntityManager()
            .createQuery(
                "select parentStep, status, count(*) from StoredRun where parent = ?1 and"
                    + " parentStep <> ?2 group by parentStep, status",
                Object[].class)
            .setParameter(1, parent.id)
            .setParameter(2, ROLLBACK)
            .getResultList()) {
      Counts ofStep = counts.computeIfAbsent((String) group[0], step -> Counts.ofChildren());
      RunStatus status = (RunStatus) group[1];
      ofStep.add(Count.STARTED, (Long) group[2]);
      if (status.hasEnded()) {
        ofStep.add(
            status == RunStatus.CANCELLED ? Count.FAILED : Count.valueOf(status.name()),
            (Long) group[2]);
      }
    }
    return counts.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, step -> step.getValue().labelled()));
  }

  public boolean areUnfinished(StoredRun parent) {
    return StoredRun.count("parent = ?1 and status in ?2", parent.id, UNFINISHED) > 0;
  }

  public List<StoredRun> unfinished(StoredRun parent) {
    return StoredRun.list("parent = ?1 and status in ?2 order by number", parent.id, UNFINISHED);
  }

  /** The earliest of those steps' runs that has such a status. */
  Optional<StoredRun> first(StoredRun parent, List<String> steps, RunStatus... statuses) {
    return StoredRun.find(
            "parent = ?1 and parentStep in ?2 and status in ?3 order by number",
            parent.id,
            steps,
            List.of(statuses))
        .firstResultOptional();
  }

  Optional<StoredRun> latest(StoredRun parent, List<String> steps) {
    return StoredRun.find("parent = ?1 and parentStep in ?2 order by number desc", parent.id, steps)
        .firstResultOptional();
  }

  /**
   * The run of those steps that ended last before the one with that id; with none, the last of all.
   */
  Optional<StoredRun> endedBefore(StoredRun parent, List<String> steps, @Nullable String id) {
    String begun = "parent = ?1 and parentStep in ?2 and startedAt is not null";
    String order = " order by endedAt desc, number desc";
    if (id == null) {
      return StoredRun.find(begun + order, parent.id, steps).firstResultOptional();
    }
    StoredRun later = queue.get(id);
    return StoredRun.find(
            begun + " and (endedAt < ?3 or (endedAt = ?3 and number < ?4))" + order,
            parent.id,
            steps,
            later.endedAt,
            later.number)
        .firstResultOptional();
  }

  /** By step, the warnings of its runs, each after its task's id. */
  Map<String, List<String>> warningsOf(StoredRun parent, List<String> steps) {
    Map<String, List<String>> warnings = new LinkedHashMap<>();
    StoredRun.<StoredRun>find(
            "parent = ?1 and parentStep in ?2 and report not like ?3 order by number",
            parent.id,
            steps,
            "%\"warnings\":[]%")
        .page(0, Page.LARGE_ROWS_AT_A_TIME)
        .list()
        .forEach(
            child ->
                RunReport.parse(child.report)
                    .warnings()
                    .forEach(
                        warning ->
                            warnings
                                .computeIfAbsent(child.parentStep, step -> new ArrayList<>())
                                .add("In " + child.task + ", " + warning)));
    return warnings;
  }

  /** The next run of a dry run, which its worker is to run now. */
  Optional<StoredRun> takeDry(StoredRun parent, List<String> steps) {
    hold(parent);
    return first(parent, steps, RunStatus.QUEUED).map(run -> RunQueue.begin(run, null));
  }
}
