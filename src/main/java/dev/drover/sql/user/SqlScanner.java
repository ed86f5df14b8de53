package dev.drover.sql.user;

import dev.drover.sql.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the statements and bound names in SQL, passing over quotes and comments as its server does.
 */
final class SqlScanner {
  private static final String WORD = "(?<word>[\\p{L}_][\\p{L}\\p{N}_$]*+)";

  /** Not in a cast, a label or an array's slice. */
  private static final String NAME = "(?<![\\w:\\])]):(?<name>[A-Za-z]\\w*+)";

  private static final String ESCAPED = "'(?:[^'\\\\]++|\\\\.|'')*+'";

  /** What stands in a comment that starts with ! is run. */
  private static final Pattern MARIADB =
      tokens(
          "--(?=\\s|$)[^\\n]*+|#[^\\n]*+|/\\*(?!M?!).*?\\*/",
          ESCAPED + "|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`");

  private static final Pattern POSTGRESQL =
      tokens(
          "--[^\\n]*+|/\\*",
          "[eE]" + ESCAPED + "|'[^']*+'|\"[^\"]*+\"|(?<tag>\\$(?:[\\p{L}_]\\w*+)?\\$).*?\\k<tag>");

  private static final Pattern COMMENT_MARK = Pattern.compile("/\\*|\\*/");
  private static final Set<String> BLOCKS = Set.of("if", "case", "loop", "while", "repeat", "for");

  private final String source;
  private final Dialect dialect;
  private final List<UserSql> statements = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private final List<String> names = new ArrayList<>();
  private final List<String> words = new ArrayList<>();
  private int depth;

  SqlScanner(String source, Dialect dialect) {
    this.source = source;
    this.dialect = dialect;
  }

  private static Pattern tokens(String comment, String quoted) {
    return Pattern.compile(
        "(?<comment>%s)|%s|%s|%s|.".formatted(comment, quoted, NAME, WORD), Pattern.DOTALL);
  }

  List<UserSql> statements() {
    Matcher token = (dialect == Dialect.POSTGRESQL ? POSTGRESQL : MARIADB).matcher(source);
    for (int at = 0; at < source.length() && token.find(at); ) {
      boolean nests = "/*".equals(token.group("comment"));
      at = nests ? endOfComment(token.start()) : token.end();
      take(token, source.substring(token.start(), at));
    }
    endStatement();
    return statements;
  }

  private void take(Matcher token, String written) {
    if (token.group("name") != null) {
      names.add(token.group("name"));
      text.append('?');
    } else if (written.equals(";") && depth == 0 && !isBlock()) {
      endStatement();
    } else {
      if (token.group("word") != null && (depth == 0 || words.isEmpty())) {
        words.add(written.toLowerCase(Locale.ROOT));
      }
      depth += written.equals("(") ? 1 : written.equals(")") ? -1 : 0;
      // PostgreSQL has operators with a ?, which its driver takes doubled.
      text.append(written.equals("?") && dialect == Dialect.POSTGRESQL ? "??" : written);
    }
  }

  /** A routine's body has semicolons of its own, so it takes the rest of the text. */
  private boolean isBlock() {
    return !words.isEmpty()
        && (BLOCKS.contains(words.get(0))
            || (words.get(0).equals("begin") && words.contains("atomic"))
            || (words.get(0).equals("create") && words.contains("begin")));
  }

  private int endOfComment(int start) {
    Matcher mark = COMMENT_MARK.matcher(source).region(start, source.length());
    for (int open = 0; mark.find(); ) {
      open += mark.group().equals("/*") ? 1 : -1;
      if (open == 0) {
        return mark.end();
      }
    }
    return source.length();
  }

  private void endStatement() {
    if (!words.isEmpty()) {
      statements.add(
          new UserSql(text.toString().strip(), List.copyOf(names), List.copyOf(words), dialect));
    }
    text.setLength(0);
    names.clear();
    words.clear();
  }
}
