package dev.drover.definition;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import dev.drover.settings.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.input.BOMInputStream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * Parses definitions. A YAML scalar is a number or boolean only if JSON would read it so: {@code
 * no}, {@code 007} and {@code 12:30} stay text.
 */
public final class DefinitionText {
  private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,99})(\\.\\d{1,99})?");
  private static final int MOST_DEPTH = 50;
  private static final Map<String, JsonNode> CONSTANTS = new ConcurrentHashMap<>();

  /** Aliases can make a short text a huge tree, so the tree is bounded by the text's length. */
  private long room;

  private DefinitionText(String text) {
    room = 1_000_000L + 2L * text.length();
  }

  /** Reads UTF-8, refusing more than the limit without reading on. */
  public static String read(InputStream bytes, int mostBytes) throws IOException {
    byte[] content = BOMInputStream.builder().setInputStream(bytes).get().readNBytes(mostBytes + 1);
    if (content.length > mostBytes) {
      throw new DroverException(
          ErrorCode.LIMIT_EXCEEDED,
          "A definition may have %d bytes at most. %s"
              .formatted(mostBytes, Limits.raise("DEFINITION_BYTES")));
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString();
    } catch (CharacterCodingException e) {
      throw InvalidDefinition.of("The definition is not UTF-8. Save it in that encoding.");
    }
  }

  public static JsonNode parse(String text) {
    List<JsonNode> documents = parseAll(text);
    if (documents.size() != 1 || !documents.get(0).isObject()) {
      throw InvalidDefinition.of("Expected one YAML or JSON document with kind and id.");
    }
    return documents.get(0);
  }

  /** Several documents, any of which may be a list of definitions. */
  public static List<JsonNode> parseList(String text) {
    return parseAll(text).stream()
        .flatMap(document -> document.isArray() ? document.valueStream() : Stream.of(document))
        .toList();
  }

  private static List<JsonNode> parseAll(String text) {
    return asJson(text)
        .map(node -> node.isMissingNode() ? List.<JsonNode>of() : List.of(node))
        .orElseGet(() -> new DefinitionText(text).yaml(text));
  }

  /** Empty if the text is not JSON, and so can only be YAML. */
  public static Optional<JsonNode> asJson(String text) {
    try {
      return Optional.of(
          Json.MAPPER.reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(text));
    } catch (JsonProcessingException notJson) {
      return Optional.empty();
    }
  }

  static JsonNode constant(String yaml) {
    return CONSTANTS.computeIfAbsent(yaml, text -> parseAll(text).get(0));
  }

  private List<JsonNode> yaml(String text) {
    LoaderOptions options = new LoaderOptions();
    options.setMergeOnCompose(true);
    options.setMaxAliasesForCollections(1000);
    options.setCodePointLimit(Integer.MAX_VALUE);
    List<JsonNode> documents = new ArrayList<>();
    try {
      new Yaml(options)
          .composeAll(new StringReader(text))
          .forEach(node -> documents.add(convert(node, 0)));
    } catch (MarkedYAMLException e) {
      throw refusal(
          e.getProblemMark(),
          e.getProblem()
              + ". Check the indentation, and put values that hold : # [ or { in quotes.");
    } catch (YAMLException | IllegalArgumentException e) {
      throw InvalidDefinition.of("This is neither YAML nor JSON: " + e.getMessage());
    }
    documents.removeIf(JsonNode::isNull);
    return documents;
  }

  private JsonNode convert(Node node, int depth) {
    room -= node instanceof ScalarNode scalar ? 1 + scalar.getValue().length() : 8;
    if (room < 0 || depth > MOST_DEPTH) {
      throw refusal(node.getStartMark(), "aliases make the definition too large.");
    }
    if (node instanceof SequenceNode sequence) {
      ArrayNode items = Json.MAPPER.createArrayNode();
      sequence.getValue().forEach(item -> items.add(convert(item, depth + 1)));
      return items;
    } else if (node instanceof MappingNode mapping) {
      ObjectNode entries = Json.object();
      for (NodeTuple entry : mapping.getValue()) {
        if (!(entry.getKeyNode() instanceof ScalarNode key)) {
          throw refusal(entry.getKeyNode().getStartMark(), "a key must be plain text.");
        }
        if (entries.replace(key.getValue(), convert(entry.getValueNode(), depth + 1)) != null) {
          throw refusal(
              key.getStartMark(),
              "the key " + Values.quote(key.getValue()) + " is repeated. Remove one.");
        }
      }
      return entries;
    }
    return scalar((ScalarNode) node);
  }

  private static JsonNode scalar(ScalarNode node) {
    return node.isPlain() ? plainScalar(node.getValue()) : TextNode.valueOf(node.getValue());
  }

  /** A value as it is read where it has no quotes. */
  public static JsonNode plainScalar(String text) {
    if (NUMBER.matcher(text).matches()) {
      return text.contains(".")
          ? DecimalNode.valueOf(new BigDecimal(text))
          : BigIntegerNode.valueOf(new BigInteger(text));
    }
    return switch (text) {
      case "", "~", "null" -> NullNode.getInstance();
      case "true", "True" -> BooleanNode.TRUE;
      case "false", "False" -> BooleanNode.FALSE;
      default -> TextNode.valueOf(text);
    };
  }

  private static InvalidDefinition refusal(Mark mark, String why) {
    return InvalidDefinition.of(
        "Line %d, column %d: %s".formatted(mark.getLine() + 1, mark.getColumn() + 1, why));
  }
}
