package dev.drover.transformer;

import dev.drover.formula.Link;
import dev.drover.record.Chunk;
import dev.drover.record.Count;
import dev.drover.record.Counts;
import dev.drover.record.DataRecord;
import dev.drover.record.Iterators;
import dev.drover.scratch.RecordCodec;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.Spool;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every record of the first input, then of the second, and so on. What comes early is spooled. */
public final class Union implements Transformer {
  /** From upstream to an input's own fields, and from those to the output's. */
  public record Input(Link toInput, Link toOutput) {}

  private final List<Input> inputs;
  private final ErrorOutputs errors;
  private final Counts counts;
  private final List<Spool<DataRecord>> early = new ArrayList<>();
  private final BitSet ended = new BitSet();
  private int current;
  private long received;

  public Union(List<Input> inputs, ErrorOutputs errors, Counts counts, Scratch scratch) {
    this.inputs = inputs;
    this.errors = errors;
    this.counts = counts;
    RecordCodec codec = new RecordCodec();
    inputs.forEach(input -> early.add(scratch.spool(codec)));
  }

  @Override
  public Counts counts() {
    return counts;
  }

  @Override
  public Iterator<Delivery> accept(int input, Chunk chunk) {
    ended.set(input, chunk.last());
    if (input != current) {
      chunk.records().forEach(early.get(input)::add);
      return Collections.emptyIterator();
    }
    current = ended.nextClearBit(input);
    Iterator<Integer> due =
        IntStream.rangeClosed(input, Math.min(current, inputs.size() - 1)).iterator();
    return Iterators.flatten(
        due,
        next ->
            Iterators.flatten(
                next == input
                    ? List.of(chunk).iterator()
                    : Chunk.cut(early.get(next).iterator(), ended.get(next)),
                part -> pass(next, part)));
  }

  private Iterator<Delivery> pass(int number, Chunk chunk) {
    Input input = inputs.get(number);
    List<DataRecord> emitted = new ArrayList<>();
    List<DataRecord> diverted = new ArrayList<>();
    long before = received;
    try {
      for (DataRecord arrived : chunk.records()) {
        DataRecord own = input.toInput().apply(arrived);
        DataRecord united = input.toOutput().apply(own);
        if (united.fault() == null || !errors.isLinked(number)) {
          emitted.add(united);
        } else {
          Optional.ofNullable(
                  errors.divert(
                      input.toInput().fields(), own.withFault(united.fault()), received + 1))
              .ifPresent(diverted::add);
        }
        received++;
      }
    } finally {
      counts.add(Count.RECEIVED, received - before);
      counts.add(Count.EMITTED, emitted.size());
    }
    return Stream.of(
            new Delivery(1 + number, new Chunk(diverted, chunk.last())),
            new Delivery(0, new Chunk(emitted, chunk.last() && number == inputs.size() - 1)))
        .filter(delivery -> delivery.chunk().last() || !delivery.chunk().records().isEmpty())
        .iterator();
  }
}
