package dev.drover.repository;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.connection.ConnectionKind;
import dev.drover.definition.Binder;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.Place;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.Fields;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.repository.change.AddedFields;
import dev.drover.sql.Database;
import dev.drover.sql.SqlTable;
import dev.drover.sql.catalog.ExistingTable;
import dev.drover.sql.catalog.FoundTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Finds what an identifier stands for. It remembers, so that one run sees one state. */
public final class Catalog {
  private final Function<String, Optional<JsonNode>> source;
  private final Database home;
  private final BiConsumer<String, List<Field>> addsFields;
  private final Map<String, Optional<JsonNode>> definitions = new HashMap<>();
  private final Map<String, DataObject> resolved = new HashMap<>();
  private final Map<String, DroverException> failures = new HashMap<>();

  /** By connection and table. */
  private final Map<List<String>, FoundTable> found = new HashMap<>();

  /** The fields that a dry run would have added by now, by address. */
  private final Map<String, List<Field>> foreseen = new HashMap<>();

  /** Whether tables that are not stored as they are defined are to be read all the same. */
  private boolean isDry;

  /**
   * @param source is asked by folded identifier
   * @param addsFields saves an object's definition with more fields
   */
  Catalog(
      Function<String, Optional<JsonNode>> source,
      Database home,
      BiConsumer<String, List<Field>> addsFields) {
    this.addsFields = addsFields;
    this.source = source;
    this.home = home;
  }

  /** The catalog as it would be with these definitions saved. */
  public Catalog with(List<JsonNode> unsaved) {
    Catalog changed = new Catalog(source, home, addsFields);
    for (JsonNode definition : unsaved) {
      String id = Identifiers.fold(definition.path("id").asText());
      JsonNode stored = definition.has("fields") ? source.apply(id).orElse(null) : null;
      changed.definitions.put(id, Optional.of(AddedFields.keptIn(definition, stored)));
    }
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
      place.problem(
          "%s is %s, and no %s. Name another object."
              .formatted(id, kind.get().withArticle(), wanted));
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
    return new Catalog(folded -> readLinked(there, folded), there, addsFields)
        .stored(shortcut.target());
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
      case TABLE, DICTIONARY -> defined(id, List.of()).foreseen();
      case DOCUMENT -> document(id, home);
      default ->
          throw new DroverException(
              ErrorCode.INVALID_REQUEST,
              "%s is %s, and holds no records.".formatted(id, kind.withArticle()));
    };
  }

  /**
   * The table or dictionary with these fields added. Empty for one that another repository keeps,
   * which cannot be changed from here.
   */
  public Optional<DefinedTable> table(String id, List<Field> added) {
    return holderOf(id).map(holder -> defined(holder, added));
  }

  /** The identifiers of the fields that runs have added to the table's definition. */
  public List<String> addedTo(String id) {
    return holderOf(id).stream()
        .flatMap(holder -> require(holder).path("added").valueStream())
        .map(JsonNode::asText)
        .toList();
  }

  private Optional<String> holderOf(String id) {
    return ObjectKind.of(require(id)) != ObjectKind.SHORTCUT
        ? Optional.of(id)
        : Optional.of(read(id, ShortcutDefinition.class))
            .filter(shortcut -> shortcut.link() == null)
            .map(ShortcutDefinition::target);
  }

  /** From now on the table reads as if it had these fields too. Nothing is changed. */
  public void foresee(String id, List<Field> added) {
    forget(id);
    foreseen.computeIfAbsent(addressOf(id), address -> new ArrayList<>()).addAll(added);
  }

  /**
   * Saves the definition with these fields, if it lists its fields. A table that is here gains them
   * at once.
   */
  public void addFields(String id, List<Field> added) {
    String holder = holderOf(id).orElseThrow();
    if (!added.isEmpty() && !require(holder).path("fields").isEmpty()) {
      addsFields.accept(holder, added);
      definitions.remove(Identifiers.fold(holder));
    }
  }

  /** The table is looked at again when it is next needed, by whichever object. */
  public void forget(String id) {
    SqlTable table = ((DataObject.Rows) resolve(id)).table();
    resolved
        .values()
        .removeIf(
            object ->
                object instanceof DataObject.Rows rows
                    && rows.table().address().equals(table.address()));
    found
        .values()
        .removeIf(
            seen ->
                seen.name().equals(table.name())
                    && seen.database().address().equals(table.database().address()));
  }

  /**
   * After other runs or SQL have had their turn, which may have created tables or added columns.
   */
  public void lookAgain() {
    resolved.clear();
    found.clear();
    if (!isDry) {
      definitions.replaceAll(
          (id, known) ->
              known.map(
                  definition ->
                      definition.path("fields").isEmpty()
                          ? definition
                          : source
                              .apply(id)
                              .map(stored -> AddedFields.withThoseOf(stored, definition))
                              .orElse(definition)));
    }
  }

  private DefinedTable defined(String id, List<Field> added) {
    List<Field> more =
        new ArrayList<>(
            foreseen.isEmpty() ? List.of() : foreseen.getOrDefault(storedAt(id), List.of()));
    more.addAll(added);
    JsonNode source = require(id);
    return defined(source.path("fields").isEmpty() ? source : AddedFields.with(source, more), more);
  }

  /** Takes a definition that has those fields already, if it lists any. */
  DefinedTable defined(JsonNode definition, List<Field> added) {
    String id = definition.path("id").asText();
    boolean isDictionary = ObjectKind.of(definition) == ObjectKind.DICTIONARY;
    DictionaryDefinition rows = bound(definition, DictionaryDefinition.class);
    if (rows.connection() == null || rows.table() == null) {
      return DefinedTable.own(
          rows, isDictionary, home, all -> isDry || !added.isEmpty() ? storedFields(id) : all);
    } else if (!home.isRepository()) {
      // Following it would send this instance's secrets wherever the other repository says.
      throw new DroverException(
          ErrorCode.TARGET_UNSUITABLE,
          "Behind %s, %s is a table of yet another database. Define a connection to that database here."
              .formatted(home.label(), id));
    }
    FoundTable table = lookAt(rows.connection(), rows.table());
    return rows.fields().isEmpty()
        ? DefinedTable.existing(rows, isDictionary, table, added)
        : DefinedTable.declared(
            rows,
            isDictionary,
            table,
            added,
            isDry
                && Storage.redefinesOutside(
                    source.apply(Identifiers.fold(id)).orElse(null), require(id)));
  }

  private FoundTable lookAt(String connection, String table) {
    return found.computeIfAbsent(
        List.of(Identifiers.fold(connection), table),
        unseen -> {
          Database database = read(connection, ConnectionDefinition.class).database();
          return database.transact(session -> ExistingTable.find(session, database, table));
        });
  }

  /** Another object may spell a table's name so. */
  public static String withoutSchema(String address) {
    return address.replaceFirst("/[^/]*\\.([^./]*)$", "/$1");
  }

  /** Whether two addresses are equal, or differ only in that one names the schema. */
  public static boolean mayBeOne(String address, String other) {
    return address.equals(other)
        || withoutSchema(address).equals(other)
        || withoutSchema(other).equals(address);
  }

  /** What a run claims in order to write to an {@link #addressOf address}. */
  public static String claimOn(String address) {
    return DigestUtils.sha256Hex(address).substring(0, 24);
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
    return bound(require(id), type);
  }

  private static <T> T bound(JsonNode source, Class<T> type) {
    Place place = Place.root();
    T definition = Binder.bind(source, type, place);
    place.refuseIfProblems();
    return definition;
  }

  /** Notes a problem unless it is a connection that leads to one of those. */
  public boolean expectConnection(String id, Place place, ConnectionKind... kinds) {
    if (!expect(id, ObjectKind.CONNECTION::equals, "connection", place)) {
      return false;
    }
    boolean fits = Stream.of(kinds).anyMatch(connection(id)::is);
    if (!fits) {
      place.problem(
          "Name a connection that leads to %s."
              .formatted(Stream.of(kinds).map(ConnectionKind::label).collect(joining(" or "))));
    }
    return fits;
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
