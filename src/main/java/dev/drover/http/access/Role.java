package dev.drover.http.access;

import dev.drover.definition.Binder;
import java.util.regex.Pattern;

/** What a caller may do. Each role includes those before it. */
public enum Role {
  VIEWER,
  OPERATOR,
  ADMIN;

  /** Unlike a preview, a check calls no user code. */
  private static final String ONLY_READS = "/api/tasks/check";

  private static final Pattern STARTS_OR_STOPS =
      Pattern.compile(
          "/api/(tasks/[^/;]+/runs|runs/[^/;]+/(cancel|resume|undo|replay)|events/[^/;]+)/?");
  private static final Pattern BRINGS_INPUT =
      Pattern.compile("/api/(files/.+|objects/[^/;]+/content/?)");

  /** Whatever is not listed here needs an admin. */
  public static Role neededFor(String method, String path) {
    return switch (method) {
      case "GET", "HEAD", "OPTIONS" -> VIEWER;
      case "POST" ->
          path.equals(ONLY_READS)
              ? VIEWER
              : STARTS_OR_STOPS.matcher(path).matches() ? OPERATOR : ADMIN;
      case "PUT" -> BRINGS_INPUT.matcher(path).matches() ? OPERATOR : ADMIN;
      case "DELETE" -> path.startsWith("/api/files/") ? OPERATOR : ADMIN;
      default -> ADMIN;
    };
  }

  public boolean includes(Role other) {
    return compareTo(other) >= 0;
  }

  public String label() {
    return Binder.spell(this);
  }
}
