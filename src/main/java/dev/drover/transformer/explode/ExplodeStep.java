package dev.drover.transformer.explode;

import dev.drover.definition.Default;
import dev.drover.definition.Inline;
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
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives a record for each part of a text. */
public record ExplodeStep(
    @Inline Common common,
    @Nullable String output,
    @Inline SoleInput sole,
    String field,
    String separator,
    @Default("{}") ErrorLimit errors)
    implements SoleInputStep {
  public static final StepType TYPE =
      new StepType("explode", StepType.Role.TRANSFORMER, ExplodeStep.class);

  @Override
  public StepBehaviour behaviour() {
    return StepBehaviour.ofTransformer(StepBehaviour.Replayability.SAFE, false);
  }

  @Override
  public StepDraft plan(TransformerContext context) {
    context.showFiltered();
    if (separator.isEmpty()) {
      context.place().key("separator").problem("Give the text between the parts, such as ';'.");
    }
    Field whole = context.field(0, field, context.place().key("field"));
    if (!whole.type().isText() && whole.type() != FieldType.UNTYPED) {
      context
          .place()
          .key("field")
          .problem(
              "%s is of type %s, and only text has parts. Read it as text."
                  .formatted(whole.id(), whole.type().label()));
    }
    // The parts have a type of their own: 1;2 is text, though 1 and 2 go into an integer.
    Field part =
        new Field(
            whole.id(), whole.name(), whole.type(), whole.length(), Field.UNLIMITED, false, false);
    whole.inferred().readAs(FieldType.TEXT);
    whole.inferred().noteCleanedAs(part.inferred());

    Operand text = context.operand(0, whole, () -> FieldType.TEXT);
    List<Field> fields = new ArrayList<>(context.input(0).fields().list());
    if (text.position() >= 0) {
      fields.set(text.position(), part);
    }
    return context.draft(
        new Fields(fields),
        context.input(0).isOpen(),
        (ports, scratch) ->
            new Explode(
                ports, text, Pattern.compile(separator, Pattern.LITERAL), context.siblings()));
  }
}
