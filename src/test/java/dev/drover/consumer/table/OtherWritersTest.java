package dev.drover.consumer.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Processes;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Someone else commits between a load's reading of a row and its writing. */
@ParameterizedClass
@EnumSource(SqlServer.class)
class OtherWritersTest {
  private final Drover drover = Harness.drover();

  private final SqlServer.Schema schema;

  OtherWritersTest(SqlServer server) {

    this.schema = server.newDatabase();
    schema.sql(
        "CREATE TABLE t (id VARCHAR(9) PRIMARY KEY, n INT)",
        "INSERT INTO t VALUES ('a', 1), ('b', 2)");
  }

  private Run loadDuring(String statement) throws SQLException {
    String table =
        drover.define(
            "table", "table: t, connection: " + drover.connection("connection", schema.url()));
    try (Connection other = schema.connect();
        Statement open = other.createStatement()) {
      other.setAutoCommit(false);
      open.execute(statement);
      Run run = drover.begin(drover.task(drover.read("id,n\na,10\nb,20\n"), Drover.into(table)));
      Processes.await("the load to wait", schema::hasLockWait);
      other.commit();
      return run.ended();
    }
  }

  @Test
  void aDeletedRowIsInsertedAgain() throws SQLException {
    loadDuring("DELETE FROM t WHERE id = 'b'").is("succeeded", "inserted=1 updated=1");
    assertThat(schema.sql("SELECT * FROM t ORDER BY id")).containsExactly("a|10", "b|20");
  }

  @Test
  void anUndoGivesBackWhatTheOtherWrote() throws SQLException {
    loadDuring("UPDATE t SET n = 7 WHERE id = 'b'")
        .is("succeeded", "updated=2")
        .post("undo")
        .ended()
        .is("succeeded");
    assertThat(schema.sql("SELECT * FROM t ORDER BY id")).containsExactly("a|1", "b|7");
  }
}
