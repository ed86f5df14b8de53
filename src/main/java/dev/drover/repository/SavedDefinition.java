package dev.drover.repository;

import dev.drover.record.Identifiers;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.LocalDateTime;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One of all the definitions that an object has had. They outlive the object. */
@Entity
@Table(name = "_drover_definition")
public class SavedDefinition extends PanacheEntityBase {
  private static final int MOST_NAME_CHARACTERS = 255;

  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  public long number;

  @Column(name = "folded_id")
  public String foldedId;

  public long version;

  /** JSON. */
  public String source;

  @Column(name = "saved_at")
  public LocalDateTime savedAt;

  /** Null without sign-in, and for the fields that a run adds. */
  @Column(name = "saved_by")
  public @Nullable String savedBy;

  /** Keeps it as the next version of that identifier, and gives that. */
  public static long add(
      String id, String source, LocalDateTime savedAt, @Nullable String savedBy) {
    SavedDefinition saved = new SavedDefinition();
    saved.foldedId = Identifiers.fold(id);
    saved.version = versionsOf(id) + 1;
    saved.source = source;
    saved.savedAt = savedAt;
    saved.savedBy = savedBy == null ? null : StringUtils.left(savedBy, MOST_NAME_CHARACTERS);
    saved.persist();
    return saved.version;
  }

  static long versionsOf(String id) {
    return count("foldedId", Identifiers.fold(id));
  }
}
