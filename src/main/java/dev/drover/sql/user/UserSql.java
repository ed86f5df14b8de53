package dev.drover.sql.user;

import dev.drover.sql.dialect.Dialect;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One statement as a user wrote it, ready for a driver.
 *
 * @param text with ? in place of each {@code :name}
 * @param names what each ? stands for
 * @param words those outside quotes, comments and parentheses, in lower case; the first wherever it
 *     is
 */
public record UserSql(String text, List<String> names, List<String> words, Dialect dialect) {
  private static final Set<String> QUERIES = Set.of("select", "with", "values", "table", "show");
  private static final Set<String> CHANGES =
      Set.of("insert", "update", "delete", "replace", "merge");
  private static final Set<String> TRANSACTION_CONTROL =
      Set.of("begin", "start", "commit", "rollback", "end", "abort", "savepoint", "release", "xa");
  private static final Set<String> WITHIN_TRANSACTION =
      Set.of("local", "constraints", "transaction");

  /** The statements of a text, which has semicolons between them. */
  public static List<UserSql> parse(String text, Dialect dialect) {
    return new SqlScanner(text, dialect).statements();
  }

  private String word(int position) {
    return position < words.size() ? words.get(position) : "";
  }

  public boolean isQuery() {
    return QUERIES.contains(word(0)) && !words.contains("into");
  }

  public boolean isCall() {
    return word(0).equals("call");
  }

  /** Whether it changes rows and gives none back, so that it can be sent in a batch. */
  public boolean onlyChangesRows() {
    return CHANGES.contains(word(0)) && !words.contains("returning");
  }

  /** Whether it inserts the values that it is given, whatever is there already. */
  public boolean onlyAddsRows() {
    return word(0).equals("insert")
        && words.contains("values")
        && Stream.of("conflict", "duplicate", "ignore").noneMatch(words::contains);
  }

  /** MariaDB and MySQL read "1,5" as 1, unless they are about to store something. */
  boolean cutsNumbersShort() {
    return dialect == Dialect.MARIADB
        && (!Set.of("insert", "update", "replace").contains(word(0)) || words.contains("ignore"));
  }

  /** MariaDB and MySQL commit before and after DDL, and wherever a procedure says so. */
  public boolean mayCommit() {
    return dialect == Dialect.MARIADB && !CHANGES.contains(word(0)) && !QUERIES.contains(word(0));
  }

  /** MariaDB ignores the order of a subquery that has no limit. */
  public String asSubquery() {
    boolean needsLimit =
        dialect == Dialect.MARIADB
            && words.contains("order")
            && !words.contains("limit")
            && !words.contains("fetch");
    return "(" + text + "\n" + (needsLimit ? "LIMIT " + Long.MAX_VALUE : "") + ") source";
  }

  /** Why it cannot be part of a transaction of Drover's, if it cannot. */
  public Optional<String> problem() {
    String first = word(0);
    if ((TRANSACTION_CONTROL.contains(first) && !word(1).equals("not"))
        || (first.equals("set") && words.contains("autocommit"))
        || (first.equals("lock") && dialect == Dialect.MARIADB)) {
      return Optional.of(
          "Drover begins and commits the transaction, so that it is applied once. Remove this %s."
              .formatted(first.toUpperCase(Locale.ROOT)));
    } else if (first.equals("use")) {
      return Optional.of(
          "The connection's url names the database. For another, write database.table.");
    } else if (dialect == Dialect.POSTGRESQL
        && (first.equals("reset")
            || (first.equals("set") && !WITHIN_TRANSACTION.contains(word(1))))) {
      return Optional.of(
          "Behind a pooler this would reach another client's session. Write SET LOCAL.");
    }
    return Optional.empty();
  }
}
