package dev.drover.definition;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.regex.Pattern;

/** Writes parts of definitions as YAML. */
public final class FlowYaml {
  private FlowYaml() {}

  /** On one line, with quotes only where YAML needs them. */
  public static String of(JsonNode node) {
    if (node.isObject()) {
      return node.propertyStream()
          .map(entry -> of(TextNode.valueOf(entry.getKey())) + ": " + of(entry.getValue()))
          .collect(joining(", ", "{", "}"));
    } else if (node.isArray()) {
      return node.valueStream().map(FlowYaml::of).collect(joining(", ", "[", "]"));
    } else if (node.isTextual()
        && node.asText().matches("[A-Za-z][\\w-]*")
        && DefinitionText.plainScalar(node.asText()).isTextual()) {
      return node.asText();
    }
    // JSON leaves some characters as they are that YAML refuses, or takes for the end of a line.
    return Pattern.compile("[\\x7f-\\x9f\\u2028\\u2029\\ufeff\\ufffe\\uffff]")
        .matcher(Json.write(node))
        .replaceAll(odd -> "\\\\u%04x".formatted((int) odd.group().charAt(0)));
  }
}
