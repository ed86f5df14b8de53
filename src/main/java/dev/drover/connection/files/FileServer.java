package dev.drover.connection.files;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * One session with a server that keeps files. Each call is tried once, and its paths have been
 * checked. An {@link IOException} may pass, unless it is {@link Refused}.
 */
public interface FileServer extends AutoCloseable {
  /** Bytes that are on the server, and not yet under their name. */
  interface Draft {
    /** Replaces the file at once. */
    void publish() throws IOException;

    void discard() throws IOException;
  }

  /** Fails if the connection's own folder cannot be used. */
  void test() throws IOException;

  /** Whether others can see a file while it is being written. */
  boolean showsPartialFiles();

  /** At least those entries whose names have that start. None if there is no such folder. */
  List<RemoteFile> list(String folder, String start) throws IOException;

  Optional<RemoteFile> stat(String path) throws IOException;

  /** As {@link #list} would describe it, which may differ from {@link #stat} in its time or tag. */
  Optional<RemoteFile> listed(String path) throws IOException;

  /** False if the file is gone, or is no longer as it was described. */
  boolean download(RemoteFile file, OutputStream to) throws IOException;

  /** For a writer whose turn it is, before it looks at the file: clears up after one that died. */
  void recover(String path) throws IOException;

  Draft upload(Path bytes, String path) throws IOException;

  /** Makes the target's folder if need be. It may be repeated after a failure. */
  void move(RemoteFile file, String target) throws IOException;

  /** Another thread may call it, to end a call that hangs. */
  @Override
  void close();
}
