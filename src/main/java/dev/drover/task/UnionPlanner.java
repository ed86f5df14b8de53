package dev.drover.task;

import dev.drover.definition.Place;
import dev.drover.record.Count;
import dev.drover.record.Counts;
import dev.drover.record.Fields;
import dev.drover.transformer.ErrorOutputs;
import dev.drover.transformer.Union;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Plans a union: each input's fields, and the output's from those. */
final class UnionPlanner {
  private UnionPlanner() {}

  static StepDraft plan(
      Planning planning,
      UnionStep step,
      List<Shape> upstream,
      List<PlannedStep.Edge> edges,
      Place place) {
    step.errors().check(place.key("errors"));
    FieldList declared =
        step.fields() == null
            ? null
            : FieldList.declared(step.fields(), place.key("fields"), false);
    if (step.inputs().isEmpty()) {
      place.key("inputs").problem("List at least one input, such as {from: north}.");
      return StepDraft.incomplete(Shape.UNKNOWN);
    }
    List<StepDefinition.Inlet> inlets = step.inlets(place);
    List<Wiring> inputs =
        IntStream.range(0, inlets.size())
            .mapToObj(
                number -> Wiring.ofInput(planning, upstream.get(number), inlets.get(number), null))
            .toList();
    List<Shape> shapes = inputs.stream().map(Wiring::shape).toList();
    // The first input's lengths say nothing of the others' values.
    FieldList list =
        declared != null
            ? declared
            : FieldList.of(
                new Fields(
                    shapes.get(0).fields().list().stream()
                        .map(field -> field.withoutLimits(field.type()))
                        .toList()));
    Counts counts = new Counts(Count.RECEIVED, Count.EMITTED, Count.REJECTED, Count.DROPPED);
    Set<String> asked = new HashSet<>();
    Consumer<String> ask =
        id -> {
          if (asked.add(id)) {
            shapes.forEach(shape -> shape.offers(id));
          }
        };
    List<BooleanSupplier> losses = upstream.stream().map(Shape::lostRecords).toList();
    List<Shape> outputs =
        new ArrayList<>(
            List.of(
                new Shape(
                    list.fields(),
                    declared == null && shapes.get(0).isOpen() ? ask : null,
                    new Losses(counts, losses))));
    List<Union.Input> links = new ArrayList<>();
    AtomicLong ordinal = planning.recordsBefore(step.id());
    for (int number = 0; number < inlets.size(); number++) {
      Shape input = shapes.get(number);
      Place here = inlets.get(number).place();
      Wiring toOutput = Wiring.of(planning, input, inlets.get(number).port(), list, here);
      String name = step.id() + "." + inlets.get(number).port();
      inputs.get(number).reportLooseEnds(name, here);
      toOutput.creditMapOf(inputs.get(number));
      toOutput.reportLooseEnds(name, here);
      links.add(new Union.Input(inputs.get(number).link(step.id()), toOutput.link(ordinal)));
      outputs.add(
          new Shape(ErrorOutputs.fieldsFor(input.fields()), input.ask(), input.lostRecords()));
    }
    Set<Integer> withErrorOutput =
        edges.stream().map(edge -> edge.output() - 1).collect(Collectors.toSet());
    return new StepDraft(
        outputs,
        workspace ->
            new PlannedStep.Transform(
                new Union(
                    links,
                    new ErrorOutputs(step.errors(), withErrorOutput, counts),
                    counts,
                    workspace.scratch())));
  }
}
