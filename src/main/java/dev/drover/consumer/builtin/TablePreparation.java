package dev.drover.consumer.builtin;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.drover.consumer.ConsumerPlanner;
import dev.drover.definition.Json;
import dev.drover.plan.link.FieldLinks;
import dev.drover.plan.link.LinkReport;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.Values;
import dev.drover.repository.Catalog;
import dev.drover.repository.Content;
import dev.drover.repository.DataObject;
import dev.drover.repository.DefinedTable;
import dev.drover.repository.StalePlan;
import dev.drover.sql.ConnectionTag;
import dev.drover.sql.SqlTable;
import dev.drover.sql.ddl.OutsideTable;
import dev.drover.step.Lease;
import dev.drover.step.Workspace;
import dev.drover.step.sink.ForwardingSink;
import dev.drover.step.sink.Sink;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * What a consumer's table needs before the first record: to be created, widened or given new
 * columns. The load is planned for the table as it will be, and nothing is changed until its sink
 * opens.
 */
final class TablePreparation {
  private final ConsumerPlanner consumer;
  private final Catalog catalog;
  private final String object;
  private final boolean addsColumns;
  private final List<Field> added;
  private final @Nullable DefinedTable table;
  private final DataObject.Rows target;

  TablePreparation(
      ConsumerPlanner consumer, String object, DataObject.Rows present, boolean addsColumns) {
    this.consumer = consumer;
    this.catalog = consumer.planning().catalog();
    this.object = object;
    this.addsColumns = addsColumns;
    NewColumns columns = new NewColumns(consumer, present);
    List<Field> lacking = List.of();
    DefinedTable defined = null;
    try {
      lacking = addsColumns ? columns.fields() : lacking;
      defined = withFields(lacking, present, columns);
    } catch (DroverException e) {
      consumer.place().key("newColumns").problem(e.code(), e.getMessage());
      lacking = List.of();
    }
    this.added = lacking;
    this.table = defined;
    this.target =
        defined == null
            ? present
            : consumer.planning().isDry() ? defined.foreseen() : defined.whenMade();
  }

  private @Nullable DefinedTable withFields(
      List<Field> fields, DataObject.Rows present, NewColumns columns) {
    DefinedTable defined = catalog.table(object, fields).orElse(null);
    if (fields.isEmpty()) {
      return defined;
    } else if (defined == null) {
      throw new DroverException(
          ErrorCode.TARGET_UNSUITABLE,
          "Another repository keeps %s, so it cannot gain %s from here. Add them there, or list them under ignore."
              .formatted(present.id(), LinkReport.names(fields)));
    }
    List<Field> left = columns.untaken(defined.foreseen());
    if (!left.isEmpty()) {
      throw columns.refusal(left.get(0), "it could not be told from another");
    }
    return defined;
  }

  /** What to plan the load for. */
  DataObject.Rows target() {
    return target;
  }

  /** Takes the links that fill the target's fields. */
  void guardAddedReals(FieldLinks row) {
    SqlTable held = target.table();
    List<String> ids =
        Stream.concat(catalog.addedTo(object).stream(), added.stream().map(Field::id)).toList();
    // An existing table does not say which of its columns were added.
    boolean mayAllBeAdded = addsColumns && !held.own() && !held.declared();
    for (int position = 0; position < held.columns().size(); position++) {
      Field field = held.columns().get(position).field();
      if (field.type() == FieldType.REAL
          && (mayAllBeAdded
              ? field.length() == Field.STORED_DIGITS && field.decimals() == Field.STORED_DECIMALS
              : field.length() == Field.UNLIMITED
                  && field.decimals() == Field.UNLIMITED
                  && ids.contains(field.id()))) {
        row.check(position, NewColumns::keepingItsDigits);
      } else if (field.type() == FieldType.REAL
          && field.decimals() != Field.UNLIMITED
          && (ids.contains(field.id()) || (mayAllBeAdded && isCoarserThanItsSource(field)))) {
        row.check(position, value -> NewColumns.unrounded(value, field.decimals(), !mayAllBeAdded));
      }
    }
  }

  private boolean isCoarserThanItsSource(Field column) {
    Fields arriving = consumer.upstream().fields();
    return arriving.has(column.id()) && arriving.get(column.id()).decimals() > column.decimals();
  }

  Sink before(Sink sink, Workspace workspace) {
    if (table == null || (!addsColumns && table.outside() == null)) {
      return sink;
    }
    return new ForwardingSink(sink) {
      @Override
      public long open(Lease lease) {
        prepare(lease, workspace);
        return super.open(lease);
      }
    };
  }

  private void prepare(Lease lease, Workspace workspace) {
    OutsideTable outside = requireNonNull(table).outside();
    if (target.table().unwritable() != null) {
      // The sink refuses it.
      return;
    }
    boolean isDry = workspace.dryRunState() != null;
    List<String> news = news(outside, isDry);
    if (isDry) {
      catalog.foresee(object, added);
    } else if (addsColumns || (outside != null && outside.declared() != null)) {
      news = withEarlier(news, lease, workspace);
      if (!added.isEmpty() || (outside != null && outside.isBehind())) {
        make(outside, lease);
      }
    }
    news.forEach(message -> workspace.warnings().add(consumer.id(), message));
    if (outside != null && !outside.looseKeyColumns().isEmpty()) {
      workspace
          .warnings()
          .add(
              consumer.id(),
              "The table of %s was there already, and its collation may take keys for equal that differ in %s."
                  .formatted(target.id(), String.join(", ", outside.looseKeyColumns())));
    }
  }

  private List<String> news(@Nullable OutsideTable outside, boolean isDry) {
    List<String> news = new ArrayList<>();
    if (isDry && outside != null && !outside.found().exists()) {
      news.add(
          "A real run would create the table %s in %s."
              .formatted(Values.quote(outside.found().name()), target.database().label()));
    }
    if (!added.isEmpty()) {
      news.add(
          "%s to %s: %s."
              .formatted(
                  isDry ? "A real run would add new columns" : "New columns were added",
                  target.id(),
                  added.stream()
                      .map(
                          field -> LinkReport.names(List.of(field)) + " as " + field.type().label())
                      .collect(joining(", "))));
    }
    List<String> changes = outside == null ? List.of() : outside.changes(added);
    if (!changes.isEmpty()) {
      news.add(
          "To hold the fields of %s, its table %s: %s."
              .formatted(
                  target.id(),
                  isDry ? "would be changed" : "was changed",
                  String.join(", ", changes)));
    }
    return news;
  }

  /**
   * They are kept before the change is made, since a later attempt at the run finds nothing left to
   * do.
   */
  private List<String> withEarlier(List<String> news, Lease lease, Workspace workspace) {
    Content kept =
        Content.ofUpload(workspace.repository(), lease.run(), "_prepared." + consumer.id());
    Path file = workspace.scratch().newFile();
    Set<String> all = new LinkedHashSet<>();
    if (kept.copyTo(file)) {
      all.addAll(
          Json.read(
              Uncheck.get(() -> Files.readString(file)), new TypeReference<List<String>>() {}));
    }
    if (all.addAll(news)) {
      kept.replaceWith(Uncheck.get(() -> Files.writeString(file, Json.write(all))));
    }
    return List.copyOf(all);
  }

  private void make(@Nullable OutsideTable outside, Lease lease) {
    lease.check().run();
    if (outside != null) {
      target
          .database()
          .transact(
              session -> {
                // An earlier attempt may still hold the table, in a statement or a transaction.
                new ConnectionTag(session).endTagged(lease.tag());
                new ConnectionTag(session).set(lease.tag());
                outside.make(session);
                return true;
              });
    }
    catalog.forget(object);
    catalog.addFields(object, added);
    if (!(catalog.resolve(object) instanceof DataObject.Rows made
        && isAlike(made.table(), target.table()))) {
      throw new StalePlan(target.id());
    }
  }

  private static boolean isAlike(SqlTable one, SqlTable other) {
    return one.columns().equals(other.columns())
        && one.key().equals(other.key())
        && one.plain() == other.plain();
  }
}
