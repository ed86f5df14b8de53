package dev.drover.sql;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Whether a repository needs Flyway, which takes a twentieth of a command's time to find out. */
public final class Migrations {
  /** The version of the last file in db/migration. */
  private static final String NEWEST = "14";

  private Migrations() {}

  public static boolean areApplied(Connection repository) {
    try (Statement statement = repository.createStatement();
        ResultSet last =
            statement.executeQuery(
                "SELECT version, success FROM _drover_migrations ORDER BY installed_rank DESC LIMIT"
                    + " 1")) {
      return last.next() && NEWEST.equals(last.getString(1)) && last.getBoolean(2);
    } catch (SQLException noneYet) {
      return false;
    }
  }
}
