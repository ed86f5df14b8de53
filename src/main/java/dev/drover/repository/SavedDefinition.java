package dev.drover.repository;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** One of all the definitions that an object has had. They outlive the object. */
@Entity
@Table(name = "_drover_definition")
public class SavedDefinition extends PanacheEntityBase {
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
}
