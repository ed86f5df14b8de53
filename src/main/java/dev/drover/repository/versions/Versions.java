package dev.drover.repository.versions;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Json;
import dev.drover.record.Identifiers;
import dev.drover.record.row.Key;
import dev.drover.repository.ClusterLock;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.Page;
import dev.drover.repository.SavedDefinition;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The definitions that an identifier has had, those of a deleted object included. */
@ApplicationScoped
@Transactional
public class Versions {
  /** One of them. */
  public record Version(long version, Instant savedAt, @Nullable String savedBy) {}

  private final ObjectStore store;

  Versions(ObjectStore store) {
    this.store = store;
  }

  /** Keeps a definition that is no object's, under a name that none can have. Gives its version. */
  public long keep(String name, JsonNode definition) {
    ClusterLock.take("definitions");
    String source = Json.write(definition);
    List<SavedDefinition> known = SavedDefinition.list("foldedId", Identifiers.fold(name));
    for (SavedDefinition earlier : known) {
      if (earlier.source.equals(source)) {
        return earlier.version;
      }
    }
    return SavedDefinition.add(name, source, LocalDateTime.now(ZoneOffset.UTC), null);
  }

  /** Newest first. */
  public Page<Version> of(String id, @Nullable String after, int limit) {
    List<Object[]> rows =
        SavedDefinition.getEntityManager()
            .createQuery(
                "select version, savedAt, savedBy from SavedDefinition where foldedId = ?1 and"
                    + " version < ?2 order by version desc",
                Object[].class)
            .setParameter(1, Identifiers.isValid(id) ? Identifiers.fold(id) : "")
            .setParameter(2, Page.numberAfter(after))
            .setMaxResults(limit + 1)
            .getResultList();
    if (rows.isEmpty()) {
      store.get(id);
    }
    Page.Builder<Version> page = new Page.Builder<>(limit);
    for (Object[] row : rows) {
      page.add(
          new Version(
              (Long) row[0], ((LocalDateTime) row[1]).toInstant(ZoneOffset.UTC), (String) row[2]),
          Key.of(row[0]),
          0);
    }
    return page.build();
  }
}
