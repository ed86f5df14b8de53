package dev.drover.run.checkpoint;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.drover.definition.Json;
import dev.drover.plan.Endpoint;
import dev.drover.plan.Parameters;
import dev.drover.plan.StepDefinition;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.Catalog;
import dev.drover.repository.Content;
import dev.drover.repository.DataObject;
import dev.drover.repository.FilesFolder;
import dev.drover.repository.TargetIdentity;
import dev.drover.run.queue.RunStarter;
import dev.drover.run.queue.StoredRun;
import dev.drover.step.Readings;
import dev.drover.task.TaskDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Keeps a run, its resume, undo and replay with the tables and documents that it began with. */
public record RunTargets(StoredRun run, TaskDefinition task, Catalog catalog) {
  /** Empty for a step that writes to no object. */
  public Optional<String> objectOf(int step) {
    return Optional.ofNullable(task.steps().get(step).behaviour().writes().object());
  }

  /**
   * The claim that the step needs by now and that the run lacks, if its object leads elsewhere than
   * it did.
   */
  public Optional<String> missingClaim(int step) {
    return objectOf(step)
        .flatMap(object -> unlessBroken(() -> catalog.addressOf(object)))
        .map(RunStarter::claimOn)
        .filter(claim -> !run.claims.contains(claim));
  }

  /** What the step wrote to. Fails if its object leads elsewhere by now. */
  public DataObject writtenBy(Checkpoints.Row row) {
    if (row.target() == null && !run.dryRun && missingClaim(row.number()).isPresent()) {
      throw changed(row.number());
    }
    DataObject target = catalog.resolve(objectOf(row.number()).orElseThrow());
    if (row.target() != null && !row.target().equals(TargetIdentity.of(target))) {
      throw changed(row.number());
    }
    return target;
  }

  /**
   * Once anything is committed, fails if the object of a step that is still to run leads elsewhere
   * than it did. Until then it notes where they lead. A chain that has begun has its checkpoints
   * for this, but a later one has none.
   */
  public void holdPlaces() {
    if (run.dryRun) {
      return;
    }
    Map<String, String> places = places();
    Content kept = Content.ofPlaces(catalog.home(), run.id);
    catalog
        .home()
        .transact(
            session -> {
              Checkpoints checkpoints = new Checkpoints(session, run);
              checkpoints.requireOwnership();
              List<Checkpoints.Row> rows = checkpoints.rows();
              Optional<String> earlier = kept.text(session);
              if (earlier.isPresent()
                  && rows.stream()
                      .anyMatch(
                          row -> row.hasCommitted() || row.phase() == Checkpoints.Phase.DONE)) {
                requireStill(Json.read(earlier.get(), new TypeReference<>() {}), places, rows);
              } else {
                kept.replaceWithText(session, Json.write(places));
              }
              return true;
            });
  }

  private void requireStill(
      Map<String, String> earlier, Map<String, String> now, List<Checkpoints.Row> rows) {
    Set<Integer> done =
        rows.stream()
            .filter(row -> row.phase() == Checkpoints.Phase.DONE)
            .map(Checkpoints.Row::number)
            .collect(Collectors.toSet());
    for (int number = 0; number < task.steps().size(); number++) {
      StepDefinition step = task.steps().get(number);
      Predicate<@Nullable String> hasMoved =
          object ->
              earlier.containsKey(object)
                  && now.containsKey(object)
                  && !Objects.equals(earlier.get(object), now.get(object));
      String source = step.behaviour().reads().object();
      if (!done.contains(number) && hasMoved.test(source)) {
        throw new DroverException(
                ErrorCode.SOURCE_CHANGED,
                "%s points elsewhere than when the run began. Point it back and resume the run, or start a new one."
                    .formatted(source))
            .inStep(step.id());
      } else if (!done.contains(number) && hasMoved.test(step.behaviour().writes().object())) {
        throw changed(number);
      }
    }
  }

  /** A digest of where each object of the steps leads. */
  private Map<String, String> places() {
    Map<String, String> places = new HashMap<>();
    task.steps().stream()
        .flatMap(step -> Stream.of(step.behaviour().reads(), step.behaviour().writes()))
        .map(Endpoint::object)
        .filter(Objects::nonNull)
        .forEach(
            object ->
                unlessBroken(() -> catalog.addressOf(object))
                    .ifPresent(address -> places.put(object, DigestUtils.sha256Hex(address))));
    return places;
  }

  public Readings readings(FilesFolder files, Parameters parameters) {
    return run.dryRun
        ? Readings.NONE
        : new Readings(
            task.steps().stream()
                .map(step -> step.behaviour().writes())
                .flatMap(written -> unlessBroken(() -> fileOf(written, files, parameters)).stream())
                .collect(Collectors.toSet()),
            Content.ofReadings(catalog.home(), run.id));
  }

  private @Nullable String fileOf(Endpoint written, FilesFolder files, Parameters parameters) {
    if (written.file() != null) {
      String path = parameters.fill(written.file());
      return written.connection() == null
          ? Readings.placeOf(path, files)
          : catalog.connection(written.connection()).placeOf(path);
    }
    return written.object() != null
            && catalog.resolve(written.object()) instanceof DataObject.Document document
        ? Readings.placeOf(document.content())
        : null;
  }

  private static Optional<String> unlessBroken(Supplier<@Nullable String> place) {
    try {
      return Optional.ofNullable(place.get());
    } catch (DroverException reportedByPlanning) {
      return Optional.empty();
    }
  }

  public DroverException changed(int step) {
    return new DroverException(
            ErrorCode.TARGET_CHANGED,
            "%s is no longer what the run %s wrote to: it points elsewhere, or was deleted and made again. Point it back, or start a new run."
                .formatted(objectOf(step).orElseThrow(), run.id))
        .inStep(task.steps().get(step).id());
  }
}
