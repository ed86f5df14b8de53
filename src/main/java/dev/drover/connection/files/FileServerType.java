package dev.drover.connection.files;

import dev.drover.connection.Access;
import dev.drover.connection.ConnectionKind;
import dev.drover.connection.ConnectionType;
import dev.drover.connection.PlainUrl;
import dev.drover.connection.RetryLimit;
import dev.drover.record.ErrorCode;
import java.nio.file.Path;

/** A kind of server that keeps files. */
public interface FileServerType extends ConnectionType {
  /**
   * It connects when it is first used, and then runs {@code progress} whenever the server is heard
   * from.
   */
  FileServer session(Access access, Runnable progress);

  /** What decides, beside the URL, which files it leads to. */
  String realmOf(Access access);

  @Override
  default ConnectionKind kind() {
    return ConnectionKind.FILES;
  }

  @Override
  default String addressOf(String url) {
    return PlainUrl.addressOf(url);
  }

  @Override
  default String test(String label, Access access, Path scratchFile) {
    try (ServerCalls calls =
        new ServerCalls(label, this, access, RetryLimit.once(ErrorCode.SOURCE_UNAVAILABLE))) {
      return calls.retrying(
          "be reached",
          server -> {
            server.test();
            return "The server takes the sign-in, and has the folder.";
          });
    }
  }
}
