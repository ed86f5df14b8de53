package dev.drover.connection.files;

import java.time.Instant;

/**
 * A file or folder on a server.
 *
 * @param path from the connection's own folder
 * @param tag what the server knows this content by; empty if it has no such thing
 */
public record RemoteFile(String path, boolean isFolder, long size, Instant time, String tag) {
  public static RemoteFile folder(String path) {
    return new RemoteFile(path, true, 0, Instant.EPOCH, "");
  }
}
