package dev.drover.task;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.Binder;
import dev.drover.definition.Json;
import dev.drover.definition.Place;
import dev.drover.definition.Schema;
import dev.drover.format.registry.FileFormats;
import dev.drover.formula.FormulaCompiler;
import dev.drover.plan.StepType;
import dev.drover.repository.ConnectionDefinition;
import dev.drover.repository.DictionaryDefinition;
import dev.drover.repository.DocumentDefinition;
import dev.drover.repository.EventDefinition;
import dev.drover.repository.ObjectKind;
import dev.drover.repository.ShortcutDefinition;
import dev.drover.repository.TableDefinition;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The JSON Schema of definitions, with what an editor needs to know of steps, formats and formulas.
 */
public final class DefinitionSchema {
  private DefinitionSchema() {}

  public static JsonNode build() {
    Map<String, Class<?>> kinds = new LinkedHashMap<>();
    for (ObjectKind kind : ObjectKind.values()) {
      kinds.put(
          kind.label(),
          switch (kind) {
            case TABLE -> TableDefinition.class;
            case DICTIONARY -> DictionaryDefinition.class;
            case DOCUMENT -> DocumentDefinition.class;
            case CONNECTION, LINK -> ConnectionDefinition.class;
            case SHORTCUT -> ShortcutDefinition.class;
            case EVENT -> EventDefinition.class;
            case TASK -> TaskDefinition.class;
          });
    }

    ObjectNode schema = Schema.of(kinds);
    for (StepType type : StepTypes.ALL) {
      ObjectNode step =
          schema.withObjectProperty("$defs").withObjectProperty(type.definition().getSimpleName());
      step.set("x-step", describe(type, step.path("properties")));
    }
    for (FileFormats each : FileFormats.values()) {
      schema
          .withArrayProperty("x-formats")
          .addObject()
          .put("name", Binder.spell(each))
          .put("key", each.format().key())
          .set("extensions", Json.MAPPER.valueToTree(each.format().extensions()));
    }
    return schema.set("x-functions", Json.MAPPER.valueToTree(FormulaCompiler.functionNames()));
  }

  private static ObjectNode describe(StepType type, JsonNode keys) {
    ObjectNode step =
        Json.object()
            .put("role", Binder.spell(type.role()))
            .put("inputs", keys.has("inputs") ? "list" : keys.has("from") ? "one" : "none")
            .put("errorOutputs", type.role() == StepType.Role.TRANSFORMER);
    if (keys.has("outputs")) {
      step.put("outputs", "list");
    } else {
      ArrayNode outputs = step.putArray("outputs");
      Binder.bind(Json.object().put("from", ""), type.definition(), Place.root())
          .ports(Place.root())
          .outputs()
          .forEach(output -> outputs.add(output.port()));
    }
    JsonNode palette = Schema.meaningsOf(type.definition()).required("palette");
    for (JsonNode entry : palette) {
      ObjectNode blank =
          Json.object().put("type", type.name()).setAll(entry.withObjectProperty("blank"));
      ((ObjectNode) entry).put("stem", entry.path("stem").asText(type.name())).set("blank", blank);
    }
    return step.set("palette", palette);
  }
}
