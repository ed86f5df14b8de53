package dev.drover.consumer.table.merge;

import static java.util.Objects.requireNonNull;

import dev.drover.consumer.table.lists.LaterLists;
import dev.drover.record.ErrorCode;
import dev.drover.record.flow.Count;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.record.row.Period;
import dev.drover.record.row.PeriodFields;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.Method;
import dev.drover.step.sink.TableLoad;
import dev.drover.step.sink.Versioning;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one record does to the rows that it meets, by the load's method. It reads and writes
 * nothing.
 */
public final class RowRules {
  private final TableLoad load;
  private final LinkedValues linked;
  private final Cuts cuts;
  private final @Nullable SnapshotRules snapshot;
  private final Versioning.Overlaps overlaps;

  public RowRules(TableLoad load, LaterLists later) {
    this.load = load;
    this.linked = new LinkedValues(load);
    this.cuts = new Cuts(load);
    this.snapshot = load.versioning().isSnapshot() ? new SnapshotRules(load, later) : null;
    this.overlaps = load.versioning().overlaps();
  }

  /** Takes the stored rows that {@link TableLoad#spanOf} asks for. */
  public Verdict judge(Entry entry, List<@Nullable Object[]> met) {
    PeriodFields bounds = load.table().period();
    if (snapshot != null) {
      return snapshot.judge(entry, met);
    } else if (bounds == null || met.isEmpty()) {
      return met.isEmpty() ? newKey(entry) : knownKey(entry, met);
    } else if (overlaps == Versioning.Overlaps.UNTIL_NEXT) {
      return untilNext(entry, met);
    }
    Period period = bounds.of(entry.values());
    @Nullable Object[] first = met.get(0);
    if (isRedundant(entry, period, first)) {
      return Verdict.of(entry, Count.UNCHANGED, List.of());
    } else if (bounds.of(first).equals(period)) {
      return knownKey(entry, met);
    } else if (load.method() == Method.UPDATE) {
      return newKey(entry);
    } else if (load.method() == Method.REPLACE_ALL || overlaps == Versioning.Overlaps.CUT_INTO) {
      return cutInto(entry, met, bounds);
    }
    return overlap(
        entry,
        bounds.of(first),
        "Correct one of the two, or have a task with intersectingPeriods: true cut into the"
            + " history.");
  }

  Verdict overlap(Entry entry, Period other, String cure) {
    PeriodFields bounds = requireNonNull(load.table().period());
    return Verdict.refusal(
        entry.refused(
            ErrorCode.PERIOD_OVERLAP,
            load.table().fields(),
            bounds.start(),
            "The period %s of %s intersects its version %s. %s"
                .formatted(
                    bounds.of(entry.values()).describe(bounds.type()),
                    load.keyOf(entry.values()),
                    other.describe(bounds.type()),
                    cure)));
  }

  private Verdict newKey(Entry entry) {
    return load.method() == Method.UPDATE
        ? Verdict.of(entry, Count.IGNORED, List.of())
        : Verdict.of(entry, Count.INSERTED, List.of(new Change(null, entry.values())));
  }

  private Verdict knownKey(Entry entry, List<@Nullable Object[]> rows) {
    if (load.method() == Method.ADD && overlaps == Versioning.Overlaps.REFUSE) {
      return Verdict.of(entry, Count.IGNORED, List.of());
    }
    List<Change> changes = new ArrayList<>(0);
    for (@Nullable Object[] row : rows) {
      if (!linked.areIn(row, entry)) {
        changes.add(new Change(row, linked.putInto(row, entry)));
      }
    }
    return Verdict.of(entry, changes.isEmpty() ? Count.UNCHANGED : Count.UPDATED, changes);
  }

  private Verdict cutInto(Entry entry, List<@Nullable Object[]> met, PeriodFields bounds) {
    Period added = bounds.of(entry.values());
    List<Change> changes = new ArrayList<>();
    List<Key> gaps = new ArrayList<>();
    boolean keepsRest = overlaps == Versioning.Overlaps.CUT_INTO;
    int deleted = 0;
    for (@Nullable Object[] row : met) {
      List<Period> left = keepsRest ? bounds.of(row).leftBy(added) : List.of();
      changes.addAll(cuts.leave(row, left));
      deleted += left.isEmpty() ? 1 : 0;
      if (left.isEmpty() && keepsRest) {
        bounds.of(row).outside(added).forEach(gap -> gaps.add(Gaps.note(load.keyOf(row), gap)));
      }
    }
    changes.add(new Change(null, entry.values()));
    return new Verdict(entry, Count.INSERTED, changes, gaps, deleted);
  }

  /** Takes the version that is valid at the entry's start, the next one, or both. */
  private Verdict untilNext(Entry entry, List<@Nullable Object[]> met) {
    Period period = load.periodOf(entry.values());
    Period last = load.periodOf(met.get(met.size() - 1));
    if (last.start() > period.start() && last.intersects(period)) {
      if (!Period.isOpen(period.end())) {
        return overlap(
            entry,
            last,
            "untilNext leaves later versions alone: end the record sooner, or leave its end"
                + " empty.");
      }
      period = new Period(period.start(), last.start());
    }
    @Nullable Object[] first = met.get(0);
    Period stored = load.periodOf(first);
    if (isRedundant(entry, period, first)
        || (stored.equals(period) && linked.areIn(first, entry))) {
      return Verdict.of(entry, Count.UNCHANGED, List.of());
    } else if (stored.start() == period.start()) {
      return Verdict.of(
          entry,
          Count.UPDATED,
          List.of(new Change(first, load.withPeriod(linked.putInto(first, entry), period))));
    }
    List<Change> changes = new ArrayList<>();
    if (stored.intersects(period)) {
      changes.addAll(cuts.leave(first, stored.outside(period)));
    }
    changes.add(new Change(null, load.withPeriod(entry.values(), period)));
    return Verdict.of(entry, Count.INSERTED, changes);
  }

  private boolean isRedundant(Entry entry, Period period, @Nullable Object[] row) {
    return load.versioning().skipRedundant()
        && load.periodOf(row).covers(period)
        && linked.areIn(row, entry);
  }
}
