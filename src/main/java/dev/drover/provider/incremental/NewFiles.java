package dev.drover.provider.incremental;

import dev.drover.format.NamedFile;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.step.Workspace;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;

/** Picks the files that a provider has not yet loaded with the content that they have now. */
public record NewFiles(String step, Workspace workspace) {
  /** They are pinned, so that what is read can be held to what is remembered. */
  public List<NamedFile> among(Supplier<List<NamedFile>> matches) {
    Map<String, NamedFile> files = new LinkedHashMap<>();
    Map<String, String> names = new HashMap<>();
    for (NamedFile match : found(matches)) {
      workspace.stopCheck().run();
      NamedFile file = match.pinned();
      String digest = DigestUtils.sha256Hex(file.name() + "/" + file.fingerprint());
      files.put(digest, file);
      names.put(digest, file.name());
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
