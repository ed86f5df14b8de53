package dev.drover.editor.copy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.FlowYaml;
import dev.drover.definition.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes the definitions of a copy as one YAML text. Each comes after those that it uses. */
final class CopyWriter {
  static final String WORKFLOW = "copy_all";

  private final List<String> documents = new ArrayList<>();

  static ObjectNode table(String id, String connection, String table) {
    return heading("table", id).put("connection", connection).put("table", table);
  }

  private static ObjectNode heading(String kind, String id) {
    return Json.object().put("kind", kind).put("id", id);
  }

  /**
   * It makes the target hold just the source's rows, and lists those that it cannot.
   *
   * @param mayMergeKeys whether the target may take two keys of the source for one
   */
  static ObjectNode task(
      String id, String source, String target, boolean hasKey, boolean mayMergeKeys) {
    ObjectNode task = heading("task", id);
    ArrayNode steps = task.putArray("steps");
    steps.addObject().put("id", "read").put("type", "provider").put("object", source);
    ObjectNode load =
        steps
            .addObject()
            .put("id", "load")
            .put("type", "consumer")
            .put("from", "read")
            .put("object", target);
    if (hasKey) {
      load.put("method", "replace-all").put("allowEmpty", true);
      if (mayMergeKeys) {
        load.put("duplicates", "reject");
      }
    } else {
      load.put("clear", true).put("onlyIfChanged", true);
    }
    load.putObject("onError").put("action", "skip-record");
    return task;
  }

  static ObjectNode workflow(List<List<String>> levels) {
    ObjectNode workflow = heading("task", WORKFLOW);
    ArrayNode steps = workflow.putArray("steps");
    for (List<String> tasks : levels) {
      ArrayNode run =
          steps.addObject().put("id", "level_" + steps.size()).put("type", "tasks").putArray("run");
      tasks.forEach(task -> run.addObject().put("task", task));
    }
    return workflow;
  }

  void add(JsonNode definition, List<String> comments) {
    StringBuilder text = new StringBuilder();
    // A name may hold characters that end a line, or that YAML refuses.
    comments.forEach(
        comment ->
            text.append("# ")
                .append(comment.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " "))
                .append('\n'));
    for (Map.Entry<String, JsonNode> entry : definition.properties()) {
      text.append(entry.getKey()).append(':');
      if (entry.getValue().path(0).isObject()) {
        entry.getValue().forEach(item -> text.append("\n  - ").append(FlowYaml.of(item)));
      } else {
        text.append(' ').append(FlowYaml.of(entry.getValue()));
      }
      text.append('\n');
    }
    documents.add(text.toString());
  }

  String text() {
    return String.join("---\n", documents);
  }
}
