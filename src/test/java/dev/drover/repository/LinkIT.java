package dev.drover.repository;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Repository;
import dev.drover.testing.SqlServer;
import org.junit.jupiter.api.Test;

class LinkIT {
  @Test
  void shortcutsReachAnotherRepositorysDictionaryAndDocument() {
    Drover here = Repository.H2.shared();
    Drover there = Repository.MARIADB.shared();
    String link = here.connection("link", there.instance().environment().get("DROVER_DB_URL"));
    String tree = there.dictionary("code, up", "key: [code], parent: up");
    String document = there.define("document", "fileName: out.csv");
    String toTree = here.define("shortcut", "link: %s, target: %s".formatted(link, tree));
    here.load("code,up\nb,a\na,\n", toTree, "").is("succeeded", "inserted=2");
    here.runSteps(
            "id: read, type: provider, object: " + toTree,
            Drover.into(here.define("shortcut", "link: %s, target: %s".formatted(link, document))))
        .is("succeeded");
    assertThat(there.rows(tree)).containsExactly("a|", "b|a");
    assertThat(there.content(document)).asString(UTF_8).isEqualTo("code,up\r\na,\r\nb,a\r\n");
  }

  @Test
  void aStorageEngineWithoutTransactionsIsRefused() {
    Drover drover = Repository.H2.shared();
    SqlServer.Schema schema = SqlServer.MARIADB.newDatabase();
    schema.sql("CREATE TABLE item (id INT) ENGINE=MyISAM");
    String table =
        drover.define(
            "table", "table: item, connection: " + drover.connection("connection", schema.url()));
    assertThat(drover.load("id\n1\n", table, "").is("TARGET_UNSUITABLE").message())
        .contains("InnoDB");
  }
}
