package dev.drover.plan.link;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.definition.FieldDefinition;
import dev.drover.definition.Place;
import dev.drover.formula.FieldScope;
import dev.drover.formula.Formula;
import dev.drover.formula.Link;
import dev.drover.plan.LinkDefinition;
import dev.drover.plan.Planning;
import dev.drover.plan.Shape;
import dev.drover.plan.StepPorts;
import dev.drover.record.Cell;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.Identifiers;
import dev.drover.record.InferredType;
import dev.drover.record.Values;
import dev.drover.step.source.ColumnMatcher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where each field of a list gets its value. It becomes a {@link Link} once that is settled. */
public final class FieldLinks {
  private final Planning planning;
  private final Shape upstream;
  private final UpstreamScope scope;
  private final List<Field> fields = new ArrayList<>();
  private final List<@Nullable Formula> formulas = new ArrayList<>();
  private final List<Link.Check> checks = new ArrayList<>();

  /** By field, the position of the arriving field that it takes for its identifier or name. */
  private final Map<Integer, Integer> matched = new HashMap<>();

  private boolean passesThrough;
  private boolean matchesNames = true;
  private boolean isOnward;
  private boolean feedsTarget;

  /** The place of the first formula that counts records. */
  private @Nullable String counter;

  private FieldLinks(Planning planning, Shape upstream, String port) {
    this.planning = planning;
    this.upstream = upstream;
    this.scope = new UpstreamScope(upstream, port);
  }

  /**
   * An input: its own fields, else the target's if given, else the upstream ones and those that its
   * map adds.
   */
  public static FieldLinks ofInput(
      Planning planning, Shape upstream, StepPorts.Input inlet, @Nullable FieldList target) {
    LinkDefinition link = inlet.link();
    FieldList list =
        link.fields() == null
            ? target
            : FieldList.declared(link.fields(), inlet.place().key("fields"), false);
    FieldLinks fieldLinks = new FieldLinks(planning, upstream, inlet.port());
    if (list == null) {
      fieldLinks.passThrough(link.map(), inlet.place().key("map"));
    } else {
      fieldLinks.fill(list, link.map(), inlet.place());
    }
    for (int number = 0; number < link.checks().size(); number++) {
      LinkDefinition.Check check = link.checks().get(number);
      Place at = inlet.place().key("checks").index(number);
      Shape filled = fieldLinks.shape();
      if (check.field() != null && !filled.offers(check.field())) {
        at.key("field").problem(FieldDefinition.unknown(check.field(), filled.fields()));
      }
      fieldLinks.checks.add(
          new Link.Check(
              planning.compileCondition(check.where(), fieldLinks.ownScope(), at.key("where")),
              check.message(),
              check.field() != null && filled.fields().has(check.field())
                  ? filled.fields().get(check.field()).id()
                  : null));
    }
    return fieldLinks;
  }

  /**
   * A list that an input's fields go on to, filled by identifier, by name and by its own formulas.
   */
  public static FieldLinks of(
      Planning planning, Shape upstream, String port, FieldList list, Place place) {
    FieldLinks fieldLinks = new FieldLinks(planning, upstream, port);
    fieldLinks.isOnward = true;
    fieldLinks.fill(list, Map.of(), place);
    return fieldLinks;
  }

  /** A provider's fields. Its source has found their columns already. */
  public static FieldLinks ofProvider(
      Planning planning, Shape columns, FieldList list, Place place) {
    FieldLinks fieldLinks = new FieldLinks(planning, columns, "I1");
    fieldLinks.matchesNames = false;
    fieldLinks.fill(list, Map.of(), place);
    return fieldLinks;
  }

  /** The same fields once more. */
  public FieldLinks handedOn() {
    FieldLinks fieldLinks = new FieldLinks(planning, shape(), "I1");
    fieldLinks.passThrough(Map.of(), Place.root());
    return fieldLinks;
  }

  private void passThrough(Map<String, String> map, Place place) {
    passesThrough = true;
    for (Field field : upstream.fields()) {
      fields.add(field.withRequired(false));
      formulas.add(Formula.upstream(field, formulas.size()));
    }
    Set<String> seen = new HashSet<>();
    map.forEach(
        (id, text) -> {
          place.key(id).identifier(id, seen);
          Formula formula = compile(text, scope, FieldType.UNTYPED, place.key(id));
          int position = upstream.fields().indexOf(id);
          Field field = Field.of(id, formula.type());
          field.inferred().mergeWith(formula.inferred());
          if (position < 0) {
            fields.add(field);
            formulas.add(formula);
          } else {
            fields.set(
                position, field.renamed(fields.get(position).id(), fields.get(position).name()));
            formulas.set(position, formula);
          }
        });
  }

  private void fill(FieldList list, Map<String, String> map, Place place) {
    Map<Integer, String> mapped = new HashMap<>();
    for (String id : map.keySet()) {
      int position = list.fields().indexOf(id);
      if (position < 0) {
        place.key("map").key(id).problem(FieldDefinition.unknown(id, list.fields()));
      } else if (mapped.put(position, id) != null) {
        place.key("map").key(id).problem("This field is mapped twice.");
      } else if (list.closedToLinks().contains(position)) {
        place.key("map").key(id).problem("The database computes this column. Remove this entry.");
      }
    }
    List<Integer> columns =
        matchesNames
            ? new ColumnMatcher(upstream.fields()).match(list.fields().list())
            : list.fields().ids().stream().map(upstream.fields()::indexOf).toList();
    for (Field field : list.fields()) {
      int position = fields.size();
      FieldList.Own own = list.formulas().get(position);
      String id = mapped.get(position);
      fields.add(field);
      if (own != null) {
        formulas.add(
            compile(own.text(), scope.behind(list.fields(), position), field.type(), own.place()));
      } else if (id != null) {
        formulas.add(
            compile(requireNonNull(map.get(id)), scope, field.type(), place.key("map").key(id)));
      } else {
        formulas.add(
            list.closedToLinks().contains(position)
                ? null
                : take(field, columns.get(position), place));
      }
      tellType(formulas.get(position), field);
    }
  }

  private static void tellType(@Nullable Formula formula, Field taker) {
    if (formula != null && formula.type() == FieldType.UNTYPED) {
      formula.inferred().linkTo(taker);
    } else if (formula != null) {
      taker.inferred().linkTo(Field.of(taker.id(), formula.type()));
    }
  }

  private Formula compile(String text, FieldScope seen, FieldType type, Place place) {
    if (counter == null && planning.compiler().counts(text)) {
      counter = place.path();
    }
    return planning.compile(text, seen, type, place);
  }

  private @Nullable Formula take(Field field, int column, Place place) {
    Formula formula = scope.take(field, column);
    if (column >= 0) {
      matched.put(formulas.size(), column);
      if (!upstream.fields().get(column).id().equalsIgnoreCase(field.id())) {
        planning.inputs().use().read().add(upstream.fields().get(column).id());
      }
    }
    if (formula != null && !formula.type().convertsTo(field.type())) {
      place.problem(
          "%s arrives as %s, and is %s here. Convert it with a formula."
              .formatted(field.id(), formula.type().label(), field.type().label()));
    }
    return formula;
  }

  public Shape shape() {
    return new Shape(
        new Fields(fields), passesThrough ? upstream.ask() : null, upstream.lostRecords());
  }

  /** What a condition over the filled list sees. */
  public FieldScope ownScope() {
    return scope.filled(shape());
  }

  /** The arriving fields that nothing takes, and that are not ignored. */
  public List<Field> untaken(UnlinkedOptions options) {
    return scope.untaken().stream().filter(field -> !options.ignores(field)).toList();
  }

  public boolean isLinked(int position) {
    return formulas.get(position) != null;
  }

  public List<Integer> linked() {
    return IntStream.range(0, fields.size()).filter(this::isLinked).boxed().toList();
  }

  /**
   * Takes back the links to fields that nothing fills further up, so that they too are left alone.
   */
  public void unlinkLike(FieldLinks earlier) {
    matched.forEach(
        (position, column) -> {
          if (!earlier.isLinked(column)) {
            formulas.set(position, null);
          }
        });
  }

  /** A field that an earlier map has read is no loose end, though it is passed on as well. */
  public void creditMapOf(FieldLinks earlier) {
    if (earlier.passesThrough) {
      scope.countAsTaken(earlier.scope);
    }
  }

  public void fillIfUnlinked(int position, @Nullable Object value) {
    if (!isLinked(position)) {
      formulas.set(position, Formula.constant(fields.get(position).type(), value));
    }
  }

  /** Has the field's values pass a check before the field takes them. */
  public void check(int position, UnaryOperator<@Nullable Object> check) {
    Formula formula = formulas.get(position);
    if (formula != null) {
      formulas.set(position, formula.then(check));
    }
  }

  public void setRequired(int position, boolean required) {
    fields.set(position, fields.get(position).withRequired(required));
  }

  /**
   * Has a value that is not of its field's inferred type make the record bad here, not further on.
   */
  public void requireInferredTypes() {
    changeUntyped(
        (inferred, value) ->
            inferred.settled() == FieldType.UNTYPED || inferred.settled().isText()
                ? value
                : inferred.exact(value));
  }

  /**
   * Its values are written next, so those without a declared type get their inferred one.
   *
   * @param anyText what the target holds for a cell that is not of that type; null if it cannot
   */
  public void feedTarget(@Nullable Function<Cell, Object> anyText) {
    feedsTarget = true;
    for (Formula formula : formulas) {
      if (formula != null && formula.field() != null) {
        planning.inputs().use().written().add(formula.field());
      }
    }
    changeUntyped(
        (inferred, value) -> {
          if (anyText != null
              && inferred.settled() == FieldType.UNTYPED
              && value instanceof Cell cell) {
            return anyText.apply(cell);
          } else if (anyText == null || inferred.settledOrText().isText()) {
            return inferred.exact(value);
          }
          Object settled = inferred.settle(value);
          return settled instanceof Cell ? Values.convert(settled, FieldType.TEXT) : settled;
        });
  }

  private interface Change {
    @Nullable Object apply(InferredType inferred, @Nullable Object value);
  }

  private void changeUntyped(Change change) {
    for (int position = 0; position < fields.size(); position++) {
      Formula formula = formulas.get(position);
      InferredType inferred = fields.get(position).uses();
      if (formula != null && inferred != null) {
        formulas.set(position, formula.then(value -> change.apply(inferred, value)));
      }
    }
  }

  /**
   * The fields as a target without types of its own gets them, once the chain's types are settled.
   */
  public Fields settledFields() {
    return new Fields(
        fields.stream()
            .map(
                field ->
                    field.type() == FieldType.UNTYPED
                        ? field.withoutLimits(field.inferred().settledOrText())
                        : field)
            .toList());
  }

  public void reportUnlinked(String input, Place place, UnlinkedOptions options) {
    Map<Boolean, List<Field>> byLink =
        IntStream.range(0, fields.size())
            .boxed()
            .collect(
                Collectors.partitioningBy(
                    this::isLinked, Collectors.mapping(fields::get, Collectors.toList())));
    if (!passesThrough) {
      new LinkReport(planning, input, place, options, upstream.fields(), isOnward)
          .report(
              requireNonNull(byLink.get(true)), requireNonNull(byLink.get(false)), scope.untaken());
    }
  }

  /** Refuses a field that only its position would link to a column with another header. */
  public void refuseLinksByPosition(Place place, UnlinkedOptions options) {
    for (Field column : scope.untaken()) {
      int position = shape().fields().indexOf(column.id());
      if (position >= 0
          && !isLinked(position)
          && Identifiers.isByPosition(column.id())
          && !options.ignores(column)) {
        place.problem(
            ErrorCode.FIELD_NOT_LINKED,
            "%s is named %s here, and arrives with the header %s. Give the field that name, or link the two with map.%s"
                .formatted(
                    column.id(),
                    Values.quote(fields.get(position).name()),
                    Values.quote(column.name()),
                    planning.describeHeaders()));
      }
    }
  }

  public Link link(String step) {
    return link(planning.recordsBefore(step));
  }

  public Link link(AtomicLong ordinal) {
    return new Link(
        new Fields(fields),
        formulas.stream().map(formula -> requireNonNullElse(formula, Formula.NULL)).toList(),
        checks,
        counter == null ? null : new Link.Counter(counter, ordinal),
        feedsTarget);
  }
}
