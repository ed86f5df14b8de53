package dev.drover.run.event;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/**
 * A message that has yet to be delivered: an event, an alert, or the reply to or refusal of a
 * request.
 */
@Entity
@Table(name = "_drover_outbox")
public class OutboxMessage extends PanacheEntityBase {
  /** Stands in the place of an event, whose id never looks like this. */
  static final String REFUSAL = "(refusal)";

  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  public long number;

  /** Null for an event. */
  @Column(name = "reply_to")
  public @Nullable String replyTo;

  public @Nullable String correlation;

  @Column(name = "correlation_bytes")
  public byte @Nullable [] correlationBytes;

  public @Nullable String event;

  /** JSON: an {@link AlertOutbox.Receiver}. Null for a message to the broker. */
  @Nullable String receiver;

  /** The run that must end before this can be written. */
  @Column(name = "awaited_run")
  public @Nullable Long awaitedRun;

  public @Nullable String body;

  /** In milliseconds since 1970, as is the next. */
  @Column(name = "retry_at")
  long retryAt;

  @Column(name = "failing_since")
  @Nullable Long failingSince;

  /** Why it was last refused. */
  @Nullable String problem;

  public boolean isRefusal() {
    return REFUSAL.equals(event);
  }
}
