package dev.drover.consumer.table;

import static java.util.Objects.requireNonNull;

import dev.drover.consumer.table.merge.RecordValidator;
import dev.drover.record.Values;
import dev.drover.record.flow.Count;
import dev.drover.record.flow.Iterators;
import dev.drover.record.row.Key;
import dev.drover.scratch.Spool;
import dev.drover.scratch.ValueCodec;
import dev.drover.sql.Condition;
import dev.drover.sql.Session;
import dev.drover.sql.rows.RowStore;
import dev.drover.sql.rows.SqlRows;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.ForwardingSink;
import dev.drover.step.sink.Sink;
import dev.drover.step.sink.TableLoad;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a load that clears its table from writing when the table has just the input's rows already,
 * in any order. It holds the records back until the input has ended, so the load must be one
 * transaction.
 */
public final class OnlyIfChanged extends ForwardingSink {
  private final TableLoad load;
  private final Workspace workspace;
  private final Spool<Entry> held;

  public OnlyIfChanged(Sink table, Workspace workspace) {
    super(table);
    this.load = requireNonNull(table.features().rows()).load();
    this.workspace = workspace;
    this.held = workspace.scratch().spool(Entry.codec());
  }

  @Override
  public void write(Iterable<Entry> entries, Effects effects) {
    entries.forEach(held::add);
  }

  @Override
  public void finish(Ending ending, Effects effects) {
    try (Spool<Entry> admitted = workspace.scratch().spool(Entry.codec())) {
      if (held.size() > 0
          && load.table().database().transact(session -> isStored(session, admitted))) {
        for (Entry entry : admitted) {
          if (entry.isValid()) {
            effects.accepted(entry, Count.UNCHANGED);
          } else {
            effects.refused(entry);
          }
        }
      } else {
        for (List<Entry> batch : Iterators.batches(held, Entry::weight)) {
          workspace.stopCheck().run();
          if (!effects.isHopeless()) {
            super.write(batch, effects);
          }
        }
      }
    }
    held.clear();
    super.finish(ending, effects);
  }

  /** Fills {@code admitted} with the entries as they would be stored, or refused. */
  private boolean isStored(Session session, Spool<Entry> admitted) throws SQLException {
    SqlRows real = SqlRows.of(session, load.table(), List.of(), load.linked());
    RowStore rows = workspace.dryRunState() == null ? real : workspace.dryRunState().over(real);
    long count = rows.count(Condition.ALWAYS);
    if (count == 0 || count > held.size()) {
      return false;
    }
    RecordValidator validator = new RecordValidator(load, session, () -> null);
    StoredSpellings spellings = new StoredSpellings(load, rows, session);
    AtomicReference<BigInteger> difference = new AtomicReference<>(BigInteger.ZERO);
    for (List<Entry> batch : Iterators.batches(held, Entry::weight)) {
      workspace.stopCheck().run();
      for (Entry entry : spellings.applyTo(batch.stream().map(validator::admit).toList())) {
        admitted.add(entry);
        if (entry.isValid()) {
          difference.accumulateAndGet(digest(entry.values()), BigInteger::add);
        }
      }
    }
    rows.forEach(
        Condition.ALWAYS,
        row -> {
          workspace.stopCheck().run();
          difference.accumulateAndGet(digest(row), BigInteger::subtract);
        });
    return requireNonNull(difference.get()).signum() == 0;
  }

  /** A sum of these tells a set of rows, repeated ones included, whatever their order. */
  private BigInteger digest(@Nullable Object[] row) {
    @Nullable Object[] values = Key.of(row, load.linked()).values();
    for (int part = 0; part < values.length; part++) {
      values[part] =
          values[part] instanceof BigDecimal number ? Values.plain(number) : values[part];
    }
    return new BigInteger(DigestUtils.sha256(ValueCodec.PLAIN.encode(values)));
  }

  @Override
  public void rollback() {
    held.clear();
    super.rollback();
  }
}
