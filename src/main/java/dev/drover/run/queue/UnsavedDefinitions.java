package dev.drover.run.queue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import dev.drover.repository.Content;
import dev.drover.repository.ObjectKind;
import dev.drover.scratch.Scratch;
import dev.drover.sql.Database;
import dev.drover.task.TaskDefinition;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;

/**
 * The definitions that a dry run uses in place of the stored ones. They are kept with the run
 * alone.
 */
public record UnsavedDefinitions(List<JsonNode> all) {
  /** The task version of such a run. */
  public static final long VERSION = 0;

  static Content contentOf(StoredRun run, Database repository) {
    return Content.ofUpload(repository, run.id, "unsaved.definitions");
  }

  public static Optional<UnsavedDefinitions> of(
      StoredRun run, Database repository, Scratch scratch) {
    if (run.taskVersion != VERSION) {
      return Optional.empty();
    }
    Path file = scratch.newFile();
    contentOf(run, repository).copyTo(file);
    return Optional.of(
        new UnsavedDefinitions(
            DefinitionText.parseList(Uncheck.get(() -> Files.readString(file)))));
  }

  Path writeTo(Scratch scratch) {
    return Uncheck.get(() -> Files.writeString(scratch.newFile(), Json.write(all)));
  }

  public boolean has(String task) {
    return find(task).isPresent();
  }

  private Optional<JsonNode> find(String task) {
    return all.stream()
        .filter(
            definition ->
                definition.path("id").asText().equalsIgnoreCase(task)
                    && ObjectKind.of(definition) == ObjectKind.TASK)
        .findFirst();
  }

  JsonNode source(String task) {
    return find(task)
        .orElseThrow(
            () ->
                new DroverException(
                    ErrorCode.NOT_FOUND,
                    "There is no task %s among the definitions.".formatted(Values.quote(task))));
  }

  public TaskDefinition task(String id) {
    return TaskDefinition.of(source(id));
  }
}
