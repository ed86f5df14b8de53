package dev.drover.settings;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.nio.file.Path;

/** What an operator can set. {@code drover.data-dir} is {@code DROVER_DATA_DIR}, and so on. */
@ConfigMapping(prefix = "drover")
public interface Settings {
  Path dataDir();

  @WithDefault("${drover.data-dir}/files")
  Path filesDir();

  @WithDefault("${drover.data-dir}/extensions")
  Path extensionsDir();

  /** Runs that one instance works on at once. */
  @WithDefault("4")
  int concurrentRuns();

  /** Set by the command line: this instance runs what it was asked itself, and nothing else. */
  @WithDefault("false")
  boolean oneOff();

  Limits limit();
}
