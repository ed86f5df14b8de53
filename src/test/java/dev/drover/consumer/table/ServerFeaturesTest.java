package dev.drover.consumer.table;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Hold;
import dev.drover.testing.OnlyOnMariaDb;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What only some servers do. */
class ServerFeaturesTest {
  private final Drover drover = Harness.drover();

  private String table(String name, SqlServer.Schema schema) {
    return drover.define(
        "table",
        "table: %s, connection: %s".formatted(name, drover.connection("connection", schema.url())));
  }

  @Test
  void whatATriggerDiscardsIsIgnoredAndNotJournaled() {
    SqlServer.Schema schema = SqlServer.POSTGRESQL.newDatabase();
    schema.sql(
        "CREATE TABLE t (id INT PRIMARY KEY, n INT)",
        "INSERT INTO t VALUES (1, 1), (2, -1), (3, 1)",
        "CREATE FUNCTION sift() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RETURN CASE WHEN"
            + " COALESCE(NEW.n, OLD.n) >= 0 THEN COALESCE(NEW, OLD) END; END $$",
        "CREATE TRIGGER sift BEFORE INSERT OR UPDATE OR DELETE ON t FOR EACH ROW EXECUTE FUNCTION"
            + " sift()");
    String table = table("t", schema);
    Run run =
        drover
            .load("id,n\n1,-5\n4,-1\n4,4\n5,-1\n", table, "method: replace-all")
            .is("succeeded", "inserted=1 ignored=3 deleted=1");
    assertThat(drover.items(run.path() + "/changes", 100)).hasSize(2);
    run.post("undo").ended().is("succeeded");
    drover.load("id,n\n9,9\n", table, "clear: true").is("succeeded", "inserted=1 deleted=2");
    assertThat(drover.rows(table)).containsExactly("2|-1", "9|9");
  }

  @Test
  void anUndoRefusesARowThatATriggerWouldAlter() {
    SqlServer.Schema schema = SqlServer.MARIADB.newDatabase();
    schema.sql(
        "CREATE TABLE t (id INT PRIMARY KEY, n INT)",
        "INSERT INTO t VALUES (1, 1)",
        "CREATE TRIGGER bump BEFORE INSERT ON t FOR EACH ROW SET NEW.n = NEW.n + 1");
    Run run = drover.load("id,n\n2,2\n", table("t", schema), "clear: true").is("succeeded");
    assertThat(run.post("undo").ended().is("UNDO_CONFLICT").message())
        .contains("another value in n");
  }

  @Test
  void aSequenceMovesOnlyForwardAsFarAsTheUserMay() {
    SqlServer.Schema schema = SqlServer.POSTGRESQL.newDatabase();
    String user = Drover.name("loader");
    schema.sql(
        "CREATE TABLE t (id SERIAL PRIMARY KEY, n INT GENERATED ALWAYS AS IDENTITY (START 100), v"
            + " INT)",
        "CREATE USER %s PASSWORD '%s'".formatted(user, SqlServer.PASSWORD),
        "GRANT ALL ON t TO " + user,
        "GRANT USAGE ON t_id_seq TO " + user);
    String next = "INSERT INTO t (v) VALUES (0) RETURNING id, n";
    String table = table("t", schema);
    drover.load("id,n,v\n5,7,1\n", table, "").is("succeeded", "inserted=1");
    drover.load("id,n,v\n5,7,2\n", table, "").is("succeeded", "updated=1");
    assertThat(schema.sql(next)).containsExactly("6|100");
    String limited =
        drover.define(
            "connection",
            "url: '%s', user: %s, password: {secret: SQL}".formatted(schema.url(), user));
    Run run =
        drover.load("id,n\n50,8\n", drover.define("table", "table: t, connection: " + limited), "");
    assertThat(run.is("succeeded").warnings()).contains("t_n_seq").doesNotContain("t_id_seq");
    assertThat(schema.sql(next)).containsExactly("51|101");
  }

  @Test
  @OnlyOnMariaDb
  void aForeignKeyOntoAnOwnTableCountsFromAnotherDatabaseToo() {
    String table = drover.table("id integer", "key: [id]");
    Run run = drover.load("id\n1\n", table, "").is("succeeded");
    String home = drover.service().environment().get("DROVER_DB_URL").replaceFirst(".*/", "");
    SqlServer.MARIADB
        .newDatabase()
        .sql(
            "CREATE TABLE note (id BIGINT, FOREIGN KEY (id) REFERENCES %s.%s (id) ON DELETE CASCADE)"
                .formatted(home, table),
            "INSERT INTO note VALUES (1)");
    assertThat(drover.load("id\n2\n", table, "clear: true").is("DELETE_UNSAFE").message())
        .contains(".note");
    run.post("undo").ended().is("UNDO_CONFLICT");
  }

  @ParameterizedTest
  @CsvSource({
    "MARIADB, sslMode=trust",
    "MARIADB, sslMode=REQUIRED",
    "MARIADB, useSSL=true",
    "POSTGRESQL, sslmode=REQUIRE",
    "POSTGRESQL, ssl=true"
  })
  void aServerWithoutTlsIsNotReadWhenTlsIsAsked(SqlServer server, String option) {
    SqlServer.Schema schema = server.newDatabase();
    schema.sql("CREATE TABLE t (id INT)");
    String table = table("t", new SqlServer.Schema(schema.url() + "?" + option));
    assertThat(drover.request().get("/api/objects/" + table + "/rows").asString())
        .contains("TARGET_UNAVAILABLE");
  }

  private String asNewUser(SqlServer.Schema schema, String rights) {
    String user = Drover.name("loader");
    schema.sql(
        "CREATE USER %s IDENTIFIED BY '%s'".formatted(user, SqlServer.PASSWORD),
        "GRANT %s ON t TO %s".formatted(rights, user));
    return drover.define(
        "table",
        "table: t, connection: "
            + drover.define(
                "connection",
                "url: '%s', user: %s, password: {secret: SQL}".formatted(schema.url(), user)));
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL"})
  void aTriggerCountsForAUserWhoMayNotMakeAny(SqlServer server) {
    SqlServer.Schema schema = server.newDatabase();
    schema.sql(
        "CREATE TABLE t (id INT PRIMARY KEY, n INT)",
        "CREATE TRIGGER twice BEFORE INSERT ON t FOR EACH ROW SET NEW.n = 2 * NEW.n");
    drover
        .load("id,n\n1,1\n", asNewUser(schema, "SELECT, INSERT, UPDATE, DELETE"), "")
        .is("succeeded", "inserted=1")
        .post("undo")
        .ended()
        .is("succeeded");
    assertThat(schema.sql("SELECT * FROM t")).isEmpty();
  }

  @Test
  void aTriggerOnAPartitionCounts() {
    SqlServer.Schema schema = SqlServer.POSTGRESQL.newDatabase();
    schema.sql(
        "CREATE TABLE t (id INT PRIMARY KEY, n INT) PARTITION BY RANGE (id)",
        "CREATE TABLE rest PARTITION OF t DEFAULT",
        "CREATE FUNCTION twice() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.n = 2 * NEW.n;"
            + " RETURN NEW; END $$",
        "CREATE TRIGGER twice BEFORE INSERT ON rest FOR EACH ROW EXECUTE FUNCTION twice()");
    drover
        .load("id,n\n1,1\n", table("t", schema), "")
        .is("succeeded", "inserted=1")
        .post("undo")
        .ended()
        .is("succeeded");
    assertThat(schema.sql("SELECT * FROM t")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"jdbc:mysql:, ''", "jdbc:mariadb:, ''", "jdbc:mysql:, ?sslMode=DISABLED"})
  void mySqlTakesAUserWhoHasNeverSignedIn(String scheme, String options) {
    SqlServer.Schema schema = SqlServer.MYSQL.newDatabase();
    schema.sql("CREATE TABLE t (id INT PRIMARY KEY)", "INSERT INTO t VALUES (1)");
    String user = Drover.name("reader");
    schema.sql(
        "CREATE USER %s IDENTIFIED BY '%s'%s"
            .formatted(
                user,
                SqlServer.PASSWORD,
                scheme.contains("mysql") && options.isEmpty() ? " REQUIRE SSL" : ""),
        "GRANT SELECT ON t TO " + user);
    String connection =
        drover.define(
            "connection",
            "url: '%s', user: %s, password: {secret: SQL}"
                .formatted(schema.url().replace("jdbc:mysql:", scheme) + options, user));
    assertThat(drover.rows(drover.define("table", "table: t, connection: " + connection)))
        .containsExactly("1");
  }

  @Test
  void aMySqlUrlAlsoReachesAServerWithoutTls() {
    SqlServer.Schema schema = SqlServer.MARIADB.newDatabase();
    schema.sql("CREATE TABLE t (id INT)", "INSERT INTO t VALUES (1)");
    assertThat(
            drover.rows(table("t", new SqlServer.Schema(schema.url().replace("mariadb", "mysql")))))
        .containsExactly("1");
  }

  @Test
  void mySqlsInvisibleKeyNeedsNoLink() {
    SqlServer.Schema schema = SqlServer.MYSQL.newDatabase();
    schema.sql(
        "SET sql_generate_invisible_primary_key = ON",
        "CREATE TABLE t (n INT)",
        "INSERT INTO t VALUES (1)");
    String table = table("t", schema);
    assertThat(drover.load("n\n1\n2\n", table, "").is("succeeded", "inserted=2").warnings())
        .isEmpty();
    drover
        .load("n\n3\n", table, "key: [n], clear: true")
        .is("succeeded", "inserted=1 deleted=3")
        .post("undo")
        .ended()
        .is("succeeded");
    assertThat(schema.sql("SELECT n FROM t ORDER BY my_row_id")).containsExactly("1", "1", "2");
  }

  @Test
  void aLongLoadOnMySqlTakesASecondConnection() {
    SqlServer.Schema schema = SqlServer.MYSQL.newDatabase();
    schema.sql("CREATE TABLE t (id INT PRIMARY KEY, n INT)", "INSERT INTO t VALUES (160, 9)");
    String records =
        IntStream.range(0, 200).mapToObj(n -> n + ",1").collect(joining("\n", "id,n\n", "\n"));
    Hold hold =
        Hold.of(
            drover, drover.read(records), Drover.into(table("t", schema)) + ", transactionSize: 2");

    Run run = hold.startUntil(150);
    List<String> others =
        schema.sql(
            "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND id <>"
                + " CONNECTION_ID()");
    hold.release();

    run.ended().is("succeeded", "inserted=199 updated=1");
    assertThat(others).hasSize(2);
    assertThat(schema.sql("SELECT COUNT(*), SUM(n) FROM t")).containsExactly("200|200");
  }
}
