package dev.drover.http;

import dev.drover.testing.Browser;
import dev.drover.testing.Drover;
import dev.drover.testing.Hold;
import dev.drover.testing.Instance;
import dev.drover.testing.Repository;
import dev.drover.testing.SqlServer;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConsoleIT {
  @Test
  void aStewardCanDoTheWholeJobInABrowser() {
    Browser browser = Browser.find();
    try (Instance instance = new Instance(Repository.H2.fresh())) {
      // Installs the handler with which a test holds a run.
      Hold.handler(new Drover(instance));
      browser.test(
          instance,
          Map.of("DROVER_DATA_DIR", instance.dataFolder().toString()),
          "journey",
          "pages",
          "types");
    }
  }

  @Test
  void rowsOfPostgreSqlAreBrowsedAndEditedFromAMariaDbRepository() {
    Browser browser = Browser.find();
    try (Instance instance = new Instance(Repository.MARIADB.fresh())) {
      String connection =
          new Drover(instance).connection("connection", SqlServer.POSTGRESQL.newDatabase().url());
      browser.test(instance, Map.of("TABLES_CONNECTION", connection), "anywhere");
    }
  }
}
