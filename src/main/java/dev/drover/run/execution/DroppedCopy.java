package dev.drover.run.execution;

import dev.drover.format.NamedFile;
import dev.drover.repository.Catalog;
import dev.drover.repository.Content;
import dev.drover.repository.FilesFolder;
import dev.drover.run.queue.StoredRun;
import dev.drover.scratch.Scratch;
import dev.drover.sql.Database;
import dev.drover.step.RunScope;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The file that started a run, as it was then, wherever it is now. */
record DroppedCopy(StoredRun run, Database repository, Scratch scratch) {
  /** The files folder as the run sees it. */
  FilesFolder in(FilesFolder files) {
    return run.droppedConnection == null ? fetch().map(files::with).orElse(files) : files;
  }

  /** As {@link RunScope#droppedFiles}. */
  Map<String, Path> byRemotePlace(Catalog catalog) {
    Map<String, Path> copies = new ConcurrentHashMap<>();
    String connection = run.droppedConnection;
    if (connection != null) {
      fetch()
          .ifPresent(
              copy -> copies.put(catalog.connection(connection).placeOf(copy.name()), copy.path()));
    }
    return copies;
  }

  private Optional<NamedFile> fetch() {
    return Optional.ofNullable(run.droppedFile)
        .map(name -> new NamedFile(scratch.newFile(), name))
        .filter(copy -> Content.ofDrop(repository, run.id).copyTo(copy.path()));
  }

  void delete() {
    if (run.droppedFile != null) {
      repository.transact(Content.ofDrop(repository, run.id)::delete);
    }
  }
}
