package dev.drover.plan;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a step reads or writes. An object or file that is written is locked for the run, and only an
 * object can be put back by an undo.
 *
 * @param external names what Drover cannot see into. It is not opened before its turn or by a
 *     check, a dry run does not write to it, and a run that has cannot be undone
 */
public record Endpoint(
    @Nullable String object,
    @Nullable String file,
    @Nullable String external,
    @Nullable String connection) {
  public static final Endpoint NONE = new Endpoint(null, null, null, null);
  public static final Endpoint USER_CODE = new Endpoint(null, null, "user code", null);

  public static Endpoint of(@Nullable String object, @Nullable String file) {
    return new Endpoint(object, file, null, null);
  }

  /** A database that is reached by SQL that a user wrote. */
  public static Endpoint ofSql(String connection) {
    return new Endpoint(null, null, "SQL on " + connection, connection);
  }

  public boolean isExternal() {
    return external != null;
  }

  /** Whether it is a file that each run has for itself. */
  public boolean isFileOfRun() {
    return file != null && file.toLowerCase(Locale.ROOT).contains("${run}");
  }
}
