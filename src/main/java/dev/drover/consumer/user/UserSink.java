package dev.drover.consumer.user;

import static java.util.Objects.requireNonNull;

import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.Fields;
import dev.drover.record.flow.Count;
import dev.drover.record.flow.Iterators;
import dev.drover.record.row.Key;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.DiskMap;
import dev.drover.scratch.TypedDiskMap;
import dev.drover.spi.UserConsumer;
import dev.drover.spi.UserRecord;
import dev.drover.step.Lease;
import dev.drover.step.UserCode;
import dev.drover.step.UserValues;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.Sink;
import dev.drover.step.sink.SinkFeatures;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A {@link UserConsumer}, held to the order of calls that its interface promises. */
public final class UserSink implements Sink {

  private final UserCode code;
  private final String className;
  private final Map<String, Object> options;
  private final Fields fields;
  private final Workspace workspace;
  private final DiskMap rejectionMap;
  private final TypedDiskMap<Key> rejections;
  private @Nullable UserConsumer consumer;
  private boolean clearIsDue;
  private boolean touched;
  private boolean accepted;

  public UserSink(
      UserCode code,
      String className,
      Map<String, Object> options,
      Fields fields,
      boolean clear,
      Workspace workspace) {
    this.code = code;
    this.className = className;
    this.options = options;
    this.fields = fields;
    this.clearIsDue = clear;
    this.workspace = workspace;
    this.rejectionMap = workspace.scratch().map();
    this.rejections = rejectionMap.typed(Codecs.KEY);
  }

  @Override
  public SinkFeatures features() {
    return SinkFeatures.NONE;
  }

  @Override
  public long open(Lease lease) {
    consumer = code.create(className, UserConsumer.class);
    call(user -> user.open(UserValues.published(fields), options));
    return 0;
  }

  @Override
  public void write(Iterable<Entry> entries, Effects effects) {
    long noRejections = rejectionMap.mark();
    Iterable<UserRecord> valid =
        () ->
            Iterators.flatten(
                entries.iterator(),
                entry ->
                    entry.isValid()
                        ? List.of(published(entry)).iterator()
                        : Collections.emptyIterator());
    // User code may be unable to take a write back, so it is not given one that is sure to be.
    boolean isDoomed =
        effects.refusalSpoils()
            && StreamSupport.stream(entries.spliterator(), false)
                .anyMatch(entry -> !entry.isValid());
    if (!isDoomed && valid.iterator().hasNext()) {
      clearIfDue();
      call(user -> user.write(valid));
    }
    for (Entry entry : entries) {
      Key message = rejections.get(Key.of(entry.position()));
      if (entry.isValid() && message == null) {
        accepted = true;
        effects.accepted(entry, Count.INSERTED);
      } else {
        effects.refused(
            message == null
                ? entry
                : entry.refused(Fault.of(ErrorCode.REJECTED, String.valueOf(message.values()[0]))));
      }
    }
    rejectionMap.rollBackTo(noRejections);
  }

  @Override
  public void finish(Ending ending, Effects effects) {
    if (ending.isEmpty() && clearIsDue) {
      clearIfDue();
      accepted = true;
    }
  }

  private void clearIfDue() {
    touched = true;
    if (clearIsDue) {
      call(UserConsumer::clear);
    }
  }

  @Override
  public void commit(Checkpoint checkpoint) {
    if (accepted) {
      call(UserConsumer::commit);
      clearIsDue = false;
      touched = false;
    }
    // With nothing accepted, this takes back a clearing that no record justified.
    rollback();
    checkpoint.saveAlone(workspace.repository());
  }

  @Override
  public void rollback() {
    accepted = false;
    if (touched) {
      touched = false;
      call(UserConsumer::rollback);
    }
  }

  @Override
  public void complete(Checkpoint fence) {
    end(UserConsumer::finish);
  }

  @Override
  public void close() {
    end(UserConsumer::abort);
  }

  private void end(Call how) {
    try {
      if (consumer != null) {
        call(how);
      }
    } finally {
      consumer = null;
    }
  }

  private interface Call {
    void on(UserConsumer user) throws Exception;
  }

  private void call(Call call) {
    code.run(className, () -> call.on(requireNonNull(consumer)));
  }

  private UserRecord published(Entry entry) {
    return UserValues.published(
        fields,
        entry.values(),
        message -> {
          // User code may spread a transaction over threads of its own.
          synchronized (rejections) {
            rejections.put(
                Key.of(entry.position()), Key.of(code.withoutSecrets(String.valueOf(message))));
          }
        });
  }
}
