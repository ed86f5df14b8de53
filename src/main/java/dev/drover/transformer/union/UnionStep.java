package dev.drover.transformer.union;

import dev.drover.definition.Default;
import dev.drover.definition.FieldDefinition;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import dev.drover.formula.Link;
import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepDraft;
import dev.drover.plan.StepPorts;
import dev.drover.plan.StepType;
import dev.drover.plan.link.FieldLinks;
import dev.drover.plan.link.FieldList;
import dev.drover.plan.link.UnlinkedOptions;
import dev.drover.record.Field;
import dev.drover.record.Fields;
import dev.drover.step.transform.ErrorLimit;
import dev.drover.transformer.TransformerContext;
import dev.drover.transformer.TransformerStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Passes on every record of each input in turn. */
public record UnionStep(
    @Inline Common common,
    @Nullable String output,
    List<TransformerStep.Input> inputs,
    @Nullable List<FieldDefinition> fields,
    @Inline UnlinkedOptions unlinkedOptions,
    @Default("{}") ErrorLimit errors)
    implements TransformerStep {
  public static final StepType TYPE =
      new StepType("union", StepType.Role.TRANSFORMER, UnionStep.class);

  @Override
  public StepPorts ports(Place place) {
    return StepPorts.ofTransformer(
        Input.ports(inputs, place), List.of(StepPorts.Output.first(output, place)));
  }

  @Override
  public StepBehaviour behaviour() {
    return StepBehaviour.ofTransformer(StepBehaviour.Replayability.SAFE, false);
  }

  @Override
  public StepDraft plan(TransformerContext context) {
    FieldList declared =
        fields == null ? null : FieldList.declared(fields, context.place().key("fields"), false);
    if (inputs.isEmpty()) {
      context.place().key("inputs").problem("List at least one input, such as {from: north}.");
      return context.incomplete();
    }
    // The first input's lengths say nothing of the others' values.
    FieldList list =
        declared != null
            ? declared
            : FieldList.of(
                new Fields(
                    fieldsOfFirst(context).stream()
                        .map(field -> field.withoutLimits(field.type()))
                        .toList()));
    List<Link> links = new ArrayList<>();
    AtomicLong ordinal = context.planning().recordsBefore(id());
    for (int number = 0; number < inputs.size(); number++) {
      StepPorts.Input inlet = context.inlet(number);
      FieldLinks toOutput =
          FieldLinks.of(
              context.planning(), context.input(number), inlet.port(), list, inlet.place());
      toOutput.creditMapOf(context.fieldLinks(number));
      toOutput.reportUnlinked(context.nameOf(number), inlet.place(), unlinkedOptions);
      links.add(toOutput.link(ordinal));
    }
    return context.draft(
        list.fields(),
        declared == null && context.input(0).isOpen(),
        (ports, scratch) -> new Union(ports, links, scratch));
  }

  /** With no file to read, the first input has only the fields that are asked of it. */
  private List<Field> fieldsOfFirst(TransformerContext context) {
    Set<String> shapedByHeader = context.planning().findings().shapedByHeader();
    Fields first = context.input(0).fields();
    if (context.input(0).isOpen()) {
      shapedByHeader.add(id());
    }
    if (!shapedByHeader.contains(id()) || !context.lacksHeader(0)) {
      return first.list();
    }
    Fields next =
        IntStream.range(1, inputs.size())
            .filter(number -> !context.lacksHeader(number))
            .mapToObj(number -> context.input(number).fields())
            .findFirst()
            .orElse(first);
    return Stream.concat(
            next.list().stream(), first.list().stream().filter(field -> !next.has(field.id())))
        .toList();
  }
}
