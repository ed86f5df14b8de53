package dev.drover.store;

import dev.drover.format.NamedFile;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fingerprint;
import dev.drover.record.Values;
import dev.drover.repository.Content;
import dev.drover.repository.StalePlan;
import dev.drover.step.DryRunState;
import dev.drover.step.Readings;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Sink;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that a repository keeps for one document or upload, under whatever name.
 *
 * @param former where the bytes that are replaced are kept for an undo, if they are
 */
public record DocumentStore(Content content, @Nullable Content former) implements FileStore {
  @Override
  public List<NamedFile> match(String name, Workspace workspace) {
    Path bytes = workspace.bytesOf(content);
    if (bytes == null) {
      throw new DroverException(
          ErrorCode.FILE_NOT_FOUND,
          "No bytes are stored for " + Values.quote(name) + ". Upload them first.");
    }
    workspace.run().readings().read(placeOf(name, workspace), bytes);
    return List.of(new NamedFile(bytes, name));
  }

  @Override
  public String placeOf(String name, Workspace workspace) {
    return Readings.placeOf(content);
  }

  @Override
  public void prepare(String name, Workspace workspace) {}

  @Override
  public @Nullable Path current(String name, Workspace workspace) {
    return workspace.bytesOf(content);
  }

  @Override
  public String versionOf(@Nullable Path current) {
    return current == null ? "none" : Fingerprint.of(current);
  }

  @Override
  public void replace(
      String name, Path bytes, Runnable check, Sink.Checkpoint fence, Workspace workspace) {
    content
        .database()
        .transact(
            session -> {
              if (!content.lock(session)) {
                throw new StalePlan(name);
              }
              check.run();
              keepFormer(fence, workspace);
              content.replaceWith(session, bytes);
              if (content.database().isRepository()) {
                fence.save(session);
              } else {
                fence.saveAlone(workspace.repository());
              }
              return true;
            });
  }

  @Override
  public void replaceInDryRun(String name, Path bytes, DryRunState dryRun, Workspace workspace) {
    dryRun.keepDocument(content, bytes);
  }

  public void keepFormer(Sink.Checkpoint fence, Workspace workspace) {
    Content place = former;
    if (place != null) {
      Path current = workspace.bytesOf(content);
      workspace
          .repository()
          .transact(
              session -> {
                place.replaceWith(session, current);
                fence.save(session);
                return true;
              });
    }
  }
}
