package dev.drover.consumer.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Hold;
import dev.drover.testing.Processes;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What others do to a table of another database while a load into it stands still. */
class SameTableTest {
  private static final String KEYED = "(id int primary key, v varchar(9))";
  private static final String KEYLESS = "(id int, v varchar(9))";
  private static final Map<SqlServer, SqlServer.Schema> DATABASES = new EnumMap<>(SqlServer.class);

  private final Drover drover = Harness.drover();
  private SqlServer.Schema database;
  private String table;
  private Hold hold;

  private void create(SqlServer server, String columns) {
    database = DATABASES.computeIfAbsent(server, SqlServer::newDatabase);
    table = Drover.name("t");
    sql("create table %s " + columns);
  }

  private List<String> sql(String... statements) {
    return database.sql(
        Stream.of(statements).map(text -> text.replace("%s", table)).toArray(String[]::new));
  }

  private Run held() {
    return held(drover.connection("connection", database.url()));
  }

  private Run held(String connection) {
    return held(connection, "id,v\n1,a\n2,b\n3,c\n4,d\n");
  }

  private Run held(String connection, String records) {
    String object =
        drover.define("table", "connection: %s, table: %s".formatted(connection, table));
    hold =
        Hold.of(
            drover,
            drover.read(records),
            Drover.into(object) + ", transactionSize: 2, undo: false");
    return hold.startUntil(2);
  }

  private Run stopped() {
    Run run = held();
    return hold.cancel(run);
  }

  @ParameterizedTest
  @EnumSource
  void aResumeWaitsUntilTheTableIsPutBack(SqlServer server) {
    create(server, KEYED);
    Run run = stopped();
    sql("alter table %s rename to %s_away", "create table %s " + KEYED);
    run.post("resume").ended().is("TARGET_CHANGED");
    assertThat(sql("select * from %s")).isEmpty();
    sql("drop table %s", "alter table %s_away rename to %s");
    run.post("resume").ended().is("succeeded", "inserted=4");
    assertThat(sql("select id from %s")).hasSize(4);
  }

  @ParameterizedTest
  @EnumSource
  void aTableMadeAgainFromOlderRowsIsAnother(SqlServer server) {
    for (String columns : List.of(KEYED, KEYLESS)) {
      String older = "(1, 'x'), (2, 'x'), (9, 'x')";
      create(server, columns);
      sql("insert into %s values " + older);
      Run run = stopped();
      sql("drop table %s", "create table %s " + columns, "insert into %s values " + older);
      run.post("resume").ended().is("TARGET_CHANGED");
      assertThat(sql("select v from %s")).containsOnly("x");
    }
  }

  @ParameterizedTest
  @EnumSource
  void maintenanceDoesNoHarm(SqlServer server) {
    for (String columns : List.of(KEYED, KEYLESS)) {
      create(server, columns);
      Run run = stopped();
      sql("create index %s_v on %s (v)", "update %s set v = 'z' where id = 1");
      if (server == SqlServer.POSTGRESQL) {
        sql("vacuum full analyze %s");
      } else {
        sql("optimize table %s", "analyze table %s");
      }
      run.post("resume").ended().is("succeeded", "inserted=4");
      assertThat(sql("select id from %s")).hasSize(4);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void aUserWhoMayOnlyAppendGoesOnAfterMaintenance(SqlServer server) {
    create(server, KEYLESS);
    boolean isPostgres = server == SqlServer.POSTGRESQL;
    String user = isPostgres ? "%s" : "%s@'127.0.0.1'";
    sql(
        "create user "
            + user
            + (isPostgres ? " password '" : " identified by '")
            + SqlServer.PASSWORD
            + "'",
        "grant insert on %s to " + user);
    Run run =
        held(
            drover.define(
                "connection",
                "url: '%s', user: %s, password: {secret: SQL}".formatted(database.url(), table)));
    hold.cancel(run);
    sql(isPostgres ? "vacuum full %s" : "optimize table %s");
    run.post("resume").ended().is("succeeded", "inserted=4");
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void rowsMayBeTakenOutOfTheSameTableButItMayNotBeReplacedUnderALiveRun(SqlServer server) {
    create(server, KEYLESS);
    database.awaitSureStamp(table);
    Run drained = stopped();
    sql("delete from %s");
    drained.post("resume").ended().is("succeeded", "inserted=4");

    Run live = held();
    sql("drop table %s", "create table %s " + KEYLESS);
    hold.release();
    live.ended().is("TARGET_CHANGED");
    assertThat(sql("select * from %s")).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aCopyOfOnlyTheLastRowsIsAnother(SqlServer server) {
    create(server, KEYED);
    Run run = stopped();
    sql("drop table %s", "create table %s " + KEYED, "insert into %s values (2, 'b')");
    run.post("resume").ended().is("TARGET_CHANGED");
    assertThat(sql("select id from %s")).containsExactly("2");
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void aKeyedTableThatWasEmptiedIsAnotherEvenIfNothingWasWritten(SqlServer server) {
    for (String stored : List.of("(1, 'a'), (2, 'b')", "(1, 'x'), (2, 'x')", "(8, 'x')")) {
      create(server, KEYED);
      sql("insert into %s values " + stored);
      Run run = stopped();

      sql("delete from %s");

      run.post("resume").ended().is("TARGET_CHANGED");
      assertThat(sql("select id from %s")).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSwapThatTheNextTransactionHasToWaitForIsNoticed(SqlServer server) throws SQLException {
    create(server, KEYED);
    String older = "(1, 'x'), (2, 'x'), (3, 'x'), (4, 'x')";
    sql("insert into %s values " + older);
    database.awaitSureStamp(table);
    sql("create table %s_new " + KEYED, "insert into %s_new values " + older);
    Run run = held();
    try (Connection other = database.connect();
        Statement reading = other.createStatement()) {
      other.setAutoCommit(false);
      reading.execute("select * from " + table);
      CompletableFuture<?> swapping =
          CompletableFuture.runAsync(
              () ->
                  sql(
                      server == SqlServer.POSTGRESQL
                          ? "alter table %s rename to %s_old; alter table %s_new rename to %s"
                          : "rename table %s to %s_old, %s_new to %s"));
      Processes.await("the swap to wait", () -> database.tableWaits() == 1);
      hold.release();
      Processes.await("the load to wait behind it", () -> database.tableWaits() == 2);
      other.commit();
      swapping.join();
    }
    run.ended().is("TARGET_CHANGED", "updated=2");
    assertThat(sql("select v from %s")).containsOnly("x");
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void aKeyedTableThatIsTruncatedUnderALiveRunIsAnother(SqlServer server) {
    create(server, KEYED);
    database.awaitSureStamp(table);
    Run run = held(drover.connection("connection", database.url()), "id,v\n1,a\n2,b\n2,c\n3,d\n");

    sql("truncate table %s", "insert into %s values (9, 'x')");
    hold.release();

    run.ended().is("TARGET_CHANGED", "inserted=2");
    assertThat(sql("select id from %s")).containsExactly("9");
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void aViewThatIsLoadedByKeyMayNotBeEmptiedEither(SqlServer server) {
    create(server, KEYED);
    sql("alter table %s rename to %s_base", "create view %s as select * from %s_base");
    hold =
        Hold.of(
            drover,
            drover.read("id,v\n1,a\n2,b\n3,c\n4,d\n"),
            Drover.into(drover.existing(database, table)) + ", key: [id], transactionSize: 2");
    Run run = hold.startUntil(2);

    sql("truncate table %s_base");
    hold.release();

    run.ended().is("TARGET_CHANGED", "inserted=2");
    assertThat(sql("select id from %s")).isEmpty();
  }

  @Test
  void aPartitionedTableMayBeDrainedAndGrowButNotBeTruncated() {
    create(SqlServer.POSTGRESQL, KEYLESS + " partition by range (id)");
    sql("create table %s_1 partition of %s for values from (0) to (100)");
    Run drained = stopped();
    sql("delete from %s", "create table %s_2 partition of %s default");
    drained.post("resume").ended().is("succeeded", "inserted=4");

    Run live = held();
    sql("truncate %s");
    hold.release();
    live.ended().is("TARGET_CHANGED", "inserted=2");
    assertThat(sql("select id from %s")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"truncate %s_2_a", "drop table %s_2_a", "alter table %s detach partition %s_2"})
  void onlyAPartitionWithoutTheRunsRowsMayBeEmptied(String emptying) {
    for (String columns : List.of(KEYED, KEYLESS)) {
      create(SqlServer.POSTGRESQL, columns + " partition by range (id)");
      sql(
          "create table %s_0 partition of %s for values from (-9) to (0)",
          "create table %s_1 partition of %s for values from (3) to (9)",
          "create table %s_2 partition of %s for values from (0) to (3) partition by range (id)",
          "create table %s_2_a partition of %s_2 default");
      Run spared = held();
      sql("drop table %s_0");
      hold.release();
      spared.ended().is("succeeded", "inserted=4");

      sql("truncate %s");
      Run emptied = held();
      sql(emptying);
      hold.release();
      emptied.ended().is("TARGET_CHANGED", "inserted=2");
      assertThat(sql("select id from %s")).isEmpty();
    }
  }

  @Test
  void othersMayDeleteTheRowsThatALiveRunWroteLast() {
    create(SqlServer.MARIADB, KEYED);
    sql("insert into %s values (8, 'x'), (9, 'x')");
    database.awaitSureStamp(table);
    Run run = held();

    sql("delete from %s where id < 8");
    hold.release();

    run.ended().is("succeeded", "inserted=4");
  }

  @ParameterizedTest
  @EnumSource
  void aNewTableMayNotBeReplacedEither(SqlServer server) {
    for (String columns : List.of(KEYED, KEYLESS)) {
      create(server, columns);
      Run run = held();

      sql("drop table %s", "create table %s " + columns);
      hold.release();

      run.ended().is("TARGET_CHANGED", "inserted=2");
      assertThat(sql("select id from %s")).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aTableThatIsDroppedIsNamedAsTheCause(SqlServer server) {
    create(server, KEYED);
    Run run = held();
    sql("drop table %s");
    hold.release();
    run.ended().is("TARGET_CHANGED");
  }

  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "POSTGRESQL"})
  void maintenanceDoesNoHarmThoughTheNextTransactionChangesTheSameRows(SqlServer server) {
    create(server, KEYED);
    sql("insert into %s values (1, 'x'), (2, 'x')");
    database.awaitSureStamp(table);
    Run run = held(drover.connection("connection", database.url()), "id,v\n1,a\n2,b\n1,c\n2,d\n");

    sql(server == SqlServer.POSTGRESQL ? "vacuum full %s" : "optimize table %s");
    hold.release();

    run.ended().is("succeeded", "updated=4");
    assertThat(sql("select v from %s order by id")).containsExactly("c", "d");
  }
}
