package dev.drover.provider;

import dev.drover.record.Fingerprint;
import dev.drover.repository.Content;
import dev.drover.scratch.Cursor;
import dev.drover.scratch.UnlockedBuffer;
import dev.drover.scratch.ValueCodec;
import dev.drover.step.Workspace;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a source that cannot be read twice alike, copied to a file before any of them moves.
 */
public final class SourceSnapshot {
  /** Reads the source. */
  public interface Reading {
    void giveTo(Consumer<@Nullable Object[]> rows);
  }

  private final @Nullable Content kept;
  private final Workspace workspace;
  private final Path copy;
  private long size;

  /**
   * Takes where the copy is kept with the run, so that a resume gets the same rows. With null, a
   * resume reads the source again.
   */
  public SourceSnapshot(@Nullable Content kept, Workspace workspace) {
    this.kept = kept;
    this.workspace = workspace;
    this.copy = workspace.scratch().newFile();
  }

  public void take(Reading reading) {
    if (kept != null && kept.copyTo(copy)) {
      rows().forEachRemaining(row -> size++);
      return;
    }
    try (DataOutputStream out = UnlockedBuffer.over(Files.newOutputStream(copy))) {
      reading.giveTo(
          row ->
              Uncheck.run(
                  () -> {
                    workspace.stopCheck().run();
                    out.writeBoolean(true);
                    ValueCodec.PLAIN.write(out, row);
                    size++;
                  }));
      out.writeBoolean(false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (kept != null && !kept.exists()) {
      kept.replaceWith(copy);
    }
  }

  public Iterator<@Nullable Object[]> rows() {
    DataInputStream in =
        new DataInputStream(
            Uncheck.get(() -> new UnsynchronizedBufferedInputStream.Builder().setPath(copy).get()));
    return workspace
        .scratch()
        .own(
            new Cursor<@Nullable Object[]>() {
              @Override
              protected @Nullable Object @Nullable [] fetch() throws IOException {
                return in.readBoolean() ? ValueCodec.PLAIN.read(in) : null;
              }

              @Override
              protected void release() throws IOException {
                in.close();
              }
            });
  }

  public long size() {
    return size;
  }

  public String fingerprint() {
    return Fingerprint.of(copy);
  }
}
