package dev.drover.consumer.table.lists;

import static dev.drover.testing.Drover.SKIP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.definition.DefinitionText;
import dev.drover.definition.Json;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.util.List;
import java.util.function.Function;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExistingHistoryTest {
  private static final String HEADER = "code,price,since,until";

  private final Drover drover = Harness.drover();

  @ParameterizedTest
  @EnumSource(SqlServer.class)
  void aVersionKeepsItsRowAndTheFactsThatReferToIt(SqlServer server) {
    Dimension dim = Dimension.in(drover, server);
    SqlServer.Schema schema = dim.schema();
    String rows = "SELECT sk, code, price, note FROM dim ORDER BY code, since";
    dim.list(1, "A,1 B,1").is("succeeded", "inserted=2");
    dim.list(20, "A,1 B,1");
    schema.sql(
        "CREATE TABLE fact (sk INT, FOREIGN KEY (sk) REFERENCES dim (sk))",
        "INSERT INTO fact VALUES (1), (2)",
        "UPDATE dim SET note = CASE WHEN code = 'A' THEN 'kept' END");
    List<String> before = drover.rows(dim.id());
    Run late = dim.list(10, "A,2").is("succeeded", "inserted=1 closed=1");
    assertThat(schema.sql(rows))
        .containsExactly("1|A|1|kept", "4|A|2|new", "3|A|1|kept", "2|B|1|", "5|B|1|");
    assertThat(dim.history("?asOf=9999-12-31")).isEqualTo("A=1 20-, B=1 20-");

    Run corrected = dim.list(10, "A,3").is("succeeded", "updated=1");
    schema.sql("INSERT INTO fact VALUES (4)");
    assertThat(dim.list(10, "A,1", SKIP).errors()).containsExactly("2:CONSTRAINT_VIOLATED");
    corrected.post("undo").ended().is("succeeded");
    late.post("undo").ended().is("UNDO_CONFLICT");
    schema.sql("DELETE FROM fact WHERE sk = 4");
    Run undo = late.post("undo").ended().is("succeeded");
    assertThat(drover.rows(dim.id())).isEqualTo(before);
    undo.post("undo").ended().is("succeeded");
    assertThat(schema.sql(rows))
        .containsExactly("1|A|1|kept", "4|A|2|new", "3|A|1|kept", "2|B|1|", "5|B|1|");
  }

  @ParameterizedTest
  @EnumSource(SqlServer.class)
  void theOtherWaysToLoadVersionsWorkThereToo(SqlServer server) {
    Dimension dim = Dimension.in(drover, server);
    drover
        .run(
            dim.task(
                HEADER,
                "A,1,2026-01-01,3000-01-01 A,2,2026-01-05,2026-01-09 A,3,2026-01-05,2026-01-07"
                    + " B,1,2026-01-01,",
                "intersectingPeriods: true"))
        .is("succeeded", "inserted=4 deleted=1");
    Run bad =
        drover
            .run(
                dim.task(
                    HEADER,
                    "A,x,2026-01-11, C,1,9999-12-31,",
                    "untilNext: true, closeMissing: 'Date(2026, 1, 11)', " + SKIP))
            .is("partial", "skipped=2 closed=1");
    assertThat(bad.errors()).containsExactly("2:BAD_VALUE", "3:BAD_PERIOD");
    bad.replay("{'source': 'read', 'row': 2, 'values': {'price': '4'}}")
        .is("partial", "inserted=1 skipped=1");
    String history = "A=1 1-5, A=3 5-7, A=1 9-11, A=4 11-, B=1 1-11";
    assertThat(dim.history()).isEqualTo(history);

    String copy = drover.table("code, price integer", "");
    drover.runSteps(
        "id: read, type: provider, asOf: 'Date(2026, 1, 12)', object: " + dim.id(),
        Drover.into(copy));
    assertThat(drover.rows(copy)).containsExactly("A|4");

    List<String> before = drover.rows(dim.id());
    Run whole =
        drover
            .run(
                dim.task(
                    HEADER, "A,4,2026-01-11,9999-12-31 B,2,2026-01-03,", "method: replace-all"))
            .is("succeeded", "inserted=1 unchanged=1 deleted=4");
    assertThat(dim.history()).isEqualTo("A=4 11-, B=2 3-");
    whole.post("undo").ended().is("succeeded");
    assertThat(drover.rows(dim.id())).isEqualTo(before);
  }

  @Test
  void keysAreWhatTheCollationSays() {
    Dimension dim = Dimension.in(drover, SqlServer.MARIADB);
    drover
        .run(
            dim.task(
                HEADER,
                "a,1,2026-01-01,2026-01-09 A,2,2026-01-05,2026-01-07 b,1,2026-01-01,",
                SKIP))
        .is("partial", "inserted=2 skipped=1");
    dim.list(3, "A,2 B,1 b,3").is("succeeded", "inserted=2 unchanged=1");
    assertThat(dim.history()).isEqualTo("a=1 1-3, a=2 3-, b=1 1-3, b=3 3-");
  }

  @Test
  void datesGoWhenTheOwnerEmptiesTheTable() {
    Dimension dim = Dimension.in(drover, SqlServer.POSTGRESQL);
    dim.list(20, "A,1");
    dim.schema().sql("TRUNCATE dim");
    dim.list(5, "A,2");
    dim.list(10, "A,3");
    assertThat(dim.history()).isEqualTo("A=2 5-10, A=3 10-");
  }

  private Dimension existing(String keys, String... statements) {
    SqlServer.Schema schema = SqlServer.POSTGRESQL.newDatabase();
    schema.sql(statements);
    return new Dimension(
        drover,
        drover.define(
            "dictionary",
            "table: dwh.dim, connection: %s, %s"
                .formatted(drover.connection("connection", schema.url()), keys)),
        schema);
  }

  @Test
  void whatOthersHaveStoredIsNotMadeWorse() {
    Dimension dim =
        existing(
            Dimension.PERIOD,
            "CREATE SCHEMA dwh",
            "CREATE TABLE dwh.dim (code TEXT, price INT, since DATE, until DATE)",
            "INSERT INTO dwh.dim VALUES ('A', 1, '2026-01-02', 'infinity'), ('A', 0, '2026-01-02',"
                + " '2026-01-02'), ('B', 1, '2026-01-01', NULL), ('B', 2, '2026-01-02', NULL),"
                + " ('C', 1, NULL, '2026-01-02'), ('C', 2, '2026-01-02', NULL)");
    List<String> before = dim.schema().sql("SELECT * FROM dwh.dim");
    Run run = dim.list(5, "A,2 B,3 C,2", SKIP).is("partial", "inserted=1 unchanged=1 skipped=1");
    assertThat(run.errors()).containsExactly("3:PERIOD_OVERLAP");
    assertThat(dim.schema().sql("SELECT price, until FROM dwh.dim WHERE code = 'A' ORDER BY 1"))
        .containsExactly("0|2026-01-02", "1|2026-01-05", "2|");
    assertThat(
            drover.items("/api/objects/" + dim.id() + "/rows?key=C", 1).stream().map(Drover::line))
        .containsExactly("C|1||2026-01-02", "C|2|2026-01-02|");
    run.post("undo").ended().is("succeeded");
    assertThat(dim.schema().sql("SELECT * FROM dwh.dim"))
        .containsExactlyInAnyOrderElementsOf(before);
  }

  @Test
  void aHierarchyWithHistoryUnderATrigger() {
    Dimension dim =
        existing(
            "key: [code], parent: price, period: {start: since, end: until, open: 9999-12-31,"
                + " current: live}",
            "CREATE SCHEMA dwh",
            "CREATE TABLE dwh.dim (sk UUID PRIMARY KEY DEFAULT gen_random_uuid(), code TEXT, price"
                + " TEXT, since DATE, until DATE, live SMALLINT, loud TEXT)",
            "CREATE FUNCTION shout() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.loud ="
                + " NEW.code || NEW.live; RETURN NEW; END $$",
            "CREATE TRIGGER shout BEFORE INSERT OR UPDATE ON dwh.dim FOR EACH ROW EXECUTE FUNCTION"
                + " shout()");
    Run run =
        drover
            .run(
                dim.task(
                    HEADER,
                    "C,A,2026-01-01, C,A,2026-01-05,2026-01-07 A,,2026-01-01, A,C,2026-01-09,",
                    "untilNext: true, " + SKIP))
            .is("partial", "inserted=3 skipped=1");
    assertThat(run.errors()).containsExactly("5:PARENT_CYCLE");
    assertThat(dim.history()).isEqualTo("A= 1-, C=A 1-5, C=A 5-7, C=A 7-");
    dim.list(3, "C,A").is("succeeded", "updated=1 deleted=1").post("undo").ended().is("succeeded");
    run.post("undo").ended().is("succeeded");
    assertThat(dim.history()).isEmpty();
  }

  @Test
  void aDictionarysKeyNeedsNoUniqueIndex() {
    SqlServer.Schema schema = SqlServer.MARIADB.newDatabase();
    schema.sql(
        "CREATE TABLE dim (sk INT AUTO_INCREMENT PRIMARY KEY, code INT, price INT)",
        "INSERT INTO dim (code, price) VALUES (1, 1), (2, 1), (2, 2)");
    String dictionary =
        drover.define(
            "dictionary",
            "table: dim, key: [code], connection: "
                + drover.connection("connection", schema.url()));
    Run run =
        drover
            .load("code,price\n1,5\n2,5\n3,5\n", dictionary, SKIP)
            .is("partial", "inserted=1 updated=1 skipped=1");
    assertThat(drover.rows(dictionary)).containsExactly("1|1|5", "2|2|1", "3|2|2", "4|3|5");
    run.post("undo").ended().is("succeeded");
    assertThat(drover.rows(dictionary)).containsExactly("1|1|1", "2|2|1", "3|2|2");
  }

  @Test
  void aUserWhoMayCreateNoTableIsToldWhatToAskFor() {
    SqlServer.Schema schema = SqlServer.POSTGRESQL.newDatabase();
    String user = Drover.name("lister");
    schema.sql(
        "CREATE SCHEMA dwh",
        "CREATE TABLE dwh.dim (code TEXT, price INT, since DATE, until DATE)",
        "CREATE USER %s PASSWORD '%s'".formatted(user, SqlServer.PASSWORD),
        "GRANT USAGE ON SCHEMA dwh TO " + user,
        "GRANT ALL ON dwh.dim TO " + user);
    String connection =
        drover.define(
            "connection",
            "url: '%s', user: %s, password: {secret: SQL}".formatted(schema.url(), user));
    Dimension dim =
        new Dimension(
            drover,
            drover.define(
                "dictionary",
                "table: dwh.dim, connection: %s, %s".formatted(connection, Dimension.PERIOD)),
            null);
    drover.run(dim.task(HEADER, "A,1,2026-01-01,", "clear: true")).is("succeeded");
    String message = dim.list(20, "A,2").is("TARGET_UNSUITABLE", "").message();
    schema.sql(
        message.substring(message.indexOf("CREATE TABLE")),
        "GRANT ALL ON dwh._drover_list_date TO " + user);
    dim.list(20, "A,2").is("succeeded");
    dim.list(10, "A,3").is("succeeded");
    assertThat(dim.history()).isEqualTo("A=1 1-10, A=3 10-20, A=2 20-");
  }

  @Test
  void twoLinksToAnOlderRepositoryShareItsDatesAndItCanStillBeUpgraded() {
    SqlServer.Schema schema = SqlServer.MARIADB.newDatabase();
    FluentConfiguration migration =
        Flyway.configure().dataSource(schema.url(), SqlServer.USER, SqlServer.PASSWORD);
    migration.target("8").load().migrate();
    String source =
        Json.write(
            DefinitionText.parse(
                "{kind: dictionary, id: dim, %s, %s}"
                    .formatted(
                        Drover.fields("code, price integer, since date, until date"),
                        Dimension.PERIOD)));
    schema.sql(
        "INSERT INTO _drover_object (folded_id, id, kind, version, source, saved_at) VALUES ('dim', 'dim', 'dictionary', 1, '%s', NOW())"
            .formatted(source),
        "CREATE TABLE dim (code VARCHAR(255), price BIGINT, since DATE, until DATE)");
    Function<String, Dimension> linked =
        url ->
            new Dimension(
                drover,
                drover.define("shortcut", "target: dim, link: " + drover.connection("link", url)),
                null);
    linked.apply(schema.url()).list(20, "A,1").is("succeeded");
    migration.target("latest").load().migrate();
    Dimension dim = linked.apply(schema.url());
    Run late = dim.list(10, "A,2").is("succeeded");
    assertThat(dim.history()).isEqualTo("A=2 10-20, A=1 20-");
    late.post("undo").ended().is("succeeded");
    dim.list(5, "A,3");
    assertThat(dim.history()).isEqualTo("A=3 5-20, A=1 20-");
  }

  @Test
  void noVersionLiesBeyondTheDateThatStandsForNoEnd() {
    String id =
        drover.dictionary(
            "code, price integer, since date, until date",
            "key: [code], period: {start: since, end: until, open: 2099-12-31}");
    String records = "\nA,1,2100-01-01,\nB,1,2026-01-01,2100-01-01\nC,1,2026-01-01,9999-12-31\n";
    assertThat(drover.load(HEADER + records, id, SKIP).errors())
        .containsExactly("2:BAD_PERIOD", "3:BAD_PERIOD");
    drover.load("code,price\nC,2\n", id, "snapshot: 'Date(2100, 1, 1)'").is("BAD_PERIOD");
    assertThat(drover.rows(id)).containsExactly("C|1|2026-01-01|2099-12-31");
  }
}
