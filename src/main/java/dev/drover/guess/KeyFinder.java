package dev.drover.guess;

import dev.drover.provider.RecordSource;
import dev.drover.record.DataRecord;
import dev.drover.record.FieldType;
import dev.drover.record.Key;
import dev.drover.record.Values;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.Shelf;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks for a key where people put one: in columns named like one, and in the first few. */
record KeyFinder(RecordSource source, Survey survey, Scratch scratch) {
  private static final Pattern NAMED_LIKE_A_KEY =
      Pattern.compile("(?i:(.*_)?(id|key|code|no|nr|number|sku))_?|.*[a-z](Id|ID|Code)");
  private static final int MOST_NAMED = 4;
  private static final int LEADING = 4;
  private static final int LONGEST_PART = 255;

  /** Positions of columns; none if no candidate tells all records apart. */
  List<Integer> find() {
    List<GuessedField> fields = survey.fields();
    List<Integer> usable =
        IntStream.range(0, fields.size())
            .filter(
                position ->
                    !survey.columns().get(position).hasGaps() && suits(fields.get(position)))
            .boxed()
            .toList();
    List<Integer> named =
        usable.stream()
            .filter(
                position -> NAMED_LIKE_A_KEY.matcher(fields.get(position).column().id()).matches())
            .limit(MOST_NAMED)
            .toList();
    List<Integer> leading = usable.stream().filter(position -> position < LEADING).toList();
    Stream<List<Integer>> singles =
        Stream.concat(named.stream(), leading.stream().limit(1)).map(List::of);
    Stream<List<Integer>> pairs =
        leading.stream()
            .flatMap(
                second ->
                    leading.stream()
                        .filter(first -> first < second)
                        .map(first -> List.of(first, second)));
    return Stream.concat(singles, pairs)
        .distinct()
        .filter(key -> survey.records() > 0 && isUnique(key, fields))
        .findFirst()
        .orElse(List.of());
  }

  private static boolean suits(GuessedField field) {
    return field.type() == FieldType.INTEGER
        || field.type().isTemporal()
        || (field.length() != null && field.length() <= LONGEST_PART);
  }

  private boolean isUnique(List<Integer> key, List<GuessedField> fields) {
    try (Scratch own = scratch.child()) {
      Shelf<Long> seen = own.map().shelf(Codecs.NUMBER);
      for (Iterator<DataRecord> records = source.records(); records.hasNext(); ) {
        DataRecord record = records.next();
        if (Survey.isReadable(record)) {
          Key values =
              new Key(
                  key.stream()
                      .map(
                          position ->
                              Values.convert(
                                  record.values()[position], fields.get(position).type()))
                      .toArray());
          if (seen.has(values)) {
            return false;
          }
          seen.put(values, 0L);
        }
      }
      return true;
    }
  }
}
