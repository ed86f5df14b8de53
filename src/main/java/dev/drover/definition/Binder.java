package dev.drover.definition;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.drover.record.FieldType;
import dev.drover.record.Identifiers;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads a definition into the records that describe it, noting every problem on the way. A
 * component is required unless it is nullable, a list, a map or has a {@link Default}. Where a
 * value is unusable a placeholder takes its position, so that later checks still reach everything
 * else.
 */
public final class Binder {
  private Binder() {}

  public static <T> T bind(JsonNode node, Class<T> type, Place place) {
    return type.cast(requireNonNull(read(node, type, place)));
  }

  /** A type's defaults. */
  public static <T> T defaults(Class<T> type) {
    return bind(Json.object(), type, Place.root());
  }

  /** How a definition spells a constant. */
  public static String spell(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static @Nullable Object read(JsonNode node, Type type, Place place) {
    if (type instanceof ParameterizedType generic) {
      Type[] parts = generic.getActualTypeArguments();
      return generic.getRawType() == List.class
          ? list(
              node,
              place,
              (item, at) ->
                  requireNonNullElseGet(read(item, parts[0], at), () -> placeholder(parts[0])))
          : map(node, parts[1], place);
    }
    Class<?> plain = (Class<?>) type;
    try {
      if (plain == JsonNode.class) {
        return node;
      } else if (plain.isAnnotationPresent(Scalar.class)) {
        return call(() -> plain.getMethod("parse", JsonNode.class).invoke(null, node));
      } else if (plain.isRecord()) {
        return object(node, plain, place);
      }
      return scalar(node, plain);
    } catch (IllegalArgumentException e) {
      place.unreadable(requireNonNull(e.getMessage()));
      return null;
    }
  }

  private static Object scalar(JsonNode node, Class<?> type) {
    if (type == String.class) {
      require(
          node.isValueNode() && !node.isNull(),
          "Expected text. In YAML, put it in quotes if it is null or starts with { or [.");
      return node.isNumber() ? node.decimalValue().toString() : node.asText();
    } else if (type == boolean.class || type == Boolean.class) {
      require(node.isBoolean(), "Expected true or false.");
      return node.booleanValue();
    } else if (type == int.class || type == Integer.class) {
      require(
          node.isIntegralNumber() && node.canConvertToInt(),
          "Expected a whole number, up to " + Integer.MAX_VALUE + ".");
      return node.intValue();
    } else if (type == BigDecimal.class) {
      require(node.isNumber(), "Expected a number.");
      return node.decimalValue();
    }
    return choose(node, choicesOf(type));
  }

  static Map<String, Object> choicesOf(Class<?> enumeration) {
    Map<String, Object> choices = new LinkedHashMap<>();
    for (Object constant : enumeration.getEnumConstants()) {
      if (constant != FieldType.UNTYPED) {
        choices.put(spell((Enum<?>) constant), constant);
      }
    }
    return choices;
  }

  static Variants variantsOf(OneOf list) {
    return (Variants) call(() -> list.value().getConstructor().newInstance());
  }

  static String keyOf(RecordComponent component) {
    JsonProperty renamed = component.getAccessor().getAnnotation(JsonProperty.class);
    return renamed == null ? component.getName() : renamed.value();
  }

  private static <T> T choose(JsonNode node, Map<String, T> choices) {
    T chosen = choices.get(node.asText());
    if (chosen == null) {
      throw new IllegalArgumentException(
          "Expected one of: "
              + String.join(", ", choices.keySet())
              + "."
              + Identifiers.suggestion(node.asText(), choices.keySet()));
    }
    return chosen;
  }

  private static List<Object> list(
      JsonNode node, Place place, BiFunction<JsonNode, Place, Object> reader) {
    if (!node.isArray()) {
      place.unreadable("Expected a list, such as [a, b].");
      return List.of();
    }
    List<Object> items = new ArrayList<>();
    for (JsonNode item : node) {
      items.add(reader.apply(item, place.index(items.size())));
    }
    return List.copyOf(items);
  }

  /** Every map in a definition holds formulas, so YAML's null is the formula {@code Null}. */
  private static Map<String, Object> map(JsonNode node, Type type, Place place) {
    Map<String, Object> entries = new LinkedHashMap<>();
    if (!node.isObject()) {
      place.unreadable("Expected keys with values, such as {a: b}.");
    }
    for (Map.Entry<String, JsonNode> entry : node.properties()) {
      Place at = place.key(entry.getKey());
      Object value = entry.getValue().isNull() ? null : read(entry.getValue(), type, at);
      entries.put(
          entry.getKey(),
          value == null ? requireNonNull(read(TextNode.valueOf("Null"), type, at)) : value);
    }
    return Collections.unmodifiableMap(entries);
  }

  private static Object object(JsonNode node, Class<?> type, Place place) {
    require(node.isObject(), "Expected keys with values, such as {a: b}.");
    List<String> known = new ArrayList<>();
    Object bound = components(node, type, place, known);
    node.fieldNames()
        .forEachRemaining(
            key -> {
              if (!known.contains(key)) {
                place
                    .key(key)
                    .problem(
                        "Unknown key. Did you mean %s? The keys here are: %s."
                            .formatted(
                                Identifiers.nearest(key, known).orElseThrow(),
                                String.join(", ", known)));
              }
            });
    return bound;
  }

  private static Object variant(JsonNode node, Variants variants, Place place) {
    try {
      return object(
          node,
          node.isObject()
              ? Objects.requireNonNullElseGet(
                  variants.internal().get(node.path(variants.key()).asText()),
                  () -> choose(node.path(variants.key()), variants.byValue()))
              : variants.unknown(),
          place);
    } catch (IllegalArgumentException e) {
      (node.isObject() ? place.key(variants.key()) : place)
          .unreadable(requireNonNull(e.getMessage()));
      return components(node, variants.unknown(), Place.root(), new ArrayList<>());
    }
  }

  private static Object components(JsonNode node, Class<?> type, Place place, List<String> known) {
    RecordComponent[] components = type.getRecordComponents();
    @Nullable Object[] values = new Object[components.length];
    for (int position = 0; position < values.length; position++) {
      RecordComponent component = components[position];
      if (component.isAnnotationPresent(Inline.class)) {
        values[position] = inline(node, component, place, known);
      } else {
        String key = keyOf(component);
        known.add(key);
        values[position] = component(node.path(key), component, place.key(key));
      }
    }
    Class<?>[] types =
        Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
    return call(() -> type.getDeclaredConstructor(types).newInstance(values));
  }

  /** One that is nullable is null unless any of its keys is given. */
  private static @Nullable Object inline(
      JsonNode node, RecordComponent component, Place place, List<String> known) {
    if (isOptional(component)) {
      List<String> keys = new ArrayList<>();
      components(Json.object(), component.getType(), Place.root(), keys);
      if (keys.stream().noneMatch(node::hasNonNull)) {
        known.addAll(keys);
        return null;
      }
    }
    return components(node, component.getType(), place, known);
  }

  static boolean isOptional(RecordComponent component) {
    return component.getAnnotatedType().isAnnotationPresent(Nullable.class);
  }

  private static @Nullable Object component(JsonNode node, RecordComponent component, Place place) {
    Type type = component.getGenericType();
    boolean given = !node.isMissingNode() && !node.isNull();
    OneOf oneOf = component.getAnnotation(OneOf.class);
    if (given && oneOf != null) {
      return list(node, place, (item, at) -> variant(item, variantsOf(oneOf), at));
    }
    Object value = given ? read(node, type, place) : null;
    if (value != null || isOptional(component)) {
      return value;
    }
    Default fallback = component.getAnnotation(Default.class);
    if (fallback != null) {
      return read(DefinitionText.constant(fallback.value()), type, place);
    }
    if (!given && !(type instanceof ParameterizedType)) {
      place.unreadable("This key is required.");
    }
    return placeholder(type);
  }

  private static Object placeholder(Type type) {
    if (type instanceof ParameterizedType generic) {
      return generic.getRawType() == List.class ? List.of() : Map.of();
    }
    Class<?> plain = (Class<?>) type;
    if (plain.isRecord()) {
      return defaults(plain);
    } else if (plain.isEnum()) {
      return plain.getEnumConstants()[0];
    }
    return plain == String.class ? "" : plain == BigDecimal.class ? BigDecimal.ZERO : 0;
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new IllegalArgumentException(message);
    }
  }

  private static Object call(Callable<Object> reflective) {
    try {
      return reflective.call();
    } catch (Exception e) {
      throw e.getCause() instanceof IllegalArgumentException refusal
          ? refusal
          : new IllegalStateException(e);
    }
  }
}
