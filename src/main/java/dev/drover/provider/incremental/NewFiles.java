package dev.drover.provider.incremental;

import dev.drover.format.NamedFile;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.step.Workspace;
import dev.drover.store.KnownContent;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Picks the files that a provider has not yet loaded with the content that they have now. */
public final class NewFiles implements KnownContent {
  private final String step;
  private final Workspace workspace;

  /** By a file's name, a digest of that and its server's tag. */
  private final Map<String, String> tags = new HashMap<>();

  /** By a digest of name and content, or of name and tag, the names of the matches. */
  private final Map<String, String> names = new HashMap<>();

  private @Nullable Set<String> loaded;

  public NewFiles(String step, Workspace workspace) {
    this.step = step;
    this.workspace = workspace;
  }

  @Override
  public boolean has(String name, String tag) {
    String digest = DigestUtils.sha256Hex(name + "//" + tag);
    tags.put(name, digest);
    boolean isLoaded = loaded().contains(digest);
    if (isLoaded) {
      names.put(digest, name);
    }
    return isLoaded;
  }

  private Set<String> loaded() {
    if (loaded == null) {
      loaded = workspace.run().positions().loaded(step);
    }
    return loaded;
  }

  /** They are pinned, so that what is read can be held to what is remembered. */
  public List<NamedFile> among(Supplier<List<NamedFile>> matches) {
    Map<String, NamedFile> files = new LinkedHashMap<>();
    for (NamedFile match : found(matches)) {
      workspace.stopCheck().run();
      NamedFile file = match.pinned();
      String digest = DigestUtils.sha256Hex(file.name() + "/" + file.fingerprint());
      files.put(digest, file);
      names.put(digest, file.name());
      // A tag is remembered only by the run that loads its content, so that an undo forgets both.
      if (tags.containsKey(file.name()) && !loaded().contains(digest)) {
        names.put(tags.get(file.name()), file.name());
      }
    }
    files.keySet().retainAll(workspace.run().positions().take(step, names));
    return List.copyOf(files.values());
  }

  private List<NamedFile> found(Supplier<List<NamedFile>> matches) {
    try {
      return matches.get();
    } catch (DroverException e) {
      if (e.code() != ErrorCode.FILE_NOT_FOUND) {
        throw e;
      }
      workspace.warnings().add(step, e.getMessage());
      return List.of();
    }
  }
}
