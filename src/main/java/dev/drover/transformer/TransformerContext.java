package dev.drover.transformer;

import dev.drover.definition.FieldDefinition;
import dev.drover.definition.Place;
import dev.drover.formula.Formula;
import dev.drover.formula.Link;
import dev.drover.plan.LostRecords;
import dev.drover.plan.PlannedStep;
import dev.drover.plan.Planning;
import dev.drover.plan.Shape;
import dev.drover.plan.StepContext;
import dev.drover.plan.StepDraft;
import dev.drover.plan.StepPorts;
import dev.drover.plan.link.FieldLinks;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.flow.Count;
import dev.drover.record.flow.Counts;
import dev.drover.scratch.Scratch;
import dev.drover.step.transform.ErrorOutputs;
import dev.drover.step.transform.Ports;
import dev.drover.step.transform.Transformer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The planning that all transformers share: their inputs, error outputs and counts. */
public final class TransformerContext {
  private final Planning planning;
  private final TransformerStep step;
  private final List<Shape> upstream;
  private final IntPredicate lacksHeader;
  private final Set<Integer> linked;
  private final int stepsInTask;
  private final int plain;
  private final Place place;
  private final List<StepPorts.Input> inlets;
  private final List<FieldLinks> inputs = new ArrayList<>();
  private final List<Shape> shapes;
  private final Counts counts =
      new Counts(Count.RECEIVED, Count.EMITTED, Count.REJECTED, Count.DROPPED);
  private @Nullable Ports ports;

  TransformerContext(TransformerStep step, StepContext context) {
    this.stepsInTask = context.stepsInTask();
    this.planning = context.planning();
    this.step = step;
    this.upstream = context.upstream();
    this.lacksHeader = context.lacksHeader();
    this.linked = context.linked();
    this.place = context.place();
    this.inlets = step.ports(place).inputs();
    this.plain = step.ports(place).outputs().size();
    step.errors().check(place.key("errors"));
    for (int number = 0; number < inlets.size(); number++) {
      inputs.add(FieldLinks.ofInput(planning, upstream.get(number), inlets.get(number), null));
      inputs
          .get(number)
          .reportUnlinked(nameOf(number), inlets.get(number).place(), step.unlinkedOptions());
      if (linked.contains(plain + number)) {
        inputs.get(number).requireInferredTypes();
      }
    }
    this.shapes = inputs.stream().map(FieldLinks::shape).toList();
  }

  public Planning planning() {
    return planning;
  }

  public Place place() {
    return place;
  }

  public StepPorts.Input inlet(int number) {
    return inlets.get(number);
  }

  public FieldLinks fieldLinks(int number) {
    return inputs.get(number);
  }

  public Shape input(int number) {
    return shapes.get(number);
  }

  public boolean lacksHeader(int number) {
    return lacksHeader.test(number);
  }

  public String nameOf(int number) {
    return inlets.size() == 1 ? step.id() : step.id() + "." + inlets.get(number).port();
  }

  /** A condition over the only input, at the key {@code where} of that place. */
  public Formula condition(String where, Place at) {
    return planning.compileCondition(where, fieldLinks(0).ownScope(), at.key("where"));
  }

  /** Plans the entries of the list under that key, each at its place. */
  public <A, B> List<B> each(List<A> entries, String key, BiFunction<A, Place, B> plan) {
    return IntStream.range(0, entries.size())
        .mapToObj(position -> plan.apply(entries.get(position), place.key(key).index(position)))
        .toList();
  }

  public void showFiltered() {
    counts.add(Count.FILTERED, 0);
  }

  /** A field of an input. It is untyped while the file's header is not known. */
  public Field field(int input, String id, Place at) {
    planning.inputs().use().read().add(id);
    Shape shape = input(input);
    if (!shape.offers(id)) {
      at.problem(
          planning.workspace() == null ? ErrorCode.INVALID_DEFINITION : ErrorCode.COLUMN_NOT_FOUND,
          FieldDefinition.unknown(id, shape.fields()) + planning.describeHeaders());
    }

    return shape.fields().has(id) ? shape.fields().get(id) : Field.of(id, FieldType.UNTYPED);
  }

  public Operand operand(int input, Field field, Supplier<FieldType> type) {
    return Operand.of(field, input(input).fields().indexOf(field.id()), type);
  }

  /** An operand of the only input, to tell its values apart. */
  public Operand matched(Field field) {
    return Operand.matched(field, input(0).fields().indexOf(field.id()));
  }

  /** As {@link #ordered}, for a key that is no worse for having no place in the order. */
  public Operand grouped(Field field) {
    return ordered(field).orText();
  }

  /** An operand of the only input, to put its values in order. */
  public Operand ordered(Field field) {
    return Operand.ordered(field, input(0).fields().indexOf(field.id()));
  }

  /** With the first input's fields on each output. */
  public StepDraft draft(BiFunction<Ports, Scratch, Transformer> make) {
    return draft(input(0).fields(), input(0).isOpen(), make);
  }

  public StepDraft draft(
      Fields fields, boolean isOpen, BiFunction<Ports, Scratch, Transformer> make) {
    // Each is passed up once, since in a ladder of diamonds the paths double at each rung.
    Set<Shape.Wanted> asked = new HashSet<>();
    Consumer<Shape.Wanted> ask =
        !isOpen
            ? null
            : wanted -> {
              if (asked.add(wanted)) {
                shapes.forEach(shape -> shape.offers(wanted));
              }
            };
    LostRecords losses =
        new LostRecords(counts, upstream.stream().map(Shape::lostRecords).toList());

    List<Shape> outputs = new ArrayList<>();
    IntStream.range(0, plain)
        .forEach(
            output ->
                outputs.add(
                    new Shape(
                        fields,
                        ask,
                        () ->
                            losses.getAsBoolean()
                                || (ports != null && ports.hasWithheldFrom(output)))));
    shapes.forEach(
        input ->
            outputs.add(
                new Shape(
                    ErrorOutputs.fieldsFor(input.fields()), input.ask(), input.lostRecords())));
    return new StepDraft(
        shapes,
        outputs,
        workspace -> {
          ports =
              new Ports(
                  links(),
                  plain,
                  linked,
                  step.errors(),
                  counts,
                  stepsInTask,
                  workspace.stopCheck());
          return new PlannedStep.Transform(make.apply(ports, workspace.scratch()));
        });
  }

  /** For a step that lacks what it takes to know its output. */
  public StepDraft incomplete() {
    return draft(
        new Fields(List.of()),
        true,
        (ports, scratch) -> {
          throw new IllegalStateException("A step that is not fully planned cannot run");
        });
  }

  /** A replay reads a lookup whole again, so its count starts again too. */
  private List<Link> links() {
    return IntStream.range(0, inputs.size())
        .mapToObj(
            number ->
                inputs
                    .get(number)
                    .link(
                        inlets.get(number).isLookup()
                            ? new AtomicLong()
                            : planning.recordsBefore(step.id())))
        .toList();
  }

  public Siblings siblings() {
    return new Siblings(step.id(), planning.replayAt(step.id()));
  }
}
