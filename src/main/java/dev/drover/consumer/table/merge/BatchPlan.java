package dev.drover.consumer.table.merge;

import static java.util.Objects.requireNonNull;

import dev.drover.record.ErrorCode;
import dev.drover.record.flow.Chunk;
import dev.drover.record.flow.Count;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.record.row.Period;
import dev.drover.sql.rows.RowLookup;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.TableLoad;
import dev.drover.step.sink.Versioning;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out what some records do, one at a time, against a view of the table. It writes nothing.
 */
public final class BatchPlan {
  private final TableLoad load;
  private final RowRules rules;
  private final MergeState mergeState;
  private final RowView view;
  private final List<UniqueKey> uniqueKeys;
  private final boolean displaces;
  private final Map<Key, NavigableMap<Long, Period>> putOff = new HashMap<>();
  private final List<Verdict> verdicts = new ArrayList<>();
  private final List<Change> changes = new ArrayList<>();
  private int inputsTaken;
  private int steps;
  private boolean isCutShort;

  /** With {@code displaces}, the records are those that {@link WholeHistory} put off. */
  public BatchPlan(
      TableLoad load, MergeState mergeState, RowView view, RowStore lookup, boolean displaces) {
    this.load = load;
    this.rules = new RowRules(load, mergeState.laterLists);
    this.mergeState = mergeState;
    this.view = view;
    this.uniqueKeys = UniqueKey.of(load, lookup);
    this.displaces = displaces;
  }

  /** Takes up to that many records: children that are set free, before the next input. */
  public void take(List<Entry> inputs, int most) throws SQLException {
    WaitingChildren waitingChildren = mergeState.waitingChildren;
    List<Entry> due = inputs.subList(0, Math.min(most, inputs.size()));
    fetchFor(
        Stream.concat(due.stream(), waitingChildren.likelyFreed(due, most).stream())
            .filter(Entry::isValid)
            .map(Entry::values)
            .toList());
    for (long freedBytes = 0;
        steps < most
            && freedBytes < Chunk.MOST_BYTES
            && (waitingChildren.hasFreed() || inputsTaken < due.size());
        steps++) {
      boolean freed = waitingChildren.hasFreed();
      if (!load.table().own()
          && restsOnThisBatch(freed ? waitingChildren.nextFreed() : due.get(inputsTaken))) {
        isCutShort = true;
        return;
      }
      Entry entry =
          freed
              ? waitingChildren.takeFreed()
              : mergeState.givenKeys.admit(due.get(inputsTaken++), view);
      freedBytes += freed ? entry.weight() : 0;
      Verdict verdict = entry.isValid() ? judge(view.respelt(entry)) : Verdict.refusal(entry);
      if (verdict != null) {
        settle(verdict);
      }
    }
  }

  /**
   * What a trigger makes of a change, and what a new version is given, is known only once that is
   * applied.
   */
  private boolean restsOnThisBatch(Entry entry) throws SQLException {
    return load.table().plain()
        ? load.table().period() != null
            && entry.isValid()
            && view.hasWritten(load.spanOf(entry.values()))
        : view.hasChanged(load.keyOf(entry.values()));
  }

  /** The keys that it adds, if the database may find some of them equal. */
  public List<Key> inexactNewKeys() {
    return view.inexactNewKeys();
  }

  public List<Verdict> verdicts() {
    return verdicts;
  }

  public List<Change> changes() {
    return changes;
  }

  public int inputsTaken() {
    return inputsTaken;
  }

  /** Whether it stopped at a record whose key it had changed already. */
  public boolean isCutShort() {
    return isCutShort;
  }

  public int steps() {
    return steps;
  }

  private void fetchFor(List<@Nullable Object[]> rows) throws SQLException {
    List<RowLookup.Span> spans = new ArrayList<>();
    for (@Nullable Object[] row : load.key().isEmpty() ? List.<@Nullable Object[]>of() : rows) {
      spans.add(load.spanOf(row));
      Key parent = load.parentOf(row);
      if (parent != null) {
        spans.add(new RowLookup.Span(parent, Period.ALWAYS));
      }
    }
    view.fetch(spans);
    for (UniqueKey unique : uniqueKeys) {
      unique.fetch(rows);
    }
  }

  /** Null if the entry has to wait. */
  private @Nullable Verdict judge(Entry entry) throws SQLException {
    if (mergeState.waitingChildren.isSuperseded(entry)) {
      return Verdict.of(entry, Count.IGNORED, List.of());
    }
    RowLookup.Span span = load.spanOf(entry.values());
    Key key = span.key();
    List<@Nullable Object[]> met = load.key().isEmpty() ? List.of() : view.rows(span);
    if (!load.table().own() && load.target().isDictionary() && view.isTangled(key)) {
      return Verdict.refusal(tangled(entry));
    }
    Verdict verdict = rules.judge(entry, met);
    Key parent = load.parentOf(entry.values());
    if (parent != null && !verdict.changes().isEmpty()) {
      if (view.rows(parent, Period.ALWAYS).isEmpty()) {
        mergeState.waitingChildren.add(entry, parent);
        return null;
      } else if (mayLoop(key, parent, met) && view.isAbove(key, parent, periodWritten(verdict))) {
        return Verdict.refusal(WaitingChildren.loop(load, entry));
      }
    }
    if (mergeState.history.applies() && !displaces) {
      verdict = withinHistory(verdict, key, met);
    }
    return verdict == null ? null : keepingUniqueKeys(verdict);
  }

  private Entry tangled(Entry entry) {
    boolean isVersioned = load.table().period() != null;
    return entry.refused(
        isVersioned ? ErrorCode.PERIOD_OVERLAP : ErrorCode.CONSTRAINT_VIOLATED,
        load.table().fields(),
        load.key().get(0),
        "The table has several rows of %s%s. Correct them there."
            .formatted(load.keyOf(entry.values()), isVersioned ? " whose periods intersect" : ""));
  }

  /** A record may have been ended at the next version. */
  private Period periodWritten(Verdict verdict) {
    return load.periodOf(
        load.versioning().overlaps() == Versioning.Overlaps.UNTIL_NEXT
            ? requireNonNull(verdict.changes().get(verdict.changes().size() - 1).after())
            : verdict.entry().values());
  }

  /** A new element has no descendants, and one that stays under its parent gains none. */
  private boolean mayLoop(Key key, Key parent, List<@Nullable Object[]> met) throws SQLException {
    return load.table().period() != null
        ? !view.rows(key, Period.ALWAYS).isEmpty()
        : !met.isEmpty() && !parent.equals(load.parentOf(met.get(0)));
  }

  private @Nullable Verdict withinHistory(Verdict verdict, Key key, List<@Nullable Object[]> met) {
    Entry entry = verdict.entry();
    Period period = load.periodOf(entry.values());
    NavigableMap<Long, Period> waiting =
        putOff.computeIfAbsent(key, mergeState.history::periodsPutOff);
    Optional<Period> other =
        Stream.concat(
                met.stream().filter(mergeState.history::has).map(load::periodOf),
                period.among(waiting, Function.identity()).stream())
            .filter(given -> !given.equals(period))
            .findFirst();
    if (other.isPresent()) {
      return rules.overlap(entry, other.get(), "Both are in this input. Correct one of the two.");
    } else if (verdict.changes().stream()
        .noneMatch(change -> change.kind() == Change.Kind.DELETE)) {
      return verdict;
    }
    waiting.put(period.start(), period);
    mergeState.history.putOff(entry);
    return null;
  }

  private Verdict keepingUniqueKeys(Verdict verdict) throws SQLException {
    List<Change> changes = verdict.changes();
    for (int number = 0; !uniqueKeys.isEmpty() && number < changes.size(); number++) {
      @Nullable Object[] before = changes.get(number).before();
      @Nullable Object[] after = changes.get(number).after();
      // The record's own row comes last. Of the others, only one that grows can be in the way.
      if (after != null
          && (number == changes.size() - 1
              || (before != null && !load.periodOf(before).covers(load.periodOf(after))))) {
        for (UniqueKey unique : uniqueKeys) {
          Entry refused = unique.conflict(verdict.entry(), after);
          if (refused != null) {
            return Verdict.refusal(refused);
          }
        }
      }
    }
    return verdict;
  }

  private void settle(Verdict verdict) {
    verdicts.add(verdict);
    if (verdict.count() == null || verdict.count() == Count.IGNORED) {
      return;
    }
    for (Change change : verdict.changes()) {
      changes.add(change);
      uniqueKeys.forEach(unique -> unique.apply(change));
      if (!load.key().isEmpty()) {
        view.apply(load.keyOf(verdict.entry().values()), change);
      }
    }
    verdict.gaps().forEach(mergeState.gaps::add);
    mergeState.waitingChildren.applied(verdict.entry(), verdict.count() == Count.INSERTED);
    if (mergeState.history.applies()) {
      mergeState.history.add(verdict.entry());
    }
  }
}
