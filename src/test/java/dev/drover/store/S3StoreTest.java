package dev.drover.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Run;
import dev.drover.testing.remote.FileHost;
import dev.drover.testing.remote.S3Host;
import org.junit.jupiter.api.Test;

class S3StoreTest extends RemoteStoreContract {
  private static S3Host shared;

  @Override
  protected FileHost host() {
    if (shared == null) {
      shared = new S3Host();
    }
    return shared;
  }

  /** Unlike S3, this server writes into its folder as the bytes come. */
  @Override
  protected void requireOld(String path) {}

  @Test
  void aLargeFileGoesInParts() {
    String large = "n,pad\r\n" + ("1," + "x".repeat(100_000) + "\r\n").repeat(200);

    drover.run(writing(large, "a.csv")).is("succeeded");

    assertThat(textOf("a.csv").equals(large)).isTrue();
  }

  @Test
  void aMissingBucketIsNoMissingFile() {
    String nowhere =
        drover.define("connection", host().keys().replace("s3://bucket", "s3://nothing"));

    Run run =
        drover.runSteps(
            "id: read, type: provider, newFilesOnly: true, file: a.csv, connection: " + nowhere,
            Drover.into(drover.table("n", "")));

    assertThat(run.is("SOURCE_UNAVAILABLE").message()).contains("bucket nothing");
  }
}
