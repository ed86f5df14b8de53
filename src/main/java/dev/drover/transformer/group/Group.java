package dev.drover.transformer.group;

import static java.util.Objects.requireNonNull;

import dev.drover.record.Fault;
import dev.drover.record.flow.Chunk;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Iterators;
import dev.drover.record.row.Key;
import dev.drover.scratch.Cursor;
import dev.drover.scratch.KeyTable;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.Sorter;
import dev.drover.step.transform.Ports;
import dev.drover.step.transform.Transformer;
import dev.drover.transformer.Keyed;
import dev.drover.transformer.Operand;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One record for each key, in key order, with the origin of the key's first. A bad record joins no
 * group, and goes on at once. Groups are summed up in a hash table. If that outgrows its budget, it
 * goes to disk in order, and the parts of each group are merged at the end.
 */
public final class Group implements Transformer {
  /** A key of such a record would not fit the table. */
  private static final long HEAVY_BYTES = 1 << 20;

  private final Ports ports;
  private final List<Operand> by;
  private final List<Operand> order;
  private final List<Aggregate.Plan> aggregates;
  private final List<Operand> summed;
  private final KeyTable groups;

  /**
   * Each is a group's first record, with each figure's count and value so far after its own values.
   */
  private final Sorter<Keyed> parts;

  private List<Aggregate> figures;

  /** The operands of {@code order} are equal for two records just if those of {@code by} are. */
  public Group(
      Ports ports,
      List<Operand> by,
      List<Operand> order,
      List<Aggregate.Plan> aggregates,
      Scratch scratch) {
    this.order = order;
    this.ports = ports;
    this.by = by;
    this.aggregates = aggregates;
    this.summed =
        aggregates.stream().flatMap(aggregate -> Stream.ofNullable(aggregate.operand())).toList();
    this.groups = KeyTable.in(scratch);
    this.figures = newFigures();
    this.parts =
        Keyed.sorter(scratch, Keyed.order(Collections.nCopies(order.size(), false)), ports);
  }

  @Override
  public Ports ports() {
    return ports;
  }

  @Override
  public Iterator<Delivery> accept(int input, Chunk chunk) {
    Iterator<Delivery> bad = ports.deliver(chunk.drain(), this::hold, false);
    return chunk.last() ? Iterators.then(bad, this::release) : bad;
  }

  private List<Aggregate> newFigures() {
    return aggregates.stream().map(Aggregate::new).toList();
  }

  private void hold(DataRecord arrived) {
    Keyed operands = Keyed.of(ports.receive(0, arrived), summed);
    Keyed item = Keyed.of(operands.record(), order);
    Fault fault = item.record().fault();
    if (fault != null) {
      if (!ports.divert(0, item.record())) {
        ports.passOn(
            headed(
                item.record(), Collections.nCopies(aggregates.size(), fault.elsewhere()), fault));
      }
    } else if (item.record().weight() >= HEAVY_BYTES) {
      spill();
      add(0, item.record(), operands.key());
      parts.add(partOf(item, 0));
      figures = newFigures();
    } else {
      groups.reserve(
          add(groups.numberOf(item.key(), item.record()), item.record(), operands.key()));
      if (groups.isFull()) {
        spill();
      }
    }
  }

  /** Gives the bytes that the figures have grown by. */
  private long add(int group, DataRecord record, Key operands) {
    long bytes = 0;
    for (int figure = 0, operand = 0; figure < figures.size(); figure++) {
      Object read = aggregates.get(figure).operand() == null ? null : operands.values()[operand++];
      bytes += figures.get(figure).add(group, record, read);
    }
    return bytes;
  }

  private void spill() {
    if (groups.size() > 0) {
      parts.addInOrder(
          Iterators.map(
              groups.inOrder(), group -> partOf(Keyed.of(groups.firstOf(group), order), group)));
      forgetGroups();
    }
  }

  private void forgetGroups() {
    groups.clear();
    figures = newFigures();
  }

  private Keyed partOf(Keyed first, int group) {
    List<@Nullable Object> values = new ArrayList<>(Arrays.asList(first.record().values()));
    for (Aggregate figure : figures) {
      values.add(figure.count(group));
      values.add(figure.soFar(group));
    }
    return new Keyed(first.key(), new DataRecord(values.toArray(), first.record().origin(), null));
  }

  private Iterator<Delivery> release() {
    if (parts.isEmpty()) {
      Iterator<Integer> inOrder =
          Iterators.then(
              groups.inOrder(),
              () -> {
                forgetGroups();
                return Collections.emptyIterator();
              });
      return ports.deliver(inOrder, group -> emit(groups.firstOf(group), group), true);
    }
    spill();
    Cursor<Keyed> sorted = parts.sorted();
    return ports.deliver(sorted, first -> merge(first, sorted), true);
  }

  private void merge(Keyed first, Cursor<Keyed> rest) {
    figures = newFigures();
    @Nullable Object[] values = first.record().values();
    int width = values.length - 2 * figures.size();
    addPart(values, width);
    while (rest.hasNext() && rest.peek().key().equals(first.key())) {
      ports.stopCheck().run();
      addPart(rest.next().record().values(), width);
    }
    emit(new DataRecord(Arrays.copyOf(values, width), first.record().origin(), null), 0);
  }

  private void addPart(@Nullable Object[] part, int width) {
    int at = width;
    for (Aggregate figure : figures) {
      figure.addPart(0, (Long) requireNonNull(part[at]), part[at + 1]);
      at += 2;
    }
  }

  private void emit(DataRecord first, int group) {
    List<@Nullable Object> results = new ArrayList<>(figures.size());
    Fault overflow = null;
    for (Aggregate figure : figures) {
      Object result = figure.result(group);
      results.add(result);
      overflow = overflow == null && result instanceof Fault fault ? fault : overflow;
    }
    if (overflow == null || !ports.divert(0, first.withFault(overflow))) {
      ports.emit(headed(first, results, overflow));
    }
  }

  private DataRecord headed(
      DataRecord record, List<? extends @Nullable Object> results, @Nullable Fault fault) {
    List<@Nullable Object> values = new ArrayList<>();
    by.forEach(operand -> values.add(record.values()[operand.position()]));
    values.addAll(results);
    return new DataRecord(values.toArray(), record.origin(), fault);
  }
}
