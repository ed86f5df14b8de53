package dev.drover.cli.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.drover.definition.FlowYaml;
import dev.drover.definition.Json;
import dev.drover.record.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares what a test lists with what a run gave. Keys that it does not list are not compared. */
final class Comparison {
  private static final int MOST_SHOWN = 20;
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("-?(0|[1-9]\\d{0,99})(\\.\\d{1,99})?");

  private final List<String> differences = new ArrayList<>();

  /** Empty if all was as expected. */
  List<String> differences() {
    return differences;
  }

  void note(String difference) {
    differences.add(difference);
  }

  void values(String what, JsonNode expected, JsonNode actual) {
    if (!fits(expected, actual)) {
      note(
          "%s: expected %s, and got %s"
              .formatted(
                  what,
                  FlowYaml.of(expected),
                  actual.isMissingNode() || actual.isNull() ? "none" : FlowYaml.of(actual)));
    }
  }

  /** For rows whose fields all have types, so that a text is never a number. */
  void typedRows(String what, JsonNode listed, List<JsonNode> actual) {
    JsonNode expected = listed.deepCopy();
    for (JsonNode row : expected) {
      for (Map.Entry<String, JsonNode> cell : row.properties()) {
        if (cell.getValue().isNumber()
            && actual.stream()
                .anyMatch(stored -> TaskTest.member(stored, cell.getKey()).isTextual())) {
          cell.setValue(TextNode.valueOf(Values.text(cell.getValue().decimalValue())));
        }
      }
    }
    rows(what, expected, actual, false);
  }

  /** Each listed row must be there, and no other. */
  void rows(String what, JsonNode listed, List<JsonNode> actual, boolean inOrder) {
    List<JsonNode> expected = listed.valueStream().toList();
    int[] partners = new int[actual.size()];
    Arrays.fill(partners, -1);
    List<String> lines = new ArrayList<>();
    for (int row = 0; row < expected.size(); row++) {
      if (!pair(row, expected, actual, partners, new BitSet())) {
        lines.add("  - " + FlowYaml.of(expected.get(row)));
      }
    }
    Set<String> keys = new LinkedHashSet<>();
    expected.forEach(row -> row.fieldNames().forEachRemaining(keys::add));
    IntStream.range(0, actual.size())
        .filter(row -> partners[row] < 0)
        .forEach(row -> lines.add("  + " + FlowYaml.of(narrowed(actual.get(row), keys))));
    if (!lines.isEmpty()) {
      note(what + ": - is missing, and + was not expected");
      lines.stream().limit(MOST_SHOWN).forEach(this::note);
      if (lines.size() > MOST_SHOWN) {
        note("  and %d more".formatted(lines.size() - MOST_SHOWN));
      }
    } else if (inOrder) {
      IntStream.range(0, actual.size())
          .filter(row -> !fits(expected.get(row), actual.get(row)))
          .findFirst()
          .ifPresent(
              row ->
                  values(
                      "%s are in another order. Number %d".formatted(what, row + 1),
                      expected.get(row),
                      narrowed(actual.get(row), keys)));
    }
  }

  /**
   * A row that lists few fields may fit several, so it gives its partner up for another if need be.
   */
  private static boolean pair(
      int row, List<JsonNode> expected, List<JsonNode> actual, int[] partners, BitSet tried) {
    for (boolean takesFreeOnly : List.of(true, false)) {
      for (int other = 0; other < actual.size(); other++) {
        if ((partners[other] < 0) == takesFreeOnly
            && !tried.get(other)
            && fits(expected.get(row), actual.get(other))) {
          tried.set(other);
          if (takesFreeOnly || pair(partners[other], expected, actual, partners, tried)) {
            partners[other] = row;
            return true;
          }
        }
      }
    }
    return false;
  }

  /** All of it, if a listed key is none of its own. */
  private static JsonNode narrowed(JsonNode row, Set<String> keys) {
    ObjectNode shown = Json.object();
    keys.forEach(key -> shown.set(key, TaskTest.member(row, key)));
    return keys.isEmpty() || shown.valueStream().anyMatch(JsonNode::isMissingNode) ? row : shown;
  }

  /** A column without a type has its numbers as text. */
  private static boolean fits(JsonNode expected, JsonNode actual) {
    if (expected.isObject()) {
      return actual.isObject()
          && expected
              .propertyStream()
              .allMatch(entry -> fits(entry.getValue(), TaskTest.member(actual, entry.getKey())));
    } else if (expected.isArray()) {
      return actual.isArray()
          && actual.size() == expected.size()
          && IntStream.range(0, actual.size())
              .allMatch(item -> fits(expected.get(item), actual.get(item)));
    } else if (expected.isNull() || !actual.isValueNode() || actual.isNull()) {
      return expected.isNull() && actual.isNull();
    }
    boolean areNumbers =
        (expected.isNumber() || actual.isNumber())
            && Stream.of(expected, actual)
                .allMatch(
                    value -> value.isNumber() || PLAIN_NUMBER.matcher(value.asText()).matches());
    return areNumbers
        ? new BigDecimal(expected.asText()).compareTo(new BigDecimal(actual.asText())) == 0
        : expected.asText().equals(actual.asText());
  }
}
