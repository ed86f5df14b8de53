package dev.drover.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.re2j.Pattern;
import java.util.Arrays;

/** What local and remote files' names have in common. */
public final class FileNames {
  private static final int MOST_BYTES = 255;

  private FileNames() {}

  /** A star stands for any part of one name. Nothing else is special. */
  public static Pattern formOf(String pattern) {
    return Pattern.compile(
        Arrays.stream(pattern.split("\\*", -1)).map(Pattern::quote).collect(joining("[^/]*")));
  }

  /** For a name that is taken. It is cut, if need be, to the bytes that file systems allow. */
  public static String numbered(String name, int number) {
    int dot = name.lastIndexOf('.');
    String stem = dot < 0 ? name : name.substring(0, dot);
    String ending = "-" + number + name.substring(stem.length());
    while (!stem.isEmpty() && (stem + ending).getBytes(UTF_8).length > MOST_BYTES) {
      stem = stem.substring(0, stem.offsetByCodePoints(stem.length(), -1));
    }
    return stem + ending;
  }
}
