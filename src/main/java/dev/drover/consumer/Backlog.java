package dev.drover.consumer;

import dev.drover.record.Key;
import dev.drover.record.Period;
import dev.drover.scratch.DiskMap;
import dev.drover.scratch.Scratch;
import dev.drover.sql.RowStore;
import java.sql.SQLException;

/**
 * What a table load remembers from batch to batch. It is on disk, and rolls back with the table.
 */
final class Backlog {
  /** A state to go back to. */
  record Mark(long disk, Waitlist.Place waitlist) {}

  final Waitlist waitlist;
  final WholeHistory history;
  final Gaps gaps;
  private final TableLoad load;
  private final DiskMap map;

  Backlog(TableLoad load, Scratch scratch) {
    this.load = load;
    map = scratch.map();
    waitlist = new Waitlist(load, map);
    history = new WholeHistory(load, map);
    gaps = new Gaps(load, map);
  }

  Mark mark() {
    return new Mark(map.mark(), waitlist.place());
  }

  void rollBackTo(Mark mark) {
    map.rollBackTo(mark.disk());
    waitlist.goBackTo(mark.waitlist());
  }

  void recallApplied(Entry entry) {
    waitlist.recallApplied(entry);
    if (history.applies()) {
      history.add(entry);
    }
  }

  /** An entry whose parent is there can only have been put off. */
  void recallWaiting(Entry entry, RowStore lookup) throws SQLException {
    Key parent = load.parentOf(entry.values());
    if (parent != null
        && (!history.applies()
            || new RowView(load, lookup, false, Long.MAX_VALUE)
                .rows(parent, Period.ALWAYS)
                .isEmpty())) {
      waitlist.add(entry, parent);
    } else {
      history.putOff(entry);
    }
  }
}
