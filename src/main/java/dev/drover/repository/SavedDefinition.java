package dev.drover.repository;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.LocalDateTime;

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
}
