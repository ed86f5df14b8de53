package dev.drover.cli.definitions;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.cli.client.Client;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.InvalidDefinition;
import dev.drover.definition.Json;
import dev.drover.definition.Problem;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The definitions in a file, or in the YAML and JSON files of a folder. */
public final class DefinitionFiles {
  private static final int MOST_FILE_BYTES = 64 << 20;

  /** Each kind uses only those before it. */
  public static final List<String> SAVING_ORDER =
      List.of("connection", "link", "table", "dictionary", "document", "shortcut", "event", "task");

  /** No scalar can hold a line that starts so. */
  private static final Pattern BEFORE_DOCUMENT = Pattern.compile("(?<=\\n)(?=---\\s)");

  /** One definition, and the text that it is saved as. */
  public record Found(Path file, JsonNode definition, String text) {
    public String id() {
      return definition.path("id").asText();
    }
  }

  private final Path folder;
  private final List<Found> found = new ArrayList<>();

  public DefinitionFiles(Path path, boolean recursive) throws IOException {
    if (!Files.exists(path)) {
      throw new DroverException(ErrorCode.NOT_FOUND, "There is no file or folder " + path + ".");
    }
    folder =
        Files.isDirectory(path)
            ? path.toAbsolutePath()
            : requireNonNull(path.toAbsolutePath().getParent());
    List<Problem> problems = new ArrayList<>();
    for (Path file :
        Files.isDirectory(path) ? DefinitionFolder.definitionsIn(path, recursive) : List.of(path)) {
      try (InputStream bytes = Files.newInputStream(file)) {
        String text = DefinitionText.read(bytes, MOST_FILE_BYTES);
        List<JsonNode> definitions = DefinitionText.parseList(text);
        // A text that is one definition is kept whole, as an export has it.
        Map<JsonNode, String> texts =
            definitions.size() == 1 && isOne(text)
                ? Map.of(definitions.get(0), text)
                : ownTexts(text);
        definitions.forEach(
            definition ->
                found.add(
                    new Found(
                        file, definition, texts.getOrDefault(definition, Json.write(definition)))));
      } catch (DroverException e) {
        problems.add(new Problem(file.toString(), e.getMessage()));
      }
    }
    if (found.isEmpty() && problems.isEmpty()) {
      problems.add(
          new Problem(
              path.toString(),
              Files.isDirectory(path)
                      && !recursive
                      && !DefinitionFolder.subfoldersWithDefinitions(path).isEmpty()
                  ? "The definitions here are in subfolders. Add --recursive."
                  : "There is no definition here. Definitions are .yaml, .yml or .json files."));
    }
    refuseIfAny(problems);
    found.sort(
        Comparator.comparingInt(
            one -> SAVING_ORDER.indexOf(one.definition().path("kind").asText())));
  }

  /**
   * The definitions that are a document each, with their texts, so that their comments are saved
   * too.
   */
  private static Map<JsonNode, String> ownTexts(String text) {
    Map<JsonNode, String> texts = new HashMap<>();
    String comments = "";
    for (String piece : BEFORE_DOCUMENT.split(text, -1)) {
      String document = comments + piece.replaceFirst("^---[ \\t]*\\r?\\n", "");
      comments =
          document.lines().allMatch(line -> line.isBlank() || line.strip().startsWith("#"))
              ? document
              : "";
      try {
        texts.put(DefinitionText.parse(document), document);
      } catch (InvalidDefinition notOne) {
        // A list, or comments alone.
      }
    }
    return texts;
  }

  private static boolean isOne(String text) {
    try {
      DefinitionText.parse(text);
      return true;
    } catch (InvalidDefinition aList) {
      return false;
    }
  }

  public List<Found> found() {
    return found;
  }

  public Path folder() {
    return folder;
  }

  public List<JsonNode> definitions() {
    return found.stream().map(Found::definition).toList();
  }

  /** The service's verdict on each, with its file. */
  public List<JsonNode> check(Client client) {
    JsonNode checked =
        client
            .post("/api/definitions/check", Json.MAPPER.createArrayNode().addAll(definitions()))
            .path("items");
    return IntStream.range(0, found.size())
        .<JsonNode>mapToObj(
            position ->
                ((ObjectNode) checked.get(position))
                    .put("file", found.get(position).file().toString()))
        .toList();
  }

  public static void requireValid(List<JsonNode> checked) {
    List<Problem> problems = new ArrayList<>();
    for (JsonNode verdict : checked) {
      verdict
          .path("problems")
          .forEach(
              problem ->
                  problems.add(
                      new Problem(
                          Stream.of(verdict.path("file"), verdict.path("id"), problem.path("path"))
                              .map(JsonNode::asText)
                              .filter(part -> !part.isEmpty())
                              .collect(joining(": ")),
                          problem.path("message").asText())));
    }
    refuseIfAny(problems);
  }

  /** Saves all, or none if any has a problem. Gives what {@link #check} does. */
  public List<JsonNode> apply(Client client) {
    List<JsonNode> checked = check(client);
    requireValid(checked);
    client.put("/api/definitions", texts());
    return checked;
  }

  /** In the order in which they can be saved. */
  public JsonNode texts() {
    return Json.MAPPER.valueToTree(found.stream().map(Found::text).toList());
  }

  private static void refuseIfAny(List<Problem> problems) {
    if (!problems.isEmpty()) {
      throw new InvalidDefinition(ErrorCode.INVALID_DEFINITION, problems);
    }
  }
}
