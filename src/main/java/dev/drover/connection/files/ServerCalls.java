package dev.drover.connection.files;

import dev.drover.connection.Access;
import dev.drover.connection.RetryLimit;
import dev.drover.connection.RetryPauses;
import dev.drover.connection.Secret;
import dev.drover.record.DroverException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Makes calls of a file server, each with a time limit, and again after a failure that may pass.
 */
final class ServerCalls implements AutoCloseable {
  private static final Duration MOST_SILENCE = Duration.ofSeconds(60);
  private static final int WATCH_MILLIS = 200;

  interface Call<T> {
    T on(FileServer server) throws IOException;
  }

  interface Work<T> {
    T run() throws IOException;
  }

  private final String label;
  private final FileServerType type;
  private final Access access;
  private final RetryLimit retries;
  private final AtomicLong heard = new AtomicLong();
  private @Nullable FileServer session;

  ServerCalls(String label, FileServerType type, Access access, RetryLimit retries) {
    this.label = label;
    this.type = type;
    this.access = access;
    this.retries = retries;
  }

  /** Takes what is wanted as the end of a sentence "It could not ...". */
  <T> T retrying(String purpose, Call<T> call) {
    return retryingAll(purpose, () -> once(call));
  }

  /** For work of several calls, which starts again from the first. */
  <T> T retryingAll(String purpose, Work<T> work) {
    RetryPauses pauses = new RetryPauses(retries);
    while (true) {
      try {
        return work.run();
      } catch (IOException e) {
        close();
        if (e instanceof Refused || !pauses.waitAtLeast(Duration.ZERO)) {
          // Without the cause, which may hold a secret, or pass a server's full disk off as ours.
          throw new DroverException(
              retries.failure(),
              "%s could not %s: %s".formatted(StringUtils.capitalize(label), purpose, reasonOf(e)));
        }
      }
    }
  }

  private String reasonOf(IOException failure) {
    String reason =
        failure instanceof Refused
            ? String.valueOf(failure.getMessage())
            : ExceptionUtils.getRootCauseMessage(failure)
                + ". Check its url, and that the server is up.";
    return Secret.hide(Stream.ofNullable(access.password()).map(Secret::reveal).toList(), reason);
  }

  <T> T once(Call<T> call) throws IOException {
    return once(call, Duration.ZERO);
  }

  /**
   * On a thread of its own, since no client can be stopped in every call. Takes how much longer
   * than usual the server may be silent.
   */
  <T> T once(Call<T> call, Duration patience) throws IOException {
    FileServer server =
        session == null ? type.session(access, () -> heard.set(System.nanoTime())) : session;
    session = server;
    heard.set(System.nanoTime());
    FutureTask<T> task = new FutureTask<>(() -> call.on(server));
    Thread thread = new Thread(task, "drover-transfer");
    thread.setDaemon(true);
    thread.start();
    try {
      return await(task, MOST_SILENCE.plus(patience));
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      throw DroverException.from(e);
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    } finally {
      if (task.cancel(true)) {
        close();
      }
    }
  }

  private <T> T await(Future<T> task, Duration mostSilence)
      throws IOException, ExecutionException, InterruptedException {
    while (System.nanoTime() - heard.get() < mostSilence.toNanos()) {
      try {
        return task.get(WATCH_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillGoing) {
        retries.stopCheck().run();
      }
    }
    throw new IOException("the server was silent for " + mostSilence.toSeconds() + " seconds");
  }

  @Override
  public void close() {
    if (session != null) {
      session.close();
      session = null;
    }
  }
}
