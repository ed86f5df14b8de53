package dev.drover.connection;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code ${env.NAME}} in a connection, by which its definition serves every environment. */
final class Variables {
  private static final Pattern USE = Pattern.compile("\\$\\{env\\.(\\w{1,100})}");

  private Variables() {}

  /** One that is not set stays as it is written. */
  static String fill(String text) {
    return USE.matcher(text)
        .replaceAll(
            use ->
                Matcher.quoteReplacement(
                    requireNonNullElse(System.getenv(variableOf(use)), use.group())));
  }

  /** The environment's names for those that the text uses. */
  static Stream<String> in(String text) {
    return USE.matcher(text).results().map(Variables::variableOf);
  }

  private static String variableOf(MatchResult use) {
    return "DROVER_VAR_" + use.group(1).toUpperCase(Locale.ROOT);
  }
}
