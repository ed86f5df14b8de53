package dev.drover.definition;

import static java.util.Objects.requireNonNullElse;

import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A field as a definition gives it. */
public record FieldDefinition(
    @Nullable String id,
    @Nullable String name,
    @Default("string") FieldType type,
    @Nullable Integer length,
    @Nullable Integer decimals,
    @Default("false") boolean required,
    @Nullable String formula,
    @Nullable Selector column) {
  private static final int DEFAULT_STRING_LENGTH = 255;

  /** Checks a field list and fills in its defaults. Only a provider's fields may name a column. */
  public static Fields resolve(List<FieldDefinition> definitions, Place place, boolean ofProvider) {
    List<Field> fields = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (FieldDefinition definition : definitions) {
      Place here = place.index(fields.size());
      Field field = definition.toField(fields.size());
      here.key("id").identifier(field.id(), seen);
      definition.checkSizes(here);
      if (definition.column != null && !ofProvider) {
        here.key("column")
            .problem(
                "Only a provider's fields have a column. Use map to link fields of other names.");
      }
      fields.add(field);
    }
    return new Fields(fields);
  }

  private Field toField(int position) {
    String fieldId = requireNonNullElse(id, Identifiers.ofFieldAt(position));
    int defaultLength = type == FieldType.STRING ? DEFAULT_STRING_LENGTH : Field.UNLIMITED;
    if (type == FieldType.REAL && decimals != null) {
      defaultLength = Field.STORED_DIGITS;
    }
    return new Field(
        fieldId,
        requireNonNullElse(name, fieldId),
        type,
        requireNonNullElse(length, defaultLength),
        requireNonNullElse(decimals, Field.UNLIMITED),
        required,
        false);
  }

  private void checkSizes(Place place) {
    if (length != null && type != FieldType.STRING && type != FieldType.REAL) {
      place.key("length").problem("Only string and real fields have a length.");
    } else if (length != null && length < 1) {
      place.key("length").problem("A length is at least 1.");
    } else if (length != null && type == FieldType.REAL && length > Field.MOST_DIGITS) {
      place.key("length").problem("A real has at most " + Field.MOST_DIGITS + " digits.");
    }
    int mostDecimals =
        Math.min(Field.STORED_DIGITS, requireNonNullElse(length, Field.STORED_DIGITS));
    if (decimals != null && type != FieldType.REAL) {
      place.key("decimals").problem("Only real fields have decimals.");
    } else if (decimals != null && (decimals < 0 || decimals > mostDecimals)) {
      place
          .key("decimals")
          .problem(
              "Expected 0 to %d decimals: the length counts them too.".formatted(mostDecimals));
    }
  }

  /** The positions of the fields that a list such as a key names. */
  public static List<Integer> positions(List<String> ids, Fields fields, Place place) {
    Set<Integer> positions = new LinkedHashSet<>();
    for (int entry = 0; entry < ids.size(); entry++) {
      String id = ids.get(entry);
      if (!fields.has(id)) {
        place.index(entry).problem(unknown(id, fields));
      } else if (!positions.add(fields.indexOf(id))) {
        place.index(entry).problem(id + " is listed twice.");
      }
    }
    return List.copyOf(positions);
  }

  public static String unknown(String id, Fields fields) {
    return "There is no field " + Values.quote(id) + "." + Identifiers.suggestion(id, fields.ids());
  }
}
