package dev.drover.sql.ddl;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.drover.record.Field;
import dev.drover.record.Values;
import dev.drover.sql.Session;
import dev.drover.sql.catalog.FoundColumn;
import dev.drover.sql.catalog.FoundTable;
import dev.drover.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Creates or alters one table of another database, whole or not at all: in one statement on
 * MariaDB, where DDL commits, and on PostgreSQL in the open transaction.
 */
public final class OutsideDdl {
  /** How the columns start that hold converted values until they take the old ones' place. */
  static final String SPARE_COLUMN = "_drover_new_";

  /** What MariaDB shows of a column before its default, and a default that says nothing. */
  private static final Pattern TYPE_ATTRIBUTES =
      Pattern.compile("^( CHARACTER SET \\w+| COLLATE \\w+| NOT NULL| NULL| DEFAULT NULL)*");

  private final Session session;
  private final FoundTable table;
  private final boolean isPostgres;
  private final List<String> before = new ArrayList<>();
  private final List<String> clauses = new ArrayList<>();
  private final List<String> after = new ArrayList<>();

  public OutsideDdl(Session session, FoundTable table) {
    this.session = session;
    this.table = table;
    this.isPostgres = session.dialect() == Dialect.POSTGRESQL;
  }

  void makeUp(OutsideTable wanted) throws SQLException {
    if (!table.exists()) {
      create(requireNonNull(wanted.declared()));
      return;
    }
    for (OutsideColumn column : wanted.missing()) {
      add(column);
    }
    for (Map.Entry<Integer, FoundColumn> wider : wanted.widened().entrySet()) {
      FoundColumn column = table.columns().get(wider.getKey());
      modify(column, wider.getValue().sqlType(), column.field().required());
    }
    apply();
  }

  private void create(OutsideLayout layout) throws SQLException {
    for (OutsideColumn column : layout.columns()) {
      clauses.add(declaration(column.name(), column, column.field().required()));
    }
    for (List<Integer> key : layout.uniqueIndexes()) {
      clauses.add(
          (key.equals(layout.primaryKey()) ? "PRIMARY KEY " : "UNIQUE ") + list(layout.names(key)));
    }
    layout.plainIndexes().forEach(index -> index("", layout.names(index)));
    execute(
        "CREATE TABLE %s (%s)%s"
            .formatted(
                table.sql(),
                String.join(", ", clauses),
                isPostgres
                    ? ""
                    : " ENGINE=InnoDB ROW_FORMAT=DYNAMIC DEFAULT CHARSET=utf8mb4"
                        + exactCollation()));
    for (String sql : after) {
      execute(sql);
    }
  }

  /** It tells apart case, accents and trailing spaces. */
  private String exactCollation() throws SQLException {
    if (isPostgres) {
      return " COLLATE \"C\"";
    }
    return session.connection().getMetaData().getDatabaseProductName().equals("MariaDB")
        ? " COLLATE utf8mb4_nopad_bin"
        : " COLLATE utf8mb4_0900_bin";
  }

  private String typeOf(OutsideColumn column) throws SQLException {
    return column.sqlType() + (column.isCollated() ? exactCollation() : "");
  }

  private String declaration(String name, OutsideColumn column, boolean required)
      throws SQLException {
    return quote(name) + " " + typeOf(column) + (required ? " NOT NULL" : " NULL");
  }

  void add(OutsideColumn column) throws SQLException {
    clauses.add("ADD COLUMN " + declaration(column.name(), column, column.field().required()));
  }

  void drop(FoundColumn column) {
    clauses.add("DROP COLUMN " + quote(column.name()));
  }

  /** Keeps the column's collation, default, comment and all else. */
  void modify(FoundColumn column, String sqlType, boolean required) throws SQLException {
    if (isPostgres && !sqlType.equals(column.sqlType())) {
      clauses.add(
          "ALTER COLUMN %s TYPE %s%s"
              .formatted(
                  quote(column.name()),
                  sqlType,
                  column.collation() == null ? "" : " COLLATE " + quote(column.collation())));
    }
    if (isPostgres) {
      require(column, required);
    } else if (!sqlType.equals(column.sqlType()) || required != column.field().required()) {
      String rest = attributesOf(column);
      if (required != column.field().required()) {
        rest =
            required
                ? rest.replaceFirst("( NULL)? DEFAULT NULL", "") + " NOT NULL"
                : rest.replaceFirst(" NOT NULL", " NULL");
      }
      clauses.add("MODIFY COLUMN " + quote(column.name()) + " " + sqlType + rest);
    }
  }

  private void require(FoundColumn column, boolean required) {
    if (required != column.field().required()) {
      clauses.add(
          "ALTER COLUMN %s %s NOT NULL".formatted(quote(column.name()), required ? "SET" : "DROP"));
    }
  }

  /** MariaDB forgets whatever a MODIFY does not repeat. */
  private String attributesOf(FoundColumn column) throws SQLException {
    String shown = session.list("SHOW CREATE TABLE " + table.sql(), row -> row.getString(2)).get(0);
    Matcher line =
        Pattern.compile(
                "\n  "
                    + Pattern.quote(quote(column.name()) + " " + column.sqlType())
                    + "([^\n]*?),?\n")
            .matcher(shown);
    if (!line.find()) {
      throw new SQLException(
          "the server does not show how %s is declared".formatted(Values.quote(column.name())),
          "42000");
    }
    return line.group(1);
  }

  /** Whether MariaDB would spell the converted values otherwise than Drover does. */
  boolean replaces(FoundColumn column, Field old, OutsideColumn wanted) {
    return !isPostgres && !wanted.converted(column, old).equals(quote(column.name()));
  }

  /**
   * Gives the column another type, and keeps its default, check and comment. Where that {@link
   * #replaces} it, its keys are to be made again.
   */
  void convert(FoundColumn column, Field old, OutsideColumn wanted) throws SQLException {
    String name = quote(column.name());
    boolean keepsCollation =
        column.collation() != null && wanted.nativeType() == null && wanted.suits(column);
    String type =
        keepsCollation
            ? wanted.sqlType() + " COLLATE " + quote(requireNonNull(column.collation()))
            : typeOf(wanted);
    String declaration =
        name
            + " "
            + type
            + (wanted.field().required() ? " NOT NULL" : " NULL")
            + (isPostgres ? "" : TYPE_ATTRIBUTES.matcher(attributesOf(column)).replaceFirst(""));
    if (isPostgres) {
      clauses.add(
          "ALTER COLUMN %s TYPE %s USING %s".formatted(name, type, wanted.converted(column, old)));
      require(column, wanted.field().required());
    } else if (replaces(column, old, wanted)) {
      String spare = SPARE_COLUMN + table.columns().indexOf(column);
      before.add(
          "ALTER TABLE %s ADD COLUMN %s AFTER %s"
              .formatted(table.sql(), declaration(spare, wanted, false), name));
      before.add(
          "UPDATE %s SET %s = %s%s"
              .formatted(table.sql(), quote(spare), wanted.converted(column, old), unstamped()));
      drop(column);
      clauses.add("CHANGE COLUMN " + quote(spare) + " " + declaration);
    } else {
      clauses.add("MODIFY COLUMN " + declaration);
    }
  }

  /** Set to itself, a stamped column keeps its time. */
  private String unstamped() {
    return table.columns().stream()
        .filter(FoundColumn::stamped)
        .map(column -> ", %1$s = %1$s".formatted(quote(column.name())))
        .collect(joining());
  }

  void dropKey(String index) {
    if (isPostgres) {
      before.add(
          "ALTER TABLE %s DROP CONSTRAINT IF EXISTS %s".formatted(table.sql(), quote(index)));
      before.add("DROP INDEX IF EXISTS %s.%s".formatted(quote(table.schema()), quote(index)));
    } else {
      clauses.add(0, "DROP INDEX " + quote(index));
    }
  }

  void addKey(List<String> columns, boolean isPrimary) {
    clauses.add((isPrimary ? "ADD PRIMARY KEY " : "ADD UNIQUE ") + list(columns));
  }

  void addIndex(List<String> columns) {
    index("ADD ", columns);
  }

  private void index(String verb, List<String> columns) {
    if (isPostgres) {
      after.add("CREATE INDEX ON " + table.sql() + " " + list(columns));
    } else {
      clauses.add(verb + "INDEX " + list(columns));
    }
  }

  boolean isEmpty() {
    return before.isEmpty() && clauses.isEmpty() && after.isEmpty();
  }

  void apply() throws SQLException {
    for (String sql : before) {
      execute(sql);
    }
    if (!clauses.isEmpty()) {
      execute("ALTER TABLE " + table.sql() + " " + String.join(", ", clauses));
    }
    for (String sql : after) {
      execute(sql);
    }
  }

  /**
   * Keeps all others from the table until the session ends, on PostgreSQL until its transaction
   * does.
   */
  public void lock() throws SQLException {
    execute(isPostgres ? "LOCK TABLE " + table.sql() : "LOCK TABLES " + table.sql() + " WRITE");
  }

  /** Removes what a conversion left when it was cut short. */
  public void dropSpareColumns() throws SQLException {
    table.columns().stream()
        .filter(column -> column.name().startsWith(SPARE_COLUMN))
        .forEach(this::drop);
    apply();
  }

  private void execute(String sql) throws SQLException {
    session.update(sql);
  }

  private String list(List<String> columns) {
    return columns.stream().map(this::quote).collect(joining(", ", "(", ")"));
  }

  private String quote(String name) {
    return session.dialect().quote(name);
  }
}
