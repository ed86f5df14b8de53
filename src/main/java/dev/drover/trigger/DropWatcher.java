package dev.drover.trigger;

import static java.util.Objects.requireNonNull;

import dev.drover.repository.FilesFolder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One instance's eye on one file trigger. */
final class DropWatcher {
  private record Sighting(String signature, long since) {}

  private final ArmedTrigger trigger;
  private final FilesFolder files;
  private final Drops drops;
  private final Map<String, Sighting> sightings = new HashMap<>();

  /**
   * Runs that have ended and left their file where it is, so that they need not be asked after
   * again.
   */
  private final Set<String> leftAlone = new HashSet<>();

  DropWatcher(ArmedTrigger trigger, FilesFolder files, Drops drops) {
    this.trigger = trigger;
    this.files = files;
    this.drops = drops;
  }

  void look() {
    Map<String, String> present = new TreeMap<>();
    files
        .find(requireNonNull(trigger.definition().file()))
        .forEach(
            file ->
                Drops.signatureOf(file.path())
                    .ifPresent(signature -> present.put(file.name(), signature)));
    sightings.keySet().retainAll(present.keySet());
    List<Drop> known = drops.knownTo(trigger);
    leftAlone.retainAll(known.stream().map(drop -> drop.run).collect(Collectors.toSet()));
    for (Drop drop : known) {
      boolean isUnchanged = present.remove(drop.path, drop.signature);
      if ((!isUnchanged || !leftAlone.contains(drop.run))
          && drops.tidy(trigger, drop, isUnchanged)) {
        leftAlone.add(drop.run);
      }
    }
    long now = System.nanoTime();
    present.forEach(
        (path, signature) -> {
          Sighting first =
              sightings.merge(
                  path,
                  new Sighting(signature, now),
                  (earlier, fresh) -> earlier.signature().equals(signature) ? earlier : fresh);
          if (now - first.since() >= trigger.definition().settleTime().toNanos()) {
            drops.start(trigger, path, signature);
            sightings.remove(path);
          }
        });
  }
}
