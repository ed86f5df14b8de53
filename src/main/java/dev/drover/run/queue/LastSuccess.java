package dev.drover.run.queue;

import static java.util.Objects.requireNonNull;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.LocalDateTime;

/** When a task last loaded for real and ended well. */
@Entity
@Table(name = "_drover_success")
public class LastSuccess extends PanacheEntityBase {
  @Id
  @Column(name = "folded_task")
  public String foldedTask;

  @Column(name = "ended_at")
  public LocalDateTime endedAt;

  /** In the transaction that ends the run. */
  public static void note(StoredRun run) {
    if (run.kind == RunKind.LOAD
        && !run.dryRun
        && (run.status == RunStatus.SUCCEEDED || run.status == RunStatus.PARTIAL)) {
      LastSuccess last =
          LastSuccess.<LastSuccess>findByIdOptional(run.foldedTask).orElseGet(LastSuccess::new);
      last.foldedTask = run.foldedTask;
      last.endedAt = requireNonNull(run.endedAt);
      last.persist();
    }
  }
}
