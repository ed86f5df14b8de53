package dev.drover.trigger;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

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

  /**
   * Where a remote file goes. It is settled first, so that a move that is cut off makes no second
   * copy.
   */
  @Column(name = "moving_to")
  @Nullable String movingTo;

  /** In milliseconds since 1970: until when one instance alone may move it. */
  @Column(name = "moving_until")
  long movingUntil;
}
