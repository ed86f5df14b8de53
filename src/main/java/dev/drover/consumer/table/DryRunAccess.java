package dev.drover.consumer.table;

import dev.drover.sql.Database;
import dev.drover.sql.Session;
import dev.drover.sql.rows.OverlaidRows;
import dev.drover.sql.rows.RowStore;
import dev.drover.sql.rows.SqlRows;
import dev.drover.step.DryRunState;
import dev.drover.step.sink.Sink;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.Optional;

/** A dry run's way to a table. It takes no lock, and its commits stay in the overlay. */
final class DryRunAccess implements TableAccess {
  private final SqlRows real;
  private final OverlaidRows rows;
  private final Database repository;

  DryRunAccess(TableLoad load, DryRunState dryRunState, Database repository) {
    this.real =
        SqlRows.of(load.table().database().connect(), load.table(), load.key(), load.linked());
    this.rows = dryRunState.over(real);
    this.repository = repository;
  }

  @Override
  public Session session() {
    return real.session();
  }

  @Override
  public RowStore rows(TableLoad load) {
    return rows;
  }

  @Override
  public long lastSerial() {
    return 0;
  }

  @Override
  public Optional<String> caveat() {
    return real.table().own() || !real.table().exists()
        ? Optional.empty()
        : Optional.of(
            "A dry run cannot foresee what the checks, foreign and unique keys, triggers, defaults and collations of %s will do to new values."
                .formatted(real.table().sql()));
  }

  @Override
  public void commit(Sink.Checkpoint checkpoint) throws SQLException {
    checkpoint.saveAlone(repository);
    rows.commit();
  }

  @Override
  public void close() {
    Session session = session();
    try (session) {
      rows.rollback();
    } catch (SQLException gone) {
      // It has only read.
    }
  }
}
