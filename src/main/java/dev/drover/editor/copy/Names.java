package dev.drover.editor.copy;

import dev.drover.record.Identifiers;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/** Chooses names that are allowed and not taken. */
final class Names {
  private static final int MOST_CHARACTERS = 60;

  private Names() {}

  /**
   * The wanted name, cut short or numbered until {@code claims} takes it. It must allow any plain
   * name that is free.
   */
  static String free(String wanted, Predicate<String> claims) {
    if (claims.test(wanted)) {
      return wanted;
    }
    String stem = identifier(wanted);
    String name = stem;
    for (int number = 2; !claims.test(name); number++) {
      String suffix = "_" + number;
      name = stem.substring(0, Math.min(stem.length(), MOST_CHARACTERS - suffix.length())) + suffix;
    }
    return name;
  }

  /** The nearest identifier to a text. */
  static String identifier(String text) {
    String plain = Identifiers.spelling(StringUtils.stripAccents(text));
    String id = plain.matches("[A-Za-z].*") ? plain : "t" + plain;
    return id.substring(0, Math.min(id.length(), MOST_CHARACTERS));
  }
}
