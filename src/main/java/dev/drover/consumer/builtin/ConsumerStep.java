package dev.drover.consumer.builtin;

import static java.util.Objects.requireNonNullElse;

import dev.drover.connection.ConnectionKind;
import dev.drover.consumer.ConsumerPlanner;
import dev.drover.consumer.file.DocumentPlanner;
import dev.drover.consumer.rest.RestConsumerPlanner;
import dev.drover.consumer.table.OnlyIfChanged;
import dev.drover.consumer.table.TableOptions;
import dev.drover.consumer.table.TablePlanner;
import dev.drover.definition.Default;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import dev.drover.format.FormatWriter;
import dev.drover.format.registry.FormatOptions;
import dev.drover.format.registry.WriteKeys;
import dev.drover.plan.ConsumerOptions;
import dev.drover.plan.Endpoint;
import dev.drover.plan.OnError;
import dev.drover.plan.Planning;
import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepContext;
import dev.drover.plan.StepDefinition;
import dev.drover.plan.StepDraft;
import dev.drover.plan.StepPorts;
import dev.drover.plan.StepType;
import dev.drover.plan.link.UnlinkedOptions;
import dev.drover.plan.request.Request;
import dev.drover.repository.ConnectionDefinition;
import dev.drover.repository.DataObject;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes to an object or a file, or sends to an HTTP server. */
public record ConsumerStep(
    @Inline Common common,
    @Nullable String output,
    @Inline ConsumerOptions consumer,
    @Inline UnlinkedOptions unlinkedOptions,
    @Nullable String object,
    @Nullable String file,
    @Nullable String connection,
    @Nullable Request request,
    @Nullable Integer batch,
    @Inline TableOptions table,
    @Default("ignore") NewColumnChoice newColumns,
    @Default("false") boolean onlyIfChanged,
    @Default("true") boolean undo,
    @Inline WriteKeys formats)
    implements StepDefinition {
  /** What becomes of an input field that the target lacks. */
  public enum NewColumnChoice {
    IGNORE,
    ADD
  }

  public static final StepType TYPE =
      new StepType("consumer", StepType.Role.CONSUMER, ConsumerStep.class);

  @Override
  public StepPorts ports(Place place) {
    return StepPorts.ofConsumer(consumer.port(place), output, place);
  }

  @Override
  public StepBehaviour behaviour() {
    return StepBehaviour.ofConsumer(
        connection == null
            ? Endpoint.of(object, file)
            : file == null
                ? Endpoint.ofServer(connection, null)
                : Endpoint.ofRemoteFile(connection, file),
        consumer);
  }

  @Override
  public List<String> conditions() {
    return request == null ? List.of() : List.of(request.pathOrBase());
  }

  @Override
  public StepDraft plan(StepContext context) {
    Planning planning = context.planning();
    Place place = context.place();
    if (request != null || (connection != null && file == null)) {
      return planRequests(context);
    }
    Planning.refuseKeys(
        Map.of("batch", batch != null), "This is for a consumer with request.", place);
    ConsumerPlanner planner = ConsumerPlanner.of(this, consumer, unlinkedOptions, context);
    FormatOptions<FormatWriter> options =
        planning.fillOptions(formats.given(), FormatWriter::check, place);
    DocumentPlanner documents = new DocumentPlanner(planner, options, undo);
    DataObject target = object == null ? null : planning.resolve(object, place.key("object"));
    if (Planning.hasObjectOrFile(object, file, place) && file != null) {
      refuseTableKeys(place);
      if (connection == null) {
        return planner.draft(documents.plan(file));
      }
      ConnectionDefinition remote =
          planning.connection(connection, place.key("connection"), ConnectionKind.FILES);
      return remote == null ? planner.withoutTarget() : planner.draft(documents.plan(file, remote));
    } else if (target instanceof DataObject.Document document) {
      refuseTableKeys(place);
      return planner.draft(documents.plan(document));
    }
    table.check(planner.clears(false), place);
    if (object != null && target instanceof DataObject.Rows rows) {
      options.refuseAll(place);
      checkOnlyIfChanged(rows, place.key("onlyIfChanged"));
      TablePreparation preparation =
          new TablePreparation(planner, object, rows, newColumns == NewColumnChoice.ADD);
      ConsumerPlanner.Target load =
          new TablePlanner(planner, table, undo, preparation.target()).plan();
      preparation.guardAddedReals(requireNonNullElse(load.toTarget(), load.toInput()));
      boolean compares = onlyIfChanged && planner.clears(false);
      return planner.draft(
          load.wrapped(
              (sink, workspace) ->
                  preparation.before(
                      compares ? new OnlyIfChanged(sink, workspace) : sink, workspace)));
    }
    return planner.withoutTarget();
  }

  private StepDraft planRequests(StepContext context) {
    Place place = context.place();
    ConsumerPlanner planner =
        ConsumerPlanner.of(
            this, RestConsumerPlanner.byRequest(consumer, batch), unlinkedOptions, context);
    Planning.refuseKeys(
        Map.of("object", object != null, "file", file != null),
        "A consumer with connection has a file or a request. Remove this.",
        place);
    refuseTableKeys(place);
    formats.given().refuseAll(place);
    if (connection == null || request == null) {
      place
          .key(request == null ? "request" : "connection")
          .problem(
              request == null ? "With connection, give file or request." : "This key is required.");
      return planner.withoutTarget();
    }
    return planner.draft(new RestConsumerPlanner(planner, connection, request, batch).plan());
  }

  private void refuseTableKeys(Place place) {
    table.refuseAll(place);
    Planning.refuseKeys(
        Map.of("newColumns", newColumns == NewColumnChoice.ADD, "onlyIfChanged", onlyIfChanged),
        "This is for tables and dictionaries only.",
        place);
  }

  private void checkOnlyIfChanged(DataObject.Rows target, Place place) {
    if (!onlyIfChanged) {
      return;
    }
    if (!target.table().key().isEmpty() || table.key() != null) {
      place.problem(
          "This is for a table without a key. With one, method: replace-all writes only what"
              + " differs.");
    } else if (!Boolean.TRUE.equals(consumer.clear()) || !table.scope().isEmpty()) {
      place.problem("This compares the input with the whole table. Set clear: true, and no scope.");
    } else if (consumer.onError().action() == OnError.Action.SKIP_TRANSACTION
        || !requireNonNullElse(consumer.transactionSize(), ConsumerOptions.TransactionSize.ALL)
            .equals(ConsumerOptions.TransactionSize.ALL)) {
      place.problem(
          "This needs the load in one transaction. Remove transactionSize, and use no"
              + " skip-transaction.");
    }
  }
}
