package dev.drover.definition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/**
 * Describes in JSON Schema what {@link Binder} reads. The types give the keys, defaults and
 * choices, and the {@code meanings.yaml} in their package the words. There, {@code about} describes
 * a record. A sentence under formula, object, event, connection, task, sql, port, field, file or
 * value says what a text stands for, so that an editor can offer the right choices.
 */
public final class Schema {
  private final ObjectNode types = Json.object();

  private Schema() {}

  /** Takes the record that each kind of object is read into. */
  public static ObjectNode of(Map<String, Class<?>> kinds) {
    Schema schema = new Schema();
    ObjectNode root =
        Json.object()
            .put("$schema", "https://json-schema.org/draft/2020-12/schema")
            .put("title", "Drover definition");
    ArrayNode choices = root.putArray("oneOf");
    kinds.entrySet().stream()
        .collect(
            Collectors.groupingBy(
                Map.Entry::getValue,
                LinkedHashMap::new,
                Collectors.mapping(Map.Entry::getKey, Collectors.toList())))
        .forEach(
            (type, names) -> {
              choices.add(schema.describe(type));
              schema.pin(type, "kind", names);
            });
    return root.set("$defs", schema.types);
  }

  public static JsonNode meaningsOf(Class<?> type) {
    return Uncheck.get(
            () ->
                DefinitionText.parse(
                    IOUtils.toString(
                        requireNonNull(type.getResource("meanings.yaml"), type::getName), UTF_8)))
        .required(type.getSimpleName());
  }

  private void pin(Class<?> type, String key, List<String> values) {
    ObjectNode property =
        types
            .withObjectProperty(type.getSimpleName())
            .withObjectProperty("properties")
            .withObjectProperty(key);
    if (values.size() == 1) {
      property.put("const", values.get(0));
    } else {
      values.forEach(property.putArray("enum")::add);
    }
  }

  private ObjectNode describe(Type type) {
    if (type instanceof ParameterizedType generic) {
      Type[] parts = generic.getActualTypeArguments();
      return generic.getRawType() == List.class
          ? typed("array").set("items", describe(parts[0]))
          : typed("object")
              .set(
                  "additionalProperties",
                  parts[1] == String.class ? anyValue() : describe(parts[1]));
    }
    Class<?> plain = (Class<?>) type;
    if (plain == JsonNode.class) {
      return Json.object();
    } else if (plain.isAnnotationPresent(Scalar.class)) {
      return DefinitionText.constant(plain.getAnnotation(Scalar.class).schema()).deepCopy();
    } else if (plain.isEnum()) {
      return typed("string").set("enum", Json.MAPPER.valueToTree(Binder.choicesOf(plain).keySet()));
    } else if (plain.isRecord()) {
      if (!types.has(plain.getSimpleName())) {
        define(plain, types.putObject(plain.getSimpleName()));
      }
      return referenceTo(plain);
    } else if (plain == boolean.class || plain == Boolean.class) {
      return typed("boolean");
    }
    return typed(
        plain == String.class ? "string" : plain == BigDecimal.class ? "number" : "integer");
  }

  private static ObjectNode referenceTo(Class<?> type) {
    return Json.object().put("$ref", "#/$defs/" + type.getSimpleName());
  }

  private void define(Class<?> type, ObjectNode definition) {
    definition.set("description", meaningsOf(type).required("about"));
    definition.put("type", "object").put("additionalProperties", false).putArray("required");
    addKeys(type, definition, false);
  }

  private ObjectNode describeKey(RecordComponent component) {
    OneOf oneOf = component.getAnnotation(OneOf.class);
    if (oneOf == null) {
      return describe(component.getGenericType());
    }
    Class<?> entry =
        (Class<?>) ((ParameterizedType) component.getGenericType()).getActualTypeArguments()[0];
    ObjectNode definition = types.putObject(entry.getSimpleName());
    definition.set("description", meaningsOf(entry).required("about"));
    ArrayNode choices = definition.putArray("oneOf");
    Variants variants = Binder.variantsOf(oneOf);
    variants
        .byValue()
        .forEach(
            (value, record) -> {
              choices.add(describe(record));
              pin(record, variants.key(), List.of(value));
            });
    return typed("array").set("items", referenceTo(entry));
  }

  private void addKeys(Class<?> type, ObjectNode definition, boolean areOptional) {
    JsonNode meanings = meaningsOf(type);
    for (RecordComponent component : type.getRecordComponents()) {
      if (component.isAnnotationPresent(Inline.class)) {
        addKeys(component.getType(), definition, areOptional || Binder.isOptional(component));
        continue;
      }
      String key = Binder.keyOf(component);
      ObjectNode property = explained(describeKey(component), meanings.required(key));
      definition.withObjectProperty("properties").set(key, property);
      Default fallback = component.getAnnotation(Default.class);
      if (fallback != null) {
        property.set("default", DefinitionText.constant(fallback.value()));
      } else if (!areOptional
          && !Binder.isOptional(component)
          && !(component.getGenericType() instanceof ParameterizedType)) {
        definition.withArrayProperty("required").add(key);
      }
    }
  }

  /** A meaning is a sentence, or a sentence under the name of what the text stands for. */
  private static ObjectNode explained(ObjectNode property, JsonNode meaning) {
    if (meaning.isTextual()) {
      return property.set("description", meaning);
    }
    String format = meaning.fieldNames().next();
    boolean isList = property.has("items");
    // YAML reads the formula 12, or the text -1 in a list of values, as a number.
    if (isList
        ? format.equals("value")
        : format.equals("formula") && !property.has("additionalProperties")) {
      (isList ? property.withObjectProperty("items") : property).setAll(anyValue());
    }
    return property.put("format", format).set("description", meaning.get(format));
  }

  private static ObjectNode anyValue() {
    return Json.object().set("type", DefinitionText.constant("[string, number, boolean, 'null']"));
  }

  private static ObjectNode typed(String type) {
    return Json.object().put("type", type);
  }
}
