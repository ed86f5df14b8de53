package dev.drover.repository;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.Json;
import dev.drover.definition.Place;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.repository.change.AddedFields;
import dev.drover.scratch.ScratchSpace;
import dev.drover.sql.Database;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.transaction.Transactional;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The objects of this repository. */
@ApplicationScoped
@Transactional
public class ObjectStore {
  /** The outcome of saving. */
  public record Saved(StoredObject object, boolean created) {}

  private static final Logger LOG = Logger.getLogger(ObjectStore.class);

  /** A table that is redefined may have to be read and copied. */
  private static final int MOST_SAVE_SECONDS = 6 * 3600;

  /** How long a change waits for the loads of its table. */
  private static final Duration TIMEOUT = Duration.ofSeconds(50);

  private static final int MOST_CHANGES_AT_ONCE = 8;

  private final Semaphore changes = new Semaphore(MOST_CHANGES_AT_ONCE, true);
  private volatile Instant lastHeldUp = Instant.MIN;
  private final Database database;
  private final Storage storage;

  ObjectStore(Database database, ScratchSpace space) {
    this.database = database;
    this.storage = new Storage(database, space::open);
  }

  /** Before any run starts. */
  @Transactional(Transactional.TxType.SUPPORTS)
  void start(@Observes @jakarta.annotation.Priority(0) StartupEvent event) {
    settlePendingSaves();
  }

  @Transactional(Transactional.TxType.SUPPORTS)
  public Catalog catalog() {
    return new Catalog(id -> find(id).map(StoredObject::definition), database, this::addFields);
  }

  /** For a run, which alters a table of another database itself. */
  private void addFields(String id, List<Field> fields) {
    change(
        () -> {
          StoredObject known = get(id);
          if (known.definition().path("fields").isEmpty()) {
            throw new StalePlan(id);
          }
          JsonNode longer = AddedFields.with(known.definition(), fields);
          return longer.equals(known.definition())
              ? new Saved(known, false)
              : store(
                  known,
                  longer,
                  AddedFields.inYaml(known.yaml, known.definition(), longer),
                  null,
                  Set.copyOf(known.uses));
        });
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
                    ErrorCode.NOT_FOUND,
                    "There is no object "
                        + Values.quote(id)
                        + "."
                        + Identifiers.suggestion(id, idsOf(""))));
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

  /** An empty kind stands for all. */
  public List<String> idsOf(String kind) {
    return StoredObject.find(
            "select id from StoredObject where kind = ?1 or ?1 = '' order by foldedId", kind)
        .project(String.class)
        .list();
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

  /** The next few in order of identifier: each may be large. An empty kind stands for all. */
  public List<StoredObject> listAfter(String kind, String after) {
    return StoredObject.find(
            "foldedId > ?1 and (kind = ?2 or ?2 = '') order by foldedId", after, kind)
        .page(0, Page.LARGE_ROWS_AT_A_TIME)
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

  /** Notes why a valid definition could not replace the stored one. */
  public void checkChange(JsonNode definition, Place place) {
    JsonNode before =
        find(definition.path("id").asText()).map(StoredObject::definition).orElse(null);
    JsonNode after = AddedFields.keptIn(definition, before);
    storage.check(before, after, place);
    storage.outside(before, after, catalog(), change -> change.check(place));
  }

  /** Takes a definition that has been checked, and the identifiers of the objects that it uses. */
  @Transactional(Transactional.TxType.SUPPORTS)
  public Saved save(
      JsonNode definition,
      @Nullable String yaml,
      @Nullable String savedBy,
      Set<String> uses,
      Precondition precondition) {
    return change(() -> saveInTurn(definition, yaml, savedBy, uses, precondition));
  }

  /** While it waits for a load, other objects can be saved. */
  private <T> T change(Supplier<T> work) {
    // Each holds a thread, so a crowd of them behind a load is sent away.
    while (!Uncheck.get(this::tryToEnter)) {
      if (lastHeldUp.isAfter(Instant.now().minusSeconds(2))) {
        throw new DroverException(
            ErrorCode.OBJECT_IN_USE,
            "Too many changes are waiting for runs to end. Try again when those have ended.");
      }
    }
    try {
      return changeWhenFree(work);
    } finally {
      changes.release();
    }
  }

  private boolean tryToEnter() throws InterruptedIOException {
    try {
      return changes.tryAcquire(200, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    }
  }

  private <T> T changeWhenFree(Supplier<T> work) {
    Instant latest = Instant.now().plus(TIMEOUT);
    settlePendingSaves();
    try {
      while (true) {
        try {
          return inTurn(work);
        } catch (Storage.Busy busy) {
          lastHeldUp = Instant.now();
          if (Instant.now().isAfter(latest)) {
            throw busy;
          }
        }
      }
    } finally {
      settlePendingSaves();
    }
  }

  private static <T> T inTurn(Supplier<T> work) {
    return QuarkusTransaction.joiningExisting()
        .timeout(MOST_SAVE_SECONDS)
        .call(
            () -> {
              ClusterLock.take("definitions");
              return work.get();
            });
  }

  private Saved saveInTurn(
      JsonNode given,
      @Nullable String givenYaml,
      @Nullable String savedBy,
      Set<String> uses,
      Precondition precondition) {
    String id = given.path("id").asText();
    StoredObject known = find(id).orElse(null);
    precondition.require(known);
    JsonNode before = known == null ? null : known.definition();
    JsonNode definition = AddedFields.keptIn(given, before);
    String yaml = AddedFields.inYaml(givenYaml, given, definition);
    String source = Json.write(definition);
    // JSON has no comments, so sending the same definition that way takes none away.
    // In YAML, the list of added fields may stand elsewhere than in the stored JSON.
    if (known != null
        && (yaml == null
            ? known.source.equals(source)
            : yaml.equals(known.yaml) && DefinitionText.parse(source).equals(before))) {
      return new Saved(known, false);
    }
    // They may have been deleted since the check.
    uses.forEach(this::get);
    Catalog catalog = catalog();
    storage.outside(
        before,
        definition,
        catalog,
        change -> change.apply(() -> storage.requireNoRunWrites(id, catalog.addressOf(id))));
    return store(known, definition, yaml, savedBy, uses);
  }

  private Saved store(
      @Nullable StoredObject known,
      JsonNode definition,
      @Nullable String yaml,
      @Nullable String savedBy,
      Set<String> uses) {
    PendingSave save =
        new PendingSave(
            definition,
            yaml,
            savedBy,
            uses,
            false,
            SavedDefinition.versionsOf(definition.path("id").asText()),
            "");
    storage.change(known == null ? null : known.definition(), save);
    return write(known, save);
  }

  /** Finishes each save whose table has begun to change, and forgets the others. */
  @Transactional(Transactional.TxType.SUPPORTS)
  public void settlePendingSaves() {
    for (PendingSave seen : PendingSave.all(database)) {
      try {
        // Once finished, it is forgotten in a transaction of its own, so a crash between the two
        // does no harm.
        if (inTurn(() -> settle(seen.id()))) {
          inTurn(() -> settle(seen.id()));
        }
      } catch (DroverException e) {
        LOG.errorf("Could not finish the change to the table of %s: %s", seen.id(), e.getMessage());
      }
    }
  }

  /** Gives true if it finished a save. */
  private boolean settle(String id) {
    PendingSave save =
        PendingSave.all(database).stream()
            .filter(pending -> pending.id().equals(id))
            .findFirst()
            .orElse(null);
    if (save == null) {
      return false;
    }
    StoredObject known = find(id).orElse(null);
    boolean isLatest = save.versions() == SavedDefinition.versionsOf(id);
    if (isLatest && save.deletes() && known != null) {
      remove(known, save);
      return true;
    }
    if (isLatest
        && !save.deletes()
        && storage.finish(known == null ? null : known.definition(), save)) {
      write(known, save);
      return true;
    }
    database.transact(save::remove);
    return false;
  }

  private static Saved write(@Nullable StoredObject known, PendingSave save) {
    String id = save.id();

    StoredObject object = known == null ? new StoredObject() : known;
    object.foldedId = Identifiers.fold(id);
    object.id = id;
    object.kind = ObjectKind.of(save.definition()).label();
    object.source = Json.write(save.definition());
    object.yaml = save.yaml();
    object.savedAt = LocalDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MILLIS);
    object.version = SavedDefinition.add(object.id, object.source, object.savedAt, save.savedBy());
    object.firstVersion = known == null ? object.version : known.firstVersion;
    object.uses.clear();
    save.uses().forEach(used -> object.uses.add(Identifiers.fold(used)));
    object.persist();
    return new Saved(object, known == null);
  }

  @Transactional(Transactional.TxType.SUPPORTS)
  public void delete(String id, Precondition precondition) {
    change(() -> deleteInTurn(id, precondition));
  }

  private StoredObject deleteInTurn(String id, Precondition precondition) {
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
    remove(
        object,
        new PendingSave(
            object.definition(), null, null, Set.of(), true, SavedDefinition.versionsOf(id), ""));
    return object;
  }

  private void remove(StoredObject object, PendingSave deletion) {
    storage.drop(deletion);
    object.delete();
    // The row goes first: whoever writes a document's bytes holds it.
    StoredObject.flush();
    for (String rows :
        List.of(
            "_drover_content WHERE owner",
            "_drover_state WHERE folded_task",
            "_drover_success WHERE folded_task")) {
      StoredObject.getEntityManager()
          .createNativeQuery("DELETE FROM " + rows + " = ?1")
          .setParameter(1, object.foldedId)
          .executeUpdate();
    }
  }
}
