package dev.drover.run;

import dev.drover.sql.Database;
import dev.drover.sql.Dialect;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Set;
import java.util.UUID;

/** This instance's sign of life, by the database's clock. */
@ApplicationScoped
public class Heartbeat {
  private static final int DEAD_AFTER_SECONDS = 20;

  private final String instance = UUID.randomUUID().toString();
  private final Database repository;

  Heartbeat(Database repository) {
    this.repository = repository;
  }

  String instance() {
    return instance;
  }

  void beat() {
    repository.transact(
        session ->
            session.update(
                "INSERT INTO _drover_instance (id, seen_at) VALUES (?, UNIX_TIMESTAMP()) ON"
                    + " DUPLICATE KEY UPDATE seen_at = UNIX_TIMESTAMP()",
                instance));
  }

  Set<String> living() {
    // The embedded database admits one process, so any other there is dead already.
    int patience = repository.dialect() == Dialect.H2 ? -1 : DEAD_AFTER_SECONDS;
    return repository.transact(
        session -> {
          session.update(
              "DELETE FROM _drover_instance WHERE id <> ? AND seen_at < UNIX_TIMESTAMP() - ("
                  + patience
                  + ")",
              instance);
          return Set.copyOf(
              session.list("SELECT id FROM _drover_instance", row -> row.getString(1)));
        });
  }

  void leave() {
    repository.transact(
        session -> session.update("DELETE FROM _drover_instance WHERE id = ?", instance));
  }
}
