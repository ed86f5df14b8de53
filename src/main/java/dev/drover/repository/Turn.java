package dev.drover.repository;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.LockModeType;
import jakarta.persistence.Table;

/** A row that instances lock to do one kind of thing one at a time. */
@Entity
@Table(name = "_drover_turn")
public class Turn extends PanacheEntityBase {
  @Id String name;

  /** Held until the transaction ends. */
  public static void take(String name) {
    findById(name, LockModeType.PESSIMISTIC_WRITE);
  }
}
