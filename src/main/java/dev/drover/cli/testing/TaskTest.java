package dev.drover.cli.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.drover.definition.Binder;
import dev.drover.definition.Default;
import dev.drover.definition.Place;
import dev.drover.run.queue.RunStatus;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One document of a {@code *.test.yaml}.
 *
 * @param given by provider step or object: rows, or the name of a file beside the test
 * @param tables by object: the fields and keys of a table that only its database knows
 */
public record TaskTest(
    @Nullable String name,
    String task,
    @Default("{}") JsonNode parameters,
    @Default("{}") JsonNode given,
    @Default("{}") JsonNode tables,
    Expected expect) {

  /**
   * What is compared. A part that is left out is not.
   *
   * @param error some of the keys of the run's error
   * @param steps by step, some of its counts
   * @param rows by object or step
   */
  public record Expected(
      @Nullable RunStatus status,
      @Nullable JsonNode error,
      @Default("{}") JsonNode steps,
      @Default("{}") JsonNode rows,
      @Nullable JsonNode errors) {}

  static TaskTest of(JsonNode document) {
    Place place = Place.root();
    TaskTest test = Binder.bind(document, TaskTest.class, place);
    place.refuseIfProblems();
    test.check(place);
    place.refuseIfProblems();
    return test;
  }

  private void check(Place place) {
    requireEach(parameters, JsonNode::isValueNode, "a value", place.key("parameters"));
    requireEach(
        given,
        value -> value.isTextual() || isRows(value),
        "a list of rows, or the name of a file",
        place.key("given"));
    requireEach(
        tables,
        value -> value.path("fields").isArray(),
        "fields, and perhaps key",
        place.key("tables"));
    Place expected = place.key("expect");
    requireEach(
        expect.steps,
        value -> value.isObject() && !value.isEmpty(),
        "counts, such as {inserted: 2}",
        expected.key("steps"));
    requireEach(expect.rows, TaskTest::isRows, "a list of rows", expected.key("rows"));
    if (expect.errors != null && !isRows(expect.errors)) {
      expected.key("errors").problem("Expected a list such as [{code: BAD_VALUE, field: qty}].");
    }
    if (expect.error != null && (!expect.error.isObject() || expect.error.isEmpty())) {
      expected.key("error").problem("Expected keys such as {code: DELETE_UNSAFE}.");
    }
    if (expect.status == null
        && expect.error == null
        && expect.errors == null
        && expect.steps.isEmpty()
        && expect.rows.isEmpty()) {
      expected.problem("List something to compare: status, error, steps, rows or errors.");
    }
  }

  private static boolean isRows(JsonNode value) {
    return value.isArray() && value.valueStream().allMatch(JsonNode::isObject);
  }

  private static void requireEach(
      JsonNode map, Predicate<JsonNode> fits, String wanted, Place place) {
    if (!map.isObject()) {
      place.problem("Expected names, each with " + wanted + ".");
    }
    map.propertyStream()
        .filter(entry -> !fits.test(entry.getValue()))
        .forEach(entry -> place.key(entry.getKey()).problem("Expected " + wanted + "."));
  }

  /** The member of that identifier, whatever its case, or a missing node. */
  static JsonNode member(JsonNode map, String id) {
    return map.propertyStream()
        .filter(entry -> entry.getKey().equalsIgnoreCase(id))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(MissingNode.getInstance());
  }
}
