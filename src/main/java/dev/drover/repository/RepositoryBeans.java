package dev.drover.repository;

import dev.drover.settings.Settings;
import dev.drover.sql.Database;
import dev.drover.sql.RepositoryDriver;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.io.IOException;
import javax.sql.DataSource;

/** The repository's database and the files folder, as the settings give them. */
final class RepositoryBeans {
  private RepositoryBeans() {}

  /** A pool outside JTA, so that a consumer can own a connection for as long as it needs. */
  @Produces
  @Singleton
  static Database database(@io.quarkus.agroal.DataSource("rows") DataSource pool) {
    return new Database(RepositoryDriver.dialect(), "the repository", "", pool::getConnection);
  }

  @Produces
  @Singleton
  static FilesFolder files(Settings settings) throws IOException {
    return new FilesFolder(settings.filesDir());
  }
}
