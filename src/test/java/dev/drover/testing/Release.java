package dev.drover.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The release archive that the build has made. */
public final class Release {
  private Release() {}

  /** Without the folder at its top. */
  public static Path unpackInto(Path folder) {
    Processes.unchecked(() -> Files.createDirectories(folder));
    Processes.run(
        List.of(
            "tar",
            "-xzf",
            System.getProperty("drover.archive"),
            "--strip-components=1",
            "-C",
            folder.toString()));
    return folder;
  }
}
