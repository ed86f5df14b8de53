package dev.drover.consumer.table.undo;

import static java.util.Objects.requireNonNull;

import dev.drover.consumer.table.delete.Cascades;
import dev.drover.consumer.table.delete.Deletion;
import dev.drover.consumer.table.delete.ReferenceOrder;
import dev.drover.consumer.table.merge.ReadBack;
import dev.drover.record.flow.Iterators;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.Spool;
import dev.drover.sql.Session;
import dev.drover.sql.catalog.References;
import dev.drover.sql.rows.RowStore;
import dev.drover.sql.rows.SqlRows;
import dev.drover.step.Workspace;
import dev.drover.step.sink.Conflicts;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes an undo's changes to one table. What stands in their way is a conflict. */
final class Restoration {
  private final TableLoad load;
  private final RowStore rows;
  private final Workspace workspace;
  private final Conflicts conflicts;
  private final boolean verifies;
  private final Consumer<Change> written;
  private final Cascades cascades;
  private final ReadBack readBack;

  /** In a table that refers to itself, neighbouring changes of one kind are ordered together. */
  private final Spool<Change> held;

  private Change.Kind heldKind = Change.Kind.UPDATE;

  private interface Work {
    void run() throws SQLException;
  }

  /** With {@code verifies}, a row must come back exactly as the journal has it. */
  Restoration(
      TableLoad load,
      Session session,
      Workspace workspace,
      Conflicts conflicts,
      boolean verifies,
      Consumer<Change> written) {
    this.load = load;
    this.rows = SqlRows.restoring(new References(session, load.table()), load.linked());
    this.workspace = workspace;
    this.conflicts = conflicts;
    this.verifies = verifies;
    this.written = written;
    this.cascades = new Cascades(load, rows, null);
    this.readBack = new ReadBack(load);
    this.held = workspace.scratch().spool(Codecs.CHANGE);
  }

  void add(List<Change> changes) throws SQLException {
    orConflict(
        () -> {
          if (rows.references().toItself().isEmpty()) {
            cascades.check(changes);
            write(changes);
            return;
          }
          for (Change change : changes) {
            if (change.kind() != heldKind) {
              writeHeld();
            }
            heldKind = change.kind();
            held.add(change);
          }
        });
  }

  void finish() throws SQLException {
    orConflict(this::writeHeld);
  }

  private void orConflict(Work work) throws SQLException {
    try {
      work.run();
    } catch (Cascades.Unsafe e) {
      conflicts.add(
          load.target().id(),
          null,
          "has rows that rows of %s refer to, and those would be deleted or changed"
              .formatted(e.child));
    } catch (SQLException e) {
      if (!load.table().dialect().blamesRecord(e)) {
        throw e;
      }
      conflicts.add(
          load.target().id(),
          null,
          "refuses its former rows (" + load.table().dialect().explain(e) + ")");
    }
    conflicts.refuseIfAny();
  }

  private void writeHeld() throws SQLException {
    if (heldKind == Change.Kind.INSERT) {
      insertHeld();
    } else if (heldKind == Change.Kind.DELETE) {
      Deletion deletion = new Deletion(load, rows, workspace);
      deletion.check(held);
      deletion.order(held);
      for (List<Change> batch : Iterators.batches(held, Change::weight)) {
        write(batch);
      }
    } else {
      for (List<Change> batch : Iterators.batches(held, Change::weight)) {
        boolean oneByOne = !rows.references().touchedBy(batch).isEmpty();
        for (List<Change> part :
            oneByOne ? batch.stream().map(List::of).toList() : List.of(batch)) {
          cascades.check(part);
          write(part);
        }
      }
    }
    held.clear();
  }

  private void insertHeld() throws SQLException {
    try (Scratch scratch = workspace.scratch().child()) {
      ReferenceOrder order =
          new ReferenceOrder(
              load.table(),
              rows.references().toItself(),
              () -> Iterators.map(held.iterator(), change -> requireNonNull(change.after())),
              scratch.map());
      for (List<Change> batch :
          batches(order.looped(), row -> new Change(null, order.unlinked(row, List.of())))) {
        apply(batch);
      }
      for (List<Change> batch :
          batches(order.looped(), row -> new Change(order.unlinked(row, List.of()), row))) {
        rows.apply(new ArrayList<>(batch));
        report(batch.stream().map(change -> new Change(null, change.after())).toList());
      }
      for (List<Change> batch : batches(order.parentsFirst(), row -> new Change(null, row))) {
        write(batch);
      }
    }
  }

  private static Iterable<List<Change>> batches(
      Iterable<@Nullable Object[]> rows, Function<@Nullable Object[], Change> change) {
    return Iterators.batches(() -> Iterators.map(rows.iterator(), change), Change::weight);
  }

  /**
   * Where triggers may interfere, a row's next change waits until its last is known to have
   * happened.
   */
  private void write(List<Change> changes) throws SQLException {
    int start = 0;
    Set<Key> met = new HashSet<>();
    for (int next = 0; next <= changes.size(); next++) {
      if (next == changes.size() || (!load.table().plain() && !met.add(keyOf(changes.get(next))))) {
        apply(changes.subList(start, next));
        report(changes.subList(start, next));
        start = next;
        met.clear();
        if (next < changes.size()) {
          met.add(keyOf(changes.get(next)));
        }
      }
    }
  }

  private void apply(List<Change> changes) throws SQLException {
    List<Change> applied = new ArrayList<>(changes);
    rows.apply(applied);
    if (applied.size() < changes.size()) {
      Set<Change> happened = new HashSet<>(applied);
      for (Change change : changes) {
        if (!happened.contains(change) && !Arrays.equals(change.before(), change.after())) {
          conflicts.add(
              load.target().id(), keyOf(change), "is kept from going back by a trigger or rule");
        }
      }
    }
  }

  private void report(List<Change> changes) throws SQLException {
    List<Change> stored = readBack.asStored(changes, rows);
    for (int number = 0; number < changes.size(); number++) {
      @Nullable Object[] meant = changes.get(number).after();
      if (verifies
          && readBack.isNeeded()
          && meant != null
          && changes.get(number).before() == null) {
        @Nullable Object[] found = requireNonNull(stored.get(number).after());
        load.linked().stream()
            .filter(position -> !Objects.equals(meant[position], found[position]))
            .findFirst()
            .ifPresent(
                position ->
                    conflicts.add(
                        load.target().id(),
                        load.keyOf(meant),
                        "would come back with another value in "
                            + load.table().fields().get(position).id()));
      }
      written.accept(stored.get(number));
    }
  }

  private Key keyOf(Change change) {
    return load.keyOf(requireNonNull(change.before() == null ? change.after() : change.before()));
  }
}
