package dev.drover.run.execution;

import dev.drover.repository.FilesFolder;
import dev.drover.run.attempt.LiveRun;
import dev.drover.run.queue.BackgroundJobs;
import dev.drover.run.queue.Heartbeat;
import dev.drover.run.queue.RunQueue;
import dev.drover.run.queue.RunStatus;
import dev.drover.run.queue.RunWaits;
import dev.drover.run.queue.StopReason;
import dev.drover.run.queue.StoredRun;
import dev.drover.settings.Settings;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jboss.logging.Logger;
import org.jboss.logging.MDC;

/** Takes runs from the queue as this instance has room, and gives each a thread. */
@ApplicationScoped
public class Dispatcher {
  private static final Logger LOG = Logger.getLogger(Dispatcher.class);

  /** A chain of steps is a chain of calls. */
  private static final long WORKER_STACK_BYTES = 64L << 20;

  private static final Duration POLL = Duration.ofMillis(300);
  private static final Duration UPKEEP = Duration.ofSeconds(1);
  private static final int HAND_OVER_SECONDS = 15;

  private final RunQueue queue;
  private final RunExecution execution;
  private final RunFinisher finisher;
  private final Heartbeat heartbeat;
  private final RunMetrics metrics;
  private final Settings settings;
  private final RunWaits waits;
  private final Map<String, LiveRun> live = new ConcurrentHashMap<>();
  private final BackgroundJobs taker = new BackgroundJobs("queue", 1);

  /** A thread a job, so that one that waits for a lock never holds up the heartbeat. */
  private final BackgroundJobs upkeep = new BackgroundJobs("upkeep", 5);

  private final ExecutorService workers =
      Executors.newCachedThreadPool(
          work -> new Thread(null, work, "drover-run", WORKER_STACK_BYTES));
  private final AtomicBoolean isAwake = new AtomicBoolean();

  Dispatcher(
      RunQueue queue,
      RunExecution execution,
      RunFinisher finisher,
      Heartbeat heartbeat,
      RunMetrics metrics,
      Settings settings,
      RunWaits waits) {
    this.waits = waits;
    this.queue = queue;
    this.execution = execution;
    this.finisher = finisher;
    this.heartbeat = heartbeat;
    this.metrics = metrics;
    this.settings = settings;
  }

  void start(@Observes StartupEvent event, Retention retention, FilesFolder files) {
    heartbeat.beat();
    metrics.watch(live::size, queue::queued);
    upkeep.every(UPKEEP, heartbeat::beat);
    upkeep.every(UPKEEP, this::releaseRunsOfTheDead);
    upkeep.every(UPKEEP, this::report);
    taker.every(POLL, this::takeRuns);
    taker.every(settings.lease(), this::releaseRunsDropped);
    if (!settings.oneOff()) {
      upkeep.every(retention.interval(), retention::sweep);
      upkeep.every(Duration.ofHours(6), files::removeAbandonedDrafts);
    }
  }

  /** After the triggers have stopped. */
  void stop(@Observes @Priority(Integer.MAX_VALUE) ShutdownEvent event)
      throws InterruptedException {
    taker.stop();
    live.values()
        .forEach(
            run -> run.stop(run.stored().pinned ? StopReason.ABANDONED : StopReason.HANDED_OVER));
    if (!live.isEmpty()) {
      LOG.infof("Handing %d runs over", live.size());
    }
    workers.shutdown();
    workers.awaitTermination(HAND_OVER_SECONDS, TimeUnit.SECONDS);
    upkeep.stop();
    BackgroundJobs.succeeds(heartbeat::leave);
  }

  /** Looks at the queue now, not at the next poll. */
  public void wake() {
    if (isAwake.compareAndSet(false, true)) {
      taker.soon(this::takeRuns);
    }
  }

  public Optional<LiveRun> find(String runId) {
    return Optional.ofNullable(live.get(runId));
  }

  private void takeRuns() {
    isAwake.set(false);
    while (live.size() < settings.concurrentRuns() && !taker.isStopped()) {
      Optional<StoredRun> taken =
          queue.take(
              heartbeat.instance(),
              settings.oneOff(),
              live.values().stream().map(LiveRun::stored).toList());
      if (taken.isEmpty()) {
        return;
      }
      LiveRun run = new LiveRun(taken.get(), settings.retryFor());
      live.put(taken.get().id, run);
      workers.execute(() -> work(run));
    }
  }

  private void work(LiveRun run) {
    StoredRun stored = run.stored();
    MDC.put("run", stored.id);
    MDC.put("task", stored.task);
    try {
      LOG.infof(
          "Run %s of %s %s", stored.id, stored.task, stored.epoch == 1 ? "starts" : "resumes");
      RunExecution.Ending ending = execution.execute(run);
      metrics.count(stored, ending);
      // Until the ending is saved, the run's claims hold up others.
      while (!BackgroundJobs.succeeds(() -> finisher.end(stored, ending))
          && !workers.isShutdown()) {
        LockSupport.parkNanos(UPKEEP.toNanos());
      }
      LOG.infof(
          "Run %s of %s: %s%s",
          stored.id,
          stored.task,
          ending.status().hasEnded()
              ? ending.status().label()
              : ending.status() == RunStatus.QUEUED ? "handed over" : "waits for its children",
          ending.cause() == null ? "" : " with " + ending.cause().describe());
    } finally {
      MDC.clear();
      live.remove(stored.id);
      waits.lookSoon();
      wake();
    }
  }

  private void report() {
    live.values().forEach(run -> queue.report(run.stored(), run.report()).ifPresent(run::stop));
  }

  private void releaseRunsOfTheDead() {
    Set<String> dead = heartbeat.buryDead(queue.owners());
    if (!dead.isEmpty()) {
      queue.release(run -> dead.contains(run.owner), StoredRun::releaseFromTheDead);
    }
  }

  /** Such as one whose taking was committed just as the connection was lost. */
  private void releaseRunsDropped() {
    queue.release(
        run ->
            run.status == RunStatus.RUNNING
                && !run.waiting
                && heartbeat.instance().equals(run.owner)
                && !live.containsKey(run.id),
        StoredRun::release);
  }
}
