package dev.drover.provider.query;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.drover.provider.incremental.Increment;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.user.QueryResult;
import dev.drover.sql.user.UserSql;
import dev.drover.sql.user.UserStatements;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A user's query with its values, on a connection that can change nothing. */
record Query(Database database, UserSql sql, List<Object> arguments, Runnable stopCheck) {
  /** MariaDB and MySQL only warn that a result was cut short, or was too large and became null. */
  private static final Set<Integer> VALUE_LOST = Set.of(1260, 1301);

  /** Asks the server, which does not run the query for that. */
  QueryResult describe() {
    return read(
        sql.text(),
        arguments,
        statement -> {
          ResultSetMetaData result = statement.getMetaData();
          return result == null
              ? new QueryResult(List.of())
              : QueryResult.of(result, database.dialect());
        });
  }

  void forEach(Consumer<QueryResult> columns, Consumer<@Nullable Object[]> rows) {
    forEach(null, arguments, columns, rows);
  }

  /** Only the rows whose column is within the bounds, or null if {@code takesNulls}. */
  void forEach(
      SqlColumn column,
      List<Increment.Bound> bounds,
      boolean takesNulls,
      Consumer<QueryResult> columns,
      Consumer<@Nullable Object[]> rows) {
    forEach(
        " WHERE %s%s"
            .formatted(
                bounds.stream()
                    .map(bound -> column.sql() + " " + bound.operator() + " ?")
                    .collect(joining(" AND ")),
                takesNulls ? " OR " + column.sql() + " IS NULL" : ""),
        Stream.concat(
                arguments.stream(),
                bounds.stream().map(bound -> column.type().bound(bound.value())))
            .toList(),
        columns,
        rows);
  }

  private void forEach(
      @Nullable String where,
      List<Object> values,
      Consumer<QueryResult> columns,
      Consumer<@Nullable Object[]> rows) {
    QueryResult withBits = database.dialect() == Dialect.MARIADB ? describe().ifWithBits() : null;
    String text =
        where == null && withBits == null
            ? sql.text()
            : "SELECT %s FROM %s%s"
                .formatted(
                    withBits == null ? "*" : withBits.selectList(),
                    sql.asSubquery(),
                    requireNonNullElse(where, ""));
    read(
        text,
        values,
        statement -> {
          statement.setFetchSize(1);
          try (ResultSet found = statement.executeQuery()) {
            QueryResult result =
                withBits == null
                    ? QueryResult.of(found.getMetaData(), database.dialect())
                    : withBits;
            columns.accept(result);
            result.forEach(found, database.dialect(), rows);
          }
          requireWholeValues(statement);
          return true;
        });
  }

  private void requireWholeValues(Statement statement) throws SQLException {
    for (SQLWarning warning = statement.getWarnings();
        warning != null;
        warning = warning.getNextWarning()) {
      if (VALUE_LOST.contains(warning.getErrorCode())) {
        throw new DroverException(
            ErrorCode.DATABASE_REFUSED,
            "The server could not give a value whole: " + warning.getMessage());
      }
    }
  }

  /** Nothing is committed. */
  private <T> T read(String text, List<Object> values, UserStatements.Use<T> reading) {
    try (Session session = database.connect();
        UserStatements statements = new UserStatements(session, stopCheck)) {
      session.update(
          database.dialect() == Dialect.POSTGRESQL
              ? "SET TRANSACTION READ ONLY"
              : "START TRANSACTION READ ONLY");
      return statements.use(text, values.toArray(), reading);
    } catch (SQLException e) {
      stopCheck.run();
      DroverException failure = database.failure(e);
      // No record is to blame for a value that the query cannot compute.
      throw failure.code() == ErrorCode.CONSTRAINT_VIOLATED
          ? new DroverException(ErrorCode.DATABASE_REFUSED, failure.getMessage(), e)
          : failure;
    }
  }
}
