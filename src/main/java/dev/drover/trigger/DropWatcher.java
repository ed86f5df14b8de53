package dev.drover.trigger;

import static java.util.Objects.requireNonNull;

import dev.drover.record.DroverException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One instance's eye on one file trigger. */
final class DropWatcher {
  private record Sighting(FileSignature.Stamp stamp, long since) {}

  private record Reading(FileSignature.Stamp stamp, String content) {}

  private final ArmedTrigger trigger;
  private final WatchedFolder files;
  private final Drops drops;
  private final TriggerProblems problems;
  private final Absences absences = new Absences();
  private final Map<String, Sighting> sightings = new HashMap<>();

  /** By path, so that a file is read again only when something has happened to it. */
  private final Map<String, Reading> readings = new HashMap<>();

  /**
   * Runs that have ended and left their file where it is, so that they need not be asked after
   * again.
   */
  private final Set<String> leftAlone = new HashSet<>();

  DropWatcher(ArmedTrigger trigger, WatchedFolder files, Drops drops, TriggerProblems problems) {
    this.problems = problems;
    this.trigger = trigger;
    this.files = files;
    this.drops = drops;
  }

  /** Each file is a job of its own, so that one's trouble holds up no other. */
  void look() {
    Map<String, FileSignature.Stamp> present = new TreeMap<>();
    Set<String> jobs = new HashSet<>(Set.of(TriggerProblems.WHOLE_TRIGGER));
    Set<String> unseen = new HashSet<>();
    files
        .find(requireNonNull(trigger.definition().file()))
        .forEach(
            (path, stamp) -> {
              jobs.add(path);
              try {
                stamp.get().ifPresent(found -> present.put(path, found));
              } catch (DroverException | UncheckedIOException e) {
                unseen.add(path);
                problems.note(path, e);
              }
            });
    problems.retain(jobs::contains);
    sightings.keySet().retainAll(present.keySet());
    readings.keySet().retainAll(present.keySet());
    List<Drop> known = drops.knownTo(trigger);
    leftAlone.retainAll(known.stream().map(drop -> drop.run).collect(Collectors.toSet()));
    Map<String, Drop> missing = new HashMap<>();
    for (Drop drop : known) {
      FileSignature.Stamp stamp = present.remove(drop.path);
      if (stamp != null) {
        problems.attempt(
            drop.path,
            () -> {
              if (!matches(drop, stamp)) {
                present.put(drop.path, stamp);
              } else if (!leftAlone.contains(drop.run)
                  && drops.tidy(trigger, files, drop, this::isInPlace)) {
                leftAlone.add(drop.run);
              }
            });
      } else if (!unseen.contains(drop.path)) {
        missing.put(drop.path, drop);
      }
    }
    long now = System.nanoTime();
    for (String path : absences.overdue(missing.keySet(), now)) {
      problems.attempt(
          path,
          () -> {
            if (!files.isAway(path)) {
              drops.forget(requireNonNull(missing.get(path)));
            }
          });
    }
    present.forEach(
        (path, stamp) -> {
          Sighting first =
              sightings.merge(
                  path,
                  new Sighting(stamp, now),
                  (earlier, fresh) -> earlier.stamp().equals(stamp) ? earlier : fresh);
          if (now - first.since() >= trigger.definition().settleTime().toNanos()) {
            sightings.remove(path);
            problems.attempt(path, () -> drops.start(trigger, files, path, stamp));
          }
        });
  }

  private boolean isInPlace(Drop drop) {
    return files.stampOf(drop.path).filter(stamp -> matches(drop, stamp)).isPresent();
  }

  private boolean matches(Drop drop, FileSignature.Stamp stamp) {
    return FileSignature.parse(drop.signature)
        .matches(
            stamp,
            () ->
                readings
                    .compute(
                        drop.path,
                        (path, last) ->
                            last != null && last.stamp().equals(stamp)
                                ? last
                                : new Reading(stamp, files.contentOf(path, stamp)))
                    .content());
  }
}
