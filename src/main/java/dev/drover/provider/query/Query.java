package dev.drover.provider.query;

import static java.util.Objects.requireNonNull;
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
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A user's query with its values, on a connection that can change nothing. */
record Query(Database database, UserSql sql, List<Object> arguments, Runnable stopCheck) {
  /** Asks the server, which does not run the query for that. */
  QueryResult describe() {
    return read(
        sql.text(),
        arguments,
        statement -> QueryResult.of(requireNonNull(statement.getMetaData()), database.dialect()));
  }

  void forEach(Consumer<QueryResult> columns, Consumer<@Nullable Object[]> rows) {
    forEach(sql.text(), arguments, columns, rows);
  }

  /** Only the rows whose column is within the bounds, or null if {@code takesNulls}. */
  void forEach(
      SqlColumn column,
      List<Increment.Bound> bounds,
      boolean takesNulls,
      Consumer<QueryResult> columns,
      Consumer<@Nullable Object[]> rows) {
    forEach(
        "SELECT * FROM %s WHERE %s%s"
            .formatted(
                sql.asSubquery(),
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
      String text,
      List<Object> values,
      Consumer<QueryResult> columns,
      Consumer<@Nullable Object[]> rows) {
    read(
        text,
        values,
        statement -> {
          statement.setFetchSize(1);
          try (ResultSet found = statement.executeQuery()) {
            QueryResult result = QueryResult.of(found.getMetaData(), database.dialect());
            columns.accept(result);
            result.forEach(found, database.dialect(), rows);
          }
          return true;
        });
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
