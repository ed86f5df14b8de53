package dev.drover.consumer.table.write;

import static dev.drover.testing.Drover.SKIP;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.drover.testing.CuttingProxy;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Hold;
import dev.drover.testing.Processes;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A load that begins each transaction on a spare connection must leave what one connection does.
 */
@ParameterizedClass
@EnumSource(names = {"MARIADB", "POSTGRESQL"})
class HeadStartTest {
  /** With transactions of two, enough for the spare connection to be in use long before the end. */
  private static final int RECORDS = 200;

  private static final String IN_TWOS = "transactionSize: 2";

  private final Drover drover = Harness.drover();
  private final boolean isPostgres;
  private final SqlServer.Schema schema;

  HeadStartTest(SqlServer server) {
    this.isPostgres = server == SqlServer.POSTGRESQL;
    this.schema = server.newDatabase();
  }

  /** Its column {@code via} notes the connection that has added each row. */
  private String create(String columns) {
    String name = Drover.name("t");
    schema.sql(
        "CREATE TABLE %s (via BIGINT DEFAULT %s, %s)"
            .formatted(
                name,
                isPostgres ? "pg_backend_pid()" : "CONNECTION_ID()",
                columns.replace("%s", name)));
    return name;
  }

  private int connectionsIn(String table) {
    return schema.sql("SELECT DISTINCT via FROM " + table).size();
  }

  private static String csv(String header, IntFunction<String> record) {
    return IntStream.range(0, RECORDS).mapToObj(record).collect(joining("\n", header + "\n", "\n"));
  }

  private String through(String url, String user, String table) {
    String connection =
        drover.define(
            "connection", "url: '%s', user: %s, password: {secret: SQL}".formatted(url, user));
    return drover.define("table", "connection: %s, table: %s".formatted(connection, table));
  }

  /** As a user whose connections are limited, and so are not to spare. */
  private String withOneConnection(String table) {
    String user = Drover.name("few");
    if (isPostgres) {
      schema.sql(
          "CREATE USER %s SUPERUSER PASSWORD '%s' CONNECTION LIMIT 9"
              .formatted(user, SqlServer.PASSWORD));
    } else {
      schema.sql(
          "GRANT ALL ON *.* TO %s@'127.0.0.1' IDENTIFIED BY '%s' WITH MAX_USER_CONNECTIONS 9"
              .formatted(user, SqlServer.PASSWORD));
    }
    return through(schema.url(), user, table);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        SKIP,
        "method: add, " + SKIP,
        "onError: {action: skip-transaction}",
        "method: replace-all, " + SKIP
      })
  void aLoadAndAReloadGiveTheSameRowsCountsErrorsAndChanges(String keys) {
    Random random = new Random(keys.hashCode());
    List<String> files =
        Stream.of(90, 4)
            .map(
                rarity ->
                    csv(
                        "id,qty,tag",
                        n ->
                            "%d,%s,%d"
                                .formatted(
                                    random.nextInt(rarity) == 0 ? n - random.nextInt(4) : n,
                                    n == 9 ? "x" : random.nextInt(40) == 0 ? -1 : random.nextInt(2),
                                    random.nextInt(150) == 0 ? n - 2 : n)))
            .toList();
    String columns = "id INT PRIMARY KEY, qty INT CHECK (qty >= 0), tag INT UNIQUE";
    String two = create(columns);
    String one = create(columns);

    assertThat(outcome(files, two, drover.existing(schema, two), keys))
        .isEqualTo(outcome(files, one, withOneConnection(one), keys));
    assertThat(connectionsIn(two)).isGreaterThan(files.size());
    assertThat(connectionsIn(one)).isLessThanOrEqualTo(files.size());
  }

  private List<String> outcome(List<String> files, String table, String object, String keys) {
    List<String> outcome = new ArrayList<>();
    for (String file : files) {
      Run run = drover.load(file, object, IN_TWOS + ", " + keys).is("partial");
      outcome.add(run.counts("load"));
      outcome.addAll(run.errors());
      drover
          .items(run.path() + "/changes", 5000)
          .forEach(
              change ->
                  outcome.add(
                      change.path("key")
                          + " "
                          + change.path("before").path("qty")
                          + " "
                          + change.path("after").path("qty")));
      outcome.addAll(schema.sql("SELECT id, qty, tag FROM " + table + " ORDER BY id"));
    }
    return outcome;
  }

  @Test
  void aRowThatTheTransactionBeforeHasCascadedToIsReadAgain() {
    String table = create("id INT PRIMARY KEY, code INT UNIQUE, up INT");
    assumeTrue(isPostgres, "MariaDB lets no update cascade within one table");
    schema.sql(
        "ALTER TABLE %1$s ADD FOREIGN KEY (up) REFERENCES %1$s (code) ON UPDATE CASCADE"
            .formatted(table));
    String object = drover.existing(schema, table);
    drover.load(csv("id,code,up", n -> n + "," + n + (n == 152 ? ",150" : ",")), object, "");

    drover
        .load(
            csv("id,code,up", n -> n + "," + (n == 150 ? -1 : n) + (n == 152 ? ",-1" : ",")),
            object,
            IN_TWOS + ", cascade: true")
        .is("succeeded", "updated=1 unchanged=199");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "VOLATILE; ALTER TABLE %1$s ADD place BIGINT; ALTER TABLE %1$s ALTER place SET DEFAULT"
            + " %1$s_n()",
        "STABLE; ALTER TABLE %1$s ADD place BIGINT; ALTER TABLE %1$s ALTER place SET DEFAULT"
            + " %1$s_n()",
        "VOLATILE; CREATE DOMAIN %1$s_d AS BIGINT DEFAULT %1$s_n(); ALTER TABLE %1$s ADD place"
            + " %1$s_d"
      })
  void aDefaultThatReadsTheTableSeesEachRowBefore(String use) {
    assumeTrue(isPostgres, "A default cannot read a table on MariaDB");
    String table = create("id INT PRIMARY KEY");
    schema.sql(
        ("CREATE FUNCTION %1$s_n() RETURNS BIGINT LANGUAGE plpgsql AS 'BEGIN RETURN (SELECT"
                + " COUNT(*) FROM %1$s); END' "
                + use)
            .formatted(table));

    drover.load(csv("id", n -> "" + n), drover.existing(schema, table), IN_TWOS).is("succeeded");

    assertThat(schema.sql("SELECT id FROM " + table + " WHERE place = id")).hasSize(RECORDS);
  }

  @Test
  void recordsAreJudgedByWhatSomeoneWhoHeldTheLoadUpHasCommitted() throws SQLException {
    String table = create("id INT PRIMARY KEY, n INT CHECK (n >= 0)");
    String object = drover.existing(schema, table);
    drover.load(csv("id,n", n -> n + ",0"), object, "");
    schema.sql("DELETE FROM " + table + " WHERE id = 152");
    try (Connection other = schema.connect();
        Statement open = other.createStatement()) {
      other.setAutoCommit(false);
      open.execute("SELECT * FROM " + table + " WHERE id = 150 FOR UPDATE");
      Run run =
          drover.begin(
              drover.task(
                  drover.read(csv("id,n", n -> n + (n == 150 ? ",1" : n == 151 ? ",-1" : ",0"))),
                  Drover.into(object) + ", " + IN_TWOS + ", " + SKIP));
      Processes.await("the load to wait", schema::hasLockWait);
      open.execute("INSERT INTO " + table + " (id, n) VALUES (152, 9)");
      open.execute("DELETE FROM " + table + " WHERE id = 153");
      other.commit();

      run.ended().is("partial", "inserted=1 updated=2 unchanged=196 skipped=1");
    }
    assertThat(schema.sql("SELECT COUNT(*), SUM(n) FROM " + table)).containsExactly("200|1");
  }

  @ParameterizedTest
  @EnumSource(CuttingProxy.Cut.class)
  void aCutConnectionLosesAndDoublesNothing(CuttingProxy.Cut cut) throws IOException {
    String table = create("n INT, mark VARCHAR(9)");
    try (CuttingProxy proxy = new CuttingProxy(schema.url())) {
      String object = through(proxy.inFrontOf(schema.url()), SqlServer.USER, table);
      proxy.cut(cut, "cut here");

      drover
          .load(csv("n,mark", n -> n + (n == 150 ? ",cut here" : ",")), object, IN_TWOS)
          .is("succeeded", "inserted=200");
      assertThat(proxy.hasCut()).isTrue();
    }
    assertThat(schema.sql("SELECT COUNT(*), COUNT(DISTINCT n) FROM " + table))
        .containsExactly("200|200");
    assertThat(connectionsIn(table + " WHERE n < 150")).isEqualTo(2);
  }

  @Test
  void aCancelLeavesNothingOfTheTransactionThatHadBegun() {
    String table = create("n INT");
    Hold hold =
        Hold.of(
            drover,
            drover.read(csv("n", n -> "" + n)),
            Drover.into(drover.existing(schema, table)) + ", " + IN_TWOS);

    Run run = hold.cancel(hold.startUntil(150));

    assertThat(connectionsIn(table)).isEqualTo(2);
    assertThat("inserted=" + schema.sql("SELECT n FROM " + table).size())
        .isEqualTo(run.counts("load"));
    run.post("resume").ended().is("succeeded", "inserted=200");
    assertThat(schema.sql("SELECT COUNT(*), COUNT(DISTINCT n) FROM " + table))
        .containsExactly("200|200");
  }

  @Test
  void aTableThatIsReplacedBetweenTwoTransactionsGetsNoMoreRows() {
    String table = create("id INT PRIMARY KEY");
    schema.awaitSureStamp(table);
    Hold hold =
        Hold.of(
            drover,
            drover.read(csv("id", n -> "" + n)),
            Drover.into(drover.existing(schema, table)) + ", " + IN_TWOS);
    Run run = hold.startUntil(150);

    String replacing =
        isPostgres ? "TRUNCATE %s" : "CREATE OR REPLACE TABLE %s (via BIGINT, id INT PRIMARY KEY)";
    CompletableFuture<?> emptying =
        CompletableFuture.runAsync(() -> schema.sql(replacing.formatted(table)));
    Processes.await("the other to wait or end", () -> emptying.isDone() || schema.hasLockWait());
    hold.release();
    emptying.join();

    run.ended().is("TARGET_CHANGED");
    assertThat(schema.sql("SELECT id FROM " + table)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSwapThatWaitsForOneTransactionIsNoticedByTheNext(boolean isReload) throws SQLException {
    String table = create("id INT PRIMARY KEY, n INT");
    String object = drover.existing(schema, table);
    String replacement = create("id INT PRIMARY KEY, n INT");
    if (isReload) {
      drover.load(csv("id,n", n -> n + ",0"), object, "");
      schema.sql("INSERT INTO %s SELECT * FROM %s".formatted(replacement, table));
    }

    schema.awaitSureStamp(replacement);
    // The stamp is the second of a table's last change of shape.
    schema.sql("ALTER TABLE %s ADD more INT".formatted(replacement));
    try (Connection other = schema.connect();
        Statement open = other.createStatement()) {
      other.setAutoCommit(false);
      open.execute(
          (isReload ? "DELETE FROM %s WHERE id = 150" : "INSERT INTO %s (id) VALUES (150)")
              .formatted(table));
      Run run =
          drover.begin(
              drover.task(
                  drover.read(csv("id,n", n -> n + ",1")), Drover.into(object) + ", " + IN_TWOS));
      Processes.await("the load to wait", schema::hasLockWait);
      String swap =
          isPostgres
              ? "ALTER TABLE %1$s RENAME TO old_%1$s; ALTER TABLE %2$s RENAME TO %1$s"
              : "RENAME TABLE %1$s TO old_%1$s, %2$s TO %1$s";
      CompletableFuture<?> swapping =
          CompletableFuture.runAsync(() -> schema.sql(swap.formatted(table, replacement)));
      Processes.await("the swap to wait", () -> schema.tableWaits() > 0);
      other.rollback();
      swapping.join();

      run.ended().is("TARGET_CHANGED");
    }
    assertThat(schema.sql("SELECT id FROM " + table + " WHERE n = 1")).isEmpty();
  }
}
