package dev.drover.consumer.table.merge;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.record.Values;
import dev.drover.record.flow.Chunk;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.record.row.Period;
import dev.drover.sql.rows.RowLookup;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The part of a table that one batch needs, with that batch's changes laid over it. What was not
 * fetched beforehand is fetched when it is asked for.
 */
public final class RowView {
  /** The stored rows outweigh what a batch may hold. */
  public static final class TooHeavy extends RuntimeException {
    TooHeavy() {
      super(null, null, false, false);
    }
  }

  /** The rows of one key. Most loads have no versions, and make one of these for each record. */
  private static final class Element {
    List<@Nullable Object[]> rows = List.of();
    boolean isFetched;
    boolean isChanged;
    @Nullable History history;

    /** The key as the table has it, where the database may find other spellings equal. */
    @Nullable Key spelling;

    History history() {
      history = Objects.requireNonNullElseGet(history, History::new);
      return history;
    }
  }

  /** Versions by their start. */
  private static final class History {
    final NavigableMap<Long, @Nullable Object[]> versions = new TreeMap<>();
    final Set<Long> removed = new HashSet<>(0);
    final Set<Long> written = new HashSet<>(0);
    final Set<RowLookup.Span> fetched = new HashSet<>(0);

    /** Whether stored versions intersect, as those in someone else's table may. */
    boolean isTangled;
  }

  public static final long MOST_BYTES = 4 * Chunk.MOST_BYTES;

  private final TableLoad load;
  private RowStore lookup;
  private final boolean versioned;
  private final boolean bySpan;
  private final boolean exact;
  private final Map<Key, Element> elements = new HashMap<>(2 * Chunk.MOST_RECORDS);
  private long room;

  /**
   * With {@code bySpan}, only the versions that intersect a record are fetched, not all of its key.
   */
  public RowView(TableLoad load, RowStore lookup, boolean bySpan, long mostBytes) {
    this.load = load;
    this.lookup = lookup;
    this.versioned = load.table().period() != null;
    this.bySpan = bySpan;
    this.exact = load.table().comparesExactly(load.key());
    this.room = mostBytes;
  }

  /**
   * The rows of a batch's keys, read through another connection than the one that will use them.
   */
  public static RowView readAhead(
      TableLoad load, RowStore lookup, RowStore other, List<Entry> batch) throws SQLException {
    RowView view = new RowView(load, other, false, MOST_BYTES / 2);
    view.fetch(
        batch.stream().filter(Entry::isValid).map(entry -> load.spanOf(entry.values())).toList());
    view.lookup = lookup;
    view.room += MOST_BYTES / 2;
    return view;
  }

  /** They are fetched again when they are asked for. */
  public void forget(Collection<Key> keys) {
    keys.forEach(elements::remove);
  }

  public void fetch(Collection<RowLookup.Span> spans) throws SQLException {
    List<RowLookup.Span> missing = new ArrayList<>();
    for (RowLookup.Span span : spans) {
      Element element = elements.computeIfAbsent(span.key(), key -> new Element());
      if (bySpan ? element.history().fetched.add(span) : !element.isFetched) {
        missing.add(span);
      }
      element.isFetched = true;
    }
    if (exact) {
      find(missing, this::take);
      return;
    }
    // Keys that the database finds equal come to share one element.
    Map<Key, Key> stored = new LinkedHashMap<>();
    find(
        missing,
        (asked, row) -> {
          Key spelling = stored.computeIfAbsent(asked, same -> load.keyOf(row));
          Element known = elements.get(spelling);
          if (versioned && known != null && known.spelling != null) {
            elements.put(asked, known);
          } else if (versioned) {
            element(asked).spelling = spelling;
            elements.put(spelling, element(asked));
          }
          take(asked, row);
        });
    if (!versioned) {
      stored.forEach(
          (asked, spelling) -> {
            elements.put(asked, elements.computeIfAbsent(spelling, key -> element(asked)));
            element(asked).spelling = spelling;
          });
    }
  }

  private void find(List<RowLookup.Span> spans, RowLookup.Finder finder) throws SQLException {
    if (bySpan) {
      lookup.findVersions(spans, finder);
    } else {
      lookup.find(load.key(), spans.stream().map(RowLookup.Span::key).toList(), finder);
    }
  }

  private void take(Key asked, @Nullable Object[] row) {
    room -= Values.weight(row);
    if (room < 0) {
      throw new TooHeavy();
    }
    Element element = element(asked);
    if (!versioned) {
      if (element.rows.isEmpty()) {
        element.rows = new ArrayList<>(1);
      }
      element.rows.add(row);
      return;
    }
    History history = element.history();
    Period period = load.periodOf(row);
    // An empty version, which someone else's table may have, is valid at no time.
    if (period.isEmpty()
        || history.removed.contains(period.start())
        || history.written.contains(period.start())) {
      return;
    }
    if (!load.table().own()) {
      history.isTangled |=
          period.among(history.versions, load::periodOf).stream()
              .anyMatch(other -> !Arrays.equals(other, row));
    }
    history.versions.putIfAbsent(period.start(), row);
  }

  /** The key's rows that intersect the period, in order. */
  public List<@Nullable Object[]> rows(Key key, Period period) throws SQLException {
    return rows(new RowLookup.Span(key, period));
  }

  public List<@Nullable Object[]> rows(RowLookup.Span span) throws SQLException {
    Element element = elements.get(span.key());
    if (element == null
        || (bySpan ? !element.history().fetched.contains(span) : !element.isFetched)) {
      fetch(List.of(span));
      element = element(span.key());
    }
    return versioned
        ? span.among(element.history().versions, requireNonNull(load.table().period()))
        : element.rows;
  }

  /** Whether the rows of a key that has been fetched break a dictionary's rules. */
  boolean isTangled(Key key) {
    return versioned ? element(key).history().isTangled : element(key).rows.size() > 1;
  }

  /** The entry with its key and its parent as the table spells them, if it has them. */
  Entry respelt(Entry entry) throws SQLException {
    if (exact || !load.target().isDictionary()) {
      return entry;
    }
    @Nullable Object[] values = entry.values().clone();
    Key key = spellingOf(load.spanOf(values));
    for (int part = 0; part < load.key().size(); part++) {
      values[load.key().get(part)] = key.values()[part];
    }
    Key parent = load.parentOf(values);
    if (parent != null) {
      values[load.target().parent()] =
          spellingOf(new RowLookup.Span(parent, Period.ALWAYS)).values()[0];
    }
    return new Entry(entry.position(), entry.record(), values);
  }

  private Key spellingOf(RowLookup.Span span) throws SQLException {
    rows(span);
    return requireNonNullElse(element(span.key()).spelling, span.key());
  }

  /** The keys that this batch adds, which the database may find equal to each other. */
  List<Key> inexactNewKeys() {
    return exact
        ? List.of()
        : elements.entrySet().stream()
            .filter(entry -> entry.getValue().isChanged && entry.getValue().spelling == null)
            .map(Map.Entry::getKey)
            .toList();
  }

  /** Whether the key is that parent, or an ancestor of it, at any time in the period. */
  public boolean isAbove(Key key, Key parent, Period period) throws SQLException {
    Deque<RowLookup.Span> ancestors = new ArrayDeque<>(List.of(new RowLookup.Span(parent, period)));
    Set<RowLookup.Span> visited = new HashSet<>();
    while (!ancestors.isEmpty()) {
      RowLookup.Span ancestor = ancestors.pop();
      if (spellingOf(ancestor).equals(key)) {
        return true;
      } else if (visited.add(ancestor)) {
        for (@Nullable Object[] row : rows(ancestor.key(), ancestor.period())) {
          Optional.ofNullable(load.parentOf(row))
              .ifPresent(
                  above ->
                      ancestors.push(
                          new RowLookup.Span(
                              above, ancestor.period().intersection(load.periodOf(row)))));
        }
      }
    }
    return false;
  }

  /** Whether this batch has written any of the versions that the span wants. */
  boolean hasWritten(RowLookup.Span span) throws SQLException {
    return hasChanged(span.key())
        && rows(span).stream()
            .anyMatch(
                row -> element(span.key()).history().written.contains(load.periodOf(row).start()));
  }

  /** Whether this batch has changed the key's rows. */
  boolean hasChanged(Key key) {
    Element element = elements.get(key);
    return element != null && element.isChanged;
  }

  void apply(Key key, Change change) {
    Element element = element(key);
    element.isChanged = true;
    @Nullable Object[] before = change.before();
    @Nullable Object[] after = change.after();
    if (versioned) {
      if (before != null) {
        element.history().versions.remove(load.periodOf(before).start());
        element.history().removed.add(load.periodOf(before).start());
      }
      if (after != null) {
        element.history().versions.put(load.periodOf(after).start(), after);
        element.history().written.add(load.periodOf(after).start());
      }
    } else if (before == null) {
      element.rows = new ArrayList<>(Collections.singletonList(requireNonNull(after)));
    } else {
      element.rows.replaceAll(row -> row == before ? requireNonNull(after) : row);
    }
  }

  private Element element(Key key) {
    return requireNonNull(elements.get(key));
  }

  public void liftLimit() {
    room = Long.MAX_VALUE;
  }
}
