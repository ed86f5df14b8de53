package dev.drover.trigger;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.ConnectionDefinition;
import dev.drover.run.queue.BackgroundJobs;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** Has a watcher look at a server, on a thread of its own, and seldom enough not to be banned. */
final class RemoteLooks {
  private static final Duration LEAST_PAUSE = Duration.ofMillis(500);
  private static final Duration MOST_PAUSE = Duration.ofMinutes(1);

  private final BackgroundJobs thread = new BackgroundJobs("watch", 1);
  private final AtomicBoolean isLooking = new AtomicBoolean();
  private final TriggerProblems problems;
  private final RemoteWatch folder;
  private final DropWatcher watcher;
  private final Duration usualPause;
  private final Supplier<ConnectionDefinition> connection;
  private volatile Instant due = Instant.MIN;
  private volatile @Nullable ConnectionDefinition tried;
  private Duration pause;

  RemoteLooks(
      ArmedTrigger trigger,
      Supplier<ConnectionDefinition> connection,
      Drops drops,
      TriggerProblems problems) {
    this.problems = problems;
    this.connection = connection;
    this.folder = new RemoteWatch(connection, drops, this::checkNotStopped);
    this.watcher = new DropWatcher(trigger, folder, drops, problems);
    this.usualPause =
        ObjectUtils.median(LEAST_PAUSE, trigger.definition().settleTime(), MOST_PAUSE);
    this.pause = usualPause;
  }

  private void checkNotStopped() {
    if (thread.isStopped()) {
      throw new DroverException(ErrorCode.INTERRUPTED, "The trigger has been stopped.");
    }
  }

  /** A connection that has been corrected is tried at once. */
  void lookIfDue() {
    boolean isDue =
        Instant.now().isAfter(due)
            || (problems.summary().isPresent() && !connection.get().equals(tried));
    if (isDue && isLooking.compareAndSet(false, true)) {
      thread.soon(this::look);
    }
  }

  private void look() {
    try {
      pause = ObjectUtils.min(pause.multipliedBy(2), MOST_PAUSE);
      problems.attempt(
          TriggerProblems.WHOLE_TRIGGER,
          () -> {
            tried = connection.get();
            watcher.look();
            pause = usualPause;
          });
    } finally {
      due = Instant.now().plus(pause);
      isLooking.set(false);
    }
  }

  void stop() {
    thread.soon(folder::close);
    try {
      thread.stop();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
