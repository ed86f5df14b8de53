package dev.drover.consumer.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.connection.web.WebClient;
import dev.drover.connection.web.WebReply;
import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.flow.Chunk;
import dev.drover.record.flow.Count;
import dev.drover.step.Lease;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.NothingToRestore;
import dev.drover.step.sink.Sink;
import dev.drover.step.sink.SinkFeatures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * Sends records to an HTTP server, at least once. A batch that it rejects is halved until one
 * record is to blame.
 */
final class RestSink implements Sink {
  private static final Set<Integer> REJECTIONS = Set.of(400, 404, 409, 422);

  private final WebClient client;
  private final RecordRequests requests;
  private final int batch;
  private final Workspace workspace;
  private final Path reply;
  private String sender = "";

  RestSink(WebClient client, RecordRequests requests, int batch, Workspace workspace) {
    this.client = client;
    this.requests = requests;
    this.batch = batch;
    this.workspace = workspace;
    this.reply = workspace.scratch().newFile();
  }

  @Override
  public SinkFeatures features() {
    return new SinkFeatures(null, new NothingToRestore(() -> {}), null, null);
  }

  @Override
  public long open(Lease lease) {
    sender = lease.tag();
    return 0;
  }

  @Override
  public void write(Iterable<Entry> entries, Effects effects) {
    // Nothing is sent of a transaction that is sure to be rolled back.
    boolean isDoomed =
        effects.refusalSpoils()
            && StreamSupport.stream(entries.spliterator(), false)
                .anyMatch(entry -> !entry.isValid());
    List<Entry> gathered = new ArrayList<>();
    long weight = 0;
    for (Entry entry : entries) {
      if (!entry.isValid()) {
        effects.refused(entry);
      } else if (!isDoomed) {
        gathered.add(entry);
        weight += entry.weight();
      }
      if (gathered.size() == batch || weight > 4 * Chunk.MOST_BYTES) {
        send(gathered, effects);
        gathered.clear();
        weight = 0;
      }
    }
    send(gathered, effects);
  }

  private void send(List<Entry> entries, Effects effects) {
    if (entries.isEmpty() || effects.isHopeless()) {
      return;
    }
    workspace.stopCheck().run();
    Fault fault = attempt(entries);
    if (fault == null) {
      entries.forEach(entry -> effects.accepted(entry, Count.INSERTED));
    } else if (entries.size() == 1) {
      effects.refused(entries.get(0).refused(fault));
    } else if (effects.refusalSpoils()) {
      // Halving would deliver records that are then counted as left out.
      effects.refused(
          entries
              .get(0)
              .refused(
                  Fault.of(
                      fault.code(),
                      "Of the batch of %d that starts here: %s"
                          .formatted(entries.size(), fault.message()))));
    } else {
      send(entries.subList(0, entries.size() / 2), effects);
      send(entries.subList(entries.size() / 2, entries.size()), effects);
    }
  }

  /** Null if the server has taken them. */
  private @Nullable Fault attempt(List<Entry> entries) {
    // The same in each attempt at the run, for the same records.
    String key =
        UUID.nameUUIDFromBytes(
                (sender + "/" + entries.get(0).position() + "/" + entries.size()).getBytes(UTF_8))
            .toString();
    try {
      WebReply answer = client.send(requests.of(entries, client.base(), key), reply);
      if (answer.status() == 303) {
        // It leads to the result, or else to a sign-in form.
        return faultIn(client.resultOf(answer), entries);
      } else if (answer.isSuccess()) {
        return faultIn(answer, entries);
      } else if (REJECTIONS.contains(answer.status())) {
        return rejection(answer);
      }
      throw client.refusal(answer);
    } catch (BadValue e) {
      return e.fault();
    }
  }

  private @Nullable Fault faultIn(WebReply success, List<Entry> entries) {
    if (success.isWebPage()) {
      throw client.webPageRefusal(success);
    } else if (!Receipt.reportsFailure(success, requests.fields(), requests.isBatched())) {
      return null;
    } else if (entries.size() == 1) {
      return rejection(success);
    }
    // Halving would send those again that it has taken, under other keys.
    throw new DroverException(
        ErrorCode.TARGET_UNAVAILABLE,
        "The server may have taken only some of a batch of %d. With batch: 1, each record has its own answer. It answered with %s"
            .formatted(entries.size(), client.describe(success)));
  }

  private Fault rejection(WebReply answer) {
    return Fault.of(ErrorCode.REJECTED, "The server answered with " + client.describe(answer));
  }

  @Override
  public void finish(Ending ending, Effects effects) {}

  @Override
  public void commit(Checkpoint checkpoint) {
    checkpoint.saveAlone(workspace.repository());
  }

  @Override
  public void rollback() {}

  @Override
  public void complete(Checkpoint fence) {}

  @Override
  public void close() {}
}
