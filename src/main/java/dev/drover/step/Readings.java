package dev.drover.step;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fingerprint;
import dev.drover.repository.Content;
import dev.drover.repository.FilesFolder;
import dev.drover.sql.Session;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a run has read of the files and documents that it also writes, so that it never replaces
 * bytes that came after it had looked. It is kept with the run, which may write after a resume.
 */
public final class Readings {
  /** For what replaces nothing, such as a preview. */
  public static final Readings NONE = new Readings(Set.of(), null);

  private final Set<String> written;
  private final @Nullable Content kept;

  /** Takes the places that the run writes. */
  public Readings(Set<String> written, @Nullable Content kept) {
    this.written = written;
    this.kept = kept;
  }

  public static String placeOf(Content document) {
    return "document:" + document.address();
  }

  public static String placeOf(String file, FilesFolder files) {
    return "file:" + files.nameOf(file);
  }

  public void read(String place, Path bytes) {
    if (written.contains(place)) {
      keep(place, List.of(Fingerprint.of(bytes)));
    }
  }

  /**
   * For a writer whose turn it is. Fails if it would lose what the run has not read.
   *
   * @param current gives null if nothing is there
   */
  public void write(
      String place, String name, Supplier<@Nullable Path> current, Path bytes, boolean clears) {
    List<String> known = kept == null ? null : kept.database().transact(this::load).get(place);
    if (known == null) {
      return;
    }
    Path there = current.get();
    if (there == null || known.contains(Fingerprint.of(there))) {
      // Both are known from now on, since a crash may leave either.
      List<String> next = new ArrayList<>(known);
      next.add(Fingerprint.of(bytes));
      keep(place, next);
    } else if (clears) {
      throw new DroverException(
          ErrorCode.SOURCE_CHANGED,
          name
              + " was changed after the run had read it, so the run has not written over it. Start"
              + " a new run.");
    }
  }

  private Map<String, List<String>> load(Session session) throws SQLException {
    return Json.read(requireNonNull(kept).text(session).orElse("{}"), new TypeReference<>() {});
  }

  private void keep(String place, List<String> fingerprints) {
    Content content = requireNonNull(kept);
    content
        .database()
        .transact(
            session -> {
              Map<String, List<String>> known = load(session);
              known.put(place, fingerprints);
              content.replaceWithText(session, Json.write(known));
              return true;
            });
  }
}
