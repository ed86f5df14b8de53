package dev.drover.provider.incremental;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Default;
import dev.drover.definition.Place;
import dev.drover.definition.Scalar;
import dev.drover.definition.Selector;
import dev.drover.format.Header;
import dev.drover.plan.StepBehaviour;
import dev.drover.record.ErrorCode;
import dev.drover.record.FieldType;
import dev.drover.record.Values;
import dev.drover.step.source.ColumnRequest;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Has a provider read only what is new since its task last ran well. */
public record Incremental(
    String field, @Nullable Overlap overlap, @Default("false") boolean strict) {

  /** How far before the position a reading starts: an amount, or a time. */
  @Scalar(schema = "{type: [number, string], minimum: 0, pattern: '^\\d+[smhd]$'}")
  public record Overlap(@Nullable BigDecimal amount, @Nullable Duration time) {
    private static final Pattern TIME = Pattern.compile("(\\d{1,6}) ?([smhd])");
    private static final Map<String, ChronoUnit> UNITS =
        Map.of(
            "s",
            ChronoUnit.SECONDS,
            "m",
            ChronoUnit.MINUTES,
            "h",
            ChronoUnit.HOURS,
            "d",
            ChronoUnit.DAYS);

    public static Overlap parse(JsonNode node) {
      Matcher time = TIME.matcher(node.asText());
      if (time.matches()) {
        return new Overlap(
            null, Duration.of(Long.parseLong(time.group(1)), UNITS.get(time.group(2))));
      } else if (node.asText().matches("\\d{1,30}(\\.\\d{1,18})?")) {
        return new Overlap(new BigDecimal(node.asText()), null);
      }
      throw new IllegalArgumentException(
          "Expected a number from 0, or a time such as 30s, 10m, 2h or 3d.");
    }
  }

  public StepBehaviour.Increments increments() {
    return strict ? StepBehaviour.Increments.DISJOINT : StepBehaviour.Increments.OVERLAPPING;
  }

  public void check(Place place) {
    if (strict && overlap != null) {
      place.key("overlap").problem("With strict, no record is read twice. Remove one of the two.");
    }
  }

  /** The position of its column, which may be known by a declared field's identifier. Else -1. */
  public int columnIn(Header header, ColumnRequest request, Place place) {
    Selector named = Selector.named(field);
    int position =
        header.find(
            request.declared() == null
                ? named
                : request.declared().entrySet().stream()
                    .filter(declared -> declared.getKey().equalsIgnoreCase(field))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse(named));
    if (position < 0) {
      place
          .key("field")
          .problem(
              ErrorCode.COLUMN_NOT_FOUND,
              "The source has no column %s. Its columns are: %s."
                  .formatted(Values.quote(field), header.describe()));
    }
    return position;
  }

  /** Notes a problem unless a column of that type can be read so. */
  public boolean fits(FieldType type, Place place) {
    if (!type.isNumber() && !type.isTemporal()) {
      place
          .key("field")
          .problem(
              "%s is of type %s. Name a number, date or datetime that grows with each change."
                  .formatted(field, type.label()));
      return false;
    } else if (overlap != null
        && (overlap.time() != null) != type.isTemporal()
        && (overlap.amount() == null || overlap.amount().signum() > 0)) {
      place
          .key("overlap")
          .problem(
              "%s is of type %s, so its overlap is %s."
                  .formatted(
                      field, type.label(), type.isTemporal() ? "a time, such as 10m" : "a number"));
      return false;
    }
    return true;
  }
}
