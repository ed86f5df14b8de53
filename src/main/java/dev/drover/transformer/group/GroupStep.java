package dev.drover.transformer.group;

import dev.drover.definition.Default;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import dev.drover.plan.Combining;
import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepDraft;
import dev.drover.plan.StepType;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.step.transform.ErrorLimit;
import dev.drover.transformer.Operand;
import dev.drover.transformer.SoleInputStep;
import dev.drover.transformer.TransformerContext;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one record of each group. */
public record GroupStep(
    @Inline Common common,
    @Nullable String output,
    @Inline SoleInput sole,
    List<String> by,
    List<Figure> aggregates,
    @Default("{}") ErrorLimit errors)
    implements SoleInputStep {
  public static final StepType TYPE =
      new StepType("group", StepType.Role.TRANSFORMER, GroupStep.class);

  /** An entry of {@code aggregates}. */
  public record Figure(String id, Aggregate.Function function, @Nullable String field) {}

  @Override
  public Combining combining() {
    return aggregates.isEmpty() ? Combining.NONE : Combining.TOTALS;
  }

  @Override
  public StepBehaviour behaviour() {
    return StepBehaviour.ofTransformer(
        new StepBehaviour.Replayability(
            "which groups them with records that a replay does not have"),
        false);
  }

  @Override
  public StepDraft plan(TransformerContext context) {
    if (by.isEmpty() && aggregates.isEmpty()) {
      context.place().key("by").problem("List the fields to group by, or at least one aggregate.");
      return context.incomplete();
    }
    Set<String> seen = new HashSet<>();
    List<Field> keys =
        context.each(
            by,
            "by",
            (id, at) -> {
              at.identifier(id, seen);
              return context.field(0, id, at);
            });
    List<Operand> operands = keys.stream().map(context::matched).toList();
    // Without a type, 1 and 1.0 stand together, and are two groups all the same.
    List<Operand> order =
        keys.stream()
            .flatMap(
                field ->
                    field.type() == FieldType.UNTYPED
                        ? Stream.of(context.grouped(field), context.matched(field))
                        : Stream.of(context.matched(field)))
            .toList();
    List<Aggregate.Plan> figures =
        context.each(
            aggregates,
            "aggregates",
            (figure, at) -> {
              at.key("id").identifier(figure.id(), seen);
              return aggregate(context, figure, at.key("field"));
            });
    return context.draft(
        new Fields(
            Stream.concat(keys.stream(), figures.stream().map(Aggregate.Plan::result)).toList()),
        false,
        (ports, scratch) -> new Group(ports, operands, order, figures, scratch));
  }

  private static Aggregate.Plan aggregate(TransformerContext context, Figure figure, Place at) {
    Aggregate.Function function = figure.function();
    if (figure.field() == null) {
      if (function != Aggregate.Function.COUNT) {
        at.problem("Name the field. Only count can do without one.");
      }
      return new Aggregate.Plan(Field.of(figure.id(), FieldType.INTEGER), function, null);
    }
    Field field = context.field(0, figure.field(), at);
    if (function.adds()) {
      if (!field.type().isNumber() && field.type() != FieldType.UNTYPED) {
        at.problem(
            "%s is of type %s, and only numbers add up. Convert it with a formula."
                .formatted(field.id(), field.type().label()));
      }
      FieldType type = field.type() == FieldType.INTEGER ? FieldType.INTEGER : FieldType.REAL;
      field.inferred().requireAs(type);
      return new Aggregate.Plan(
          Field.of(figure.id(), function == Aggregate.Function.SUM ? type : FieldType.REAL),
          function,
          context.operand(0, field, () -> type));
    } else if (function == Aggregate.Function.COUNT) {
      return new Aggregate.Plan(
          Field.of(figure.id(), FieldType.INTEGER),
          function,
          context.operand(
              0,
              field,
              () -> field.inferred().isNeverText() ? field.inferred().kind() : field.type()));
    }
    return new Aggregate.Plan(
        field.withoutLimits(field.type()).renamed(figure.id(), figure.id()),
        function,
        function.compares() ? context.ordered(field) : context.matched(field));
  }
}
