package dev.drover.task;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.drover.definition.FieldDefinition;
import dev.drover.definition.Place;
import dev.drover.formula.FieldScope;
import dev.drover.formula.Formula;
import dev.drover.formula.Link;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where each field of a list gets its value. It becomes a {@link Link} once that is settled. */
final class Wiring {
  private final Planning planning;
  private final Shape upstream;
  private final UpstreamScope scope;
  private final List<Field> fields = new ArrayList<>();
  private final List<@Nullable Formula> formulas = new ArrayList<>();
  private final List<Link.Check> checks = new ArrayList<>();
  private boolean passesThrough;

  /** The place of the first formula that counts records. */
  private @Nullable String counter;

  private Wiring(Planning planning, Shape upstream, String port) {
    this.planning = planning;
    this.upstream = upstream;
    this.scope = new UpstreamScope(upstream, port);
  }

  /**
   * An input: its own fields, else the target's if given, else the upstream ones and those that its
   * map adds.
   */
  static Wiring ofInput(
      Planning planning, Shape upstream, StepDefinition.Inlet inlet, @Nullable FieldList target) {
    LinkDefinition link = inlet.link();
    FieldList list =
        link.fields() == null
            ? target
            : FieldList.declared(link.fields(), inlet.place().key("fields"), false);
    Wiring wiring = new Wiring(planning, upstream, inlet.port());
    if (list == null) {
      wiring.passThrough(link.map(), inlet.place().key("map"));
    } else {
      wiring.fill(list, link.map(), inlet.place());
    }
    for (int number = 0; number < link.checks().size(); number++) {
      LinkDefinition.Check check = link.checks().get(number);
      wiring.checks.add(
          new Link.Check(
              planning.compileCondition(
                  check.where(),
                  wiring.ownScope(),
                  inlet.place().key("checks").index(number).key("where")),
              check.message()));
    }
    return wiring;
  }

  /** A list filled by identifier and by its own formulas. */
  static Wiring of(Planning planning, Shape upstream, String port, FieldList list, Place place) {
    Wiring wiring = new Wiring(planning, upstream, port);
    wiring.fill(list, Map.of(), place);
    return wiring;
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
          if (position < 0) {
            fields.add(Field.of(id, formula.type()));
            formulas.add(formula);
          } else {
            fields.set(position, fields.get(position).withoutLimits(formula.type()));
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
        formulas.add(list.closedToLinks().contains(position) ? null : sameName(field, place));
      }
      tellType(formulas.get(position), field);
    }
  }

  private void tellType(@Nullable Formula formula, Field taker) {
    if (formula != null && formula.field() != null && taker.type() != FieldType.UNTYPED) {
      upstream.takenAs().accept(formula.field(), taker);
    }
  }

  private Formula compile(String text, FieldScope seen, FieldType type, Place place) {
    if (counter == null && planning.compiler().counts(text)) {
      counter = place.path();
    }
    return planning.compile(text, seen, type, place);
  }

  private @Nullable Formula sameName(Field field, Place place) {
    Formula formula = scope.find(null, field.id());
    if (formula != null && !formula.type().convertsTo(field.type())) {
      place.problem(
          "%s arrives as %s, and is %s here. Convert it with a formula."
              .formatted(field.id(), formula.type().label(), field.type().label()));
    }
    return formula;
  }

  Shape shape() {
    return passesThrough
        ? new Shape(new Fields(fields), upstream.ask(), upstream.lostRecords(), upstream.takenAs())
        : new Shape(new Fields(fields), null, upstream.lostRecords());
  }

  /** What a condition over the filled list sees. */
  FieldScope ownScope() {
    return scope.filled(shape());
  }

  boolean isLinked(int position) {
    return formulas.get(position) != null;
  }

  List<Integer> linked() {
    return IntStream.range(0, fields.size()).filter(this::isLinked).boxed().toList();
  }

  /**
   * Takes back the links to fields that nothing fills further up, so that they too are left alone.
   */
  void unlinkLike(Wiring earlier) {
    Fields theirs = new Fields(earlier.fields);
    for (int position = 0; position < fields.size(); position++) {
      Formula formula = formulas.get(position);
      if (formula != null
          && fields.get(position).id().equalsIgnoreCase(formula.field())
          && theirs.has(fields.get(position).id())
          && !earlier.isLinked(theirs.indexOf(fields.get(position).id()))) {
        formulas.set(position, null);
      }
    }
  }

  /** A field that an earlier map has read is no loose end, though it is passed on as well. */
  void creditMapOf(Wiring earlier) {
    if (earlier.passesThrough) {
      scope.countAsTaken(earlier.scope);
    }
  }

  void fillIfUnlinked(int position, @Nullable Object value) {
    if (!isLinked(position)) {
      formulas.set(position, Formula.constant(fields.get(position).type(), value));
    }
  }

  void setRequired(int position, boolean required) {
    fields.set(position, fields.get(position).withRequired(required));
  }

  /** For a target that has no types of its own to read a file's columns as. */
  void readUntypedAsText() {
    fields.replaceAll(
        field -> field.type() == FieldType.UNTYPED ? field.withoutLimits(FieldType.TEXT) : field);
  }

  /**
   * Notes the required fields that nothing fills, and warns of the other loose ends on either side.
   */
  void reportLooseEnds(String step, Place place) {
    List<String> unlinked = new ArrayList<>();
    for (int position = 0; position < fields.size(); position++) {
      Field field = fields.get(position);
      if (!isLinked(position) && field.required()) {
        place.problem(
            ErrorCode.FIELD_NOT_LINKED,
            "Nothing is linked to %s, which needs a value. The fields that arrive are: %s. Rename one of them, or add %1$s to map."
                .formatted(
                    field.id(), upstream.fields().ids().stream().limit(30).collect(joining(", "))));
      } else if (!isLinked(position)) {
        unlinked.add(field.id());
      }
    }
    if (!unlinked.isEmpty()) {
      planning.warn(step, "Nothing is linked to " + String.join(", ", unlinked) + ".");
    }
    if (!passesThrough && !scope.untaken().isEmpty()) {
      planning.warn(step, "Nothing takes the arriving " + String.join(", ", scope.untaken()) + ".");
    }
  }

  Link link(String step) {
    return link(planning.recordsBefore(step));
  }

  Link link(AtomicLong ordinal) {
    return new Link(
        new Fields(fields),
        formulas.stream().map(formula -> requireNonNullElse(formula, Formula.NULL)).toList(),
        checks,
        counter == null ? null : new Link.Counter(counter, ordinal));
  }
}
