package dev.drover.consumer.file;

import static java.util.Objects.requireNonNull;

import dev.drover.format.FileDraft;
import dev.drover.format.RowFormat;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.Fingerprint;
import dev.drover.record.Values;
import dev.drover.record.flow.Count;
import dev.drover.record.flow.Iterators;
import dev.drover.scratch.Codec;
import dev.drover.scratch.RecordCodec;
import dev.drover.scratch.SpillingList;
import dev.drover.scratch.Spool;
import dev.drover.step.Lease;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.JournalShape;
import dev.drover.step.sink.Sink;
import dev.drover.step.sink.SinkFeatures;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A document or file. Committed records are spooled, and the content appears whole at the end. */
public final class DocumentSink implements Sink, SinkFeatures.Publication {
  private final DocumentLoad load;
  private final Workspace workspace;
  private final SpillingList<@Nullable Object[]> pending;
  private final Spool<@Nullable Object[]> committed;
  private @Nullable RowFormat format;
  private @Nullable Path rendered;
  private boolean addsToContent;

  /** The version of the content, if any of it is kept: earlier rows, or other sheets. */
  private @Nullable String basis;

  /** By an earlier attempt, so that appending again would double the records. */
  private boolean published;

  public DocumentSink(DocumentLoad load, Workspace workspace) {
    this.load = load;
    this.workspace = workspace;
    Codec<@Nullable Object[]> rows = new RecordCodec().values();
    this.pending = new SpillingList<>(workspace.scratch(), rows, Values::weight);
    this.committed = workspace.scratch().spool(rows);
  }

  @Override
  public long open(Lease lease) {
    String name = load.file().name();
    load.file().store().prepare(name, workspace);
    boolean keepsAny = !load.clear() || load.writer().clearsPart();
    Path current = keepsAny ? load.file().current(workspace) : null;
    addsToContent = current != null && !load.clear();
    basis = keepsAny ? load.file().store().versionOf(current) : null;
    FileDraft draft =
        new FileDraft(
            name,
            current == null || current.toFile().length() == 0 ? null : current,
            !load.clear(),
            load.fields(),
            message -> workspace.warnings().add(load.step(), message));
    try {
      format = load.writer().open(draft, workspace.formats());
    } catch (IOException e) {
      throw unwritable(e);
    }
    return 0;
  }

  @Override
  public void write(Iterable<Entry> entries, Effects effects) {
    RowFormat rows = requireNonNull(format);
    for (Entry arrived : entries) {
      Entry entry = arrived;
      for (int field = 0; entry.isValid() && field < load.fields().size(); field++) {
        Object value = entry.values()[field];
        Fault fault =
            value != null
                ? rows.problemWith(field, value)
                : rows.needsValue(field)
                    ? Fault.of(
                        ErrorCode.REQUIRED, "The file's column requires a value. Fill it in.")
                    : null;
        entry =
            fault == null
                ? entry
                : entry.refused(fault.code(), load.fields(), field, fault.message());
      }
      if (entry.isValid()) {
        rows.requireRoomFor(committed.size() + pending.size() + 1);
        pending.add(entry.values());
        effects.accepted(entry, Count.INSERTED);
      } else {
        effects.refused(entry);
      }
      if (effects.isHopeless()) {
        return;
      }
    }
  }

  @Override
  public void finish(Ending ending, Effects effects) {
    if ((!ending.isEmpty() || addsToContent) && committed.size() + pending.size() == 0) {
      return;
    }
    Path file = workspace.scratch().newFile();
    Iterator<@Nullable Object[]> rows =
        Iterators.flatten(
            List.<Iterable<@Nullable Object[]>>of(committed, pending).iterator(),
            Iterable::iterator);
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      requireNonNull(format).write(rows, out);
    } catch (IOException e) {
      throw unwritable(e);
    }
    rendered = file;
  }

  @Override
  public void commit(Checkpoint checkpoint) {
    checkpoint.saveAlone(workspace.repository());
    if (rendered == null) {
      pending.forEach(committed::add);
    }
    pending.clear();
  }

  @Override
  public void rollback() {
    pending.clear();
    rendered = null;
  }

  @Override
  public @Nullable String fingerprint() {
    return rendered == null || published ? null : Fingerprint.of(rendered);
  }

  @Override
  public SinkFeatures features() {
    return new SinkFeatures(JournalShape.OF_DOCUMENT, null, this, null);
  }

  @Override
  public boolean isPublished(@Nullable String fingerprint) {
    Path current = fingerprint == null ? null : load.file().current(workspace);
    published = current != null && Fingerprint.of(current).equals(fingerprint);
    return fingerprint == null || published;
  }

  @Override
  public void complete(Checkpoint fence) {
    if (rendered != null && !published) {
      load.file().publish(rendered, basis, load.clear(), fence, workspace);
    }
    committed.clear();
  }

  @Override
  public void close() {
    if (committed.size() > 0) {
      workspace
          .warnings()
          .add(
              load.step(),
              load.file().name()
                  + " is as it was before the run: the records counted as inserted were not"
                  + " published.");
    }
  }

  private DroverException unwritable(IOException cause) {
    return new DroverException(
        ErrorCode.UNWRITABLE_FILE,
        load.file().name()
            + " could not be written. Check its permissions, and the free space in the data"
            + " folder.",
        cause);
  }
}
