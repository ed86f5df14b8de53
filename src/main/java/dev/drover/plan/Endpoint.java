package dev.drover.plan;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a step reads or writes. An object or file that is written is locked for the run, and only an
 * object can be put back by an undo.
 *
 * @param file behind the connection, if there is one
 * @param external names what Drover cannot see into. It is not opened before its turn or by a
 *     check, a dry run does not write to it, and a run that has cannot be undone
 */
public record Endpoint(
    @Nullable String object,
    @Nullable String file,
    @Nullable String external,
    @Nullable String connection,
    boolean runsSql) {
  public static final Endpoint NONE = of(null, null);
  public static final Endpoint USER_CODE = new Endpoint(null, null, "user code", null, false);

  public static Endpoint of(@Nullable String object, @Nullable String file) {
    return new Endpoint(object, file, null, null, false);
  }

  /** A database that is reached by SQL that a user wrote. */
  public static Endpoint ofSql(String connection) {
    return new Endpoint(null, null, "SQL on " + connection, connection, true);
  }

  /** A server that is asked for files or records, or is sent records. */
  public static Endpoint ofServer(String connection, @Nullable String file) {
    return new Endpoint(null, file, "the server of " + connection, connection, false);
  }

  /** A file that is written on a server, and is treated as one in the files folder is. */
  public static Endpoint ofRemoteFile(String connection, String file) {
    return new Endpoint(null, file, null, connection, false);
  }

  public boolean isExternal() {
    return external != null;
  }

  /** Whether it is a file that each run has for itself. */
  public boolean isFileOfRun() {
    return file != null && file.toLowerCase(Locale.ROOT).contains("${run}");
  }
}
