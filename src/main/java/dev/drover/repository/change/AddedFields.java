package dev.drover.repository.change;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.FlowYaml;
import dev.drover.definition.InvalidDefinition;
import dev.drover.definition.Json;
import dev.drover.record.Field;
import dev.drover.record.Identifiers;
import java.io.StringReader;
import java.util.HashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * The fields that runs have added to a definition. It lists them under {@code added}, so that they
 * stay when a definition that was written before them is saved again.
 */
public final class AddedFields {
  private static final String FIELDS = "fields";
  private static final String ADDED = "added";

  private AddedFields() {}

  /** The definition with those of the fields that it lacks. */
  public static JsonNode with(JsonNode definition, List<Field> fields) {
    return append(definition, fields.stream().map(AddedFields::describe).toList());
  }

  /** As a definition gives it. */
  public static ObjectNode describe(Field field) {
    ObjectNode entry = Json.object().put("id", field.id());
    if (!field.name().equals(field.id())) {
      entry.put("name", field.name());
    }
    entry.put("type", field.type().label());
    if (field.length() != Field.UNLIMITED) {
      entry.put("length", field.length());
    }
    if (field.decimals() != Field.UNLIMITED) {
      entry.put("decimals", field.decimals());
    }
    return field.required() ? entry.put("required", true) : entry;
  }

  /**
   * The given definition, with the stored one's added fields unless it says itself which those are.
   */
  public static JsonNode keptIn(JsonNode given, @Nullable JsonNode stored) {
    if (stored == null
        || given.has(ADDED)
        || !given.path(FIELDS).isArray()
        || given.path(FIELDS).isEmpty()) {
      return given;
    }
    return withThoseOf(stored, given);
  }

  /** The given definition, with each added field of the stored one that it lacks. */
  public static JsonNode withThoseOf(JsonNode stored, JsonNode given) {
    Set<String> added = folded(stored.path(ADDED).valueStream());
    return append(
        given,
        stored
            .path(FIELDS)
            .valueStream()
            .filter(field -> added.contains(Identifiers.fold(field.path("id").asText())))
            .toList());
  }

  private static JsonNode append(JsonNode definition, List<? extends JsonNode> fields) {
    Set<String> known =
        folded(definition.path(FIELDS).valueStream().map(field -> field.path("id")));
    ObjectNode longer = definition.deepCopy();
    for (JsonNode field : fields) {
      if (known.add(Identifiers.fold(field.path("id").asText()))) {
        longer.withArrayProperty(FIELDS).add(field);
        longer.withArrayProperty(ADDED).add(field.path("id"));
      }
    }
    return longer;
  }

  private static Set<String> folded(Stream<JsonNode> ids) {
    return ids.map(id -> Identifiers.fold(id.asText()))
        .collect(Collectors.toCollection(HashSet::new));
  }

  /**
   * The YAML of a definition, made to say the same as the one with added fields, so that it keeps
   * its comments. Null if there is none, or it is laid out so that this fails.
   */
  public static @Nullable String inYaml(@Nullable String yaml, JsonNode shorter, JsonNode longer) {
    if (yaml == null || shorter.equals(longer)) {
      return yaml;
    }
    try {
      String text = yaml;
      for (String key : List.of(ADDED, FIELDS)) {
        for (int item = shorter.path(key).size(); item < longer.path(key).size(); item++) {
          text = appended(text, key, longer.path(key).get(item));
        }
      }
      return DefinitionText.parse(text).equals(DefinitionText.parse(Json.write(longer)))
          ? text
          : null;
    } catch (YAMLException
        | InvalidDefinition
        | NoSuchElementException
        | ClassCastException laidOutOtherwise) {
      return null;
    }
  }

  private static String appended(String yaml, String key, JsonNode item) {
    MappingNode root = (MappingNode) new Yaml().compose(new StringReader(yaml));
    String value = FlowYaml.of(item);
    Optional<NodeTuple> entry = entryOf(root, key);
    if (entry.isEmpty()) {
      Mark fields = entryOf(root, FIELDS).orElseThrow().getKeyNode().getStartMark();
      String separator =
          root.getFlowStyle() == DumperOptions.FlowStyle.FLOW
              ? ", "
              : "\n" + " ".repeat(fields.getColumn());
      return inserted(yaml, offset(yaml, fields), "%s: [%s]%s".formatted(key, value, separator));
    }
    SequenceNode list = (SequenceNode) entry.get().getValueNode();
    Node last = list.getValue().isEmpty() ? null : list.getValue().get(list.getValue().size() - 1);
    if (last == null) {
      return inserted(yaml, offset(yaml, list.getEndMark()) - 1, value);
    } else if (list.getFlowStyle() == DumperOptions.FlowStyle.FLOW) {
      return inserted(yaml, offset(yaml, last.getEndMark()), ", " + value);
    }
    // A block mapping ends where the next token starts, so its last value tells its last line.
    Node end =
        last instanceof MappingNode block && block.getFlowStyle() != DumperOptions.FlowStyle.FLOW
            ? block.getValue().get(block.getValue().size() - 1).getValueNode()
            : last;
    int lineEnd = yaml.indexOf('\n', offset(yaml, end.getEndMark()) - 1);
    return inserted(
        yaml,
        lineEnd < 0 ? yaml.length() : lineEnd,
        "\n" + " ".repeat(list.getStartMark().getColumn()) + "- " + value);
  }

  private static Optional<NodeTuple> entryOf(MappingNode mapping, String key) {
    return mapping.getValue().stream()
        .filter(
            entry -> entry.getKeyNode() instanceof ScalarNode name && name.getValue().equals(key))
        .findFirst();
  }

  private static int offset(String yaml, Mark mark) {
    return yaml.offsetByCodePoints(0, mark.getIndex());
  }

  private static String inserted(String text, int at, String more) {
    return text.substring(0, at) + more + text.substring(at);
  }
}
