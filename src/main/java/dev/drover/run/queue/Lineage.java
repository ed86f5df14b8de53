package dev.drover.run.queue;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.flow.Count;
import dev.drover.repository.ClusterLock;
import dev.drover.repository.Page;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How runs follow from each other: which are undone, and which skipped records are still to be
 * loaded.
 */
@ApplicationScoped
@Transactional
public class Lineage {
  /**
   * The later runs that have overtaken one. Neither has been undone itself.
   *
   * @param replayedBy the latest replay, whose error list has what is still skipped
   */
  public record Sequel(@Nullable String undoneBy, @Nullable String replayedBy) {}

  /** What has become of a run that has ended. */
  public enum Fate {
    STANDS,
    UNDONE,
    REPLAYED
  }

  private final RunQueue queue;

  Lineage(RunQueue queue) {
    this.queue = queue;
  }

  /**
   * The run that an undo or replay is about. A replay is about the first load, even if it was asked
   * of another replay.
   */
  public StoredRun subjectOf(StoredRun followUp) {
    return queue.get(requireNonNull(followUp.subject));
  }

  /** The run that a row of undos and redos goes back to. */
  public StoredRun originOf(StoredRun run) {
    return run.kind.reverses() ? originOf(subjectOf(run)) : run;
  }

  public Fate fateOf(StoredRun run) {
    // Most runs have no sequel, and a list asks for each.
    if (run.kind != RunKind.REPLAY && StoredRun.count("subject", run.id) == 0) {
      return Fate.STANDS;
    }
    Sequel sequel = sequelOf(run.id);
    if (sequel.undoneBy != null) {
      return Fate.UNDONE;
    }
    return sequel.replayedBy != null
            && (run.kind != RunKind.REPLAY || isFinished(run))
            && queue.get(sequel.replayedBy).status == RunStatus.SUCCEEDED
        ? Fate.REPLAYED
        : Fate.STANDS;
  }

  public Sequel sequelOf(String id) {
    StoredRun run = queue.get(id);
    return new Sequel(
        undoOf(run).map(undo -> undo.id).orElse(null),
        undosAndReplays(run.kind == RunKind.REPLAY ? requireNonNull(run.subject) : id)
            .filter(
                later ->
                    later.kind == RunKind.REPLAY
                        && later.number > run.number
                        && !run.dryRun
                        && isFinished(later)
                        && !isUndone(later))
            .findFirst()
            .map(replay -> replay.id)
            .orElse(null));
  }

  public boolean isUndone(StoredRun run) {
    return undoOf(run).isPresent();
  }

  private Optional<StoredRun> undoOf(StoredRun run) {
    return undosAndReplays(run.id)
        .filter(
            later ->
                later.kind.reverses() && later.status == RunStatus.SUCCEEDED && !isUndone(later))
        .findFirst();
  }

  private static boolean isFinished(StoredRun run) {
    return run.status == RunStatus.SUCCEEDED || run.status == RunStatus.PARTIAL;
  }

  /**
   * Each replay takes all that is still skipped, so that is the error list of the last one, or else
   * of the load.
   */
  public StoredRun basisOf(StoredRun replay) {
    StoredRun load = subjectOf(replay);
    if (isUndone(load)) {
      throw new DroverException(
          ErrorCode.REPLAY_UNAVAILABLE, "The run has been undone. Load its input again.");
    }
    for (StoredRun earlier : replaysBefore(replay).filter(run -> !isUndone(run)).toList()) {
      if (isFinished(earlier)) {
        return earlier;
      } else if (receivedBy(earlier)
          .anyMatch(step -> step.getValue().containsKey(Count.INSERTED.label()))) {
        throw new DroverException(
            ErrorCode.REPLAY_UNAVAILABLE,
            "The replay %s stopped halfway. Resume it or undo it first.".formatted(earlier.id));
      }
    }
    return load;
  }

  /** As {@link #basisOf}, for a replay that is only being asked for. */
  public StoredRun latestList(StoredRun load) {
    return undosAndReplays(load.id)
        .filter(run -> run.kind == RunKind.REPLAY && isFinished(run) && !isUndone(run))
        .findFirst()
        .orElse(load);
  }

  /** The replays of a load that have had records, and are not undone. */
  public List<StoredRun> replaysStanding(StoredRun load) {
    return undosAndReplays(load.id)
        .filter(
            run ->
                run.kind == RunKind.REPLAY
                    && receivedBy(run).findAny().isPresent()
                    && !isUndone(run))
        .toList();
  }

  /** A page of the real runs that came after a load, or were resumed after it. */
  public List<StoredRun> since(StoredRun load, long afterNumber) {
    return StoredRun.find(
            "dryRun = false and startedAt is not null and number > ?1 and (number > ?2 or (number <"
                + " ?2 and epoch > 1 and (endedAt is null or endedAt > ?3))) order by number",
            afterNumber,
            load.number,
            requireNonNullElse(load.startedAt, load.createdAt))
        .page(0, Page.LARGE_ROWS_AT_A_TIME)
        .list();
  }

  /**
   * Whether what a later run wrote still stands, and is newer than the load's records. An undo of a
   * later run only puts back what was there.
   */
  public boolean overtakes(StoredRun later, StoredRun load) {
    boolean isOwn = later.kind == RunKind.REPLAY && load.id.equals(later.subject);
    boolean putsBack =
        later.kind.reverses()
            && queue
                .find(requireNonNull(later.subject))
                .filter(undone -> undone.number >= load.number)
                .isPresent();
    return !isOwn && !putsBack && !isUndone(later);
  }

  /** By step, in the load and the replays before this one. */
  public Map<String, Long> receivedBefore(StoredRun replay) {
    return Stream.concat(Stream.of(subjectOf(replay)), replaysBefore(replay))
        .flatMap(Lineage::receivedBy)
        .collect(
            Collectors.toMap(
                Map.Entry::getKey,
                step -> step.getValue().getOrDefault(Count.RECEIVED.label(), 0L),
                Long::sum));
  }

  private static Stream<Map.Entry<String, Map<String, Long>>> receivedBy(StoredRun run) {
    return RunReport.parse(run.report).steps().entrySet().stream()
        .filter(step -> step.getValue().getOrDefault(Count.RECEIVED.label(), 0L) > 0);
  }

  /**
   * What it committed must still be there, and what it skipped must not have been loaded by
   * another.
   */
  public StoredRun resume(String id) {
    ClusterLock.take(RunQueue.TURN);
    StoredRun run = queue.get(id);
    Stream.concat(
            undosAndReplays(id),
            run.kind == RunKind.REPLAY ? undosAndReplays(requireNonNull(run.subject)) : Stream.of())
        .filter(
            later ->
                !run.dryRun
                    && later.number > run.number
                    && (!later.status.hasEnded()
                        || receivedBy(later).findAny().isPresent()
                        || later.status == RunStatus.SUCCEEDED))
        .findFirst()
        .ifPresent(
            later -> {
              throw new DroverException(
                  ErrorCode.WRONG_STATUS,
                  "The %s %s has come since, so this run cannot be resumed. Start a new one."
                      .formatted(later.kind.reverses() ? "undo" : "replay", later.id));
            });
    queue.resume(id);
    // A dry run starts again, and takes its children along.
    StoredRun.<StoredRun>list(
            "parent = ?1 and dryRun = false and status in ?2 order by number",
            id,
            List.of(RunStatus.FAILED, RunStatus.CANCELLED))
        .forEach(child -> resume(child.id));
    return run;
  }

  /** Newest first. */
  private static Stream<StoredRun> replaysBefore(StoredRun replay) {
    return undosAndReplays(requireNonNull(replay.subject))
        .filter(run -> run.kind == RunKind.REPLAY && run.number < replay.number);
  }

  private static Stream<StoredRun> undosAndReplays(String id) {
    return StoredRun.<StoredRun>list("subject = ?1 and dryRun = false order by number desc", id)
        .stream();
  }
}
