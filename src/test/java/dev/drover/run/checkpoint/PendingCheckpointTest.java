package dev.drover.run.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.CuttingProxy;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Hold;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** A stopped run's last transaction in another database, while that database is not as it was. */
class PendingCheckpointTest {
  private static final String RECORDS = "id,v\n1,a\n2,b\n3,cut here\n4,d\n5,e\n6,f\n";

  private final Drover drover = Harness.drover();
  private final SqlServer.Schema schema = SqlServer.POSTGRESQL.newDatabase();

  private Hold loadThrough(String url, String user) {
    schema.sql("CREATE TABLE t (id INT, v TEXT)");
    String connection =
        drover.define(
            "connection", "url: '%s', user: %s, password: {secret: SQL}".formatted(url, user));
    String table = drover.define("table", "table: t, connection: " + connection);
    return Hold.of(drover, drover.read(RECORDS), Drover.into(table) + ", transactionSize: 2");
  }

  private void resumesOnlyInTheFirstSchema(Run run, String countsMeanwhile) {
    schema.sql(
        "ALTER SCHEMA public RENAME TO away",
        "CREATE SCHEMA public",
        "CREATE TABLE t (LIKE away.t)");
    Run refused = run.post("resume").ended();
    assertThat(refused.json().toString()).contains("TARGET_CHANGED");
    assertThat(refused.counts("load")).isEqualTo(countsMeanwhile);
    assertThat(schema.sql("SELECT id FROM t")).isEmpty();

    schema.sql("DROP SCHEMA public CASCADE", "ALTER SCHEMA away RENAME TO public");
    run.post("resume").ended().is("succeeded", "inserted=6");
    assertThat(schema.sql("SELECT COUNT(*), COUNT(DISTINCT id) FROM t")).containsExactly("6|6");
  }

  @Test
  void oneThatIsKnownToBeCommittedStaysCounted() {
    Hold hold = loadThrough(schema.url(), SqlServer.USER);

    resumesOnlyInTheFirstSchema(hold.cancel(hold.startUntil(4)), "inserted=4");
  }

  @Test
  void oneWhoseAnswerWasLostIsDecidedOnlyByItsOwnPosition() throws IOException {
    String user = Drover.name("loader");
    schema.sql("CREATE USER %s SUPERUSER PASSWORD '%s'".formatted(user, SqlServer.PASSWORD));
    try (CuttingProxy proxy = new CuttingProxy(schema.url())) {
      Hold hold = loadThrough(proxy.inFrontOf(schema.url()), user);
      Run run = hold.startUntil(2);
      proxy.cut(CuttingProxy.Cut.AFTER_COMMIT, "cut here");
      schema.sql("ALTER USER %s NOLOGIN".formatted(user));
      hold.release();
      run.ended().is("TARGET_UNAVAILABLE");
      assertThat(schema.sql("SELECT id FROM t")).hasSize(4);
      schema.sql("ALTER USER %s LOGIN".formatted(user));

      resumesOnlyInTheFirstSchema(run, "inserted=2");
    }
  }
}
