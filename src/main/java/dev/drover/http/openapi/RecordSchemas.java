package dev.drover.http.openapi;

import static java.util.Objects.requireNonNull;
import static org.eclipse.microprofile.openapi.OASFactory.createSchema;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.drover.definition.Binder;
import dev.drover.editor.Outline;
import dev.drover.http.CallerResource;
import dev.drover.http.LayoutResource;
import dev.drover.http.ObjectResource;
import dev.drover.http.access.Role;
import dev.drover.record.FieldType;
import dev.drover.record.row.Change;
import dev.drover.repository.ObjectKind;
import dev.drover.run.changes.ChangeEntry;
import dev.drover.run.event.RaisedEvent;
import dev.drover.run.queue.RunView;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.TypeVariable;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.jspecify.annotations.Nullable;

/** Adds to a record's scanned schema which keys are always there, and which may be null. */
final class RecordSchemas {
  private static final String ANY_VALUE = "JsonValue";

  private record Component(Class<?> record, String name) {}

  /** Components whose Java type allows more than they ever hold. */
  private final Map<Component, Schema> narrower =
      Map.of(
          new Component(CallerResource.CallerView.class, "role"),
              oneOf(Stream.of(Role.values()).map(Role::label)),
          new Component(ObjectResource.Summary.class, "kind"),
              oneOf(Stream.of(ObjectKind.values()).map(ObjectKind::label)),
          new Component(LayoutResource.Layout.class, "kind"),
              oneOf(
                  Stream.of(ObjectKind.values())
                      .filter(ObjectKind::holdsData)
                      .map(ObjectKind::label)),
          new Component(Outline.PortField.class, "type"),
              oneOf(
                  Stream.of(FieldType.values())
                      .filter(type -> type != FieldType.UNTYPED)
                      .map(FieldType::label)),
          new Component(ChangeEntry.class, "change"),
              oneOf(Stream.of(Change.Kind.values()).map(Binder::spell)),
          new Component(RunView.class, "parameters"), anyObject(),
          // An entry of the error list has a failure's keys too.
          new Component(RaisedEvent.class, "firstError"), reference("Failure"));

  static Schema reference(String name) {
    return createSchema().ref("#/components/schemas/" + name);
  }

  private static Schema anyObject() {
    return createSchema()
        .addType(SchemaType.OBJECT)
        .additionalPropertiesSchema(reference(ANY_VALUE));
  }

  private static Schema orNull(Schema schema) {
    return createSchema().addAnyOf(schema).addAnyOf(createSchema().addType(SchemaType.NULL));
  }

  private static Schema oneOf(Stream<String> choices) {
    return createSchema()
        .addType(SchemaType.STRING)
        .enumeration(List.<Object>copyOf(choices.toList()));
  }

  void complete(Schema schema, Class<?> record) {
    for (RecordComponent component : record.getRecordComponents()) {
      boolean omitsNulls =
          Stream.of(record, component.getAccessor())
              .map(part -> part.getAnnotation(JsonInclude.class))
              .anyMatch(
                  include -> include != null && include.value() == JsonInclude.Include.NON_NULL);
      String key = component.getName();
      AnnotatedType type = component.getAnnotatedType();
      Schema value =
          narrower.getOrDefault(
              new Component(record, key),
              withContents(requireNonNull(schema.getProperties().get(key)), type));
      schema.addProperty(key, isNullable(type) && !omitsNulls ? orNull(value) : value);
      if (!(isNullable(type) && omitsNulls)) {
        schema.addRequired(key);
      }
    }
  }

  /** The items of a list and the values of a map may be null too. */
  private static Schema withContents(Schema schema, AnnotatedType type) {
    if (type instanceof AnnotatedParameterizedType generic) {
      AnnotatedType[] arguments = generic.getAnnotatedActualTypeArguments();
      AnnotatedType content = arguments[arguments.length - 1];
      if (schema.getItems() != null) {
        schema.setItems(element(schema.getItems(), content));
      } else if (schema.getAdditionalPropertiesSchema() != null) {
        schema.setAdditionalPropertiesSchema(
            element(schema.getAdditionalPropertiesSchema(), content));
      }
    }
    return schema;
  }

  private static Schema element(Schema schema, AnnotatedType type) {
    if (type.getType() == Object.class) {
      return reference(ANY_VALUE);
    }
    // The scanner loses the values' type of a map that is a type argument.
    if (type.getType() instanceof TypeVariable
        && schema.getRef() == null
        && List.of(SchemaType.OBJECT).equals(schema.getType())) {
      return anyObject();
    }
    return isNullable(type) ? orNull(withContents(schema, type)) : withContents(schema, type);
  }

  private static boolean isNullable(AnnotatedType type) {
    return type.isAnnotationPresent(Nullable.class);
  }
}
