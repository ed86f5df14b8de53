package dev.drover.repository;

import static dev.drover.testing.Drover.into;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(SqlServer.class)
class MadeElsewhereTest {
  private static final String EVERY_TYPE =
      "code string(5), n integer, price real(8.2), ratio real, day date, at datetime, live boolean,"
          + " note text";

  @org.junit.jupiter.params.Parameter SqlServer server;
  private Drover drover;
  private SqlServer.Schema schema;
  private String there;

  @BeforeEach
  void newDatabase() {
    drover = Harness.drover();
    schema = server.newDatabase();
    there = "table: item, connection: " + drover.connection("connection", schema.url()) + ", ";
  }

  private boolean isCreated() {
    try {
      schema.sql("SELECT 1 FROM item");
      return true;
    } catch (IllegalStateException missing) {
      return false;
    }
  }

  private int redefine(String table, String columns, String keys) {
    return drover.put("table", table, Drover.fields(columns) + ", " + there + keys).statusCode();
  }

  @Test
  void theFirstRealRunCreatesItWithExactKeys() {
    String table = drover.table(EVERY_TYPE, there + "key: [code], unique: [[n]]");
    String task =
        drover.task(
            drover.read(
"""
code,n,price,ratio,day,at,live,note
mw,1,2.505,0.5,2024-03-01,2024-03-01T09:30:00.000001,yes,😀
MW,2,,,,,no,
"mw ",3,,,,,,
x,1,,,,,,
"""),
            into(table) + ", " + Drover.SKIP);
    assertThat(drover.rows(table)).isEmpty();
    Drover.ok(
        drover.tryTask(
            "preview?step=read",
            Drover.steps("id: read, type: provider, where: n > 1, object: " + table)));
    Run dry = drover.dryRun(task);
    assertThat(dry.warnings()).contains("would create the table \"item\"");
    assertThat(isCreated()).isFalse();

    Run real = drover.run(task).is("partial", "inserted=3 skipped=1");
    assertThat(real.account()).isEqualTo(dry.account());
    assertThat(drover.service().log()).doesNotContain(table + " was changed");
    assertThat(drover.rows(table))
        .containsExactly(
            "MW|2|||||false|",
            "mw|1|2.51|0.5|2024-03-01|2024-03-01T09:30:00.000001|true|😀",
            "mw |3||||||");
    assertThatThrownBy(() -> schema.sql("INSERT INTO item (code, n) VALUES ('y', 1)"))
        .hasMessageMatching("(?is).*duplicate.*");
    drover.run(task).is("partial", "unchanged=3 skipped=1");

    drover.request().delete("/api/objects/" + task).then().statusCode(204);
    drover.request().delete("/api/objects/" + table).then().statusCode(204);
    assertThat(schema.sql("SELECT COUNT(*) FROM item")).containsExactly("3");
  }

  @Test
  void aVersionedHierarchyKeepsItsRules() {
    String dictionary =
        drover.dictionary(
            "code string(5), up string(5), tag string(5), since date, until date",
            there + "key: [code], parent: up, unique: [[tag]], period: {start: since, end: until}");
    String task =
        drover.task(
            drover.read(
"""
code,up,tag,since,until
b,a,x,2024-01-01,2024-02-01
a,,y,,
b,a,x,2024-02-01,
c,a,x,2024-03-01,
"""),
            into(dictionary) + ", " + Drover.SKIP);
    Run dry = drover.dryRun(task);
    Run real = drover.run(task).is("partial", "inserted=3 skipped=1");
    assertThat(real.errors()).containsExactly("5:CONSTRAINT_VIOLATED");
    assertThat(real.account()).isEqualTo(dry.account());
  }

  @Test
  void aRedefinitionLosesNoValue() {
    String table =
        drover.table(
            "id integer, name string(3), spare, live boolean, at datetime, n string(5)",
            there + "key: [id]");
    drover
        .load("id,name,live,at,n\n1,abc,true,2024-03-01T09:30:00,7\n2,abc,false,,8\n", table, "")
        .is("succeeded");
    String rest = ", live boolean, at datetime, n string(5)";
    assertThat(redefine(table, "id integer, name string(2)" + rest, "key: [id]")).isEqualTo(409);
    assertThat(redefine(table, "id integer" + rest, "key: [id]")).isEqualTo(409);
    assertThat(redefine(table, "id integer, name string(3)" + rest, "key: [name]")).isEqualTo(409);
    assertThat(redefine(table, "id integer, name string(3), more required" + rest, "key: [id]"))
        .isEqualTo(409);

    assertThat(redefine(table, "id integer, name string(6), more date" + rest, "key: [id]"))
        .isEqualTo(200);
    schema.sql("UPDATE item SET name = 'abcdef', more = '2024-01-01' WHERE id = 2");
    assertThatThrownBy(() -> schema.sql("SELECT spare FROM item")).hasMessageContaining("spare");

    assertThat(
            redefine(
                table,
                "n integer, id real(30.1), name text required, more datetime, live string(5), at"
                    + " string(30)",
                "key: [n], unique: [[live]]"))
        .isEqualTo(200);
    assertThat(drover.rows(table))
        .containsExactly(
            "7|1.0|abc||true|2024-03-01T09:30:00", "8|2.0|abcdef|2024-01-01T00:00:00|false|");
    drover.load("n,id,name,live\n9,1,x,maybe\n", table, "").is("succeeded", "inserted=1");
    assertThatThrownBy(() -> schema.sql("INSERT INTO item (n, name) VALUES (9, 'y')"))
        .hasMessageMatching("(?is).*duplicate.*");

    schema.sql("DELETE FROM item");
    assertThat(redefine(table, "live date, n boolean, name integer", "key: [name]")).isEqualTo(200);
    drover.load("live,n,name\n2024-01-01,yes,5\n", table, "").is("succeeded", "inserted=1");
    assertThat(drover.rows(table)).containsExactly("2024-01-01|true|5");
  }

  @Test
  void aTableThatIsThereIsWidenedOrRefused() {
    schema.sql(
        "CREATE TABLE item (id INT PRIMARY KEY, name VARCHAR(3) DEFAULT 'a,b' NOT NULL, price"
            + " DECIMAL(5,3), kept INT)",
        "INSERT INTO item VALUES (1, 'old', 1.234, 7)");
    Run refused =
        drover.load(
            "id,name\n2,5\n", drover.table("id integer, name integer", there + "key: [name]"), "");
    assertThat(refused.is("TARGET_UNSUITABLE").message())
        .contains("its column \"name\"", "no primary or unique key of name");

    String table =
        drover.table("id integer, name string(9), price real(8.2), born date", there + "key: [id]");
    Run run =
        drover
            .load("id,name,price,born\n2,much more,123456.789,2024-01-01\n", table, "")
            .is("succeeded");
    assertThat(run.warnings()).contains("\"born\" added", "\"name\" widened", "\"price\" widened");
    schema.sql("INSERT INTO item (id) VALUES (3)");
    assertThat(drover.rows(table))
        .containsExactly("1|old|1.234||7", "2|much more|123456.79|2024-01-01|", "3|a,b|||");
    assertThat(drover.service().log()).doesNotContain(table + " was changed");
  }

  @Test
  void aColumnThatIsNarrowedOrConvertedKeepsItsDefaultAndCollation() {
    schema.sql(
        "CREATE TABLE item (id INT PRIMARY KEY, name VARCHAR(9) DEFAULT 'new' CHECK (name <>"
            + " 'bad'), n DECIMAL(5,2) DEFAULT 7)",
        "INSERT INTO item VALUES (1, 'old', 1)");
    String table = drover.table("id integer, name string(9), n real(5.2)", there + "key: [id]");
    String equal = "SELECT COUNT(*) FROM item WHERE name = 'OLD'";
    List<String> before = schema.sql(equal);
    assertThat(redefine(table, "id integer, name string(5), n integer", "key: [id]"))
        .isEqualTo(200);
    drover.load("id\n2\n", table, "").is("succeeded");
    drover.load("id,name\n3,bad\n", table, "").is("CONSTRAINT_VIOLATED");
    assertThat(drover.rows(table)).containsExactly("1|old|1", "2|new|7");
    assertThat(schema.sql(equal)).isEqualTo(before);
  }

  @Test
  void newColumnsAreNamedByHeadersAndUndoneToNull() {
    schema.sql("CREATE TABLE item (id INT PRIMARY KEY)", "INSERT INTO item VALUES (1)");
    String table = drover.define("table", there);
    String odd = "\"1 \"\"a`b'; drop table item --?%s\\\"";
    String task =
        drover.task(
            drover.read("id,phone," + odd + ",名前\n1,0042,x,y\n"),
            into(table) + ", newColumns: add");
    Run dry = drover.dryRun(task);
    assertThat(dry.warnings()).contains("would add new columns");
    assertThat(schema.sql("SELECT * FROM item")).containsExactly("1");
    Run real = drover.run(task).is("succeeded", "updated=1");
    assertThat(real.warnings()).contains("New columns were added", "phone as text");
    assertThat(real.account()).isEqualTo(dry.account());
    assertThat(drover.service().log()).doesNotContain(table + " was changed");

    drover
        .load("名前," + odd + ",id\ny,x,1\n", table, "newColumns: add")
        .is("succeeded", "unchanged=1");
    assertThat(schema.sql("SELECT * FROM item")).containsExactly("1|0042|x|y");
    real.post("undo?wait=60").is("succeeded");
    assertThat(schema.sql("SELECT * FROM item")).containsExactly("1|||");
    drover
        .load("id," + "9".repeat(70) + "\n1,x\n", table, "newColumns: add")
        .is("FIELD_NOT_LINKED");
  }

  @Test
  void aNewColumnLosesNoDecimalsOfAQuery() {
    schema.sql(
        "CREATE TABLE item (id INT PRIMARY KEY)",
        "CREATE TABLE source (id INT, fine DECIMAL(40,30), rate DECIMAL(9,6))",
        "INSERT INTO source VALUES (1, 0.123456789012345678901234567891, 0.004321)");
    String load = into(drover.define("table", there)) + ", newColumns: add";
    String query =
        "id: read, type: provider, connection: %s, query: 'select id, fine, rate from source', "
            .formatted(drover.connection("connection", schema.url()));

    drover.runSteps(query + Drover.fields("id integer, rate real(9.2)"), load).is("succeeded");
    drover.runSteps(query + Drover.fields("id integer, rate real(9.6)"), load).is("TOO_LONG");
    drover.runSteps(query, load + ", map: {rate: 'Round(rate, 2)'}").is("succeeded");

    assertThat(schema.sql("SELECT fine FROM item"))
        .containsExactly("0.123456789012345678901234567891");
  }

  @Test
  void aDryRunsLaterChainsSeeTheNewColumns() {
    schema.sql(
        "CREATE TABLE item (id INT PRIMARY KEY, kept INT)", "INSERT INTO item VALUES (1, 7)");
    String table = drover.table("id integer", there + "key: [id]");
    String add = ", newColumns: add, type: consumer, object: " + table;
    String task =
        drover.task(
            drover.read("id,a\n1,x\n2,y\n"),
            "id: load, from: read" + add,
            "id: more, type: provider, file: " + drover.csv("id,a,b\n1,x,\n2,y,z\n"),
            "id: again, from: more" + add);
    Run dry = drover.dryRun(task);
    Run real = drover.run(task).is("succeeded");
    assertThat(dry.is("succeeded").counts("again"))
        .isEqualTo(real.counts("again"))
        .isEqualTo("updated=1 unchanged=1");
    assertThat(drover.rows(table)).containsExactly("1|x||7", "2|y|z|");
  }

  @Test
  void whileItsDatabaseIsOutOfReachItCanOnlyGrow() {
    String connection = Drover.name("connection");
    String keys =
        "url: '%s', user: drover, password: {secret: SQL}, autoconnect: ".formatted(schema.url());
    Drover.ok(drover.put("connection", connection, keys + true));
    there = "table: item, connection: " + connection + ", ";
    String table = drover.table("id integer, name string(2)", there + "key: [id]");
    drover.load("id,name\n1,ab\n", table, "").is("succeeded");
    Drover.ok(drover.put("connection", connection, keys + false));
    assertThat(redefine(table, "id integer", "key: [id]")).isGreaterThanOrEqualTo(400);
    assertThat(redefine(table, "id integer, name string(4), live boolean", "key: [id]"))
        .isEqualTo(200);
    Drover.ok(drover.put("connection", connection, keys + true));
    assertThat(drover.rows(table)).containsExactly("1|ab|");
    drover.load("id,name,live\n1,abcd,no\n", table, "").is("succeeded", "updated=1");
  }
}
