package dev.drover.transformer.join;

import dev.drover.definition.Default;
import dev.drover.definition.Inline;
import dev.drover.definition.Json;
import dev.drover.definition.Place;
import dev.drover.plan.Combining;
import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepDraft;
import dev.drover.plan.StepPorts;
import dev.drover.plan.StepType;
import dev.drover.plan.link.UnlinkedOptions;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.InferredType;
import dev.drover.step.source.ColumnMatcher;
import dev.drover.step.transform.ErrorLimit;
import dev.drover.transformer.Operand;
import dev.drover.transformer.TransformerContext;
import dev.drover.transformer.TransformerStep;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds fields of its second input to the records of its first. */
public record JoinStep(
    @Inline Common common,
    @Nullable String output,
    List<TransformerStep.Input> inputs,
    Map<String, String> match,
    @Nullable MatchPeriod period,
    @Nullable Map<String, String> take,
    @Default("lookup") Join.Mode mode,
    @Inline UnlinkedOptions unlinkedOptions,
    @Default("{}") ErrorLimit errors)
    implements TransformerStep {
  public static final StepType TYPE =
      new StepType("join", StepType.Role.TRANSFORMER, JoinStep.class);

  /** A field of the first input, and the two of the second that must enclose it. */
  public record MatchPeriod(String at, String start, String end) {}

  /** A field of the second input, by its position there, as the join gives it. */
  private record Added(int position, Field field) {}

  @Override
  public StepPorts ports(Place place) {
    List<StepPorts.Input> listed = new ArrayList<>(Input.ports(inputs, place));
    if (listed.size() == 2) {
      listed.set(1, listed.get(1).asLookup());
    }
    return StepPorts.ofTransformer(listed, List.of(StepPorts.Output.first(output, place)));
  }

  @Override
  public List<String> conditions() {
    return mode == Join.Mode.INNER ? List.of(Json.write(new TreeMap<>(match))) : List.of();
  }

  @Override
  public Combining combining() {
    return mode == Join.Mode.LOOKUP ? Combining.NONE : Combining.MATCHES_QUIETLY;
  }

  @Override
  public StepBehaviour behaviour() {
    return StepBehaviour.ofTransformer(
        mode == Join.Mode.LOOKUP
            ? StepBehaviour.Replayability.SAFE
            : new StepBehaviour.Replayability(
                null,
                "whose second input had a bad record. What that would have matched is not kept"),
        false);
  }

  @Override
  public StepDraft plan(TransformerContext context) {
    if (inputs.size() != 2) {
      context
          .place()
          .key("inputs")
          .problem("List two inputs: the records, then what is joined to them.");
      return context.incomplete();
    } else if (match.isEmpty() && period == null) {
      context.place().key("match").problem("Name a field of each input, such as {customer: code}.");
    }
    if (mode == Join.Mode.INNER) {
      context.showFiltered();
    }
    List<Operand> firstKey = new ArrayList<>();
    List<Operand> secondKey = new ArrayList<>();
    match.forEach(
        (left, right) -> {
          Place at = context.place().key("match").key(left);
          Field one = context.field(0, left, at);
          Field other = context.field(1, right, at);
          Supplier<FieldType> type = commonType(context, one, other, at);
          firstKey.add(context.operand(0, one, type));
          secondKey.add(context.operand(1, other, type));
        });
    Fields first = context.input(0).fields();
    List<Added> added = take == null ? othersOfSecond(context) : taken(context, take);
    Join.Plan plan =
        new Join.Plan(
            mode,
            firstKey,
            secondKey,
            period == null
                ? null
                : new Join.During(
                    moment(context, 0, period.at(), "at"),
                    moment(context, 1, period.start(), "start"),
                    moment(context, 1, period.end(), "end")),
            context.inlet(1).link().from(),
            first.size(),
            added.stream().map(Added::position).toList(),
            added.stream().map(one -> one.field().id()).toList(),
            context.siblings());
    return context.draft(
        new Fields(
            Stream.concat(
                    first.list().stream(),
                    added.stream().map(one -> one.field().withRequired(false)))
                .toList()),
        context.input(0).isOpen() || (take == null && context.input(1).isOpen()),
        (ports, scratch) -> new Join(ports, plan, scratch));
  }

  private List<Added> othersOfSecond(TransformerContext context) {
    Fields first = context.input(0).fields();
    Fields second = context.input(1).fields();
    ColumnMatcher columns = new ColumnMatcher(second);
    List<Integer> inFirst = new ColumnMatcher(first).match(second.list());
    List<Added> added = new ArrayList<>();
    List<String> leftOut = new ArrayList<>();
    for (int position = 0; position < second.size(); position++) {
      Field field = second.get(position);
      int twin =
          columns.isKnownOnlyByHeader(position) ? inFirst.get(position) : first.indexOf(field.id());
      if (twin < 0) {
        added.add(
            new Added(
                position,
                first.has(field.id())
                    ? ColumnMatcher.apart(field, id -> first.has(id) || second.has(id))
                    : field));
      } else if (!isMatched(first.get(twin), field)) {
        leftOut.add(field.id());
      }
    }
    if (!leftOut.isEmpty()) {
      context
          .planning()
          .warn(
              id(),
              "Both inputs have %s, and the second's is left out. List the fields to add under take, such as {other_%s: %2$s}."
                  .formatted(String.join(", ", leftOut), leftOut.get(0)));
    }
    return added;
  }

  private boolean isMatched(Field one, Field other) {
    return match.entrySet().stream()
        .anyMatch(
            pair ->
                pair.getKey().equalsIgnoreCase(one.id())
                    && pair.getValue().equalsIgnoreCase(other.id()));
  }

  private static List<Added> taken(TransformerContext context, Map<String, String> take) {
    List<Added> added = new ArrayList<>();
    Set<String> ids = new HashSet<>();
    take.forEach(
        (id, from) -> {
          Place at = context.place().key("take").key(id);
          at.identifier(id, ids);
          Field field = context.field(1, from, at);
          if (context.input(0).fields().has(id)) {
            at.problem(
                "The first input has a field %s already. Choose another name.".formatted(id));
          } else {
            added.add(new Added(context.input(1).fields().indexOf(from), field.renamed(id, id)));
          }
        });
    return added;
  }

  /** A date counts as its midnight. */
  private static Operand moment(TransformerContext context, int input, String id, String key) {
    Place at = context.place().key("period").key(key);
    Field field = context.field(input, id, at);
    if (field.type() != FieldType.UNTYPED && !field.type().isTemporal()) {
      at.problem(
          "%s is of type %s, and a period needs a date or a datetime. Convert it in its input's map."
              .formatted(field.id(), field.type().label()));
    }
    field.inferred().requireAs(FieldType.DATETIME);
    return context.operand(input, field, () -> FieldType.DATETIME);
  }

  private static Supplier<FieldType> commonType(
      TransformerContext context, Field one, Field other, Place at) {
    if (one.type() == FieldType.UNTYPED && other.type() == FieldType.UNTYPED) {
      InferredType left = one.inferred();
      InferredType right = other.inferred();
      context.planning().compiler().inference().noteComparison(left, right);
      return () ->
          left.isNeverText()
              ? left.kind().forComparing()
              : right.isNeverText() && !left.settled().isText()
                  ? right.kind().forComparing()
                  : FieldType.TEXT;
    } else if (one.type() == FieldType.UNTYPED || other.type() == FieldType.UNTYPED) {
      FieldType given = one.type() == FieldType.UNTYPED ? other.type() : one.type();
      Stream.of(one, other).forEach(field -> field.inferred().requireAs(given));
      return () -> given;
    }
    Optional<FieldType> wider = one.type().widerOf(other.type());

    if (wider.isEmpty()) {
      at.problem(
          "%s is of type %s, and %s of type %s. Convert one of them in its input's map."
              .formatted(one.id(), one.type().label(), other.id(), other.type().label()));
    }
    return () -> wider.orElse(FieldType.DATETIME);
  }
}
