package dev.drover.provider.rest;

import dev.drover.connection.RetryLimit;
import dev.drover.record.ErrorCode;
import dev.drover.repository.Content;
import dev.drover.step.Workspace;
import io.airlift.compress.snappy.SnappyFramedInputStream;
import io.airlift.compress.snappy.SnappyFramedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Fills a list of pages, and keeps them with the run, so that a resume reads the same ones. */
final class PageStore {
  private final Pages pages;
  private final @Nullable Content kept;
  private final Workspace workspace;
  private volatile boolean isAbandoned;

  PageStore(Pages pages, @Nullable Content kept, Workspace workspace) {
    this.pages = pages;
    this.kept = kept;
    this.workspace = workspace;
  }

  /** False unless an earlier attempt has kept them. */
  boolean restore() {
    if (kept == null || !kept.copyTo(pages.asFile().path())) {
      return false;
    }
    Uncheck.run(this::unpack);
    pages.end(null);
    return true;
  }

  /** For the fetching, which also stops when the pages that have come cannot be read. */
  RetryLimit retries() {
    return new RetryLimit(
        workspace.run().retryFor(),
        () -> {
          workspace.stopCheck().run();
          if (isAbandoned) {
            throw new CancellationException();
          }
        },
        ErrorCode.SOURCE_UNAVAILABLE);
  }

  /**
   * Returns once all have come and are kept.
   *
   * @param opening reads them for their columns, while later ones still come
   */
  <T> T fetch(Runnable fetching, Supplier<T> opening) {
    CompletableFuture<Void> download =
        beside(fetching, "drover-pages").whenComplete((done, failure) -> pages.end(failure));
    CompletableFuture<Void> keeping = beside(this::keep, "drover-page-store");
    try {
      T opened = opening.get();
      keeping.join();
      return opened;
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      isAbandoned = true;
      CompletableFuture.allOf(download, keeping).exceptionally(toldAlready -> null).join();
    }
  }

  private static CompletableFuture<Void> beside(Runnable work, String threadName) {
    return CompletableFuture.runAsync(work, task -> new Thread(task, threadName).start());
  }

  private void keep() {
    Uncheck.run(this::pack);
    if (kept != null && !isAbandoned) {
      kept.replaceWith(pages.asFile().path());
    }
  }

  private void pack() throws IOException {
    try (DataOutputStream out =
        new DataOutputStream(
            new SnappyFramedOutputStream(Files.newOutputStream(pages.asFile().path())))) {
      for (Pages.Page page : pages) {
        out.writeBoolean(true);
        out.writeBoolean(page.isXml());
        out.writeLong(Files.size(page.file().path()));
        Files.copy(page.file().path(), out);
      }
      out.writeBoolean(false);
    }
  }

  private void unpack() throws IOException {
    try (DataInputStream in =
        new DataInputStream(
            new SnappyFramedInputStream(Files.newInputStream(pages.asFile().path())))) {
      while (in.readBoolean()) {
        Path body = workspace.scratch().newFile();
        Pages.Page page = pages.next(body, in.readBoolean());
        try (OutputStream out = Files.newOutputStream(body)) {
          IOUtils.copyLarge(in, out, 0, in.readLong());
        }
        pages.add(page);
      }
    }
  }
}
