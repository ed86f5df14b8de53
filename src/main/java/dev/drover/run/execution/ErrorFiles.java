package dev.drover.run.execution;

import dev.drover.format.registry.ListFormat;
import dev.drover.plan.Parameters;
import dev.drover.plan.StepDefinition;
import dev.drover.repository.FilesFolder;
import dev.drover.run.errors.ErrorLists;
import dev.drover.run.queue.StoredRun;
import dev.drover.task.TaskDefinition;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;

/** Writes the error lists that a task's consumers export. Those that name one file share it. */
record ErrorFiles(ErrorLists lists, FilesFolder files) {
  void write(StoredRun run, TaskDefinition task, Parameters parameters) {
    Map<String, Set<Integer>> stepsByFile = new LinkedHashMap<>();
    for (StepDefinition step : task.chains().stream().flatMap(List::stream).toList()) {
      Optional.ofNullable(step.behaviour().onError())
          .map(onError -> onError.export().file())
          .ifPresent(
              file ->
                  stepsByFile
                      .computeIfAbsent(parameters.fill(file), path -> new HashSet<>())
                      .add(task.steps().indexOf(step)));
    }
    stepsByFile.forEach(
        (file, steps) ->
            files.write(
                file,
                out ->
                    lists.export(
                        run,
                        steps::contains,
                        ListFormat.of(FilenameUtils.getExtension(file)),
                        out)));
  }
}
