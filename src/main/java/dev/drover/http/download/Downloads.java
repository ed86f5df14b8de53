package dev.drover.http.download;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.scratch.Scratch;
import dev.drover.scratch.ScratchSpace;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Replies that are a file. */
public final class Downloads {
  /** Puts the bytes to send into a file of the scratch. */
  public interface Making {
    Path make(Scratch scratch) throws IOException;
  }

  private Downloads() {}

  /** The file is made first, so that a failure can still be answered with a problem. */
  public static Response.ResponseBuilder of(ScratchSpace space, Making making) throws IOException {
    try (Scratch scratch = space.open()) {
      return of(making.make(scratch));
    }
  }

  /** Once open, the file can be read to its end even if it is replaced or removed. */
  public static Response.ResponseBuilder of(Path file) throws IOException {
    FileChannel bytes = FileChannel.open(file);
    return Response.ok(Channels.newInputStream(bytes), MediaType.APPLICATION_OCTET_STREAM)
        .header("Content-Length", bytes.size());
  }

  public static String attachment(String fileName) {
    return "attachment; filename*=UTF-8''"
        + URLEncoder.encode(fileName, UTF_8).replace("+", "%20").replace("*", "%2A");
  }
}
