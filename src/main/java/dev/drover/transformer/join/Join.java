package dev.drover.transformer.join;

import static java.util.stream.Collectors.joining;

import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.flow.Chunk;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Iterators;
import dev.drover.record.flow.Origin;
import dev.drover.record.flow.Source;
import dev.drover.record.row.Key;
import dev.drover.record.row.Period;
import dev.drover.scratch.RecordCodec;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.Spool;
import dev.drover.step.transform.Ports;
import dev.drover.step.transform.Transformer;
import dev.drover.transformer.Keyed;
import dev.drover.transformer.Operand;
import dev.drover.transformer.Siblings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds to each record of the first input the fields of its matches in the second, which is kept on
 * disk.
 */
public final class Join implements Transformer {
  /** What becomes of a record that has no match, or several. */
  public enum Mode {
    LOOKUP,
    INNER,
    LEFT
  }

  /**
   * A join as it is planned.
   *
   * @param second the step that feeds the second input, for messages
   * @param added the positions of the second input's fields that the join adds
   * @param addedIds what they are called then
   */
  public record Plan(
      Mode mode,
      List<Operand> firstKey,
      List<Operand> secondKey,
      @Nullable During period,
      String second,
      int firstWidth,
      List<Integer> added,
      List<String> addedIds,
      Siblings siblings) {}

  /** A moment of the first input, and the bounds in the second that must hold it. */
  public record During(Operand at, Operand start, Operand end) {}

  /** A record of the first input, with what it is matched by. */
  private record Search(DataRecord record, Key key, @Nullable Object moment) {
    boolean canMatch() {
      return record.fault() == null && key.isKnown();
    }

    Search with(DataRecord changed) {
      return new Search(changed, key, moment);
    }
  }

  private final Ports ports;
  private final Plan plan;
  private final SecondInput valid;
  private final SecondInput bad;

  /** The second input's sources, with the added fields for columns. */
  private final IdentityHashMap<Source, Source> sources = new IdentityHashMap<>();

  private final Spool<DataRecord> early;
  private boolean firstEnded;
  private boolean secondEnded;

  public Join(Ports ports, Plan plan, Scratch scratch) {
    this.ports = ports;
    this.plan = plan;
    this.valid = new SecondInput(plan.period() != null, scratch, ports.stopCheck());
    this.bad = new SecondInput(plan.period() != null, scratch, ports.stopCheck());
    this.early = scratch.spool(new RecordCodec());
  }

  @Override
  public Ports ports() {
    return ports;
  }

  @Override
  public Iterator<Delivery> accept(int input, Chunk chunk) {
    if (input == 1) {
      secondEnded = chunk.last();
      Iterator<Delivery> refused = ports.deliver(chunk.drain(), this::keep, false);
      return secondEnded ? Iterators.then(refused, this::joinEarly) : refused;
    }
    firstEnded = chunk.last();
    if (secondEnded) {
      return join(chunk.drain());
    }
    chunk.records().forEach(early::add);
    return Collections.emptyIterator();
  }

  private Iterator<Delivery> joinEarly() {
    valid.seal();
    bad.seal();
    return join(early.iterator());
  }

  private void keep(DataRecord arrived) {
    Keyed item = Keyed.of(ports.receive(1, arrived), plan.secondKey());
    During during = plan.period();
    Keyed bounds =
        during == null ? item : Keyed.of(item.record(), List.of(during.start(), during.end()));
    DataRecord record = bounds.record();
    @Nullable Object[] added = Key.of(record.values(), plan.added()).values();
    Fault fault = record.fault();
    if (fault != null && plan.mode() == Mode.LEFT) {
      noteBadMatch(record);
    }
    if (fault == null && item.key().isKnown()) {
      valid.add(
          item.key(),
          during == null
              ? Period.ALWAYS
              : Period.of(bounds.key().values()[0], bounds.key().values()[1]),
          kept(added, record.origin()));
    } else if (fault != null && !ports.divert(1, record)) {
      if (plan.mode() != Mode.LOOKUP && plan.siblings().isReplay()) {
        throw new DroverException(
            ErrorCode.REPLAY_UNAVAILABLE,
            "The join's second input has a bad record now, which a skipped one might match. Correct it, and replay again. %s: %s"
                .formatted(record.origin().describe(), fault.message()));
      }
      @Nullable Object[] values = joined(filled(plan.firstWidth(), fault.elsewhere()), added);
      ports.passOn(new DataRecord(values, record.origin(), fault));
    }
  }

  private DataRecord kept(@Nullable Object[] added, Origin origin) {
    Source source =
        sources.computeIfAbsent(
            origin.source(),
            own -> new Source(own.step(), own.file(), plan.addedIds(), List.of(), own.details()));
    return new DataRecord(added, new Origin(source, origin.row(), new Object[0]), null);
  }

  private void noteBadMatch(DataRecord record) {
    // Of a malformed record, the cell in the key's place is the best guess.
    @Nullable Object[] values =
        Arrays.stream(record.values())
            .map(
                value ->
                    value instanceof Fault fault && fault.code() == ErrorCode.MALFORMED_RECORD
                        ? fault.value()
                        : value)
            .toArray();
    Keyed item = Keyed.of(new DataRecord(values, record.origin(), null), plan.secondKey());
    if (!item.isBad() && item.key().isKnown()) {
      During during = plan.period();
      bad.add(
          item.key(),
          during == null
              ? Period.ALWAYS
              : Period.of(boundOrOpen(during.start(), record), boundOrOpen(during.end(), record)),
          kept(new Object[0], record.origin()));
    }
  }

  private static @Nullable Object boundOrOpen(Operand bound, DataRecord record) {
    try {
      return bound.read(record);
    } catch (BadValue unreadable) {
      return null;
    }
  }

  /** One record may have more matches than fit in memory, so each result is a step of its own. */
  private Iterator<Delivery> join(Iterator<DataRecord> records) {
    return ports.deliverResults(records, this::resultsOf, firstEnded);
  }

  private Search searchFor(DataRecord record) {
    Keyed item = Keyed.of(record, plan.firstKey());
    if (plan.period() == null) {
      return new Search(item.record(), item.key(), null);
    }
    Keyed at = Keyed.of(item.record(), List.of(plan.period().at()));
    return new Search(at.record(), item.key(), at.isBad() ? null : at.key().values()[0]);
  }

  private Iterator<Runnable> resultsOf(DataRecord arrived) {
    Search search = searchFor(ports.receive(0, arrived));
    DataRecord record = search.record();
    boolean isLookup = plan.mode() == Mode.LOOKUP;
    SecondInput.Found found =
        search.canMatch()
            ? valid.find(search.key(), search.moment(), isLookup ? 2 : Long.MAX_VALUE)
            : SecondInput.Found.NONE;
    if (!isLookup
        && record.fault() == null
        && (found.size() > 0 || plan.siblings().hasGiven(record))) {
      Matches matches = new Matches(search, found);
      return found.size() > 1 && plan.siblings().isFromFirstRelease(record)
          ? List.<Runnable>of(() -> matches.refuse(record)).iterator()
          : plan.siblings().emit(record, matches);
    }
    Runnable result =
        found.size() == 1
            ? () -> emitJoined(record, found.item(0))
            : () -> unmatched(search.with(plan.siblings().bad(record)), found);
    return List.of(result).iterator();
  }

  private final class Matches implements Siblings.Family {
    private final Search search;
    private final SecondInput.Found found;

    Matches(Search search, SecondInput.Found found) {
      this.search = search;
      this.found = found;
    }

    @Override
    public long size() {
      return found.size();
    }

    @Override
    public long checksum(long index) {
      return Siblings.checksum(index, joined(search.key().values(), found.item(index).values()));
    }

    @Override
    public void emit(long index, DataRecord marked) {
      emitJoined(marked, found.item(index));
    }

    @Override
    public void refuse(DataRecord record) {
      unmatched(search.with(record.withFault(plan.siblings().othersChanged())), found);
    }
  }

  private void emitJoined(DataRecord record, DataRecord match) {
    Origin place = match.origin();
    ports.emit(
        new DataRecord(
            joined(record.values(), match.values()),
            record.origin().joinedTo(new Origin(place.source(), place.row(), match.values())),
            null));
  }

  private void unmatched(Search search, SecondInput.Found found) {
    DataRecord record = search.record();
    if (record.fault() == null && plan.mode() == Mode.LOOKUP) {
      record = record.withFault(failedLookup(search, found));
    } else if (search.canMatch()) {
      // Nulls would say that there is no such record, and overwrite what is stored.
      SecondInput.Found badMatches = bad.find(search.key(), search.moment(), 1);
      if (badMatches.size() > 0) {
        record =
            record.withFault(
                Fault.of(
                    ErrorCode.NO_MATCH,
                    "Its match in %s is a bad record, at %s. Correct that one."
                        .formatted(plan.second(), badMatches.item(0).origin().describe())));
      }
    }
    Fault fault = record.fault();
    if (fault == null && plan.mode() == Mode.INNER) {
      ports.account(false);
    } else if (fault == null || !ports.divert(0, record)) {
      ports.emit(
          new DataRecord(
              joined(
                  record.values(),
                  filled(plan.added().size(), fault == null ? null : fault.elsewhere())),
              fault == null ? record.origin() : record.origin().unchecked(),
              fault));
    }
  }

  private Fault failedLookup(Search search, SecondInput.Found found) {
    During during = plan.period();
    List<String> terms = new ArrayList<>();
    if (!plan.secondKey().isEmpty()) {
      terms.add(
          plan.secondKey().stream().map(Operand::id).collect(joining(", ")) + " = " + search.key());
    }
    if (during != null) {
      terms.add("a period that holds " + Key.of(search.record().values()[during.at().position()]));
    }
    Operand blamed =
        during != null && (plan.firstKey().isEmpty() || valid.has(search.key()))
            ? during.at()
            : plan.firstKey().get(0);
    return new Fault(
        found.size() == 0 ? ErrorCode.NO_MATCH : ErrorCode.MANY_MATCHES,
        blamed.id(),
        search.record().origin().textOf(blamed.id(), search.record().values()[blamed.position()]),
        found.size() == 0
            ? "%s has no record with %s. Correct the value, or add it there."
                .formatted(plan.second(), String.join(" and ", terms))
            : "%s has %s records with %s, %s at %s. Leave one of them."
                .formatted(
                    plan.second(),
                    during == null ? found.size() : "several",
                    String.join(" and ", terms),
                    during == null ? "the first" : "one",
                    found.item(0).origin().describe()));
  }

  private static @Nullable Object[] filled(int width, @Nullable Fault value) {
    @Nullable Object[] values = new Object[width];
    Arrays.fill(values, value);
    return values;
  }

  private static @Nullable Object[] joined(@Nullable Object[] first, @Nullable Object[] second) {
    @Nullable Object[] values = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, values, first.length, second.length);
    return values;
  }
}
