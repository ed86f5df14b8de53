package dev.drover.consumer;

import dev.drover.scratch.DiskMap;
import dev.drover.scratch.Scratch;

/**
 * What a table load remembers from batch to batch. It is on disk, and rolls back with the table.
 */
final class Backlog {
  /** A state to go back to. */
  record Mark(long disk, Waitlist.Place waitlist) {}

  final Waitlist waitlist;
  final WholeHistory history;
  final Gaps gaps;
  private final DiskMap map;

  Backlog(TableLoad load, Scratch scratch) {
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
}
