package dev.drover.cli.definitions;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/**
 * Tells a folder's definitions from its tests and its data. Hidden files and folders are none of
 * these.
 */
public final class DefinitionFolder {
  private static final Pattern YAML_OR_JSON = Pattern.compile("(?i).*\\.(ya?ml|json)");
  private static final Pattern TEST = Pattern.compile("(?i).*\\.test\\.(ya?ml|json)");
  private static final Pattern KIND =
      Pattern.compile(
          "\\bkind\"?\\s*:\\s*[\"']?(" + String.join("|", DefinitionFiles.SAVING_ORDER) + ")\\b");

  private static final int MOST_DEFINITION_BYTES = 1 << 20;

  private DefinitionFolder() {}

  static List<Path> definitionsIn(Path folder, boolean recursive) throws IOException {
    return filesIn(folder, recursive ? Integer.MAX_VALUE : 1).stream()
        .filter(file -> !isTest(file) && !isData(file))
        .toList();
  }

  /** At any depth. */
  public static List<Path> testsIn(Path folder) throws IOException {
    return filesIn(folder, Integer.MAX_VALUE).stream().filter(DefinitionFolder::isTest).toList();
  }

  public static boolean hasDefinitions(Path folder) throws IOException {
    return definitionsIn(folder, false).stream().anyMatch(DefinitionFolder::namesKind);
  }

  static List<Path> subfoldersWithDefinitions(Path folder) throws IOException {
    return definitionsIn(folder, true).stream()
        .filter(file -> folder.relativize(file).getNameCount() > 1 && namesKind(file))
        .map(file -> folder.resolve(folder.relativize(file).getName(0)))
        .distinct()
        .toList();
  }

  /**
   * What may be meant as a definition, and gives none: a dangling link, an empty file, or JSON that
   * lacks only its kind.
   */
  static List<Path> lostIn(Path folder, boolean recursive) throws IOException {
    return entriesIn(folder, recursive ? Integer.MAX_VALUE : 1).stream()
        .filter(
            file ->
                !Files.exists(file)
                    || (isYamlOrJson(file)
                        && !isTest(file)
                        && (file.toFile().length() == 0 || hasStrayKind(file))))
        .toList();
  }

  private static boolean hasStrayKind(Path file) {
    return isData(file)
        && file.toFile().length() < MOST_DEFINITION_BYTES
        && DefinitionText.asJson(new String(Uncheck.get(() -> Files.readAllBytes(file)), UTF_8))
            .filter(
                json ->
                    (json.has("id") && json.has("steps"))
                        || json.propertyStream()
                            .anyMatch(entry -> entry.getKey().equalsIgnoreCase("kind")))
            .isPresent();
  }

  private static boolean isYamlOrJson(Path file) {
    return Files.isRegularFile(file)
        && YAML_OR_JSON.matcher(file.getFileName().toString()).matches();
  }

  private static List<Path> filesIn(Path folder, int depth) throws IOException {
    return entriesIn(folder, depth).stream().filter(DefinitionFolder::isYamlOrJson).toList();
  }

  private static List<Path> entriesIn(Path folder, int depth) throws IOException {
    List<Path> found = new ArrayList<>();
    Files.walkFileTree(
        folder,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        depth,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
            return !inner.equals(folder) && isHidden(inner)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (!isHidden(file)) {
              found.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure)
              throws IOException {
            if (failure instanceof FileSystemLoopException || isHidden(file)) {
              return FileVisitResult.CONTINUE;
            }
            throw new DroverException(
                ErrorCode.INVALID_REQUEST,
                file + " cannot be read. Check its permissions.",
                failure);
          }
        });
    Collections.sort(found);
    return found;
  }

  private static boolean isHidden(Path path) {
    return path.getFileName().toString().startsWith(".");
  }

  private static boolean isTest(Path file) {
    return TEST.matcher(file.getFileName().toString()).matches();
  }

  /** Other programs' YAML may lie round the definitions. */
  private static boolean namesKind(Path file) {
    try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
      return lines.anyMatch(KIND.asPredicate());
    } catch (IOException unreadable) {
      return false;
    }
  }

  /** JSON beside the definitions may be a task's input, or an exported error list. */
  static boolean isData(Path file) {
    if (!file.toString().endsWith(".json")) {
      return false;
    }
    try (JsonParser json = Json.MAPPER.createParser(file.toFile())) {
      boolean isList = json.nextToken() == JsonToken.START_ARRAY;
      if (isList && json.nextToken() != JsonToken.START_OBJECT) {
        return true;
      }
      for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
        json.nextToken();
        if (key.equals("kind")) {
          // Alone, a misspelt kind is more likely than data, and is reported.
          return isList && !DefinitionFiles.SAVING_ORDER.contains(json.getText());
        }
        json.skipChildren();
      }
      return true;
    } catch (IOException reportedWhenItIsRead) {
      return false;
    }
  }
}
