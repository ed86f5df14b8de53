package dev.drover.task;

import dev.drover.record.Field;
import dev.drover.record.FieldType;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The typed fields that a step's untyped ones are linked to further on. */
final class Takers {
  private final Map<String, Set<Field>> byId = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** Gives whether it is new. */
  boolean add(String id, Field taker) {
    return byId.computeIfAbsent(id, unused -> new LinkedHashSet<>()).add(taker);
  }

  FieldType firstType(String id) {
    return byId.getOrDefault(id, Set.of()).stream()
        .findFirst()
        .map(Field::type)
        .orElse(FieldType.UNTYPED);
  }

  /**
   * A field from which each taker would get what it gets now, so none that rounds; null if there is
   * no taker.
   */
  @Nullable Field servingAll(String id) {
    Set<Field> takers = byId.getOrDefault(id, Set.of());
    FieldType type = takers.stream().map(Field::type).reduce(Takers::holdingBoth).orElse(null);
    if (type == null) {
      return null;
    }
    int length =
        type == FieldType.STRING
            ? takers.stream()
                .filter(taker -> taker.type() == FieldType.STRING)
                .mapToInt(Field::length)
                .max()
                .orElse(Field.UNLIMITED)
            : Field.UNLIMITED;
    return new Field(id, id, type, length, Field.UNLIMITED, false, false);
  }

  private static FieldType holdingBoth(FieldType left, FieldType right) {
    return left.widerOf(right)
        .orElse(
            left == FieldType.TEXT || right == FieldType.TEXT ? FieldType.TEXT : FieldType.STRING);
  }
}
