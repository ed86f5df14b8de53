package dev.drover.run.undo;

import static java.util.Objects.requireNonNull;

import dev.drover.consumer.file.DocumentReversal;
import dev.drover.consumer.table.delete.Cascades;
import dev.drover.consumer.table.lists.ListDateChange;
import dev.drover.consumer.table.undo.JournalReader;
import dev.drover.consumer.table.undo.TableReversal;
import dev.drover.plan.Endpoint;
import dev.drover.plan.StepDefinition;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.flow.Count;
import dev.drover.record.flow.Iterators;
import dev.drover.record.row.Key;
import dev.drover.repository.Content;
import dev.drover.repository.DataObject;
import dev.drover.run.checkpoint.Blocks;
import dev.drover.run.checkpoint.Checkpoints;
import dev.drover.run.checkpoint.EndedRun;
import dev.drover.run.checkpoint.PieceTable;
import dev.drover.run.queue.RunKind;
import dev.drover.run.queue.StoredRun;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.DiskMap;
import dev.drover.sql.SqlTable;
import dev.drover.sql.catalog.ForeignKey;
import dev.drover.sql.catalog.References;
import dev.drover.step.Workspace;
import dev.drover.step.sink.JournalShape;
import dev.drover.step.sink.Reversal;
import dev.drover.step.sink.Sink;
import dev.drover.store.DocumentStore;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Works out what must be taken back of a run, last step first, and refuses what cannot be. */
public record UndoPlan(
    EndedRun subject, StoredRun undo, Sink.Checkpoint fence, Workspace workspace) {
  /** One step's share. */
  record Part(String step, int number, DataObject target, Reversal reversal) {}

  /** Of those steps. */
  public List<Part> parts(List<StepDefinition> steps) {
    List<Integer> order = subject.task().runOrder();
    Comparator<Checkpoints.Row> forward = Comparator.comparing(row -> order.indexOf(row.number()));
    List<Checkpoints.Row> rows =
        subject.settle().stream()
            .filter(row -> steps.contains(subject.task().steps().get(row.number())))
            .sorted(undo.kind == RunKind.REDO ? forward : forward.reversed())
            .toList();
    List<Part> parts = new ArrayList<>();
    Map<String, List<Checkpoints.Row>> documents = new LinkedHashMap<>();
    boolean wroteFiles = false;
    for (Checkpoints.Row row : rows) {
      Endpoint written = subject.task().steps().get(row.number()).behaviour().writes();
      if (written.isExternal() && subject.task().steps().get(row.number()).behaviour().isAction()) {
        workspace.warnings().add(row.step(), "An undo leaves what this SQL has done.");
        continue;
      } else if (written.isExternal() && hasChanged(row)) {
        throw unavailable(row, "gave its records to " + written.external());
      }
      if (written.equals(Endpoint.NONE)
          || (row.fingerprint() == null
              && !hasChanged(row)
              && notesOf(row, ListDateChange::in).isEmpty())) {
        continue;
      }
      if (written.file() != null) {
        wroteFiles |= row.phase() != Checkpoints.Phase.BEGUN;
        workspace
            .warnings()
            .add(
                row.step(),
                "An undo does not put files back, so " + written.file() + " stays as it is.");
      } else if (subject.targetOf(row) instanceof DataObject.Rows table) {
        parts.add(ofTable(row, table));
      } else if (subject.targetOf(row) instanceof DataObject.Document document
          && wasPublished(row, document)) {
        documents
            .computeIfAbsent(document.content().address(), address -> new ArrayList<>())
            .add(row);
      }
    }
    documents.values().forEach(writers -> parts.add(ofDocument(writers)));
    if (parts.isEmpty()
        && wroteFiles
        && undo.parent == null
        && subject.task().steps().stream().allMatch(step -> step.behaviour().starts().isEmpty())) {
      throw new DroverException(
          ErrorCode.UNDO_UNAVAILABLE,
          "The run wrote only files, and their former content is not kept. Write to a document, if"
              + " it should be.");
    }
    return parts;
  }

  private static boolean hasChanged(Checkpoints.Row row) {
    return Stream.of(Count.INSERTED, Count.UPDATED, Count.DELETED, Count.CLOSED)
        .anyMatch(count -> row.standing().counts().getOrDefault(count.label(), 0L) > 0);
  }

  private boolean wasPublished(Checkpoints.Row row, DataObject.Document document) {
    return row.fingerprint() != null
        && (row.phase() == Checkpoints.Phase.DONE
            || row.fingerprint()
                .equals(
                    new DocumentStore(document.content(), null)
                        .versionOf(workspace.bytesOf(document.content()))));
  }

  private Part ofTable(Checkpoints.Row row, DataObject.Rows target) {
    JournalShape shape = shapeOf(row);
    JournalReader reader = new JournalReader(target.table(), shape);
    if (shape.rowKey().isEmpty()) {
      throw unavailable(
          row,
          target.table().key().isEmpty()
              ? "wrote to a table without a key"
              : "appended rows whose keys the database made");
    } else if (!reader.fits()) {
      throw unavailable(row, "wrote to a table that has lost a field or changed its key since");
    } else if (reader.lacksColumns() && hasDeleted(row)) {
      throw unavailable(row, "deleted rows with binary columns, which its journal lacks");
    }
    Set<String> reached = new TreeSet<>(notesOf(row, Cascades::tableIn));
    if (!reached.isEmpty()) {
      throw unavailable(
          row,
          "cascaded to rows of %s, which the journal does not keep"
              .formatted(String.join(", ", reached)));
    } else if (reader.isInexact() && hasDeleted(row) && mayHaveCascaded(target.table())) {
      workspace
          .warnings()
          .add(
              row.step(),
              "The run's deletes may have cascaded to other rows. Its journal does not say, and"
                  + " those are not put back.");
    }

    DiskMap blocks = workspace.scratch().map();
    AtomicLong count = new AtomicLong();
    PieceTable.JOURNAL
        .readStep(workspace.repository(), subject.run().number, row.number())
        .forEachRemaining(
            block -> blocks.put(Codecs.NUMBER.encode(count.incrementAndGet()), block.bytes()));
    return new Part(
        row.step(),
        row.number(),
        target,
        new TableReversal(
            target,
            reader,
            () ->
                Iterators.map(
                    LongStream.iterate(count.get(), number -> number > 0, number -> number - 1)
                        .iterator(),
                    number -> requireNonNull(blocks.get(Codecs.NUMBER.encode(number)))),
            notesOf(row, ListDateChange::in),
            workspace));
  }

  private static boolean hasDeleted(Checkpoints.Row row) {
    return row.standing().counts().getOrDefault(Count.DELETED.label(), 0L) > 0;
  }

  /** The notes of one kind. */
  private <T> List<T> notesOf(Checkpoints.Row row, Function<Key, Optional<T>> reader) {
    List<T> found = new ArrayList<>();
    PieceTable.NOTES
        .readStep(workspace.repository(), subject.run().number, row.number())
        .forEachRemaining(
            block ->
                Blocks.notesIn(block).forEach(note -> reader.apply(note).ifPresent(found::add)));
    return found;
  }

  private static boolean mayHaveCascaded(SqlTable table) {
    return table
        .database()
        .transact(
            session ->
                new References(session, table).all().stream().anyMatch(ForeignKey::followsDeletes));
  }

  /** Takes the steps that published it, last first. */
  private Part ofDocument(List<Checkpoints.Row> writers) {
    writers.forEach(UndoPlan::shapeOf);
    Checkpoints.Row last = writers.get(0);
    DataObject.Document document = (DataObject.Document) subject.targetOf(last);
    return new Part(
        last.step(),
        last.number(),
        document,
        new DocumentReversal(
            document.id(),
            new DocumentStore(
                document.content(), Content.ofFormer(workspace.repository(), undo.id, last.step())),
            requireNonNull(last.fingerprint()),
            Content.ofFormer(
                workspace.repository(), subject.run().id, writers.get(writers.size() - 1).step()),
            fence,
            workspace));
  }

  private static JournalShape shapeOf(Checkpoints.Row row) {
    return row.shape().orElseThrow(() -> unavailable(row, "has undo: false, and kept no journal"));
  }

  private static DroverException unavailable(Checkpoints.Row row, String why) {
    return new DroverException(
            ErrorCode.UNDO_UNAVAILABLE,
            "Nothing was undone, because %s %s.".formatted(row.step(), why))
        .inStep(row.step());
  }
}
