package dev.drover.connection.web;

import java.util.Locale;
import java.util.regex.Pattern;

/** The members by which a reply says that it has failed, though its status is a success. */
public final class Complaints {
  private static final Pattern ERROR =
      Pattern.compile("(?is)errors?(\\..*)?|error_?(message|msg|code)");
  private static final Pattern HARMLESS =
      Pattern.compile("(?i)|0|200|false|null|none|ok|success|no errors?");
  private static final Pattern FAILED = Pattern.compile("(?i)error|fail(ed|ure)?");

  private Complaints() {}

  /** Takes a member's dotted path, and its text. */
  public static boolean isOne(String path, String value) {
    return switch (path.toLowerCase(Locale.ROOT)) {
      case "ok", "success" -> value.equalsIgnoreCase("false");
      case "status", "code", "statuscode", "status_code" ->
          FAILED.matcher(value).matches() || value.matches("4(0[0139]|29)|50[0-4]");
      default -> ERROR.matcher(path).matches() && !HARMLESS.matcher(value.strip()).matches();
    };
  }
}
