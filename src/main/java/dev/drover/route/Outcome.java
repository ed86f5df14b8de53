package dev.drover.route;

import dev.drover.record.Values;
import dev.drover.record.flow.Count;
import dev.drover.record.flow.Counts;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.scratch.ChangeBlock;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.Journal;
import dev.drover.scratch.RecordCodec;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.SpillingList;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.OverwriteGuard;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What one attempt at a transaction has done. It joins the totals only on commit. */
@SuppressWarnings("EnumOrdinal") // The tally is counted for each record, and never stored.
final class Outcome implements Effects {
  /** What is worth keeping, and how many refusals the run can bear. */
  record Terms(
      boolean keepsAccepted,
      boolean keepsChanges,
      boolean notesOrder,
      long tolerated,
      boolean refusalSpoils,
      long displacedBefore,
      OverwriteGuard guard) {}

  private final Terms terms;
  private final Counts counts = new Counts();

  /** Accepted records by their count, not yet in {@link #counts}, which has a lock. */
  private final long[] tally = new long[Count.values().length];

  private final SpillingList<DataRecord> accepted;
  private final SpillingList<Entry> refusals;
  private final Journal changes;
  private final SpillingList<Key> notes;
  private final Transaction transaction;
  private boolean listed;
  private long latestRefused;
  private long displaced;
  private @Nullable LongConsumer displacedCheck;

  Outcome(Terms terms, Transaction transaction) {
    Scratch scratch = transaction.scratch();
    this.transaction = transaction;
    this.notes = new SpillingList<>(scratch, Codecs.KEY, note -> Values.weight(note.values()));
    this.terms = terms;
    this.accepted = new SpillingList<>(scratch, new RecordCodec(), DataRecord::weight);
    this.refusals = new SpillingList<>(scratch, Entry.codec(), Entry::weight);
    this.changes = new Journal(scratch);
  }

  @Override
  public void accepted(Entry entry, Count count) {
    tally[count.ordinal()]++;
    passOn(entry.record());
    terms.guard().accepted(entry, count, this);
    if (terms.notesOrder()) {
      note(ResumeReader.acceptance(entry, count));
    }
  }

  void passOn(DataRecord record) {
    if (terms.keepsAccepted()) {
      accepted.add(record);
    }
  }

  @Override
  public void note(Key note) {
    notes.add(ResumeReader.of(transaction, note));
  }

  @Override
  public void refused(Entry entry) {
    refusals.add(entry);
    terms.guard().skipped(entry);
    latestRefused = Math.max(latestRefused, entry.position());
  }

  @Override
  public void counted(Count count, long rows) {
    counts.add(count, rows);
  }

  @Override
  public void limitDisplaced(LongConsumer check) {
    displacedCheck = check;
  }

  @Override
  public long displacedInRun() {
    return terms.displacedBefore() + displaced;
  }

  /** Without a check it is replace-all, which keeps its own count. */
  @Override
  public void displaced(long versions) {
    displaced += displacedCheck == null ? 0 : versions;
  }

  void requireFewDisplaced() {
    if (displacedCheck != null) {
      displacedCheck.accept(displacedInRun());
    }
  }

  @Override
  public void changed(Change change) {
    if (terms.keepsChanges()) {
      changes.add(change);
    }
  }

  @Override
  public void changed(ChangeBlock block) {
    changes.add(block);
  }

  @Override
  public boolean isHopeless() {
    return refusals.size() > terms.tolerated();
  }

  @Override
  public boolean refusalSpoils() {
    return terms.refusalSpoils();
  }

  boolean refusesFrom(long position) {
    return latestRefused >= position;
  }

  /** Puts the refusals in the error list and the counts. */
  void skipRefused() {
    counts.add(Count.RECEIVED, refusals.size());
    counts.add(Count.SKIPPED, refusals.size());
    listed = true;
  }

  Iterable<Entry> errors() {
    if (!listed && !refusals.isEmpty()) {
      throw new IllegalStateException("Bad records have not been through the dead-letter channel");
    }
    return refusals;
  }

  Counts counts() {
    for (Count count : Count.values()) {
      if (tally[count.ordinal()] > 0) {
        counts.add(Count.RECEIVED, tally[count.ordinal()]);
        counts.add(count, tally[count.ordinal()]);
      }
    }
    Arrays.fill(tally, 0);
    return counts;
  }

  SpillingList<DataRecord> acceptedRecords() {
    return accepted;
  }

  SpillingList<Entry> refusals() {
    return refusals;
  }

  Journal changes() {
    return changes;
  }

  SpillingList<Key> notes() {
    return notes;
  }
}
