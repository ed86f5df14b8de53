package dev.drover.consumer.table;

import dev.drover.definition.FieldDefinition;
import dev.drover.definition.Place;
import dev.drover.plan.Planning;
import dev.drover.plan.link.FieldLinks;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.Values;
import dev.drover.record.row.Key;
import dev.drover.step.sink.Scope;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out a consumer's scope, and fills the fields that it fixes. */
record ScopePlanner(Planning planning, Fields fields, FieldLinks row) {
  Scope plan(Map<String, ScopePart> parts, Place place) {
    List<Integer> positions = new ArrayList<>();
    List<@Nullable Object> values = new ArrayList<>();
    List<Scope.Range> ranges = new ArrayList<>();
    Set<Integer> given = new HashSet<>();
    parts.forEach(
        (id, part) -> {
          Place at = place.key(id);
          int position = fields.indexOf(id);
          if (position < 0 || !given.add(position)) {
            at.problem(
                position < 0 ? FieldDefinition.unknown(id, fields) : "This field is given twice.");
          } else if (part.value() == null) {
            ranges.add(range(position, part, at));
          } else {
            Object value = planning.evaluate(part.value(), fields.get(position), at);
            positions.add(position);
            values.add(value);
            row.fillIfUnlinked(position, value);
          }
        });
    return new Scope(positions, new Key(values.toArray()), ranges);
  }

  private Scope.Range range(int position, ScopePart part, Place place) {
    Field field = fields.get(position);
    if (field.type() == FieldType.BOOLEAN) {
      place.problem("A boolean has no range. Give its value.");
    } else if (!row.isLinked(position)) {
      place.problem(
          ErrorCode.FIELD_NOT_LINKED,
          "Nothing is linked to %s, so no record would be in this range. Add it to map.%s"
              .formatted(field.id(), planning.describeHeaders()));
    }
    // A bound that came out as null would widen what is deleted.
    Field bound = field.withoutLimits(field.type()).withRequired(true);
    Object from =
        part.from() == null ? null : planning.evaluate(part.from(), bound, place.key("from"));
    Object before =
        part.before() == null ? null : planning.evaluate(part.before(), bound, place.key("before"));
    Scope.Range range = new Scope.Range(position, from, before);
    if (from != null && before != null && Values.compare(from, before) >= 0) {
      place.problem(
          "Nothing is %s. The second bound is the first value that is left out."
              .formatted(range.describe()));
    }
    return range;
  }
}
