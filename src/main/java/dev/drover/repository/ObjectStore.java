package dev.drover.repository;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.Json;
import dev.drover.definition.Place;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.sql.Database;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The objects of this repository. */
@ApplicationScoped
@Transactional
public class ObjectStore {
  /** The outcome of saving. */
  public record Saved(StoredObject object, boolean created) {}

  private final Database database;
  private final Storage storage;

  ObjectStore(Database database) {
    this.database = database;
    this.storage = new Storage(database);
  }

  @Transactional(Transactional.TxType.SUPPORTS)
  public Catalog catalog() {
    return new Catalog(id -> find(id).map(StoredObject::definition), database);
  }

  public Optional<StoredObject> find(String id) {
    return Identifiers.isValid(id)
        ? StoredObject.findByIdOptional(Identifiers.fold(id))
        : Optional.empty();
  }

  public StoredObject get(String id) {
    return find(id)
        .orElseThrow(
            () ->
                new DroverException(
                    ErrorCode.NOT_FOUND, "There is no object " + Values.quote(id) + "."));
  }

  public StoredObject get(String id, ObjectKind kind) {
    StoredObject object = get(id);
    if (!object.kind.equals(kind.label())) {
      throw new DroverException(
          ErrorCode.NOT_FOUND,
          "There is no %s %s: the object of that name is of kind %s."
              .formatted(kind.label(), object.id, object.kind));
    }
    return object;
  }

  public List<StoredObject> usersOf(String id) {
    return StoredObject.list(
        "from StoredObject o where ?1 member of o.uses order by o.foldedId", Identifiers.fold(id));
  }

  /** Differs after any object is saved or deleted. */
  public String revision() {
    return SavedDefinition.find("select max(number) from SavedDefinition")
            .project(Long.class)
            .firstResult()
        + "/"
        + StoredObject.count();
  }

  /** The tasks whose definitions have that key anywhere. */
  public List<StoredObject> tasksMentioning(String key) {
    return StoredObject.list(
        "kind = ?1 and source like ?2", ObjectKind.TASK.label(), "%\"" + key + "\"%");
  }

  /** In order of identifier. An empty kind stands for all. */
  public List<StoredObject> list(String kind, String after, int limit) {
    return StoredObject.find(
            "foldedId > ?1 and (kind = ?2 or ?2 = '') order by foldedId", after, kind)
        .page(0, limit)
        .list();
  }

  public JsonNode definitionAt(String id, long version) {
    return SavedDefinition.<SavedDefinition>find(
            "foldedId = ?1 and version = ?2", Identifiers.fold(id), version)
        .firstResultOptional()
        .map(saved -> DefinitionText.parse(saved.source))
        .orElseThrow(
            () ->
                new DroverException(
                    ErrorCode.NOT_FOUND,
                    "%s has no version %d.".formatted(Values.quote(id), version)));
  }

  /** Notes why a sound definition could not replace the stored one. */
  public void checkChange(JsonNode definition, Place place) {
    storage.check(
        find(definition.path("id").asText()).map(StoredObject::definition).orElse(null),
        definition,
        place);
  }

  /** Takes a definition that has been checked, and the identifiers of the objects that it uses. */
  public Saved save(
      JsonNode definition, @Nullable String yaml, Set<String> uses, Precondition precondition) {
    Turn.take("definitions");
    String id = definition.path("id").asText();
    StoredObject known = find(id).orElse(null);
    precondition.require(known);
    String source = Json.write(definition);
    // JSON has no comments, so sending the same definition that way takes none away.
    if (known != null && known.source.equals(source) && (yaml == null || yaml.equals(known.yaml))) {
      return new Saved(known, false);
    }
    // They may have been deleted since the check.
    uses.forEach(this::get);
    Place place = Place.root();
    checkChange(definition, place);
    place.refuseIfProblems();
    storage.change(known == null ? null : known.definition(), definition);

    StoredObject object = known == null ? new StoredObject() : known;
    object.foldedId = Identifiers.fold(id);
    object.id = id;
    object.kind = ObjectKind.of(definition).label();
    object.source = source;
    object.yaml = yaml;
    object.savedAt = LocalDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MILLIS);
    object.version = keep(object);
    object.uses.clear();
    uses.forEach(used -> object.uses.add(Identifiers.fold(used)));
    object.persist();
    return new Saved(object, known == null);
  }

  public void delete(String id, Precondition precondition) {
    Turn.take("definitions");
    StoredObject object = get(id);
    precondition.require(object);
    List<StoredObject> users = usersOf(id);
    if (!users.isEmpty()) {
      throw new DroverException(
          ErrorCode.OBJECT_IN_USE,
          "%s is used by %s. Change or delete those first."
              .formatted(
                  object.id, users.stream().limit(20).map(user -> user.id).collect(joining(", "))));
    }
    storage.remove(object.definition());
    object.delete();
  }

  private static long keep(StoredObject object) {
    SavedDefinition saved = new SavedDefinition();
    saved.foldedId = object.foldedId;
    saved.version = SavedDefinition.count("foldedId", object.foldedId) + 1;
    saved.source = object.source;
    saved.savedAt = object.savedAt;
    saved.persist();
    return saved.version;
  }
}
