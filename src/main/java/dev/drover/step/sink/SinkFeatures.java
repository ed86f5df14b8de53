package dev.drover.step.sink;

import org.jspecify.annotations.Nullable;

/**
 * What a sink does beyond taking records. Each part is null if it does not.
 *
 * @param journal how to read the changes that it reports
 * @param resumable null if commits do not outlast a run that stops, so that it has to start again
 */
public record SinkFeatures(
    @Nullable JournalShape journal,
    @Nullable ResumableState resumable,
    @Nullable Publication publication,
    @Nullable RowTarget rows) {
  public static final SinkFeatures NONE = new SinkFeatures(null, null, null, null);

  /** Of a target whose content appears whole when the sink completes. */
  public interface Publication {
    /** After {@code finish}: what tells the content that will be published, if there is any. */
    @Nullable String fingerprint();

    /** Whether the target has the content that had this fingerprint before a stop. */
    boolean isPublished(@Nullable String fingerprint);
  }

  /** Of a table or dictionary. It may be written on another thread than the one that reads. */
  public interface RowTarget {
    TableLoad load();

    /**
     * Hears, on the reading thread and while earlier ones are written, of entries that will come.
     *
     * @param isTransaction whether they are a whole transaction, as opposed to a part of one
     */
    void expect(Iterable<Entry> entries, boolean isTransaction);

    /** No more input will come: refuses the entries that still wait, from this position on. */
    void abandonWaiting(long fromPosition, Effects effects);

    /** Hears of each entry that is skipped for good. */
    void leaveOut(Entry entry);
  }

  /** Whether a run that stopped while its sinks completed has nothing left to do here. */
  public boolean isComplete(@Nullable String fingerprint) {
    return publication == null ? resumable != null : publication.isPublished(fingerprint);
  }
}
