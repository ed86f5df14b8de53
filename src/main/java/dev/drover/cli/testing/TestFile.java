package dev.drover.cli.testing;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.cli.client.Client;
import dev.drover.cli.client.Exit;
import dev.drover.cli.definitions.DefinitionFiles;
import dev.drover.cli.definitions.DefinitionFolder;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.InvalidDefinition;
import dev.drover.record.DroverException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A {@code *.test.yaml}, with a test in each of its documents.
 *
 * @param root the folder whose definitions at any depth are tested, if not the nearest that has
 *     some
 */
record TestFile(Path file, Optional<Path> root) {
  private static final int MOST_BYTES = 16 << 20;

  List<TestResult> run(Client client, Path filesFolder) throws IOException {
    Path beside = requireNonNull(file.toAbsolutePath().normalize().getParent());
    List<JsonNode> documents;
    DefinitionFiles definitions;
    try (InputStream bytes = Files.newInputStream(file)) {
      documents = DefinitionText.parseList(DefinitionText.read(bytes, MOST_BYTES));
      if (documents.isEmpty()) {
        throw InvalidDefinition.of("There is no test in it.");
      }
      definitions =
          new DefinitionFiles(
              root.isPresent() ? root.get() : nearestDefinitions(beside), root.isPresent());
    } catch (DroverException e) {
      return List.of(
          new TestResult(
              file.toString(), file.toString(), TestResult.Verdict.INVALID, Exit.linesOf(e), 0));
    }
    TestFiles files = new TestFiles(filesFolder, definitions.folder(), beside);
    List<TestResult> results = new ArrayList<>();
    for (JsonNode document : documents) {
      long start = System.nanoTime();
      TestResult.Verdict verdict;
      List<String> lines;
      try {
        lines =
            new TestRun(client, TaskTest.of(document), definitions.definitions(), files)
                .differences();
        verdict = lines.isEmpty() ? TestResult.Verdict.PASSED : TestResult.Verdict.FAILED;
      } catch (DroverException e) {
        lines = Exit.linesOf(e);
        verdict = TestResult.Verdict.INVALID;
      }
      String name =
          document
              .path("name")
              .asText(documents.size() == 1 ? file.toString() : "test " + (results.size() + 1));
      results.add(
          new TestResult(file.toString(), name, verdict, lines, (System.nanoTime() - start) / 1e9));
    }
    return results;
  }

  private static Path nearestDefinitions(Path beside) throws IOException {
    for (Path folder = beside;
        folder != null && Files.isReadable(folder);
        folder = folder.getParent()) {
      if (DefinitionFolder.hasDefinitions(folder)) {
        return folder;
      }
    }
    throw InvalidDefinition.of(
        "There are no definitions beside it or above it. If they are in other subfolders, add"
            + " --recursive.");
  }
}
