package dev.drover.repository;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Binder;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.Place;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fields;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.sql.Database;
import dev.drover.sql.SqlTable;
import dev.drover.sql.catalog.ExistingTable;
import dev.drover.sql.ddl.TableLayout;
import dev.drover.sql.ddl.UnsavedTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds what an identifier stands for. It remembers, so that one run sees one state. */
public final class Catalog {
  private final Function<String, Optional<JsonNode>> source;
  private final Database home;
  private final Map<String, Optional<JsonNode>> definitions = new HashMap<>();
  private final Map<String, DataObject> resolved = new HashMap<>();
  private final Map<String, DroverException> failures = new HashMap<>();

  /** Whether tables that are not stored as they are defined are to be read all the same. */
  private boolean isDry;

  /** The source is asked by folded identifier. */
  Catalog(Function<String, Optional<JsonNode>> source, Database home) {
    this.source = source;
    this.home = home;
  }

  /** The catalog as it would be with these definitions saved. */
  public Catalog with(List<JsonNode> unsaved) {
    Catalog changed = new Catalog(source, home);
    unsaved.forEach(
        definition ->
            changed.definitions.put(
                Identifiers.fold(definition.path("id").asText()), Optional.of(definition)));
    return changed;
  }

  /** As {@link #with}, and its tables read as if they had been created or widened. */
  public Catalog forDryRun(List<JsonNode> unsaved) {
    Catalog changed = with(unsaved);
    changed.isDry = true;
    return changed;
  }

  /** Notes a problem unless the object exists and is of a kind that fits. */
  public boolean expect(String id, Predicate<ObjectKind> fits, String wanted, Place place) {
    Optional<ObjectKind> kind = find(id).map(ObjectKind::of);
    if (kind.isEmpty()) {
      place.problem(
          "There is no object %s. Save that %s first.".formatted(Values.quote(id), wanted));
    } else if (!fits.test(kind.get())) {
      place.problem("%s is a %s. Name a %s.".formatted(id, kind.get().label(), wanted));
    }
    return kind.filter(fits).isPresent();
  }

  public boolean expectData(String id, Place place) {
    return expect(
        id,
        kind -> kind.holdsData() || kind == ObjectKind.SHORTCUT,
        "table, dictionary or document",
        place);
  }

  /** Connects, if the object is elsewhere. */
  public DataObject resolve(String id) {
    String folded = Identifiers.fold(id);
    if (failures.containsKey(folded)) {
      throw failures.get(folded);
    }
    try {
      if (!resolved.containsKey(folded)) {
        resolved.put(folded, resolveAfresh(id));
      }
      return requireNonNull(resolved.get(folded));
    } catch (DroverException e) {
      failures.put(folded, e);
      throw e;
    }
  }

  /** Equal for two identifiers that lead to the same data. It does not connect. */
  public String addressOf(String id) {
    ObjectKind kind = ObjectKind.of(require(id));
    if (kind == ObjectKind.SHORTCUT) {
      ShortcutDefinition shortcut = read(id, ShortcutDefinition.class);
      return shortcut.link() == null
          ? storedAt(shortcut.target())
          : read(shortcut.link(), ConnectionDefinition.class).address()
              + "/"
              + Identifiers.fold(shortcut.target());
    }
    return storedAt(id);
  }

  private String storedAt(String id) {
    JsonNode definition = require(id);
    return definition.hasNonNull("connection")
        ? read(definition.get("connection").asText(), ConnectionDefinition.class).address()
            + "/"
            + definition.path("table").asText()
        : Identifiers.fold(id);
  }

  private DataObject resolveAfresh(String id) {
    if (ObjectKind.of(require(id)) != ObjectKind.SHORTCUT) {
      return stored(id);
    }
    ShortcutDefinition shortcut = read(id, ShortcutDefinition.class);
    if (shortcut.link() == null) {
      return stored(shortcut.target());
    }
    Database there = read(shortcut.link(), ConnectionDefinition.class).database();
    return new Catalog(folded -> readLinked(there, folded), there).stored(shortcut.target());
  }

  private static Optional<JsonNode> readLinked(Database there, String folded) {
    return there
        .transact(
            session ->
                session.list(
                    "SELECT source FROM _drover_object WHERE folded_id = ?",
                    row -> row.getString(1),
                    folded))
        .stream()
        .findFirst()
        .map(DefinitionText::parse);
  }

  private DataObject stored(String id) {
    ObjectKind kind = ObjectKind.of(require(id));
    return switch (kind) {
      case DICTIONARY -> rows(read(id, DictionaryDefinition.class), true);
      case TABLE -> rows(read(id, TableDefinition.class).asDictionary(), false);
      case DOCUMENT -> document(id, home);
      default ->
          throw new DroverException(
              ErrorCode.INVALID_REQUEST,
              "%s is a %s, and holds no records.".formatted(id, kind.label()));
    };
  }

  DataObject rows(DictionaryDefinition table, boolean isDictionary) {
    if (table.connection() == null || table.table() == null) {
      return own(table, isDictionary);
    } else if (!home.isRepository()) {
      // Following it would send this instance's secrets wherever the other repository says.
      throw new DroverException(
          ErrorCode.TARGET_UNSUITABLE,
          "Behind %s, %s is a table of yet another database. Define a connection to that database here."
              .formatted(home.label(), table.heading().id()));
    }
    Database database = read(table.connection(), ConnectionDefinition.class).database();
    SqlTable existing = ExistingTable.describe(database, table.table());
    if (!isDictionary) {
      return new DataObject.Rows(table.heading().id(), existing, false, -1, null, Map.of());
    }
    Place place = Place.root();
    DataObject.Rows dictionary = table.over(existing, place);
    place.refuseIfProblems();
    return dictionary;
  }

  private DataObject own(DictionaryDefinition definition, boolean isDictionary) {
    Place place = Place.root();
    TableLayout layout = definition.layout(place);
    place.refuseIfProblems();
    Map<Integer, String> formulas = new HashMap<>();
    for (int position = 0; position < definition.fields().size(); position++) {
      String formula = definition.fields().get(position).formula();
      if (formula != null) {
        formulas.put(position, formula);
      }
    }
    return new DataObject.Rows(
        layout.id(),
        isDry ? UnsavedTable.of(layout.in(home), storedFields(layout.id())) : layout.in(home),
        isDictionary,
        layout.parent(),
        layout,
        formulas);
  }

  /** Null if Drover keeps no such table yet. */
  private @Nullable Fields storedFields(String id) {
    return source
        .apply(Identifiers.fold(id))
        .filter(stored -> !stored.hasNonNull("connection"))
        .map(
            stored ->
                Binder.bind(stored, DictionaryDefinition.class, Place.root())
                    .layout(Place.root())
                    .fields())
        .orElse(null);
  }

  public Optional<JsonNode> find(String id) {
    return definitions.computeIfAbsent(Identifiers.fold(id), source);
  }

  private JsonNode require(String id) {
    return find(id)
        .orElseThrow(
            () ->
                new DroverException(
                    ErrorCode.NOT_FOUND,
                    "There is no object %s in %s.".formatted(Values.quote(id), home.label())));
  }

  private <T> T read(String id, Class<T> type) {
    Place place = Place.root();
    T definition = Binder.bind(require(id), type, place);
    place.refuseIfProblems();
    return definition;
  }

  public ConnectionDefinition connection(String id) {
    return read(id, ConnectionDefinition.class);
  }

  public Database home() {
    return home;
  }

  private DataObject.Document document(String id, Database database) {
    DocumentDefinition definition = read(id, DocumentDefinition.class);
    return new DataObject.Document(id, definition.fileName(), definition.format(), database);
  }
}
