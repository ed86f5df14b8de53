package dev.drover.editor.copy;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.definition.Place;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.repository.Catalog;
import dev.drover.repository.ObjectChecker;
import dev.drover.repository.ObjectKind;
import dev.drover.settings.Limits;
import dev.drover.sql.Database;
import dev.drover.sql.Session;
import dev.drover.sql.catalog.ExistingTable;
import dev.drover.sql.catalog.FoundSchema;
import dev.drover.sql.catalog.FoundTable;
import dev.drover.sql.ddl.OutsideColumn;
import dev.drover.sql.dialect.Dialect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;
import org.jspecify.annotations.Nullable;

/**
 * Proposes the definitions that copy the tables of one connection to another. It changes nothing.
 */
public final class SchemaCopy {
  private final Catalog catalog;
  private final Limits limits;
  private final String from;
  private final String to;
  private final CopyWriter writer = new CopyWriter();
  private final List<String> notes = new ArrayList<>();
  private final Set<String> ids = new HashSet<>(Set.of(CopyWriter.WORKFLOW));

  /** The task of each table that is copied. */
  private final Map<String, String> tasks = new LinkedHashMap<>();

  public SchemaCopy(Catalog catalog, Limits limits, String from, String to) {
    this.catalog = catalog;
    this.limits = limits;
    this.from = from;
    this.to = to;
  }

  /** Takes the tables' names, with commas between them and * for any text; null for all. */
  public CopyProposal propose(@Nullable String patterns) {
    Place place = Place.root();
    catalog.expect(from, ObjectKind.CONNECTION::equals, "connection", place.key("from"));
    catalog.expect(to, ObjectKind.CONNECTION::equals, "connection", place.key("to"));
    place.refuseIfProblems();
    Database source = catalog.connection(from).database();
    Database target = catalog.connection(to).database();
    FoundSchema schema = source.transact(FoundSchema::read);
    FoundSchema there = target.transact(FoundSchema::read);
    if (source.address().equals(target.address()) && schema.name().equals(there.name())) {
      throw refusal(
          "%s and %s lead to the same tables. Name another database with --to."
              .formatted(from, to));
    }
    Map<String, String> names = namesThere(chosen(schema, patterns), target);
    source.transact(
        session -> {
          for (Map.Entry<String, String> table : names.entrySet()) {
            copy(session, source, schema, table.getKey(), there, table.getValue(), target);
          }
          return true;
        });
    if (tasks.isEmpty()) {
      throw refusal(
          String.join(
                  " ",
                  "There is no table to copy in " + source.label() + ".",
                  String.join(" ", notes))
              .strip());
    }
    List<String> tables = List.copyOf(tasks.keySet());
    JsonNode workflow =
        CopyWriter.workflow(
            Levels.of(tables, schema.parents()).stream()
                .map(
                    level -> level.stream().map(table -> requireNonNull(tasks.get(table))).toList())
                .toList());
    if (catalog.find(CopyWriter.WORKFLOW).filter(stored -> !stored.equals(workflow)).isPresent()) {
      notes.add(
          "There is an object %s already, which saving these definitions replaces. To keep it, give the workflow another id."
              .formatted(CopyWriter.WORKFLOW));
    }
    writer.add(workflow, List.of("Each step waits for the tables that its own refer to."));
    return new CopyProposal(CopyWriter.WORKFLOW, tables, notes, writer.text());
  }

  private List<String> chosen(FoundSchema schema, @Nullable String patterns) {
    Set<String> names = new TreeSet<>(patterns == null ? schema.kinds().keySet() : Set.of());
    for (String pattern : patterns == null ? new String[0] : patterns.split(",", -1)) {
      List<String> matches =
          schema.kinds().keySet().stream()
              .filter(
                  name ->
                      name.equals(pattern.strip())
                          || (!schema.kinds().containsKey(pattern.strip())
                              && FilenameUtils.wildcardMatch(
                                  name, pattern.strip(), IOCase.INSENSITIVE)))
              .toList();
      if (matches.isEmpty()) {
        throw refusal(
            "No table of %s matches %s.%s"
                .formatted(
                    from,
                    Values.quote(pattern),
                    Identifiers.suggestion(pattern, schema.kinds().keySet())));
      }
      names.addAll(matches);
    }
    List<String> tables = new ArrayList<>();
    for (String name : names) {
      String kind = schema.kinds().get(name);
      if (FoundSchema.TABLE.equals(kind)) {
        tables.add(name);
      } else {
        notes.add("%s is a %s, and is passed over.".formatted(Values.quote(name), kind));
      }
    }
    return tables;
  }

  /** Those that can keep their names choose first. */
  private static Map<String, String> namesThere(List<String> tables, Database target) {
    boolean ignoresCase =
        target.dialect() != Dialect.POSTGRESQL
            && target.transact(session -> session.number("SELECT @@lower_case_table_names")) != 0;
    Set<String> taken = new HashSet<>();
    Predicate<String> claims =
        name ->
            OutsideColumn.isName(target.dialect(), name)
                && taken.add(ignoresCase ? Identifiers.fold(name) : name);
    Map<String, String> names = new LinkedHashMap<>();
    tables.forEach(table -> names.put(table, claims.test(table) ? table : ""));
    names.replaceAll((table, name) -> name.isEmpty() ? Names.free(table, claims) : name);
    return names;
  }

  private void copy(
      Session session,
      Database source,
      FoundSchema schema,
      String table,
      FoundSchema there,
      String name,
      Database target)
      throws SQLException {
    FoundTable found = ExistingTable.find(session, source, schema.nameOf(table));
    if (!found.exists()) {
      passOver(table, "It shows no columns.");
      return;
    }
    TableCopy copy;
    try {
      copy = new TableCopy(session, found, target.dialect());
    } catch (SQLException e) {
      if (session.dialect().isPassing(e)) {
        throw e;
      }
      session.rollback();
      passOver(table, "It cannot be read: " + session.dialect().explain(e) + ".");
      return;
    }
    ObjectNode read =
        define(
            from + "_" + table,
            id -> CopyWriter.table(id, from, schema.nameOf(table)),
            SchemaCopy::isSameTable);
    ObjectNode written =
        define(
            to + "_" + table,
            id -> copy.describeIn(CopyWriter.table(id, to, there.nameOf(name))),
            SchemaCopy::isSameTable);
    Place place = Place.root();
    new ObjectChecker(catalog, limits).check(written, place);
    if (!place.problems().isEmpty()) {
      passOver(table, place.problems().get(0).message());
      return;
    }
    List<String> own = new ArrayList<>(copy.notes());
    if (!name.equals(table)) {
      own.add(0, "It cannot have that name there, and becomes " + name + ".");
    }
    boolean isThere = there.kinds().containsKey(name);
    boolean mayMergeKeys =
        isThere
            && copy.mayMergeKeysIn(
                target.transact(other -> ExistingTable.find(other, target, there.nameOf(name))));
    if (isThere) {
      own.add("%s has this table already. The copy replaces its rows.".formatted(to));
    }
    own.forEach(note -> notes.add(Values.quote(table) + ": " + note));
    ObjectNode task =
        define(
            "copy_" + table,
            id ->
                CopyWriter.task(
                    id,
                    read.path("id").asText(),
                    written.path("id").asText(),
                    copy.hasKey(),
                    mayMergeKeys),
            (stored, proposed) ->
                stored.findValues("object").equals(proposed.findValues("object")));
    writer.add(read, List.of());
    writer.add(written, own);
    writer.add(task, List.of());
    tasks.put(table, task.path("id").asText());
  }

  private void passOver(String table, String why) {
    notes.add("%s cannot be copied, and is passed over. %s".formatted(Values.quote(table), why));
  }

  /**
   * Under an identifier that no object has, but one from an earlier proposal for the same table.
   */
  private ObjectNode define(
      String wanted,
      Function<String, ObjectNode> definition,
      BiPredicate<JsonNode, JsonNode> isEarlier) {
    return definition.apply(
        Names.free(
            Names.identifier(wanted),
            id ->
                catalog
                        .find(id)
                        .map(stored -> isEarlier.test(stored, definition.apply(id)))
                        .orElse(true)
                    && ids.add(Identifiers.fold(id))));
  }

  private static boolean isSameTable(JsonNode stored, JsonNode proposed) {
    return stored.has("fields") == proposed.has("fields")
        && Stream.of("kind", "connection", "table")
            .allMatch(key -> stored.path(key).equals(proposed.path(key)));
  }

  private static DroverException refusal(String message) {
    return new DroverException(ErrorCode.INVALID_REQUEST, message);
  }
}
