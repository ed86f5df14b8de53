package dev.drover.consumer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.record.Change;
import dev.drover.record.Key;
import dev.drover.record.Period;
import dev.drover.record.Values;
import dev.drover.sql.RowLookup;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The part of a table that one batch needs, with that batch's changes laid over it. What was not
 * fetched beforehand is fetched when it is asked for.
 */
final class RowView {
  /** The stored rows outweigh what a batch may hold. */
  static final class TooHeavy extends RuntimeException {
    TooHeavy() {
      super(null, null, false, false);
    }
  }

  /** The rows of one key: by start if they are versions, else numbered. */
  private static final class Element {
    final NavigableMap<Long, @Nullable Object[]> rows = new TreeMap<>();
    final Set<Long> removed = new HashSet<>(0);
    final Set<Period> fetched = new HashSet<>(2);
  }

  private final TableLoad load;
  private final RowLookup lookup;
  private final boolean versioned;
  private final boolean bySpan;
  private final Map<Key, Element> elements = new HashMap<>();
  private long room;

  /**
   * With {@code bySpan}, only the versions that intersect a record are fetched, not all of its key.
   */
  RowView(TableLoad load, RowLookup lookup, boolean bySpan, long mostBytes) {
    this.load = load;
    this.lookup = lookup;
    this.versioned = load.table().period() != null;
    this.bySpan = bySpan;
    this.room = mostBytes;
  }

  void fetch(Collection<RowLookup.Span> spans) throws SQLException {
    List<RowLookup.Span> missing = new ArrayList<>();
    for (RowLookup.Span span : spans) {
      if (elements
          .computeIfAbsent(span.key(), key -> new Element())
          .fetched
          .add(bySpan ? span.period() : Period.ALWAYS)) {
        missing.add(span);
      }
    }
    if (bySpan) {
      lookup.findVersions(missing, this::take);
    } else if (load.table().comparesExactly(load.key())) {
      lookup.find(load.key(), missing.stream().map(RowLookup.Span::key).toList(), this::take);
    } else {
      fetchByCollation(missing.stream().map(RowLookup.Span::key).toList());
    }
  }

  /** Keys that the database finds equal come to share one element. */
  private void fetchByCollation(List<Key> keys) throws SQLException {
    Map<Key, Key> stored = new HashMap<>();
    lookup.find(
        load.key(),
        keys,
        (asked, row) -> {
          stored.putIfAbsent(asked, load.keyOf(row));
          take(asked, row);
        });
    stored.forEach(
        (asked, spelling) ->
            elements.put(asked, elements.computeIfAbsent(spelling, key -> element(asked))));
  }

  private void take(Key asked, @Nullable Object[] row) {
    room -= Values.weight(row);
    if (room < 0) {
      throw new TooHeavy();
    }
    Element element = element(asked);
    long place = versioned ? load.periodOf(row).start() : element.rows.size();
    if (!element.removed.contains(place)) {
      element.rows.putIfAbsent(place, row);
    }
  }

  /** The key's rows that intersect the period, in order. */
  List<@Nullable Object[]> rows(Key key, Period period) throws SQLException {
    Element element = elements.get(key);
    if (element == null || !element.fetched.contains(bySpan ? period : Period.ALWAYS)) {
      fetch(List.of(new RowLookup.Span(key, period)));
      element = element(key);
    }
    return element.rows.isEmpty()
        ? List.of()
        : versioned
            ? intersecting(element.rows, period, load::periodOf)
            : List.copyOf(element.rows.values());
  }

  /** Of items that never intersect each other, kept by their start. */
  static <T> List<T> intersecting(
      NavigableMap<Long, T> byStart, Period period, Function<T, Period> periodOf) {
    long from = requireNonNullElse(byStart.floorKey(period.start()), period.start());
    return byStart.subMap(from, period.end()).values().stream()
        .filter(item -> periodOf.apply(item).intersects(period))
        .toList();
  }

  void apply(Key key, Change change) {
    Element element = element(key);
    @Nullable Object[] before = change.before();
    @Nullable Object[] after = change.after();
    if (versioned) {
      if (before != null) {
        element.rows.remove(load.periodOf(before).start());
        element.removed.add(load.periodOf(before).start());
      }
      if (after != null) {
        element.rows.put(load.periodOf(after).start(), after);
      }
    } else if (before == null) {
      element.rows.put(0L, requireNonNull(after));
    } else {
      element.rows.replaceAll((place, row) -> row == before ? requireNonNull(after) : row);
    }
  }

  private Element element(Key key) {
    return requireNonNull(elements.get(key));
  }
}
