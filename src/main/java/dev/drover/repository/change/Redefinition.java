package dev.drover.repository.change;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.definition.Place;
import dev.drover.record.BadValue;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.record.row.Key;
import dev.drover.record.row.Period;
import dev.drover.record.row.PeriodFields;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.DiskMap;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.TypedDiskMap;
import dev.drover.sql.Condition;
import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import dev.drover.sql.TableScan;
import dev.drover.sql.ddl.TableLayout;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether a table's stored rows would all come through a change of its layout unharmed. */
public final class Redefinition {
  private static final int INTEGER_DIGITS = 19;

  private final TableLayout before;
  private final TableLayout after;
  private final Supplier<Scratch> space;

  public Redefinition(TableLayout before, TableLayout after, Supplier<Scratch> space) {
    this.space = space;
    this.before = before;
    this.after = after;
  }

  public static void refuse(Place place, String why) {
    place.problem(
        ErrorCode.INCOMPATIBLE_CHANGE,
        why + " To make this change, define a new object and load the data into it.");
  }

  /** Whether it is harmless whatever the rows are. */
  public boolean onlyWidens() {
    return !narrowsFields() && newKeys().isEmpty() && !changesHierarchy() && !changesOpenEnds();
  }

  /** Reads the rows, unless it only widens. */
  public void check(Session session, SqlTable table, Place place) throws SQLException {
    if (changesOpenEnds() && new TableScan(table, Condition.ALWAYS).count(session) > 0) {
      refuse(place.key("period"), "The stored versions do not mark their open ends in this way.");
      return;
    }
    if (narrowsFields()) {
      Map<String, String> losses = new LinkedHashMap<>();
      new TableScan(table, Condition.ALWAYS).forEach(session, row -> noteLosses(row, losses));
      losses.forEach(
          (id, why) ->
              refuse(
                  after.fields().has(id)
                      ? place.key("fields").index(after.fields().indexOf(id))
                      : place.key("fields"),
                  why));
      if (!losses.isEmpty()) {
        return;
      }
    }
    for (List<Integer> positions : newKeys()) {
      String problem = keyProblem(session, table, positions);
      if (problem != null) {
        place
            .key(positions.equals(after.key()) ? "key" : "unique")
            .problem(ErrorCode.INCOMPATIBLE_CHANGE, problem + " Correct those rows first.");
      }
    }
    if (changesHierarchy() && place.problems().isEmpty() && !isHierarchy(session, table)) {
      place
          .key("parent")
          .problem(
              ErrorCode.INCOMPATIBLE_CHANGE,
              "Stored rows name a parent that is missing, or form a loop. Correct those rows"
                  + " first.");
    }
  }

  private boolean changesOpenEnds() {
    PeriodFields was = before.period();
    PeriodFields is = after.period();
    if (is == null) {
      return false;
    }
    boolean keepsCurrent =
        is.current() < 0
            || (was != null
                && was.current() >= 0
                && ids(before, List.of(was.current())).equals(ids(after, List.of(is.current()))));
    return !keepsCurrent || !Objects.equals(openEnd(is), was == null ? null : openEnd(was));
  }

  private static @Nullable LocalDateTime openEnd(PeriodFields period) {
    return period.open() == null ? null : Values.moment(period.open());
  }

  private boolean narrowsFields() {
    return !before.fields().ids().stream().allMatch(after.fields()::has)
        || after.fields().list().stream()
            .anyMatch(
                field ->
                    before.fields().has(field.id())
                        ? !holdsAll(field, before.fields().get(field.id()))
                        : field.required());
  }

  /** Keeps the first loss of each field. */
  private void noteLosses(@Nullable Object[] row, Map<String, String> losses) {
    for (int position = 0; position < row.length; position++) {
      String id = before.fields().get(position).id();
      if (row[position] != null && !after.fields().has(id)) {
        losses.putIfAbsent(id, "Removing " + id + " would lose its values.");
      }
    }
    for (Field field : after.fields()) {
      int position = before.fields().indexOf(field.id());
      Object value = position < 0 ? null : row[position];
      if (value == null && field.required()) {
        losses.putIfAbsent(
            field.id(),
            "Stored rows have no value for " + field.id() + ", so it cannot be required.");
      } else if (value != null
          && !losses.containsKey(field.id())
          && !survives(value, before.fields().get(position), field)) {
        losses.put(
            field.id(),
            "%s could no longer hold its value %s as it is."
                .formatted(field.id(), Values.quote(String.valueOf(Values.textOrNull(value)))));
      }
    }
  }

  /**
   * A value survives if it could be turned back: 7 does as text, but the text 007 not as a number.
   */
  private static boolean survives(Object value, Field old, Field field) {
    try {
      return holdsAll(field, old) || value.equals(old.accept(field.accept(value)));
    } catch (BadValue e) {
      return false;
    }
  }

  /** The keys of the new layout that the old one does not vouch for. */
  private List<List<Integer>> newKeys() {
    boolean samePeriod = ids(before, bounds(before)).equals(ids(after, bounds(after)));
    List<List<String>> known = keysOf(before).map(positions -> ids(before, positions)).toList();
    return keysOf(after)
        .filter(positions -> !samePeriod || !known.contains(ids(after, positions)))
        .toList();
  }

  private static Stream<List<Integer>> keysOf(TableLayout layout) {
    return Stream.concat(Stream.of(layout.key()), layout.unique().stream())
        .filter(positions -> !positions.isEmpty());
  }

  private static List<Integer> bounds(TableLayout layout) {
    PeriodFields period = layout.period();
    return period == null ? List.of() : List.of(period.start(), period.end());
  }

  /** In order of the key and the period's start, a clash is between neighbours. */
  private @Nullable String keyProblem(Session session, SqlTable table, List<Integer> positions)
      throws SQLException {
    List<Integer> order =
        Stream.concat(positions.stream(), bounds(after).stream())
            .map(position -> before.fields().indexOf(after.fields().get(position).id()))
            .filter(position -> position >= 0)
            .toList();
    if (order.isEmpty()) {
      // New fields are null in every row.
      return null;
    }
    PeriodFields bounds = after.period();
    String names = String.join(", ", ids(after, positions));
    var scan =
        new Consumer<@Nullable Object[]>() {
          Key lastKey = Key.EMPTY;
          Period lastPeriod = Period.ALWAYS;
          @Nullable String problem;

          @Override
          public void accept(@Nullable Object[] stored) {
            @Nullable Object[] row = converted(stored);
            Key key = Key.of(row, positions);
            Period period = bounds == null ? Period.ALWAYS : bounds.of(row);
            if (problem == null && period.isEmpty()) {
              problem = "A stored period of %s does not end after it starts.".formatted(key);
            } else if (problem == null
                && key.isKnown()
                && key.equals(lastKey)
                && period.intersects(lastPeriod)) {
              problem = "Stored rows repeat %s in %s.".formatted(key, names);
            }
            lastKey = key;
            lastPeriod = period;
          }
        };
    new TableScan(table.orderedBy(order), Condition.ALWAYS).forEach(session, scan);
    return scan.problem;
  }

  private @Nullable Object[] converted(@Nullable Object[] stored) {
    return after.fields().list().stream()
        .map(
            field ->
                before.fields().has(field.id())
                    ? Values.convert(stored[before.fields().indexOf(field.id())], field.type())
                    : null)
        .toArray();
  }

  private boolean changesHierarchy() {
    return after.parent() >= 0
        && before.fields().has(after.fields().get(after.parent()).id())
        && (before.parent() < 0 || !links(before).equals(links(after)));
  }

  private static List<String> links(TableLayout layout) {
    return ids(
        layout,
        Stream.of(layout.key(), List.of(layout.parent()), bounds(layout))
            .flatMap(List::stream)
            .toList());
  }

  /** Takes elements off from the leaves up. Those in a loop never become leaves. */
  private boolean isHierarchy(Session session, SqlTable table) throws SQLException {
    try (Scratch scratch = space.get()) {
      DiskMap map = scratch.map();
      TypedDiskMap<Key> parents = map.typed(Codecs.KEY);
      TypedDiskMap<Long> children = map.typed(Codecs.NUMBER);
      TypedDiskMap<Key> lists = map.typed(Codecs.KEY);
      Key elements = Key.of("elements");
      Key leaves = Key.of("leaves");
      new TableScan(table, Condition.ALWAYS)
          .forEach(
              session,
              stored -> {
                @Nullable Object[] row = converted(stored);
                Key key = Key.of(row, after.key());
                Key parent = Key.of(row[after.parent()]);
                if (!lists.has(key)) {
                  lists.put(key, key);
                  lists.append(elements, key);
                }
                if (parent.isKnown()) {
                  parents.append(key, parent);
                  children.put(parent, requireNonNullElse(children.get(parent), 0L) + 1);
                }
              });
      lists
          .list(elements)
          .forEach(
              key -> {
                if (!children.has(key)) {
                  lists.append(leaves, key);
                }
              });
      for (Key leaf : lists.list(leaves)) {
        for (Key parent : parents.list(leaf)) {
          long left = requireNonNull(children.get(parent)) - 1;
          children.put(parent, left);
          if (!lists.has(parent)) {
            return false;
          } else if (left == 0) {
            lists.append(leaves, parent);
          }
        }
      }
      return lists.size(leaves) == lists.size(elements);
    }
  }

  private static List<String> ids(TableLayout layout, List<Integer> positions) {
    return positions.stream()
        .map(position -> Identifiers.fold(layout.fields().get(position).id()))
        .toList();
  }

  private static boolean holdsAll(Field field, Field old) {
    return (old.required() || !field.required())
        && switch (field.type()) {
          case STRING -> old.type() == FieldType.STRING && field.length() >= old.length();
          case TEXT -> old.type().isText();
          case DATETIME -> old.type().isTemporal();
          case REAL -> old.type().isNumber() && holdsDigits(field, old);
          default -> field.type() == old.type();
        };
  }

  private static boolean holdsDigits(Field field, Field old) {
    if (old.type() == FieldType.INTEGER) {
      return wholeDigits(field) >= INTEGER_DIGITS;
    }
    return wholeDigits(field) >= wholeDigits(old)
        && field.columnDecimals() >= old.columnDecimals()
        && allDigits(field) >= allDigits(old);
  }

  private static int wholeDigits(Field real) {
    return real.columnDigits() - real.columnDecimals();
  }

  private static int allDigits(Field real) {
    return real.length() == Field.UNLIMITED ? Field.STORED_DIGITS : real.length();
  }
}
