package dev.drover.consumer.table.delete;

import static java.util.Objects.requireNonNull;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.row.Change;
import dev.drover.record.row.Key;
import dev.drover.sql.SqlTable;
import dev.drover.sql.catalog.ForeignKey;
import dev.drover.sql.catalog.References;
import dev.drover.sql.rows.RowStore;
import dev.drover.sql.rows.SqlRows;
import dev.drover.step.DryRunState;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.TableLoad;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds out, before rows are deleted or updated, whether a foreign key would change others. */
public final class Cascades {
  private static final String NOTE = "cascade";

  /** Ends a search at its first find. */
  private static final class Found extends RuntimeException {
    Found() {
      super(null, null, false, false);
    }
  }

  private final TableLoad load;
  private final RowStore rows;
  private final References references;
  private final @Nullable DryRunState dryRunState;

  public Cascades(TableLoad load, RowStore rows, @Nullable DryRunState dryRunState) {
    this.load = load;
    this.rows = rows;
    this.references = rows.references();
    this.dryRunState = dryRunState;
  }

  /** For changes whose own rows are the only ones that may go with them. */
  public void check(List<Change> changes) throws SQLException {
    List<Integer> identity = load.table().rowIdentity();
    for (ForeignKey key : references.touchedBy(changes)) {
      check(
          key,
          changes,
          row ->
              changes.stream()
                  .filter(key::isTouchedBy)
                  .anyMatch(
                      change ->
                          Key.of(requireNonNull(change.before()), identity)
                              .equals(Key.of(row, identity))));
    }
  }

  /**
   * Fails with {@code DELETE_UNSAFE} if the key would change a row, unless the load allows that.
   *
   * @param isMeant whether a row of the same table changes anyway
   */
  void check(ForeignKey key, List<Change> changes, Predicate<@Nullable Object[]> isMeant)
      throws SQLException {
    List<Change> followed = changes.stream().filter(key::follows).toList();
    if (followed.isEmpty()
        || references.cascadedTo().contains(key.name())
        || !reaches(key, followed, isMeant)) {
      return;
    } else if (!load.cascade()) {
      throw new Unsafe(load.target().id(), key, followed.get(0).after() == null);
    }
    references.cascadedTo().add(key.name());
  }

  private boolean reaches(
      ForeignKey key, List<Change> changes, Predicate<@Nullable Object[]> isMeant)
      throws SQLException {
    SqlTable child = key.child();
    if (child == null || key.referenced().contains(-1)) {
      return child == null || references.isInUse(key);
    } else if (dryRunState == null
        && changes.size() > 1
        && !child.comparesExactly(key.columns())
        && !references.isInUse(key)) {
      // Such values are looked up one by one, which an empty child is not worth.
      return false;
    }
    SqlRows real = SqlRows.of(references.session(), child, List.of(), List.of());
    RowStore children = key.toItself() ? rows : dryRunState == null ? real : dryRunState.over(real);
    try {
      children.find(
          key.columns(),
          changes.stream()
              .map(change -> Key.of(requireNonNull(change.before()), key.referenced()))
              .filter(values -> !Arrays.asList(values.values()).contains(null))
              .distinct()
              .toList(),
          (asked, row) -> {
            if (!key.toItself() || !isMeant.test(row)) {
              throw new Found();
            }
          });
      return false;
    } catch (Found found) {
      return true;
    }
  }

  /** Keeps the tables that were reached with the run, so that an undo knows what it lacks. */
  public static void note(Set<String> tables, Effects effects) {
    tables.forEach(table -> effects.note(Key.of(NOTE).plus(table)));
    tables.clear();
  }

  /** The table that a note says was reached, if it is such a note. */
  public static Optional<String> tableIn(Key note) {
    return NOTE.equals(note.values()[0])
        ? Optional.ofNullable((String) note.values()[1])
        : Optional.empty();
  }

  /** The refusal of a cascade. */
  public static final class Unsafe extends DroverException {
    public final String child;

    private Unsafe(String object, ForeignKey key, boolean deletes) {
      super(
          ErrorCode.DELETE_UNSAFE,
          "%s rows of %s %s delete or change rows of %s, through its foreign key%s. Deal with those rows first; a task may set cascade: true."
              .formatted(
                  deletes ? "Deleting" : "Updating",
                  object,
                  key.child() == null ? "could" : "would",
                  key.name(),
                  key.child() == null ? ", and the user may not read them all" : ""));
      this.child = key.name();
    }
  }
}
