package dev.drover.format.nested;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What a document says outside its records, by dotted path. */
public final class Envelope {
  /** Stands for a list that is not empty. */
  public static final String LIST = "[...]";

  private static final int MOST_MEMBERS = 1000;
  private static final int MOST_CHARACTERS = 200;

  private final Map<String, String> members = new LinkedHashMap<>();

  public void add(String path, String value) {
    if (!value.isBlank() && members.size() < MOST_MEMBERS) {
      members.putIfAbsent(path, StringUtils.left(value.strip(), MOST_CHARACTERS));
    }
  }

  /** The members whose path and text pass the test. */
  public Stream<Map.Entry<String, String>> all(BiPredicate<String, String> test) {
    return members.entrySet().stream()
        .filter(member -> test.test(member.getKey(), member.getValue()));
  }
}
