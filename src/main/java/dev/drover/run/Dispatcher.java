package dev.drover.run;

import dev.drover.record.DroverException;
import dev.drover.settings.Settings;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jboss.logging.Logger;

/** Takes runs from the queue as this instance has room, and gives each a thread. */
@ApplicationScoped
public class Dispatcher {
  private static final Logger LOG = Logger.getLogger(Dispatcher.class);

  /** A chain of steps is a chain of calls. */
  private static final long WORKER_STACK_BYTES = 64L << 20;

  private static final int POLL_MILLIS = 500;
  private static final int UPKEEP_SECONDS = 2;
  private static final int STOP_SECONDS = 20;

  private final RunQueue queue;
  private final RunExecution execution;
  private final Heartbeat heartbeat;
  private final RunMetrics metrics;
  private final Settings settings;
  private final Map<String, LiveRun> live = new ConcurrentHashMap<>();
  private final ScheduledExecutorService taker =
      Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "drover-queue"));
  private final ScheduledExecutorService upkeep =
      Executors.newScheduledThreadPool(2, work -> new Thread(work, "drover-upkeep"));
  private final ExecutorService workers =
      Executors.newCachedThreadPool(
          work -> new Thread(null, work, "drover-run", WORKER_STACK_BYTES));
  private final AtomicBoolean isAwake = new AtomicBoolean();
  private volatile CountDownLatch nextEnding = new CountDownLatch(1);

  Dispatcher(
      RunQueue queue,
      RunExecution execution,
      Heartbeat heartbeat,
      RunMetrics metrics,
      Settings settings) {
    this.queue = queue;
    this.execution = execution;
    this.heartbeat = heartbeat;
    this.metrics = metrics;
    this.settings = settings;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The jobs catch what they throw.
  void start(@Observes StartupEvent event) {
    heartbeat.beat();
    queue.failOrphans(heartbeat::living);
    taker.scheduleWithFixedDelay(surviving(this::takeRuns), 0, POLL_MILLIS, TimeUnit.MILLISECONDS);
    upkeep.scheduleWithFixedDelay(
        surviving(heartbeat::beat), UPKEEP_SECONDS, UPKEEP_SECONDS, TimeUnit.SECONDS);
    upkeep.scheduleWithFixedDelay(
        surviving(this::reportAndTidy), UPKEEP_SECONDS, UPKEEP_SECONDS, TimeUnit.SECONDS);
  }

  void stop(@Observes ShutdownEvent event) throws InterruptedException {
    taker.shutdown();
    taker.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS);
    live.values().forEach(run -> run.stop(RunExecution.interrupted()));
    workers.shutdown();
    workers.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS);
    upkeep.shutdown();
    upkeep.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS);
    surviving(heartbeat::leave).run();
  }

  /** Looks at the queue now, not at the next poll. */
  void wake() {
    try {
      if (isAwake.compareAndSet(false, true)) {
        taker.execute(surviving(this::takeRuns));
      }
    } catch (RejectedExecutionException stopping) {
      // The run stays queued for the next instance.
    }
  }

  Optional<LiveRun> find(String runId) {
    return Optional.ofNullable(live.get(runId));
  }

  /** Opens when any run of this instance next ends. */
  CountDownLatch nextEnding() {
    return nextEnding;
  }

  private void takeRuns() {
    isAwake.set(false);
    while (live.size() < settings.concurrentRuns() && !taker.isShutdown()) {
      Optional<LiveRun> taken =
          queue.take(heartbeat.instance(), settings.oneOff()).map(LiveRun::new);
      if (taken.isEmpty()) {
        return;
      }
      live.put(taken.get().stored().id, taken.get());
      workers.execute(() -> work(taken.get()));
    }
  }

  private void work(LiveRun run) {
    StoredRun stored = run.stored();
    try {
      RunExecution.Ending ending = execution.execute(run);
      metrics.count(stored, ending);
      // Until the ending is saved, the run's claims hold up others.
      while (!succeeds(() -> queue.end(stored, ending.status(), ending.report()))
          && !workers.isShutdown()) {
        LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
      }
      LOG.infof("Run %s of %s: %s", stored.id, stored.task, ending.status().label());
    } finally {
      live.remove(stored.id);
      announceEnding();
      wake();
    }
  }

  private synchronized void announceEnding() {
    CountDownLatch ended = nextEnding;
    nextEnding = new CountDownLatch(1);
    ended.countDown();
  }

  private void reportAndTidy() {
    live.values().forEach(run -> queue.report(run.stored(), run.report()));
    queue.failOrphans(heartbeat::living);
  }

  private static Runnable surviving(Runnable job) {
    return () -> succeeds(job);
  }

  private static boolean succeeds(Runnable job) {
    try {
      job.run();
      return true;
    } catch (RuntimeException e) {
      LOG.warnf("The repository did not answer: %s", DroverException.from(e).getMessage());
      return false;
    }
  }
}
