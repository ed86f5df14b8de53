package dev.drover.consumer.rest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.connection.ConnectionKind;
import dev.drover.consumer.ConsumerPlanner;
import dev.drover.definition.Place;
import dev.drover.plan.ConsumerOptions;
import dev.drover.plan.OnError;
import dev.drover.plan.Planning;
import dev.drover.plan.Shape;
import dev.drover.plan.Writing;
import dev.drover.plan.link.FieldLinks;
import dev.drover.plan.request.Request;
import dev.drover.record.Cell;
import dev.drover.record.ErrorCode;
import dev.drover.repository.ConnectionDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plans the sending of records to an HTTP server. */
public record RestConsumerPlanner(
    ConsumerPlanner consumer, String connectionId, Request request, @Nullable Integer batch) {
  /**
   * What has been sent cannot be rolled back, so the counts are true only if a transaction is one
   * request.
   */
  public static ConsumerOptions byRequest(ConsumerOptions options, @Nullable Integer batch) {
    return options.withDefaultSize(
        new ConsumerOptions.TransactionSize(Math.max(1, requireNonNullElse(batch, 1))));
  }

  public ConsumerPlanner.Target plan() {
    Planning planning = consumer.planning();
    Place place = consumer.place();
    ConnectionDefinition connection =
        planning.connection(connectionId, place.key("connection"), ConnectionKind.WEB);
    check(place);
    planning.findings().writing().put(consumer.id(), Writing.HANDS_ON);
    FieldLinks input = consumer.schemaless();
    request.names().forEach(name -> checkName(name, input.shape(), place.key("request")));
    return new ConsumerPlanner.Target(
        input,
        null,
        Cell::ownValue,
        false,
        false,
        false,
        workspace ->
            new RestSink(
                requireNonNull(connection).web(workspace.retries(ErrorCode.TARGET_UNAVAILABLE)),
                new RecordRequests(
                    request, input.shape().fields(), planning.parameters(), batch != null),
                requireNonNullElse(batch, 1),
                workspace));
  }

  private void check(Place place) {
    request.check(List.of("POST", "PUT", "PATCH", "DELETE"), place.key("request"));
    consumer.options().refuseClearing(place);
    if (request.body() != null) {
      place
          .key("request")
          .key("body")
          .problem("The body is the record. Shape it with map and fields.");
    }
    if (batch != null && batch < 1) {
      place.key("batch").problem("Expected a number of records from 1.");
    }
    if (consumer.options().onError().action() == OnError.Action.SKIP_TRANSACTION
        && requireNonNull(consumer.options().transactionSize()).records()
            > requireNonNullElse(batch, 1)) {
      place
          .key("transactionSize")
          .problem(
              "A request cannot be taken back, so with skip-transaction each transaction must be"
                  + " one. Set batch in place of this.");
    }
  }

  private void checkName(String name, Shape input, Place place) {
    Planning planning = consumer.planning();
    if (planning.parameters().fills(name)) {
      if (input.fields().has(name)) {
        place.problem(
            "${%s} is both a parameter and a field. Rename one of the two.".formatted(name));
      }
    } else if (!input.offers(name)) {
      place.problem(
          planning.workspace() == null ? ErrorCode.INVALID_DEFINITION : ErrorCode.COLUMN_NOT_FOUND,
          "${%s} is neither a parameter nor a field.%s"
              .formatted(name, planning.describeHeaders()));
    } else if (batch != null) {
      place.problem(
          "A request for a batch cannot hold the field ${%s} of one record.".formatted(name));
    }
  }
}
