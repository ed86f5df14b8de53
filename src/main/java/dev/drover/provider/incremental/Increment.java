package dev.drover.provider.incremental;

import static java.util.Objects.requireNonNull;

import dev.drover.definition.Json;
import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.FieldType;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.record.flow.Iterators;
import dev.drover.step.Extent;
import dev.drover.step.Positions;
import dev.drover.step.Workspace;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * The range that an incremental provider reads in one run, and the greatest value that it meets.
 */
public final class Increment {
  /** The operator is one of SQL's comparisons. */
  public record Bound(String operator, Object value) {}

  private final String step;
  private final Incremental options;
  private final String source;
  private final LocalDateTime latest;
  private final Workspace workspace;
  private final Positions positions;
  private final Extent.@Nullable Window window;
  private final @Nullable String start;
  private final @Nullable String startAsSpelt;
  private final Map<FieldType, List<Bound>> boundsByType = new EnumMap<>(FieldType.class);
  private @Nullable Object greatest;
  private @Nullable String greatestAsSpelt;

  /**
   * Takes all that decides which records the source gives. A position that was reached with other
   * values says nothing of these records.
   */
  public Increment(
      String step,
      Incremental options,
      List<Object> source,
      LocalDateTime now,
      Workspace workspace) {
    this.step = step;
    this.options = options;
    this.source =
        DigestUtils.sha256Hex(Json.write(List.of(Identifiers.fold(options.field()), source)));
    this.latest = now.plusDays(1);
    this.workspace = workspace;
    this.positions = workspace.run().positions();
    this.window = positions.extent().window();
    Positions.Position position = positions.start(step);
    this.start =
        position == null || window != null || positions.extent().full() || !holds(position)
            ? null
            : position.value();
    this.startAsSpelt =
        window != null
            ? window.from()
            : start == null || position == null ? null : position.shown();
  }

  private boolean holds(Positions.Position position) {
    if (position.source() == null || position.source().equals(source)) {
      return true;
    }
    String why =
        "The position %s was reached with another source, field or parameter value"
            .formatted(position.value());
    if (options.strict()) {
      throw new DroverException(
          ErrorCode.SOURCE_CHANGED,
          why
              + ". Set it again if it still holds, or forget it, in the task's state. For several"
              + " values of a parameter, make a task for each.");
    }
    workspace.warnings().add(step, why + ", so everything is read.");
    return false;
  }

  /** What a value of that type must meet. With none, everything is read. */
  public List<Bound> bounds(FieldType type) {
    List<Bound> bounds = new ArrayList<>();
    if (window != null) {
      Optional.ofNullable(window.from())
          .ifPresent(from -> bounds.add(new Bound(">=", narrowed(read(from, type), type))));
      Optional.ofNullable(window.before())
          .ifPresent(before -> bounds.add(new Bound("<", narrowed(read(before, type), type))));
    } else if (start != null) {
      bounds.add(
          new Bound(
              options.strict() ? ">" : ">=", narrowed(lessOverlap(read(start, type), type), type)));
    }
    return bounds;
  }

  /** Whether records without a value come as well as those within the bounds. */
  public boolean takesNulls() {
    return window == null && !options.strict();
  }

  @Nullable String startAsSpelt() {
    return startAsSpelt;
  }

  boolean isWindow() {
    return window != null;
  }

  /** For a source that may give more than it was asked for. What only comes again does no harm. */
  boolean admits(@Nullable Object value) {
    if (takesNulls() || (window == null && start == null)) {
      return true;
    }
    return value != null
        && boundsByType.computeIfAbsent(Values.typeOf(value), this::bounds).stream()
            .allMatch(
                bound -> {
                  int order = Values.compare(value, bound.value());
                  return bound.operator().contains(order < 0 ? "<" : order > 0 ? ">" : "=");
                });
  }

  private Object read(String text, FieldType type) {
    Object value = Positions.parse(text, step);
    if (Values.typeOf(value).isNumber() != type.isNumber()) {
      throw new DroverException(
          ErrorCode.INVALID_PARAMETER,
          "%s is of type %s, and cannot be compared with %s. Correct the %s."
              .formatted(
                  options.field(), type.label(), text, window == null ? "task's state" : "window"));
    }
    return value;
  }

  private Object lessOverlap(Object value, FieldType type) {
    Incremental.Overlap overlap = options.overlap();
    if (overlap != null && overlap.time() != null) {
      LocalDateTime earlier =
          Collections.max(
              List.of(
                  Values.moment(value).minus(overlap.time()),
                  LocalDate.of(1, 1, 1).atStartOfDay()));
      return type == FieldType.DATE ? earlier.toLocalDate() : earlier;
    }
    return overlap != null && type.isNumber()
        ? Values.decimal(value).subtract(overlap.amount())
        : value;
  }

  /** In the column's own type where that holds it, so that an index can be used. */
  private static Object narrowed(Object value, FieldType type) {
    try {
      return requireNonNull(Values.convert(value, type));
    } catch (BadValue between) {
      return value;
    }
  }

  /** The same rows. Once all have been taken, the position that they lead to is noted. */
  public Iterator<@Nullable Object[]> follow(Iterator<@Nullable Object[]> rows, int column) {
    return ending(
        Iterators.map(
            rows,
            row -> {
              see(row[column], null);
              return row;
            }));
  }

  <T> Iterator<T> ending(Iterator<T> items) {
    return Iterators.then(
        items,
        () -> {
          end();
          return Collections.emptyIterator();
        });
  }

  void see(@Nullable Object value, @Nullable String spelt) {
    if (value == null
        || value instanceof Fault
        || (greatest != null && !Positions.precedes(greatest, value))) {
      return;
    }
    if (Values.typeOf(value).isTemporal() && Values.moment(value).isAfter(latest)) {
      if (options.strict() && window == null) {
        throw new DroverException(
                ErrorCode.BAD_VALUE,
                "A record's %s is %s. A date more than a day ahead does not move the position, so each run would give it again. Correct it, or read without strict."
                    .formatted(options.field(), Values.text(value)))
            .inStep(step);
      }
      workspace
          .warnings()
          .add(
              step,
              "Records whose %s is more than a day ahead do not move the position, and are read again in each run."
                  .formatted(options.field()));
    } else {
      greatest = value;
      greatestAsSpelt = spelt;
    }
  }

  private void end() {
    boolean movesOn =
        greatest != null
            && (start == null || Positions.precedes(Positions.parse(start, step), greatest));
    if (greatest != null && movesOn && window == null) {
      positions.reached(
          step, new Positions.Position(Values.text(greatest), source, greatestAsSpelt));
    }
  }
}
