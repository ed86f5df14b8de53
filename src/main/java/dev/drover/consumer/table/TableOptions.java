package dev.drover.consumer.table;

import dev.drover.definition.Default;
import dev.drover.definition.Place;
import dev.drover.plan.Planning;
import dev.drover.repository.DataObject;
import dev.drover.step.sink.CountOrShare;
import dev.drover.step.sink.Method;
import dev.drover.step.sink.Versioning;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys of a consumer that writes to a table or dictionary. */
public record TableOptions(
    @Nullable List<String> key,
    @Default("add-and-update") Method method,
    @Default("apply") Duplicates duplicates,
    Map<String, ScopePart> scope,
    @Nullable CountOrShare maxDeletes,
    @Default("false") boolean cascade,
    @Default("false") boolean intersectingPeriods,
    @Default("false") boolean untilNext,
    @Default("false") boolean skipRedundant,
    @Nullable String closeMissing,
    @Nullable String snapshot) {
  /** What becomes of a record whose key the input has given before. */
  public enum Duplicates {
    APPLY,
    REJECT
  }

  /** Whether the load deletes or closes what its input lacks. */
  public boolean sweeps() {
    return method == Method.REPLACE_ALL || closeMissing != null || snapshot != null;
  }

  Versioning.Overlaps overlaps() {
    if (snapshot != null) {
      return Versioning.Overlaps.SNAPSHOT;
    } else if (untilNext) {
      return Versioning.Overlaps.UNTIL_NEXT;
    }
    return intersectingPeriods ? Versioning.Overlaps.CUT_INTO : Versioning.Overlaps.REFUSE;
  }

  public void check(boolean clear, Place place) {
    if (clear && method == Method.UPDATE) {
      place.key("clear").problem("After clear there is nothing to update. Remove one of the two.");
    }
    if (snapshot != null) {
      Planning.refuseKeys(
          Map.of(
              "method", method != Method.ADD_AND_UPDATE,
              "intersectingPeriods", intersectingPeriods,
              "untilNext", untilNext,
              "skipRedundant", skipRedundant,
              "closeMissing", closeMissing != null),
          "A snapshot takes the place of this. Remove one of the two.",
          place);
      return;
    } else if (method != Method.ADD && method != Method.ADD_AND_UPDATE) {
      Planning.refuseKeys(
          Map.of("intersectingPeriods", intersectingPeriods, "untilNext", untilNext),
          "This works with the methods add and add-and-update only.",
          place);
    } else if (untilNext && intersectingPeriods) {
      place
          .key("untilNext")
          .problem("This takes the place of intersectingPeriods. Remove one of the two.");
    }
    if (method == Method.REPLACE_ALL) {
      Planning.refuseKeys(
          Map.of("skipRedundant", skipRedundant, "closeMissing", closeMissing != null),
          "Under replace-all the input is the whole history. Use add-and-update with this key.",
          place);
    }
    if (maxDeletes != null && !sweeps() && !intersectingPeriods) {
      place
          .key("maxDeletes")
          .problem(
              "This guards replace-all, snapshot, closeMissing and intersectingPeriods, and the"
                  + " consumer has none of them.");
    }
  }

  void checkAgainst(DataObject.Rows target, Place place) {
    if (key != null && target.isDictionary()) {
      place.key("key").problem("Records match on a dictionary's own key. Remove this.");
    }
    if (target.table().period() == null) {
      Planning.refuseKeys(
          versionKeys(),
          "This is for a dictionary with a period, and " + target.id() + " has none.",
          place);
    }
  }

  public void refuseAll(Place place) {
    String why = "This is for tables and dictionaries only.";
    Planning.refuseKeys(
        Map.of(
            "key",
            key != null,
            "method",
            method != Method.ADD_AND_UPDATE,
            "duplicates",
            duplicates != Duplicates.APPLY,
            "scope",
            !scope.isEmpty(),
            "maxDeletes",
            maxDeletes != null,
            "cascade",
            cascade),
        why,
        place);
    Planning.refuseKeys(versionKeys(), why, place);
  }

  private Map<String, Boolean> versionKeys() {
    return Map.of(
        "untilNext",
        untilNext,
        "snapshot",
        snapshot != null,
        "intersectingPeriods",
        intersectingPeriods,
        "skipRedundant",
        skipRedundant,
        "closeMissing",
        closeMissing != null);
  }
}
