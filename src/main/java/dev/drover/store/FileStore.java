package dev.drover.store;

import dev.drover.format.NamedFile;
import dev.drover.step.DryRunState;
import dev.drover.step.Readings;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Sink;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A place that keeps files. In a dry run it shows what that run would have written. */
public interface FileStore {
  /**
   * The files under a name, in name order and ready to open. If there is none, that is {@code
   * FILE_NOT_FOUND}. Each is noted in the {@link Readings}.
   */
  List<NamedFile> match(String pattern, Workspace workspace);

  /** How {@link Readings} knows the file. */
  String placeOf(String name, Workspace workspace);

  /**
   * For a writer whose turn it is, before any record moves. Fails if the name cannot be written.
   */
  void prepare(String name, Workspace workspace);

  /** The bytes that are there now, or null if there are none. */
  @Nullable Path current(String name, Workspace workspace);

  /** Takes what {@link #current} gave, and gives what will differ once anyone has written there. */
  String versionOf(@Nullable Path current);

  /**
   * Replaces the bytes, all at once, if the fence can be saved.
   *
   * @param check throws if the file is no longer to be replaced. It must run in turn with other
   *     writers
   */
  void replace(String name, Path bytes, Runnable check, Sink.Checkpoint fence, Workspace workspace);

  /** Has the rest of the dry run see these bytes, and changes nothing. */
  void replaceInDryRun(String name, Path bytes, DryRunState dryRun, Workspace workspace);
}
