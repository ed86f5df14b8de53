package dev.drover.trigger.alert;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.connection.ConnectionKind;
import dev.drover.connection.RetryLimit;
import dev.drover.connection.mail.Mailer;
import dev.drover.connection.web.WebClient;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.ConnectionDefinition;
import dev.drover.repository.ObjectStore;
import dev.drover.route.RouteWatch;
import dev.drover.run.event.AlertOutbox;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.ScratchSpace;
import java.time.Duration;
import java.time.Instant;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.commons.lang3.StringUtils;

/** The way out for alerts. */
final class AlertRoute extends RouteBuilder {
  static final String ID = "drover-alerts";
  static final String ENTRY = "direct:" + ID;

  /** Within the lease, so that no second instance sends it meanwhile. */
  private static final Duration MOST_TIME = AlertOutbox.LEASE.dividedBy(2);

  private final ObjectStore store;
  private final ScratchSpace scratchSpace;

  AlertRoute(ObjectStore store, ScratchSpace scratchSpace) {
    this.store = store;
    this.scratchSpace = scratchSpace;
  }

  @Override
  public void configure() {
    from(ENTRY)
        .routeId(ID)
        .routePolicy(RouteWatch.ofTrigger(null))
        .errorHandler(noErrorHandler())
        .choice()
        .when(exchange -> alertIn(exchange).receiver().to() == null)
        .process(exchange -> post(alertIn(exchange)))
        .otherwise()
        .process(exchange -> mail(alertIn(exchange)));
  }

  private static AlertOutbox.Alert alertIn(Exchange exchange) {
    return exchange.getMessage().getBody(AlertOutbox.Alert.class);
  }

  private void post(AlertOutbox.Alert alert) {
    ConnectionDefinition connection = store.catalog().connection(alert.receiver().connection());
    Instant deadline = Instant.now().plus(MOST_TIME);
    WebClient client =
        connection.web(
            new RetryLimit(
                Duration.ZERO,
                () -> {
                  if (Instant.now().isAfter(deadline)) {
                    throw new DroverException(
                        ErrorCode.TARGET_UNAVAILABLE,
                        "There was no answer in %d seconds.".formatted(MOST_TIME.toSeconds()));
                  }
                },
                ErrorCode.TARGET_UNAVAILABLE));
    try (Scratch scratch = scratchSpace.open()) {
      client.notify(
          requireNonNullElse(alert.receiver().path(), ""), alert.body(), scratch.newFile());
    }
  }

  private void mail(AlertOutbox.Alert alert) {
    ConnectionDefinition connection = store.catalog().connection(alert.receiver().connection());
    new Mailer(connection.label(), connection.open(ConnectionKind.MAIL))
        .send(
            requireNonNull(alert.receiver().to()),
            StringUtils.substringBefore(alert.body(), "\n"),
            StringUtils.substringAfter(alert.body(), "\n"));
  }
}
