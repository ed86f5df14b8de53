package dev.drover.trigger;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/**
 * A file that has started a run. It is remembered until the file is moved, replaced or long gone.
 */
@Entity
@Table(name = "_drover_drop")
public class Drop extends PanacheEntityBase {
  /** A digest of the task and the path. */
  @Id String id;

  /** A digest of the task and the pattern that found it. */
  String watcher;

  String path;
  String signature;
  String run;
}
