package dev.drover.route;

import dev.drover.record.DroverException;
import dev.drover.record.flow.Chunk;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Reads a provider's next chunk on a thread of its own, while the steps work on the one before. */
final class BackgroundReader {
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(work -> new Thread(work, "drover-reader"));
  private @Nullable CompletableFuture<Chunk> ahead;

  /** Takes chunks whose last is marked. A failure shows when its chunk is asked for. */
  Iterator<Chunk> ahead(Iterator<Chunk> chunks) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return ahead != null || chunks.hasNext();
      }

      @Override
      public Chunk next() {
        Chunk chunk = ahead == null ? chunks.next() : take(ahead);
        // A chunk of few records has large ones, and two of those might not fit.
        if (!chunk.last()
            && chunk.records().size() >= Chunk.MOST_RECORDS / 4
            && chunk.records().get(chunk.records().size() - 1).weight() < Chunk.MOST_BYTES) {
          ahead = CompletableFuture.supplyAsync(chunks::next, thread);
        }
        return chunk;
      }
    };
  }

  private Chunk take(CompletableFuture<Chunk> chunk) {
    ahead = null;
    try {
      return chunk.join();
    } catch (CompletionException e) {
      throw DroverException.from(e);
    }
  }

  /** Nothing is read once this has returned. */
  void finish() {
    if (ahead != null) {
      ahead.handle((unwanted, failure) -> true).join();
    }
    thread.shutdown();
  }
}
