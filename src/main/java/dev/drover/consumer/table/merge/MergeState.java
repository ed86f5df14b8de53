package dev.drover.consumer.table.merge;

import dev.drover.consumer.table.lists.LaterLists;
import dev.drover.record.row.Key;
import dev.drover.record.row.Period;
import dev.drover.scratch.DiskMap;
import dev.drover.scratch.Scratch;
import dev.drover.sql.rows.RowStore;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;

/**
 * What a table load remembers from batch to batch. It is on disk, and rolls back with the table.
 */
public final class MergeState {
  /** A state to go back to. */
  public record Mark(long disk, WaitingChildren.Place waitingChildren) {}

  public final WaitingChildren waitingChildren;
  public final WholeHistory history;
  public final Gaps gaps;
  public final GivenKeys givenKeys;
  final LaterLists laterLists;
  private final TableLoad load;
  private final DiskMap map;

  public MergeState(TableLoad load, LaterLists laterLists, Scratch scratch) {
    this.laterLists = laterLists;
    this.load = load;
    map = scratch.map();
    waitingChildren = new WaitingChildren(load, map);
    history = new WholeHistory(load, map);
    gaps = new Gaps(load, map);
    givenKeys = new GivenKeys(load, scratch);
  }

  public Mark mark() {
    return new Mark(map.mark(), waitingChildren.place());
  }

  public void rollBackTo(Mark mark) {
    map.rollBackTo(mark.disk());
    waitingChildren.goBackTo(mark.waitingChildren());
  }

  public void restoreApplied(Entry given, RowStore lookup) throws SQLException {
    Entry entry =
        load.table().comparesExactly(load.key())
            ? given
            : new RowView(load, lookup, load.table().period() != null, Long.MAX_VALUE)
                .respelt(given);
    waitingChildren.restoreApplied(entry);
    if (history.applies()) {
      history.add(entry);
    }
  }

  /** An entry whose parent is there can only have been put off. */
  public void restoreWaiting(Entry entry, RowStore lookup) throws SQLException {
    Key parent = load.parentOf(entry.values());
    if (parent != null
        && (!history.applies()
            || new RowView(load, lookup, false, Long.MAX_VALUE)
                .rows(parent, Period.ALWAYS)
                .isEmpty())) {
      waitingChildren.add(entry, parent);
    } else {
      history.putOff(entry);
    }
  }
}
