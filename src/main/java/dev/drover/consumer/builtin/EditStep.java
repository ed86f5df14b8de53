package dev.drover.consumer.builtin;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.drover.consumer.ConsumerPlanner;
import dev.drover.consumer.table.EditSink;
import dev.drover.definition.Inline;
import dev.drover.definition.Json;
import dev.drover.definition.Place;
import dev.drover.plan.ConsumerOptions;
import dev.drover.plan.Endpoint;
import dev.drover.plan.Planning;
import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepContext;
import dev.drover.plan.StepDefinition;
import dev.drover.plan.StepDraft;
import dev.drover.plan.StepPorts;
import dev.drover.plan.link.UnlinkedOptions;
import dev.drover.repository.Content;
import dev.drover.repository.DataObject;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.function.Uncheck;

/**
 * Applies edits made by hand. Drover writes this step itself, so it is not in the schema.
 *
 * @param deletes the parameter whose file lists the rows to expect and the keys to delete, as
 *     <code>${id}</code>
 */
public record EditStep(
    @Inline Common common,
    @Inline ConsumerOptions consumer,
    @Inline UnlinkedOptions unlinkedOptions,
    String object,
    String deletes)
    implements StepDefinition {
  public static final String TYPE = "drover.edit";

  @Override
  public StepPorts ports(Place place) {
    return StepPorts.ofConsumer(consumer.port(place), null, place);
  }

  @Override
  public StepBehaviour behaviour() {
    return StepBehaviour.ofConsumer(Endpoint.of(object, null), consumer);
  }

  @Override
  public StepDraft plan(StepContext context) {
    Planning planning = context.planning();
    ConsumerPlanner planner = ConsumerPlanner.of(this, consumer, unlinkedOptions, context);
    Content keys = planning.parameters().upload(deletes).orElse(null);
    if (keys == null || planning.isDry()) {
      context.place().key("type").problem("Only Drover's own edits use this step.");
    } else if (planning.resolve(object, context.place().key("object"))
        instanceof DataObject.Rows rows) {
      return planner.draft(
          new ConsumerPlanner.Target(
              planner.schemaless(),
              null,
              null,
              false,
              false,
              true,
              workspace ->
                  new EditSink(
                      id(), rows, read(requireNonNull(workspace.bytesOf(keys))), workspace)));
    } else {
      context.place().key("object").problem("It no longer has rows.");
    }
    return planner.withoutTarget();
  }

  private static EditSink.Opening read(Path keys) {
    return Json.read(Uncheck.get(() -> Files.readString(keys)), new TypeReference<>() {});
  }
}
