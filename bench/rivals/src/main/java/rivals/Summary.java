package rivals;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** DuckDB's totals of a file of sales, by region and article, in a file beside it. */
final class Summary {
  private Summary() {}

  /** Gives the number of groups. */
  static long of(Path sales) throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      return statement.executeUpdate(
          """
          COPY (SELECT region, sku, SUM(qty * price) AS turnover
                FROM read_csv('%1$s', types = {'price': 'DECIMAL(12, 2)'})
                WHERE qty >= 20 GROUP BY region, sku ORDER BY region, sku) TO '%1$s.duckdb'
          """
              .formatted(sales));
    }
  }
}
