package dev.drover.plan;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Default;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import dev.drover.definition.Scalar;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys that every consumer has. */
public record ConsumerOptions(
    @Nullable String input,
    @Inline LinkDefinition link,
    @Nullable Boolean clear,
    @Nullable Boolean allowEmpty,
    @Nullable TransactionSize transactionSize,
    @Default("{}") OnError onError) {
  /** The records in one transaction. */
  @Scalar(schema = "{type: [integer, string], minimum: 1, pattern: '^all$'}")
  public record TransactionSize(long records) {
    public static final TransactionSize DEFAULT = new TransactionSize(1024);
    public static final TransactionSize ALL = new TransactionSize(Long.MAX_VALUE);

    public static TransactionSize parse(JsonNode node) {
      if (node.asText().equals("all")) {
        return ALL;
      } else if (node.isIntegralNumber() && node.canConvertToLong() && node.longValue() >= 1) {
        return new TransactionSize(node.longValue());
      }
      throw new IllegalArgumentException("Expected a number of records from 1, or all.");
    }
  }

  public StepPorts.Input port(Place place) {
    return StepPorts.Input.only(input, link, place);
  }

  /** In one transaction, unless their size is given or the error action goes by it. */
  public ConsumerOptions wholeByDefault() {
    return onError.action() == OnError.Action.SKIP_TRANSACTION
        ? this
        : withDefaultSize(TransactionSize.ALL);
  }

  public ConsumerOptions withDefaultSize(TransactionSize size) {
    return new ConsumerOptions(
        input, link, clear, allowEmpty, requireNonNullElse(transactionSize, size), onError);
  }

  /** For a target that Drover cannot empty. */
  public void refuseClearing(Place place) {
    Planning.refuseKeys(
        Map.of("clear", Boolean.TRUE.equals(clear), "allowEmpty", allowEmpty != null),
        "Drover cannot empty this step's target. Remove this.",
        place);
  }
}
