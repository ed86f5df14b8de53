package dev.drover.cli.testing;

import dev.drover.cli.client.Client;
import dev.drover.cli.client.Exit;
import dev.drover.cli.client.Service;
import dev.drover.cli.definitions.DefinitionFolder;
import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code drover test}. */
@Command(
    name = "test",
    description = "Run each *.test.yaml on a throwaway repository, which contacts nothing outside.",
    footer = {"%nFor example:", "  drover test definitions --junit results.xml"})
public final class TestCommand implements Callable<Integer> {
  @CommandLine.Parameters(
      paramLabel = "PATH",
      description = "A test file, or a folder with tests at any depth.")
  Path path;

  @Option(
      names = "--recursive",
      description =
          "Take the definitions of the whole folder, not of the nearest one above each test.")
  boolean recursive;

  @Option(
      names = "--junit",
      paramLabel = "FILE",
      description = "Also write the results as JUnit XML.")
  @Nullable Path junit;

  @Option(names = "--json", description = "Print JSON, for scripts.")
  boolean json;

  @Override
  public Integer call() throws IOException {
    if (!Files.exists(path)) {
      throw new DroverException(ErrorCode.NOT_FOUND, "There is no file or folder " + path + ".");
    }
    List<Path> files = Files.isDirectory(path) ? DefinitionFolder.testsIn(path) : List.of(path);
    if (files.isEmpty()) {
      throw new DroverException(ErrorCode.NOT_FOUND, "There is no *.test.yaml in " + path + ".");
    }
    Path throwaway = Files.createTempDirectory("drover-test-");
    try {
      Path filesFolder = throwaway.resolve("files");
      return Service.runOnThrowaway(
          throwaway, filesFolder, client -> runAll(files, client, filesFolder));
    } finally {
      FileUtils.deleteQuietly(throwaway.toFile());
    }
  }

  private int runAll(List<Path> files, Client client, Path filesFolder) throws IOException {
    List<TestResult> results = new ArrayList<>();
    for (Path file : files) {
      List<TestResult> ofFile =
          new TestFile(
                  file,
                  recursive
                      ? Optional.of(Files.isDirectory(path) ? path : Path.of("."))
                      : Optional.empty())
              .run(client, filesFolder);
      if (!json) {
        ofFile.forEach(TestResult::print);
      }
      results.addAll(ofFile);
    }
    long passed =
        results.stream().filter(result -> result.result() == TestResult.Verdict.PASSED).count();
    System.out.println(
        json
            ? Json.write(new Page<>(results, null))
            : "%d of %d passed.".formatted(passed, results.size()));
    if (junit != null) {
      JUnitReport.write(results, junit);
    }
    if (results.stream().anyMatch(result -> result.result() == TestResult.Verdict.INVALID)) {
      return Exit.BAD_USAGE;
    }
    return passed == results.size() ? Exit.SUCCEEDED : Exit.FAILED;
  }
}
