package dev.drover.repository;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Json;
import dev.drover.record.Identifiers;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A definition whose table is being changed. It is stored first, so that a save that a crash stops
 * can be finished.
 *
 * @param deletes whether the object is to go, and its table with it
 * @param versions how many definitions of its identifier had been saved before it
 * @param tableState from {@link TableChange#state}, before the change
 */
record PendingSave(
    JsonNode definition,
    @Nullable String yaml,
    @Nullable String savedBy,
    Set<String> uses,
    boolean deletes,
    long versions,
    String tableState) {
  /** No identifier has a slash, and no run's id a letter past f. */
  private static final String OWNER = "pending/";

  static List<PendingSave> all(Database database) {
    return database.transact(
        session ->
            session.list(
                "SELECT bytes FROM _drover_content WHERE owner LIKE ?",
                row ->
                    Json.read(
                        new String(row.getBytes(1), UTF_8), new TypeReference<PendingSave>() {}),
                OWNER + "%"));
  }

  static boolean exists(Database database, String id) {
    return new Content(database, OWNER + Identifiers.fold(id)).exists();
  }

  String id() {
    return definition.path("id").asText();
  }

  PendingSave from(String state) {
    return new PendingSave(definition, yaml, savedBy, uses, deletes, versions, state);
  }

  void store(Session session) throws SQLException {
    remove(session);
    session.update(
        "INSERT INTO _drover_content (owner, piece, bytes) VALUES (?, 0, ?)",
        OWNER + Identifiers.fold(id()),
        Json.write(this).getBytes(UTF_8));
    session.commit();
  }

  long remove(Session session) throws SQLException {
    return session.update(
        "DELETE FROM _drover_content WHERE owner = ?", OWNER + Identifiers.fold(id()));
  }
}
