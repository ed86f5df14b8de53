package dev.drover.consumer.table;

import dev.drover.consumer.ConsumerPlanner;
import dev.drover.definition.FieldDefinition;
import dev.drover.definition.Place;
import dev.drover.plan.Planning;
import dev.drover.plan.Writing;
import dev.drover.plan.link.FieldLinks;
import dev.drover.plan.link.FieldList;
import dev.drover.plan.link.LinkReport;
import dev.drover.plan.link.UnlinkedOptions;
import dev.drover.record.ErrorCode;
import dev.drover.repository.DataObject;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.SqlTable;
import dev.drover.step.sink.Method;
import dev.drover.step.sink.Scope;
import dev.drover.step.sink.TableLoad;
import dev.drover.step.sink.Versioning;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Plans a load into a table or dictionary: what is linked, what records match on, and the scope.
 */
public record TablePlanner(
    ConsumerPlanner consumer, TableOptions options, boolean undo, DataObject.Rows target) {
  public ConsumerPlanner.Target plan() {
    Planning planning = consumer.planning();
    Place place = consumer.place();

    options.checkAgainst(target, place);
    VersionPlanner versions = new VersionPlanner(consumer, options, target.table());
    FieldList columns = versions.linkable(FieldList.of(target, place.key("object")));
    FieldLinks input = FieldLinks.ofInput(planning, consumer.upstream(), consumer.inlet(), columns);
    FieldLinks row = input;
    UnlinkedOptions unlinkedOptions = consumer.unlinkedOptions().ignoring(needingNoLink(versions));
    input.refuseLinksByPosition(place, unlinkedOptions);
    if (consumer.options().link().fields() != null) {
      input.reportUnlinked(consumer.id(), place, unlinkedOptions);
      row = FieldLinks.of(planning, input.shape(), consumer.inlet().port(), columns, place);
      row.unlinkLike(input);
    }
    if (row.linked().isEmpty()) {
      place.problem(
          ErrorCode.FIELD_NOT_LINKED,
          "Nothing is linked to any field of %s (%s). The fields that arrive are: %s. Rename them, or add a map.%s"
              .formatted(
                  target.id(),
                  String.join(", ", columns.fields().ids()),
                  LinkReport.names(
                      (row == input ? consumer.upstream() : input.shape()).fields().list()),
                  planning.describeHeaders()));
    }
    Scope scope =
        new ScopePlanner(planning, target.table().fields(), row)
            .plan(options.scope(), place.key("scope"));
    Versioning versioning = versions.plan(row);
    List<Integer> key = key(row);
    for (int position = 0; position < columns.fields().size(); position++) {
      SqlColumn column = target.table().columns().get(position);
      row.setRequired(
          position,
          key.contains(position)
              || (column.field().required()
                  && !versions.filled().contains(position)
                  && (row.isLinked(position) || column.filling() == SqlColumn.Filling.NONE)));
    }
    row.reportUnlinked(consumer.id(), place, unlinkedOptions);
    // A replay has only some of the records, so it must not judge by what they lack.
    boolean isWhole = planning.replay() == null;
    Function<List<Integer>, TableLoad> linking =
        linked ->
            new TableLoad(
                consumer.id(),
                target,
                key,
                linked,
                isWhole || options.method() != Method.REPLACE_ALL
                    ? options.method()
                    : Method.ADD_AND_UPDATE,
                scope,
                consumer.clears(false),
                options.maxDeletes(),
                options.cascade(),
                versioning,
                undo || planning.isDry(),
                options.duplicates() == TableOptions.Duplicates.REJECT);
    versions.linkFieldsOfOtherLists(linking.apply(row.linked()), row);
    TableLoad load = linking.apply(row.linked());
    planning
        .findings()
        .writing()
        .put(
            consumer.id(),
            options.sweeps() || load.clear()
                ? Writing.REPLACES
                : key.isEmpty() ? Writing.APPENDS_ROWS : Writing.MERGES);
    boolean refusesEmpty =
        isWhole && (options.sweeps() || load.clear()) && !consumer.allowsEmpty(!options.sweeps());
    if (isWhole
        && (options.sweeps() || load.clear())
        && planning.readsFileWithoutHeader()
        && !consumer.allowsEmpty(true)
        && planning.readsFileWithHeader()) {
      place.problem(
          ErrorCode.DELETE_UNSAFE,
          "Nothing was deleted, because one of the files is empty, and the rows that came from it"
              + " would go. Check that file, or set allowEmpty: true if that is meant.");
    }
    return new ConsumerPlanner.Target(
        input,
        row.equals(input) ? null : row,
        null,
        refusesEmpty,
        options.closeMissing() != null || options.snapshot() != null,
        undo,
        workspace -> new TableSink(load, workspace));
  }

  /** The fields that the database or Drover fills. */
  private List<String> needingNoLink(VersionPlanner versions) {
    SqlTable table = target.table();
    return IntStream.range(0, table.columns().size())
        .filter(
            position ->
                table.columns().get(position).filling() == SqlColumn.Filling.GENERATED
                    || table.columns().get(position).filling() == SqlColumn.Filling.COMPUTED
                    || versions.filled().contains(position))
        .mapToObj(position -> table.columns().get(position).field().id())
        .toList();
  }

  private List<Integer> key(FieldLinks row) {
    SqlTable table = target.table();
    List<String> given = options.key();
    boolean isGenerated =
        !target.isDictionary()
            && table.key().stream()
                .anyMatch(
                    position ->
                        !row.isLinked(position)
                            && (table.columns().get(position).filling()
                                    == SqlColumn.Filling.GENERATED
                                || (table.key().size() == 1
                                    && table.columns().get(position).filling()
                                        != SqlColumn.Filling.NONE)));
    List<Integer> key =
        given != null
            ? FieldDefinition.positions(given, table.fields(), consumer.place().key("key"))
            : isGenerated ? List.of() : table.key();
    Method method = options.method();
    if (key.isEmpty() && options.duplicates() == TableOptions.Duplicates.REJECT) {
      consumer
          .place()
          .key("duplicates")
          .problem("This needs a key. Give the consumer one, or link the table's.");
    }
    if (key.isEmpty()
        && (given == null || given.isEmpty())
        && (method == Method.UPDATE || method == Method.REPLACE_ALL)) {
      consumer
          .place()
          .key("method")
          .problem(
              isGenerated ? ErrorCode.FIELD_NOT_LINKED : ErrorCode.INVALID_DEFINITION,
              "This method needs something to match records on. Give the consumer a key, or link"
                  + " the table's.");
    }
    return key;
  }
}
