package dev.drover.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.consumer.builtin.EditStep;
import dev.drover.consumer.table.EditSink;
import dev.drover.definition.Default;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import dev.drover.repository.DataObject;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.versions.Versions;
import dev.drover.run.queue.RunRequest;
import dev.drover.run.queue.RunStarter;
import dev.drover.run.queue.StoredRun;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.ScratchSpace;
import dev.drover.sql.SqlTable;
import dev.drover.step.Extent;
import dev.drover.task.TaskDefinition;
import jakarta.enterprise.context.ApplicationScoped;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Queues edits made by hand, as the run of a task that is written for their object. */
@ApplicationScoped
public class EditStarter {
  /**
   * What to change.
   *
   * @param put rows, each with its key and the fields to set
   * @param insert likewise, for rows that must be new
   * @param update likewise, for rows that must be there
   * @param delete keys; that of a version has its period's start too
   * @param expect rows, each with its key and the values that it must still have
   */
  public record Edits(
      @Default("[]") JsonNode put,
      @Default("[]") JsonNode insert,
      @Default("[]") JsonNode update,
      @Default("[]") JsonNode delete,
      @Default("[]") JsonNode expect) {}

  /** No identifier has a dot, so no task has such a name. */
  private static final String ENDING = ".edit";

  private static final int MOST_STEM_CHARACTERS = 55;
  private static final String TASK =
      """
      kind: task
      id: edit
      parameters: [{id: object, type: string}, {id: put, type: file}, {id: delete, type: file}]
      steps:
        - {id: rows, type: provider, file: "${put}", fields: [{id: row, type: text}, {id: list}]}
        - {id: edit, type: %s, from: rows, object: "%s", deletes: "${delete}", transactionSize: all}
      """;

  private final ObjectStore store;
  private final Versions versions;
  private final RunStarter starter;
  private final ScratchSpace scratchSpace;

  EditStarter(ObjectStore store, Versions versions, RunStarter starter, ScratchSpace scratchSpace) {
    this.store = store;
    this.versions = versions;
    this.starter = starter;
    this.scratchSpace = scratchSpace;
  }

  StoredRun start(
      String object, Edits edits, @Nullable String startedBy, @Nullable String requestKey) {
    String id = store.get(object).id;
    if (!(store.catalog().resolve(id) instanceof DataObject.Rows rows)
        || rows.table().key().isEmpty()) {
      throw refusal("Only a table with a key, or a dictionary, can be edited.");
    }
    SqlTable table = rows.table();
    List<Integer> settable =
        Stream.concat(table.key().stream(), table.writable().stream()).toList();
    List<Map<String, String>> puts = new ArrayList<>();
    for (Map.Entry<String, JsonNode> list :
        List.of(
            Map.entry(EditSink.INSERT, edits.insert),
            Map.entry(EditSink.UPDATE, edits.update),
            Map.entry("put", edits.put))) {
      textsOf(list.getValue(), list.getKey(), table, settable)
          .forEach(row -> puts.add(Map.of("row", Json.write(row), "list", list.getKey())));
    }
    List<Map<String, @Nullable String>> deletes =
        textsOf(edits.delete, "delete", table, table.identity(table.key()));
    if (puts.isEmpty() && deletes.isEmpty()) {
      throw refusal("Give rows under put, or keys under delete.");
    }
    EditSink.Opening opening =
        new EditSink.Opening(
            textsOf(
                edits.expect,
                "expect",
                table,
                IntStream.range(0, table.columns().size()).boxed().toList()),
            deletes);
    String name = StringUtils.left(id, MOST_STEM_CHARACTERS) + ENDING;
    JsonNode task = DefinitionText.parse(TASK.formatted(EditStep.TYPE, id));
    try (Scratch scratch = scratchSpace.open()) {
      return starter.start(
          new RunRequest(
              name,
              Json.object().put("object", id).put("put", "edits.json").put("delete", "delete.json"),
              Map.of("put", fileOf(puts, scratch), "delete", fileOf(opening, scratch)),
              false,
              Extent.USUAL,
              "http",
              startedBy,
              requestKey),
          versions.keep(name, task),
          TaskDefinition.of(task));
    }
  }

  private static Path fileOf(Object list, Scratch scratch) {
    return Uncheck.get(() -> Files.writeString(scratch.newFile(), Json.write(list)));
  }

  private static List<Map<String, @Nullable String>> textsOf(
      JsonNode list, String name, SqlTable table, List<Integer> allowed) {
    if (!list.isArray() || !list.valueStream().allMatch(JsonNode::isObject)) {
      throw refusal(name + " is a list of objects, keyed by field.");
    }
    List<Map<String, @Nullable String>> rows = new ArrayList<>();
    List<String> ids = allowed.stream().distinct().map(table.fields().ids()::get).toList();
    for (JsonNode row : list) {
      String place = "%s[%d]: ".formatted(name, rows.size());
      Map<String, @Nullable String> texts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      row.forEachEntry(
          (id, value) -> {
            if (!allowed.contains(table.fields().indexOf(id))) {
              throw refusal(
                  "%s%s is none of %s.".formatted(place, Values.quote(id), String.join(", ", ids)));
            } else if (value.isContainerNode() || texts.containsKey(id)) {
              throw refusal(place + id + " takes one plain value.");
            }
            texts.put(id, value.asText(null));
          });
      for (int position : table.key()) {
        if (texts.get(table.fields().get(position).id()) == null) {
          throw refusal(
              place + "the key's field " + table.fields().get(position).id() + " is missing.");
        }
      }
      rows.add(texts);
    }
    return rows;
  }

  private static DroverException refusal(String why) {
    return new DroverException(ErrorCode.INVALID_REQUEST, why);
  }
}
