package dev.drover.transformer.unpivot;

import dev.drover.definition.Default;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepDraft;
import dev.drover.plan.StepType;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.step.transform.ErrorLimit;
import dev.drover.transformer.SoleInputStep;
import dev.drover.transformer.TransformerContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns columns into records. */
public record UnpivotStep(
    @Inline Common common,
    @Nullable String output,
    @Inline SoleInput sole,
    List<String> keep,
    String nameField,
    String valueField,
    @Default("{}") ErrorLimit errors)
    implements SoleInputStep {
  public static final StepType TYPE =
      new StepType("unpivot", StepType.Role.TRANSFORMER, UnpivotStep.class);

  @Override
  public StepBehaviour behaviour() {
    return StepBehaviour.ofTransformer(StepBehaviour.Replayability.SAFE, false);
  }

  @Override
  public StepDraft plan(TransformerContext context) {
    context.showFiltered();
    Place place = context.place();
    Set<String> ids = new HashSet<>();
    List<Field> fields =
        new ArrayList<>(
            context.each(
                keep,
                "keep",
                (id, at) -> {
                  at.identifier(id, ids);
                  return context.field(0, id, at);
                }));
    place.key("nameField").identifier(nameField, ids);
    place.key("valueField").identifier(valueField, ids);

    Fields input = context.input(0).fields();
    context.planning().inputs().use().read().addAll(input.ids());
    List<Integer> kept = fields.stream().map(field -> input.indexOf(field.id())).toList();
    List<Integer> others =
        IntStream.range(0, input.size())
            .filter(position -> !kept.contains(position))
            .boxed()
            .toList();
    FieldType type =
        context.input(0).isOpen()
            ? FieldType.UNTYPED
            : sharedType(others.stream().map(input::get).toList());
    fields.add(Field.of(nameField, FieldType.TEXT));
    fields.add(Field.of(valueField, type));
    return context.draft(
        new Fields(fields),
        false,
        (ports, scratch) -> new Unpivot(ports, context.siblings(), input, kept, others, type));
  }

  /** Untyped unless one type holds them all. */
  private static FieldType sharedType(List<Field> columns) {
    return columns.stream()
        .map(Field::type)
        .reduce((one, other) -> one.widerOf(other).orElse(FieldType.UNTYPED))
        .orElse(FieldType.UNTYPED);
  }
}
