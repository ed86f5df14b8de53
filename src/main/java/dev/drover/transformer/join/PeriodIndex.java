package dev.drover.transformer.join;

import dev.drover.record.Values;
import dev.drover.record.row.Key;
import dev.drover.record.row.Period;
import dev.drover.scratch.Codec;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.Cursor;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.Sorter;
import dev.drover.scratch.TypedDiskMap;
import dev.drover.scratch.ValueCodec;
import java.util.Comparator;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the periods of a key that hold a moment, without reading them all. They are kept on disk,
 * latest start first, as a Fenwick tree of their ends.
 */
final class PeriodIndex {
  /** The reach of the nth, from 1, is the latest end among the lowestOneBit(n) that end with it. */
  private record Node(Period period, long number, long reach) {}

  private record Unsorted(Key key, Node node) {}

  private static final Codec<Node> NODE =
      Codec.of(
          (out, node) -> {
            out.writeLong(node.period().start());
            out.writeLong(node.period().end());
            ValueCodec.writeNumber(out, node.number());
            out.writeLong(node.reach());
          },
          in ->
              new Node(
                  new Period(in.readLong(), in.readLong()),
                  ValueCodec.readNumber(in),
                  in.readLong()));

  private final Sorter<Unsorted> added;
  private final TypedDiskMap<Node> nodes;
  private final Runnable stopCheck;

  PeriodIndex(Scratch scratch, Runnable stopCheck) {
    this.stopCheck = stopCheck;
    this.nodes = scratch.map().typed(NODE);
    this.added =
        Sorter.in(
            scratch,
            Codec.of(
                (out, item) -> {
                  Codecs.KEY.write(out, item.key());
                  NODE.write(out, item.node());
                },
                in -> new Unsorted(Codecs.KEY.read(in), NODE.read(in))),
            Comparator.comparingLong((Unsorted item) -> item.node().period().start()).reversed(),
            item -> 100 + Values.weight(item.key().values()),
            stopCheck);
  }

  void add(Key key, Period period, long number) {
    added.add(new Unsorted(key, new Node(period, number, period.end())));
  }

  /** Ends the adding. */
  void seal() {
    for (Iterator<Unsorted> items = added.sorted(); items.hasNext(); ) {
      stopCheck.run();
      Unsorted item = items.next();
      long place = nodes.size(item.key()) + 1;
      long reach = item.node().reach();
      for (long back = 1; back < Long.lowestOneBit(place); back *= 2) {
        reach = Math.max(reach, nodes.item(item.key(), place - back - 1).reach());
      }
      nodes.append(item.key(), new Node(item.node().period(), item.node().number(), reach));
    }
    added.close();
  }

  /** The numbers of those that hold the moment, earliest start first. */
  Iterator<Long> holding(Key key, long moment) {
    return new Cursor<>() {
      private long place = nodes.size(key);

      @Override
      protected @Nullable Long fetch() {
        while (place > 0) {
          Node node = nodes.item(key, place - 1);
          if (node.period().start() > moment) {
            return null;
          }
          place -= node.reach() <= moment ? Long.lowestOneBit(place) : 1;
          if (node.period().includes(moment)) {
            return node.number();
          }
        }
        return null;
      }

      @Override
      protected void release() {}
    };
  }
}
