package dev.drover.consumer;

import dev.drover.repository.Content;
import dev.drover.step.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where a document consumer's bytes go: a document of the repository, or a file. */
public interface Destination {
  /** Its extension gives the format. */
  String fileName();

  /** The bytes that are there now, or null if there are none. */
  @Nullable Path current(Workspace workspace);

  /** Replaces the bytes, all at once, if the fence can be saved. */
  void publish(Path bytes, Sink.Checkpoint fence, Workspace workspace);

  /** A file of the files folder. */
  record OfFile(String fileName) implements Destination {
    @Override
    public @Nullable Path current(Workspace workspace) {
      Path file = workspace.files().writable(fileName);
      return Files.exists(file) ? file : null;
    }

    @Override
    public void publish(Path bytes, Sink.Checkpoint fence, Workspace workspace) {
      workspace
          .files()
          .write(
              fileName,
              out -> {
                Files.copy(bytes, out);
                fence.saveAlone(workspace.repository());
              });
    }
  }

  /** A document. */
  record OfDocument(String fileName, Content content) implements Destination {
    @Override
    public @Nullable Path current(Workspace workspace) {
      Path copy = workspace.scratch().newFile();
      return content.copyTo(copy) ? copy : null;
    }

    @Override
    public void publish(Path bytes, Sink.Checkpoint fence, Workspace workspace) {
      content
          .database()
          .transact(
              session -> {
                content.replaceWith(session, bytes);
                if (content.database().isRepository()) {
                  fence.save(session);
                } else {
                  fence.saveAlone(workspace.repository());
                }
                return true;
              });
    }
  }
}
