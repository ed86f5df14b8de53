package dev.drover.consumer.table.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Hold;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import org.junit.jupiter.api.Test;

@AlsoOnMariaDb
class DuplicatesTest {
  private static final String REJECT = "duplicates: reject, transactionSize: 2, " + Drover.SKIP;

  private final Drover drover = Harness.drover();
  private final String table = drover.table("id integer, n integer", "key: [id]");

  @Test
  void aRepeatedKeyStaysBadInAReplayUntilItIsCorrected() {
    drover.load("id,n\n1,0\n", table, "");
    Run run = drover.load("id,n\n1,1\n2,x\n01,2\n2,3\n", table, REJECT);
    assertThat(run.errors()).containsExactly("3:BAD_VALUE", "4:DUPLICATE_KEY", "5:DUPLICATE_KEY");

    assertThat(run.replay("{'source': 'read', 'row': 4, 'values': {'id': 4}}").errors())
        .containsExactly("3:BAD_VALUE", "5:DUPLICATE_KEY");
    assertThat(drover.rows(table)).containsExactly("1|1", "4|2");
  }

  @Test
  void aCorrectedKeyOverwritesNoRow() {
    Run run = drover.load("id,n\n2,x\n3,3\n", table, REJECT);
    assertThat(run.replay("{'source': 'read', 'row': 2, 'values': {'id': 3, 'n': 9}}").errors())
        .containsExactly("2:DUPLICATE_KEY");
  }

  @Test
  void aResumedRunKnowsTheEarlierKeys() {
    Hold hold =
        Hold.of(
            drover,
            drover.read("id,n\n1,1\n2,2\n3,3\n4,4\n1,5\n"),
            Drover.into(table) + ", " + REJECT);
    hold.cancel(hold.startUntil(2)).post("resume").ended().is("partial", "inserted=4 skipped=1");
  }

  @Test
  void keysCompareAsTheTablesCollationDoes() {
    SqlServer.Schema schema = SqlServer.MARIADB.newDatabase();
    schema.sql(
        "CREATE TABLE t (code VARCHAR(9) COLLATE utf8mb4_general_ci PRIMARY KEY, n INT)",
        "INSERT INTO t VALUES ('B', 0)");
    String outside =
        drover.define(
            "table", "table: t, connection: " + drover.connection("connection", schema.url()));

    assertThat(drover.load("code,n\na,1\nA,2\nb,3\nB,4\n", outside, REJECT).errors())
        .containsExactly("3:DUPLICATE_KEY", "5:DUPLICATE_KEY");
    assertThat(schema.sql("SELECT n FROM t ORDER BY n")).containsExactly("1", "3");
  }
}
