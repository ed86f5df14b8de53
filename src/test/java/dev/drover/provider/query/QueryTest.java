package dev.drover.provider.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Hold;
import dev.drover.testing.Processes;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class QueryTest {
  private final Drover drover = Harness.drover();

  private String query(SqlServer.Schema database, String sql) {
    return "id: read, type: provider, connection: %s, query: \"%s\""
        .formatted(drover.connection("connection", database.url()), sql);
  }

  private List<String> preview(String provider) {
    return Drover.ok(drover.tryTask("preview?step=read", Drover.steps(provider)))
        .path("items")
        .valueStream()
        .map(Drover::line)
        .toList();
  }

  @ParameterizedTest
  @EnumSource(SqlServer.class)
  void aQueryGivesWhatItsTableGives(SqlServer server) {
    SqlServer.Schema database = server.newDatabase();
    if (server == SqlServer.POSTGRESQL) {
      database.sql(
          "create table t (id serial primary key, a int8, b numeric(8,2), c float4, d float8, e"
              + " date, f timestamp, g timestamptz, h bool, i char(4), j text, k bytea, l uuid, m"
              + " jsonb, n time, o interval, p int[], q bit(3))",
          "insert into t values (1, -9223372036854775808, 2.50, 1234567, 0.1, '0001-01-01',"
              + " '2026-03-29 02:30:00.000001', '2026-01-01 12:00+02', true, 'ab', 'Ünï',"
              + " '\\x00ff', gen_random_uuid(), '{\"a\": 1}', '09:30', '1 day', '{1,2}', '101')",
          "insert into t (id) values (2)");
    } else {
      database.sql(
          "create table t (id int primary key, a bigint unsigned, b decimal(8,2), c float, d"
              + " double, e date, f datetime(6), g timestamp null, h bit(1), i char(4), j text, k"
              + " varbinary(4), l tinyint(1), m json, n time(2), o year, p enum('x'), q bit(64), r"
              + " int unsigned, s blob, u datetime, v mediumint) charset utf8mb4",
          "insert into t values (1, 18446744073709551615, 2.50, 1234567, 0.1, '1000-01-01',"
              + " '2026-03-29 02:30:00.000001', '2026-01-01 12:00', 1, 'ab', 'Ünï', x'00ff', 7,"
              + " '{\"a\": 1}', '-100:30:00.5', 2026, 'x', 0xffffffffffffffff, 4294967295, x'80',"
              + " '2026-01-01', -5)",
          "insert into t (id) values (2)");
    }

    assertThat(preview(query(database, "select * from t order by id")))
        .hasSize(2)
        .isEqualTo(preview("id: read, type: provider, object: " + drover.existing(database, "t")));
  }

  @Test
  void aZeroDateIsABadRecord() {
    SqlServer.Schema database = SqlServer.MARIADB.newDatabase();
    database.sql(
        "set sql_mode = ''",
        "create table t (id int, d date, m datetime)",
        "insert into t values (1, '0000-00-00', null), (2, null, '0000-00-00'), (3, '2026-00-01',"
            + " null), (4, null, '2026-01-00'), (5, null, null)");
    String target = drover.table("id integer, d date, m datetime", "key: [id]");

    Run run =
        drover.runSteps(
            query(database, "select * from t"), Drover.into(target) + ", " + Drover.SKIP);

    assertThat(run.is("partial", "inserted=1 skipped=4").errors())
        .allMatch(error -> error.endsWith("BAD_VALUE"));
  }

  @ParameterizedTest
  @EnumSource(SqlServer.class)
  void parametersAreBoundAndNothingCanBeChanged(SqlServer server) {
    SqlServer.Schema database = server.newDatabase();
    database.sql(
        "create table t (id int primary key, land varchar(20), day date)",
        "insert into t values (1, 'o''x', '2026-01-02'), (2, 'NO', '2026-01-02'), (3, 'o''x',"
            + " '2026-01-01')",
        server == SqlServer.POSTGRESQL
            ? "create function wipe() returns int language sql as 'delete from t; select 1'"
            : "create function wipe() returns int deterministic begin delete from t; return 1;"
                + " end");
    String target = drover.table("id integer", "key: [id]");
    String task =
        drover.define(
            "task",
            "parameters: [{id: land}, {id: since, type: date, default: 2026-01-02}], "
                + Drover.steps(
                    query(database, "select id from t where land = :land and day >= :Since"),
                    Drover.into(target)));

    drover
        .run(task, "{'parameters': {'land': 'x\\u0027 or \\u00271\\u0027=\\u00271'}}")
        .is("succeeded", "");
    drover.run(task, "{'parameters': {'land': 'o\\u0027x'}}").is("succeeded", "inserted=1");
    drover
        .runSteps(query(database, "select wipe() as id"), Drover.into(target))
        .is("DATABASE_REFUSED");

    assertThat(drover.rows(target)).containsExactly("1");
    assertThat(database.sql("select count(*) from t")).containsExactly("3");
  }

  @Test
  void whatCannotWorkIsRefusedOnSavingOrBeforeAnyWrite() {
    SqlServer.Schema database = SqlServer.POSTGRESQL.newDatabase();
    String target = drover.table("id integer", "key: [id]");

    assertThat(
            drover.problems(
                "task", Drover.steps(query(database, "select 1; commit; drop table t"))))
        .singleElement()
        .asString()
        .contains("one SELECT");
    assertThat(drover.problems("task", Drover.steps(query(database, "select :x"))))
        .singleElement()
        .asString()
        .startsWith("steps[0].query: Unknown parameter :x");
    assertThat(
            drover
                .runSteps(query(database, "select 1 as id, 2 as id"), Drover.into(target))
                .is("COLUMN_NOT_FOUND")
                .message())
        .contains("with AS");
    drover
        .runSteps(
            query(database, "select 1 / (3 - n) as id from generate_series(1, 5) n"),
            Drover.into(target))
        .is("DATABASE_REFUSED");
    assertThat(drover.rows(target)).isEmpty();
  }

  @Test
  void aResumeGoesOnWithTheResultThatItBeganWith() {
    SqlServer.Schema database = SqlServer.POSTGRESQL.newDatabase();
    database.sql("create table t as select generate_series(1, 6) as id");
    String target = drover.table("id integer", "");
    String task =
        drover.define(
            "task",
            Hold.handler(drover)
                + ", "
                + Drover.steps(
                    query(database, "select id from t order by random()"),
                    Drover.into(target) + ", transactionSize: 2"));
    Hold hold = new Hold(drover, task);
    Run run = hold.cancel(hold.startUntil(2));
    database.sql("drop table t");

    run.post("resume").ended().is("succeeded", "inserted=6");

    assertThat(drover.rows(target)).containsExactlyInAnyOrder("1", "2", "3", "4", "5", "6");
  }

  @Test
  void aResumeWithNothingCommittedSeesTheCorrectedSource() {
    SqlServer.Schema database = SqlServer.POSTGRESQL.newDatabase();
    database.sql("create table t as select 'x' as id");
    Run run =
        drover
            .runSteps(
                query(database, "select id from t"), Drover.into(drover.table("id integer", "")))
            .is("BAD_VALUE");
    database.sql("update t set id = '1'");

    run.post("resume").ended().is("succeeded", "inserted=1");
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void aCancelStopsTheQueryInItsServer(SqlServer server) {
    SqlServer.Schema database = server.newDatabase();
    boolean isPostgres = server == SqlServer.POSTGRESQL;
    String active =
        isPostgres
            ? "select 1 from pg_stat_activity where wait_event = 'PgSleep' and datname ="
                + " current_database()"
            : "select 1 from information_schema.processlist where state = 'User sleep' and db ="
                + " database()";
    Run run =
        drover.begin(
            drover.task(
                query(
                    database, "select %s(900) as id".formatted(isPostgres ? "pg_sleep" : "sleep")),
                Drover.into(drover.table("id", ""))));
    Processes.await("the query", () -> !database.sql(active).isEmpty());

    run.post("cancel").ended().is("cancelled");

    assertThat(database.sql(active)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL"})
  void computedBitsAndLongListsComeWhole(SqlServer server) {
    SqlServer.Schema database = server.newDatabase();
    database.sql(
        "create table t (id int, b bit(8), f bit(1))",
        "insert into t values (1, 200, 1), (2, 49, 0)");

    assertThat(
            preview(
                query(
                    database,
                    "select b, (select b from t where id = 1) s, if(id > 0, b, null) i, ifnull(f,"
                        + " f) f from t order by id desc")))
        .containsExactly("49|200|49|false", "200|200|200|true");
    assertThat(
            preview(query(database, "select length(group_concat(repeat('x', 600000))) n from t")))
        .containsExactly("1200001");
    drover
        .runSteps(
            query(database, "select repeat('x', 2000000000) v"),
            Drover.into(drover.table("v text", "")))
        .is("DATABASE_REFUSED");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "POSTGRESQL|01.03.2026|date|2026-03-01",
        "POSTGRESQL|2026-03-01T10:00:00+02:00|datetime|2026-03-01T08:00:00",
        "MARIADB|1,5|real|1.5"
      })
  void aParameterThatTheDatabaseWouldMisreadNeedsAType(
      SqlServer server, String text, String type, String value) {
    String table = drover.table("v " + type, "");
    String steps =
        Drover.steps(
            query(
                server.newDatabase(),
                "select cast(:p as %s) v"
                    .formatted(
                        Map.of("date", "date", "datetime", "timestamp", "real", "decimal(2,1)")
                            .get(type))),
            Drover.into(table));
    String given = "{'parameters': {'p': '%s'}}".formatted(text);

    drover
        .run(drover.define("task", "parameters: [{id: p}], " + steps), given)
        .is("INVALID_PARAMETER");
    drover
        .run(
            drover.define("task", "parameters: [{id: p, type: %s}], ".formatted(type) + steps),
            given)
        .is("succeeded");

    assertThat(drover.rows(table)).containsExactly(value);
  }
}
