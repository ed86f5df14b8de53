package dev.drover.consumer.table;

import dev.drover.consumer.table.delete.Clearing;
import dev.drover.consumer.table.lists.ListDates;
import dev.drover.record.flow.Count;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.scratch.ChangeBlock;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * Passes effects on, and lets a clearing into the transaction with the first record that is
 * accepted.
 */
final class WatchedEffects implements Effects {
  private final Effects effects;
  private final Clearing clearing;
  private final SameTable sameTable;
  private final Consumer<Entry> onRefusal;
  private long displaced;
  private boolean sawAccepted;
  private boolean sawChanges;

  WatchedEffects(
      Effects effects, Clearing clearing, SameTable sameTable, Consumer<Entry> onRefusal) {
    this.sameTable = sameTable;
    this.effects = effects;
    this.clearing = clearing;
    this.onRefusal = onRefusal;
  }

  /** The versions that records have deleted. */
  long displaced() {
    return displaced;
  }

  @Override
  public void accepted(Entry entry, Count count) {
    clearing.joinTransaction(effects);
    sameTable.see(entry, count);
    sawAccepted = true;
    effects.accepted(entry, count);
  }

  @Override
  public void refused(Entry entry) {
    onRefusal.accept(entry);
    effects.refused(entry);
  }

  @Override
  public void counted(Count count, long rows) {
    effects.counted(count, rows);
  }

  @Override
  public void limitDisplaced(LongConsumer check) {
    effects.limitDisplaced(check);
  }

  @Override
  public long displacedInRun() {
    return effects.displacedInRun();
  }

  @Override
  public void displaced(long versions) {
    displaced += versions;
    effects.displaced(versions);
  }

  @Override
  public void changed(Change change) {
    sawChanges = true;
    effects.changed(change);
  }

  @Override
  public void changed(ChangeBlock changes) {
    effects.changed(changes);
  }

  @Override
  public void note(Key note) {
    effects.note(note);
  }

  @Override
  public boolean isHopeless() {
    return effects.isHopeless();
  }

  @Override
  public boolean refusalSpoils() {
    return effects.refusalSpoils();
  }

  ListDates.Written written(boolean endsList) {
    return new ListDates.Written(clearing.hasJoined(), sawChanges, sawAccepted, endsList);
  }
}
