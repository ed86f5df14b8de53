package dev.drover.definition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import dev.drover.task.DefinitionSchema;
import dev.drover.testing.Processes;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

class SchemaTest {
  private static final JsonNode SCHEMA = DefinitionSchema.build();
  private static final JsonSchema VALIDATOR =
      JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012).getSchema(SCHEMA);

  static List<String> exampleTexts() {
    return FileUtils.listFiles(new File("examples"), new String[] {"yaml"}, true).stream()
        .filter(file -> !file.getName().endsWith(".test.yaml"))
        .sorted()
        .map(file -> Processes.unchecked(() -> Files.readString(file.toPath())))
        .toList();
  }

  @Test
  void theExamplesFitAndMistakesDoNot() {
    assertThat(exampleTexts().stream().flatMap(text -> DefinitionText.parseList(text).stream()))
        .isNotEmpty()
        .allSatisfy(definition -> assertThat(VALIDATOR.validate(definition)).isEmpty());
    for (String step :
        List.of(
            "type: sort, from: a, by: [{field: n, descend: true}]",
            "type: filter, from: a",
            "type: consumer, from: a, transactionSize: 0",
            "type: join, mode: outer")) {
      assertThat(
              VALIDATOR.validate(
                  DefinitionText.parse(
                      "{kind: task, id: t, steps: [{id: s, %s}]}".formatted(step))))
          .isNotEmpty();
    }
  }

  @Test
  void theReferenceIsUpToDate() throws IOException {
    StringBuilder page =
        new StringBuilder(
            """
            # Reference of settings

            Every key of a definition. `SchemaTest` makes this page from the types that read definitions and the words in
            `meanings.yaml`. `GET /api/schema` gives the same as JSON Schema, for editors.

            Every object has `kind` and `id`, and may have `name`, `note` and `folder`. Every step has `id` and `type`,
            and may have `name`, `note` and `position: {x, y}`.
            """);
    SCHEMA
        .path("$defs")
        .propertyStream()
        .filter(type -> type.getValue().has("properties") && !type.getKey().equals("Position"))
        .forEach(type -> page.append(section(type.getKey(), type.getValue())));
    Files.writeString(Path.of("target/reference.md"), page);
    assertThat(Path.of("docs/reference.md"))
        .as("copy target/reference.md here")
        .content(UTF_8)
        .isEqualTo(page.toString());
  }

  private static String section(String name, JsonNode type) {
    boolean isHeaded = type.at("/properties/note").isObject();
    String rows =
        type.path("properties")
            .propertyStream()
            .filter(
                key -> !isHeaded || !key.getKey().matches("kind|id|type|name|note|folder|position"))
            .map(
                key ->
                    "| `%s` | %s | %s | %s |\n"
                        .formatted(
                            key.getKey(),
                            form(key.getValue()),
                            fallback(type, key.getKey()),
                            key.getValue().path("description").asText().replace("<", "\\<")))
            .collect(joining());
    return "\n## %s\n\n%s\n%s"
        .formatted(
            title(name),
            type.path("description").asText(),
            rows.isEmpty()
                ? ""
                : "\n| key | takes | default | meaning |\n|---|---|---|---|\n" + rows);
  }

  private static String title(String type) {
    return type.replace("Definition", "")
        .replaceAll("(?<=.)(?=[A-Z])", " ")
        .toLowerCase(Locale.ROOT)
        .replace("user ", "user-");
  }

  private static String fallback(JsonNode type, String key) {
    JsonNode value = type.path("properties").path(key).path("default");
    return type.path("required").valueStream().anyMatch(required -> required.asText().equals(key))
        ? "required"
        : value.isValueNode() ? "`" + value.asText() + "`" : "";
  }

  private static String form(JsonNode key) {
    if (key.has("$ref")) {
      String title = title(key.path("$ref").asText().replace("#/$defs/", ""));
      return title.equals("step") ? title : "[%s](#%s)".formatted(title, title.replace(' ', '-'));
    } else if (key.has("items")) {
      return "list of " + form(key.path("items"));
    } else if (key.has("enum")) {
      return key.path("enum")
          .valueStream()
          .map(choice -> "`" + choice.asText() + "`")
          .collect(joining(", "));
    } else if (key.has("additionalProperties")) {
      return "map";
    }
    JsonNode type = key.path("type");
    return type.size() > 2 || type.isMissingNode()
        ? key.path("format").asText("value")
        : type.isArray() ? type.get(0).asText() + " or " + type.get(1).asText() : type.asText();
  }
}
