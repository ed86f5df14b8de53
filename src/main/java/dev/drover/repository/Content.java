package dev.drover.repository;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.record.Identifiers;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Bytes that a repository keeps, in pieces small enough for any server's packets. */
public record Content(Database database, String owner) {
  public static final int PIECE_BYTES = 1 << 20;
  private static final String SELECT =
      "SELECT bytes FROM _drover_content WHERE owner = ? ORDER BY piece";

  static Content ofDocument(Database database, String id) {
    return new Content(database, Identifiers.fold(id));
  }

  public static Content ofUpload(Database database, String runId, String parameter) {
    return new Content(database, runId + "/" + Identifiers.fold(parameter));
  }

  public static Content ofSnapshot(Database database, String runId, String step) {
    return new Content(database, runId + "/step." + Identifiers.fold(step));
  }

  /** The dropped file that started a run. */
  public static Content ofDrop(Database database, String runId) {
    return new Content(database, runId + "/dropped.file");
  }

  /** What a document held before that step replaced it. */
  public static Content ofFormer(Database database, String runId, String step) {
    return new Content(database, runId + "/former." + Identifiers.fold(step));
  }

  /** Where the objects of a run's steps led. */
  public static Content ofPlaces(Database database, String runId) {
    return new Content(database, runId + "/steps.places");
  }

  /** What a run has read of the files and documents that it also writes. */
  public static Content ofReadings(Database database, String runId) {
    return new Content(database, runId + "/files.read");
  }

  public String address() {
    return database.address() + "/" + owner;
  }

  /** All that is kept with a run. */
  public static long deleteOfRun(Session session, String runId) throws SQLException {
    return session.update("DELETE FROM _drover_content WHERE owner LIKE ?", runId + "/%");
  }

  public boolean exists() {
    return database.transact(
        session ->
            session.number(
                    "SELECT COUNT(*) FROM _drover_content WHERE owner = ? AND piece = 0", owner)
                > 0);
  }

  /** False if nothing was ever stored. It is one statement, and so sees one version whole. */
  public boolean copyTo(Path file) {
    return database.transact(
        session -> {
          try (PreparedStatement select = session.connection().prepareStatement(SELECT);
              OutputStream out = Files.newOutputStream(file)) {
            select.setString(1, owner);
            select.setFetchSize(1);
            boolean found = false;
            try (ResultSet pieces = select.executeQuery()) {
              while (pieces.next()) {
                out.write(pieces.getBytes(1));
                found = true;
              }
            }
            return found;
          }
        });
  }

  public void replaceWith(Path file) {
    database.transact(
        session -> {
          replaceWith(session, file);
          return true;
        });
  }

  /** Two writers of one document take turns on its object's row. False if the document is gone. */
  public boolean lock(Session session) throws SQLException {
    return session
        .list(
            "SELECT kind FROM _drover_object WHERE folded_id = ? FOR UPDATE",
            row -> row.getString(1),
            owner)
        .contains(ObjectKind.DOCUMENT.label());
  }

  /** With no file, nothing is stored. */
  public void replaceWith(Session session, @Nullable Path file) throws SQLException, IOException {
    delete(session);
    if (file == null) {
      return;
    }
    try (InputStream in = Files.newInputStream(file)) {
      insert(session, in);
    }
  }

  /** For a short text. */
  public Optional<String> text(Session session) throws SQLException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    session.forEach(SELECT, new Object[] {owner}, piece -> bytes.write(piece.getBytes(1)));
    return bytes.size() == 0 ? Optional.empty() : Optional.of(bytes.toString(UTF_8));
  }

  public void replaceWithText(Session session, String text) throws SQLException, IOException {
    delete(session);
    insert(session, new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  private void insert(Session session, InputStream in) throws SQLException, IOException {
    byte[] bytes;
    long piece = 0;
    do {
      bytes = in.readNBytes(PIECE_BYTES);
      session.update(
          "INSERT INTO _drover_content (owner, piece, bytes) VALUES (?, ?, ?)",
          owner,
          piece++,
          bytes);
    } while (bytes.length == PIECE_BYTES);
  }

  public long delete(Session session) throws SQLException {
    return session.update("DELETE FROM _drover_content WHERE owner = ?", owner);
  }
}
