package dev.drover.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.junit.jupiter.api.Test;

class MigrationsTest {
  private static final String URL = "jdbc:h2:mem:migrations;MODE=MariaDB;DATABASE_TO_LOWER=TRUE";

  @Test
  void onlyARepositoryWithTheLastOneNeedsNoFlyway() throws SQLException {
    try (Connection repository = DriverManager.getConnection(URL)) {
      FluentConfiguration flyway =
          Flyway.configure().dataSource(URL, "", "").table("_drover_migrations");
      MigrationInfo[] all = flyway.load().info().pending();
      assertThat(Migrations.areApplied(repository)).isFalse();

      flyway.target(all[all.length - 2].getVersion()).load().migrate();
      assertThat(Migrations.areApplied(repository)).isFalse();

      flyway.target("latest").load().migrate();
      assertThat(Migrations.areApplied(repository))
          .as("Name the new migration in Migrations.NEWEST")
          .isTrue();
    }
  }
}
