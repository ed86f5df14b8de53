package dev.drover.task;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.DefinitionText;
import dev.drover.definition.InvalidDefinition;
import dev.drover.definition.Place;
import dev.drover.definition.Problem;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import dev.drover.repository.Catalog;
import dev.drover.repository.FilesFolder;
import dev.drover.repository.ObjectChecker;
import dev.drover.repository.ObjectKind;
import dev.drover.repository.ObjectStore;
import dev.drover.repository.Precondition;
import dev.drover.settings.Limits;
import dev.drover.settings.Settings;
import dev.drover.step.Extensions;
import dev.drover.step.UserCode;
import jakarta.enterprise.context.ApplicationScoped;
import java.io.ByteArrayInputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Checks and saves definitions of every kind. */
@ApplicationScoped
public class Definitions {
  /**
   * What a check has found in one definition.
   *
   * @param unchecked why the rest could not be checked here
   * @param uses the identifiers of the objects that it needs
   */
  public record Verdict(List<Problem> problems, List<String> unchecked, Set<String> uses) {}

  private static final int MOST_NAME_CHARACTERS = 1000;

  private final ObjectStore store;
  private final Extensions extensions;
  private final FilesFolder files;
  private final Limits limits;

  Definitions(ObjectStore store, Extensions extensions, FilesFolder files, Settings settings) {
    this.store = store;
    this.extensions = extensions;
    this.files = files;
    this.limits = settings.limit();
  }

  public ObjectStore.Saved save(
      String id, String text, @Nullable String savedBy, Precondition precondition) {
    JsonNode definition = DefinitionText.parse(text);
    Place place = Place.root();
    Set<String> uses = check(definition, store.catalog(), place);
    if (!definition.path("id").asText().equalsIgnoreCase(id)) {
      place
          .key("id")
          .problem("The address names " + Values.quote(id) + ". The two must be the same.");
    }
    refuseIfProblems(place);
    return store.save(
        definition,
        DefinitionText.asJson(text).isPresent() ? null : text,
        savedBy,
        uses,
        precondition);
  }

  /** Parses the texts, and refuses them unless all of them could be saved together. */
  public List<JsonNode> requireValid(List<String> texts) {
    List<JsonNode> definitions =
        texts.stream()
            .map(
                text ->
                    DefinitionText.parse(
                        Uncheck.get(
                            () ->
                                DefinitionText.read(
                                    new ByteArrayInputStream(text.getBytes(UTF_8)),
                                    limits.definitionBytes()))))
            .toList();
    List<Problem> problems =
        checkAll(definitions).stream().flatMap(verdict -> verdict.problems().stream()).toList();
    if (!problems.isEmpty()) {
      throw new InvalidDefinition(ErrorCode.INVALID_DEFINITION, problems);
    }
    return definitions;
  }

  /**
   * Saves all in order, or none. No transaction spans creating a table, so a failure takes the
   * earlier saves back.
   */
  public void saveAll(List<String> texts, @Nullable String savedBy) {
    List<JsonNode> definitions = requireValid(texts);
    Precondition any = new Precondition(null, null);
    Deque<Runnable> reversals = new ArrayDeque<>();
    try {
      for (int position : TaskCalls.savingOrder(definitions)) {
        String id = definitions.get(position).path("id").asText();
        Optional<String> former =
            store.find(id).map(object -> requireNonNullElse(object.yaml, object.source));
        save(id, texts.get(position), savedBy, any);
        reversals.push(
            () ->
                former.ifPresentOrElse(
                    text -> save(id, text, savedBy, any), () -> store.delete(id, any)));
      }
    } catch (RuntimeException failure) {
      for (Runnable reversal : reversals) {
        try {
          reversal.run();
        } catch (RuntimeException widenedForGood) {
          failure.addSuppressed(widenedForGood);
        }
      }
      throw failure;
    }
  }

  /** Of each definition, were all of them saved together. */
  public List<Verdict> checkAll(List<JsonNode> definitions) {
    Catalog catalog = store.catalog().with(definitions);
    Set<String> seen = new HashSet<>();
    List<Verdict> verdicts = new ArrayList<>();
    for (JsonNode definition : definitions) {
      Place place = Place.root();
      try {
        Set<String> uses = check(definition, catalog, place);
        place.key("id").identifier(definition.path("id").asText(), seen);
        if (place.problems().isEmpty()) {
          store.checkChange(definition, place);
        }
        verdicts.add(
            new Verdict(
                place.problems(),
                place.problems().isEmpty()
                    ? new CheckGaps(catalog).of(definition, uses)
                    : List.of(),
                uses));
      } catch (DroverException e) {
        verdicts.add(
            new Verdict(
                e instanceof InvalidDefinition invalid
                    ? invalid.problems()
                    : List.of(new Problem("", e.getMessage())),
                List.of(),
                Set.of()));
      }
    }
    return verdicts;
  }

  private Set<String> check(JsonNode definition, Catalog catalog, Place place) {
    ObjectKind kind = ObjectKind.of(definition);
    Set<String> uses;
    try (UserCode code = extensions.open()) {
      uses =
          kind == ObjectKind.TASK
              ? TaskPlanner.check(
                  definition,
                  new TaskPlanner.Surroundings(catalog, code, files, limits, null),
                  place)
              : new ObjectChecker(catalog, limits).check(definition, place);
    }
    checkHeading(definition, place);
    return uses;
  }

  public static void checkHeading(JsonNode definition, Place place) {
    place.key("id").identifier(definition.path("id").asText(), new HashSet<>());
    for (String key : List.of("name", "folder")) {
      if (definition.path(key).asText().length() > MOST_NAME_CHARACTERS) {
        place
            .key(key)
            .problem(
                "Expected up to "
                    + MOST_NAME_CHARACTERS
                    + " characters. A longer text belongs in note.");
      }
    }
  }

  /** Whatever code a run would have failed with, at saving it is the definition that is invalid. */
  private static void refuseIfProblems(Place place) {
    if (!place.problems().isEmpty()) {
      throw new InvalidDefinition(ErrorCode.INVALID_DEFINITION, place.problems());
    }
  }
}
