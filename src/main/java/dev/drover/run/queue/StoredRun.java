package dev.drover.run.queue;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Json;
import dev.drover.repository.Content;
import dev.drover.sql.Database;
import dev.drover.step.Extent;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A run, from when it is queued. */
@Entity
@Table(name = "_drover_run")
@org.hibernate.annotations.DynamicUpdate
public class StoredRun extends PanacheEntityBase {
  /** With this many, one more death gives the run up. */
  static final int MOST_DEATHS = 2;

  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  public long number;

  public String id;
  public String task;

  @Column(name = "folded_task")
  public String foldedTask;

  @Column(name = "task_version")
  public long taskVersion;

  @Enumerated(EnumType.STRING)
  public RunStatus status;

  @Enumerated(EnumType.STRING)
  public RunKind kind;

  @Column(name = "dry_run")
  public boolean dryRun;

  /** The id of the run that it undoes, or of the load that it replays. */
  public @Nullable String subject;

  @Column(name = "stop_request")
  @Enumerated(EnumType.STRING)
  public @Nullable StopReason stopRequest;

  @Column(name = "trigger_kind")
  String triggerKind;

  @Column(name = "started_by")
  @Nullable String startedBy;

  String zone;

  /** How many events lie between this run and one that something else started. */
  public int depth;

  /** A digest of the caller's key, so that a request sent twice starts one run. */
  @Column(name = "request_key")
  public @Nullable String requestKey;

  /** JSON: values by identifier. */
  public String parameters;

  /**
   * Lines: the parameters whose bytes came with the request. A parent's have their owner after a
   * space.
   */
  public String uploads;

  /** Lines: digests of what no other run may have meanwhile. */
  public String claims;

  /** The instance that runs it, or that alone may. */
  public @Nullable String owner;

  /** Whether it belongs to one command's process, which may have a files folder of its own. */
  public boolean pinned;

  /** Rises whenever the run changes hands. */
  public long epoch;

  @Column(name = "created_at")
  LocalDateTime createdAt;

  @Column(name = "started_at")
  public @Nullable LocalDateTime startedAt;

  @Column(name = "ended_at")
  public @Nullable LocalDateTime endedAt;

  /** JSON: a {@link RunReport}. */
  public String report;

  /** The report of a failed run, from when it is resumed until it has begun again. */
  @Column(name = "former_report")
  public @Nullable String formerReport;

  /** Whether a replay may overwrite what later runs have written. */
  public boolean forced;

  /** The path of the file that started it, whose bytes are kept with it. */
  @Column(name = "dropped_file")
  public @Nullable String droppedFile;

  /** Where that file was, if not in the files folder. */
  @Column(name = "dropped_connection")
  public @Nullable String droppedConnection;

  /** How often its instance has died since its last commit. */
  public int deaths;

  /** The id of the run that started it. */
  public @Nullable String parent;

  @Column(name = "parent_step")
  public @Nullable String parentStep;

  /**
   * Whether it has given up its worker until its children have ended. It still counts as running.
   */
  public boolean waiting;

  /** From a resume until its first attempt has dropped what it had read and not committed. */
  public boolean resumed;

  /** JSON: an {@link Extent}, unless it is the usual one. */
  @Nullable String extent;

  public static LocalDateTime now() {
    return LocalDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MILLIS);
  }

  public JsonNode parameterValues() {
    return Json.read(parameters, new TypeReference<>() {});
  }

  public Map<String, Content> uploadsIn(Database repository) {
    Map<String, Content> contents = new HashMap<>();
    uploads
        .lines()
        .map(line -> line.split(" ", 2))
        .forEach(
            parts ->
                contents.put(
                    parts[0],
                    parts.length > 1
                        ? new Content(repository, parts[1])
                        : Content.ofUpload(repository, requireNonNullElse(subject, id), parts[0])));
    return contents;
  }

  public Extent readExtent() {
    return extent == null ? Extent.USUAL : Json.read(extent, new TypeReference<>() {});
  }

  /** The claim by which runs of one task take turns. */
  String taskClaim() {
    return claims.lines().findFirst().orElse("");
  }

  /** What {@code Now()} gives. */
  public LocalDateTime wallClockAtStart() {
    return LocalDateTime.ofInstant(
        requireNonNullElse(startedAt, createdAt).toInstant(ZoneOffset.UTC), ZoneId.of(zone));
  }

  /** Queues it for any instance, and shuts out the one that had it. */
  public void release() {
    status = RunStatus.QUEUED;
    waiting = false;
    owner = null;
    epoch += startedAt == null ? 0 : 1;
    if (pinned && stopRequest == null) {
      stopRequest = StopReason.ABANDONED;
    }
  }

  /** Frees its worker and its targets. A command's run stays with its process. */
  public void startWaiting() {
    waiting = true;
    owner = pinned ? owner : null;
  }

  public void stopWaiting() {
    status = RunStatus.QUEUED;
    waiting = false;
  }

  public void releaseFromTheDead() {
    if (status == RunStatus.RUNNING && ++deaths > MOST_DEATHS && stopRequest == null) {
      stopRequest = StopReason.GIVEN_UP;
    }
    release();
  }

  /** Only such a run exports errors, raises events and calls its task's handler. */
  public boolean loadsForReal() {
    return !dryRun && !kind.reverses();
  }
}
