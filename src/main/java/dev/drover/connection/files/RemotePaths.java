package dev.drover.connection.files;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.FileNames;
import dev.drover.record.Values;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Paths under a connection's folder, in which {@code *} stands for any part of one name. */
public final class RemotePaths {
  /** What upload programs call a file until it is whole. */
  private static final Pattern UNFINISHED =
      Pattern.compile("(?is).*\\.(part|partial|filepart|tmp|crdownload)");

  private RemotePaths() {}

  /** The one spelling of a path. A backslash parts names on some servers. */
  public static String normal(String path) {
    List<String> names =
        Stream.of(path.split("/")).filter(name -> !name.isEmpty() && !name.equals(".")).toList();
    if (path.startsWith("/")
        || path.contains("://")
        || names.contains("..")
        || path.chars().anyMatch(character -> character == '\\' || character < ' ')) {
      throw new DroverException(
          ErrorCode.PATH_NOT_ALLOWED,
          Values.quote(path)
              + " is not a path inside the connection's url. Give it relative to that, such as"
              + " in/sales.csv.");
    }
    return String.join("/", names);
  }

  public static String join(String folder, String name) {
    return folder.isEmpty() || name.isEmpty()
        ? folder + name
        : folder + (folder.endsWith("/") ? "" : "/") + name;
  }

  public static String folderOf(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  public static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /**
   * A star passes over hidden files and lock files, and over unfinished uploads unless the pattern
   * ends as they do.
   */
  public static boolean matches(String pattern, String path) {
    String[] wanted = pattern.split("/", -1);
    String[] names = path.split("/", -1);
    return wanted.length == names.length
        && IntStream.range(0, names.length)
            .allMatch(part -> matchesName(wanted[part], names[part]));
  }

  private static boolean matchesName(String pattern, String name) {
    if (!pattern.contains("*")) {
      return pattern.equals(name);
    }
    return !name.startsWith(".")
        && !name.startsWith("~$")
        && (!UNFINISHED.matcher(name).matches() || UNFINISHED.matcher(pattern).matches())
        && FileNames.formOf(pattern).matches(name);
  }
}
