package dev.drover.consumer.table.merge;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.record.ErrorCode;
import dev.drover.record.flow.Chunk;
import dev.drover.record.row.Key;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.DiskMap;
import dev.drover.scratch.TypedDiskMap;
import dev.drover.step.sink.Effects;
import dev.drover.step.sink.Entry;
import dev.drover.step.sink.TableLoad;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The children whose parents have not come yet, and those that a parent has just set free. */
public final class WaitingChildren {
  /** Counts: entries ever added, parents that have come, and how far their children are taken. */
  record Place(long added, long parents, long nextParent, long nextChild) {}

  private static final long IN_LOOP = -1;

  private final TableLoad load;
  private final TypedDiskMap<Entry> entries;

  /** Lists of entry numbers. */
  private final TypedDiskMap<Long> children;

  private final TypedDiskMap<Key> arrivedParents;
  private final TypedDiskMap<Long> taken;
  private final TypedDiskMap<Long> waitingKeys;

  /** Filled when waiting ends, by key. */
  private final TypedDiskMap<Key> awaitedParents;

  private final TypedDiskMap<Long> lastApplied;
  private final TypedDiskMap<Long> walks;
  private Place place = new Place(0, 0, 0, 0);

  WaitingChildren(TableLoad load, DiskMap map) {
    this.load = load;
    entries = map.typed(Entry.codec());
    children = map.typed(Codecs.NUMBER);
    arrivedParents = map.typed(Codecs.KEY);
    taken = map.typed(Codecs.NUMBER);
    waitingKeys = map.typed(Codecs.NUMBER);
    awaitedParents = map.typed(Codecs.KEY);
    lastApplied = map.typed(Codecs.NUMBER);
    walks = map.typed(Codecs.NUMBER);
  }

  Place place() {
    return place;
  }

  void goBackTo(Place earlier) {
    place = earlier;
  }

  void add(Entry child, Key parent) {
    entries.put(Key.of(place.added), child);
    children.append(parent, place.added);
    waitingKeys.put(load.keyOf(child.values()), 0L);
    place = new Place(place.added + 1, place.parents, place.nextParent, place.nextChild);
  }

  /** Hears of each accepted entry, and whether it made a new element. */
  void applied(Entry entry, boolean isNew) {
    if (place.added == 0) {
      return;
    }
    Key key = load.keyOf(entry.values());
    if (waitingKeys.has(key)) {
      restoreApplied(entry);
    }
    if (isNew && children.size(key) > 0 && !children.has(key)) {
      children.put(key, place.parents);
      arrivedParents.put(Key.of(place.parents), key);
      place = new Place(place.added, place.parents + 1, place.nextParent, place.nextChild);
    }
  }

  void restoreApplied(Entry entry) {
    lastApplied.put(load.versionOf(entry.values()), entry.position());
  }

  /** Whether a later record of the same element was applied while this one waited. */
  boolean isSuperseded(Entry entry) {
    return place.added > 0
        && requireNonNullElse(lastApplied.get(load.versionOf(entry.values())), 0L)
            > entry.position();
  }

  public boolean hasFreed() {
    return place.nextParent < place.parents;
  }

  Entry nextFreed() {
    return requireNonNull(entries.get(nextNumber()));
  }

  private Key nextNumber() {
    return Key.of(
        children.item(
            requireNonNull(arrivedParents.get(Key.of(place.nextParent))), place.nextChild));
  }

  public Entry takeFreed() {
    Key parent = requireNonNull(arrivedParents.get(Key.of(place.nextParent)));
    Key number = nextNumber();
    boolean isLast = place.nextChild + 1 == children.size(parent);
    place =
        new Place(
            place.added,
            place.parents,
            place.nextParent + (isLast ? 1 : 0),
            isLast ? 0 : place.nextChild + 1);
    taken.put(number, 0L);
    return requireNonNull(entries.get(number));
  }

  /** The entries likely to be set free next, so that their rows can be fetched together. */
  List<Entry> likelyFreed(List<Entry> arriving, int most) {
    List<Entry> likely = new ArrayList<>();
    Deque<Key> parents = new ArrayDeque<>();
    for (long next = place.nextParent; next < place.parents && parents.size() < most; next++) {
      parents.add(requireNonNull(arrivedParents.get(Key.of(next))));
    }
    Set<Key> visited = new HashSet<>();
    Iterator<Entry> later = arriving.iterator();
    long first = place.nextChild;
    long bytes = 0;
    while (place.added > 0 && likely.size() < most && (!parents.isEmpty() || later.hasNext())) {
      Key parent = parents.isEmpty() ? load.keyOf(later.next().values()) : parents.poll();
      long count = visited.add(parent) ? children.size(parent) : 0;
      for (long child = first;
          child < count && likely.size() < most && bytes < Chunk.MOST_BYTES;
          child++) {
        Entry entry = requireNonNull(entries.get(Key.of(children.item(parent, child))));
        likely.add(entry);
        bytes += entry.weight();
        parents.add(load.keyOf(entry.values()));
      }
      first = 0;
    }
    return likely;
  }

  private @Nullable Entry stillWaiting(long number) {
    return taken.has(Key.of(number)) ? null : entries.get(Key.of(number));
  }

  public void abandon(long fromPosition, Effects effects) {
    LongStream.range(0, place.added)
        .mapToObj(this::stillWaiting)
        .filter(Objects::nonNull)
        .forEach(
            entry ->
                awaitedParents.put(
                    load.keyOf(entry.values()), requireNonNull(load.parentOf(entry.values()))));
    for (long number = 0; number < place.added; number++) {
      Entry entry = stillWaiting(number);
      if (entry != null && entry.position() >= fromPosition) {
        taken.put(Key.of(number), 0L);
        Key key = load.keyOf(entry.values());
        Key parent = requireNonNull(load.parentOf(entry.values()));
        boolean loops = parent.equals(awaitedParents.get(key)) && isInLoop(key, number);
        effects.refused(
            loops
                ? loop(load, entry)
                : entry.refused(
                    ErrorCode.PARENT_NOT_FOUND,
                    load.table().fields(),
                    load.target().parent(),
                    "The parent %s is not stored, and no record added it. Add it, or correct this field."
                        .formatted(parent)));
      }
    }
  }

  static Entry loop(TableLoad load, Entry entry) {
    return entry.refused(
        ErrorCode.PARENT_CYCLE,
        load.table().fields(),
        load.target().parent(),
        "Under %s, %s would be its own ancestor. Correct one of the parents."
            .formatted(load.parentOf(entry.values()), load.keyOf(entry.values())));
  }

  /** Each element is walked over once, whichever walk reaches it first. */
  private boolean isInLoop(Key key, long walk) {
    Key at = key;
    while (at != null && !walks.has(at)) {
      walks.put(at, walk);
      at = awaitedParents.get(at);
    }
    while (at != null && Objects.equals(walks.get(at), walk)) {
      walks.put(at, IN_LOOP);
      at = awaitedParents.get(at);
    }
    return Objects.equals(walks.get(key), IN_LOOP);
  }
}
