package dev.drover.step;

import dev.drover.repository.Content;
import dev.drover.scratch.Scratch;
import dev.drover.sql.rows.OverlaidRows;
import dev.drover.sql.rows.Overlay;
import dev.drover.sql.rows.SqlRows;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** All that a dry run would have written, so that its later transactions and chains can see it. */
public final class DryRunState {
  private final Scratch scratch;
  private final Map<String, Overlay> tables = new HashMap<>();
  private final Map<String, Path> documents = new HashMap<>();
  private final Map<String, Path> files = new HashMap<>();

  private final Map<String, Path> remoteFiles = new HashMap<>();

  public DryRunState(Scratch scratch) {
    this.scratch = scratch;
  }

  public OverlaidRows over(SqlRows real) {
    return new OverlaidRows(
        real,
        tables.computeIfAbsent(real.table().address(), address -> new Overlay(scratch.map())),
        scratch);
  }

  public @Nullable Path document(Content content) {
    return documents.get(content.address());
  }

  public void keepDocument(Content content, Path bytes) {
    documents.put(content.address(), copyOf(bytes));
  }

  /** By their names in the files folder. */
  public Map<String, Path> files() {
    return Collections.unmodifiableMap(files);
  }

  public void keepFile(String name, Path bytes) {
    files.put(name, copyOf(bytes));
  }

  /** By their places behind connections. */
  public Map<String, Path> remoteFiles() {
    return Collections.unmodifiableMap(remoteFiles);
  }

  public void keepRemoteFile(String place, Path bytes) {
    remoteFiles.put(place, copyOf(bytes));
  }

  private Path copyOf(Path bytes) {
    return Uncheck.get(() -> Files.copy(bytes, scratch.newFile()));
  }
}
