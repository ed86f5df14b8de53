package dev.drover.provider;

import dev.drover.definition.Selector;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.Identifiers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a provider wants.
 *
 * @param declared by the identifier of the field that each fills; null for every column
 * @param wanted identifiers that formulas and links downstream would take, if there is such a
 *     column
 * @param needsRecords false if only the columns themselves are of interest
 */
public record ColumnRequest(
    @Nullable Map<String, Selector> declared, Set<String> wanted, boolean needsRecords) {
  public static final ColumnRequest EVERYTHING = new ColumnRequest(null, Set.of(), true);

  /** How many of the columns asked for a row would name, were it the header. */
  Naming namedBy(Header header) {
    List<String> asked =
        Stream.concat(
                declared == null ? Stream.of() : declared.values().stream().map(Selector::name),
                wanted.stream())
            .filter(Objects::nonNull)
            .toList();
    return new Naming(distinct(asked, header::findByText), distinct(asked, header::findByPlace));
  }

  private static long distinct(List<String> names, ToIntFunction<String> positionOf) {
    return names.stream().mapToInt(positionOf).filter(position -> position >= 0).distinct().count();
  }

  /** The position of each column to read, by identifier, in order. */
  public Map<String, Integer> pick(Header header, String sourceName) {
    Map<String, Integer> picked = new LinkedHashMap<>();
    if (declared == null) {
      header.ids().forEach(id -> picked.put(id, picked.size()));
      return picked;
    }
    declared.forEach(
        (id, column) -> {
          int position = header.find(column);
          if (position < 0) {
            throw missing(column, header, sourceName);
          }
          picked.put(id, position);
        });
    for (String id : wanted) {
      if (header.findId(id) >= 0 && picked.keySet().stream().noneMatch(id::equalsIgnoreCase)) {
        picked.put(id, header.findId(id));
      }
    }
    return picked;
  }

  boolean isWanted(String id) {
    return wanted.stream().anyMatch(id::equalsIgnoreCase);
  }

  static DroverException missing(Selector column, Header header, String sourceName) {
    return new DroverException(
        ErrorCode.COLUMN_NOT_FOUND,
        "%s has no column %s. Its columns are: %s. Mend the header, or set the field's column."
            .formatted(sourceName, column, header.describe()));
  }

  /** The columns of an input that has no records, and so shows none: all that are asked for. */
  Fields withoutHeader() {
    Map<String, Field> columns = new LinkedHashMap<>();
    Stream.concat(declared == null ? Stream.of() : declared.keySet().stream(), wanted.stream())
        .forEach(id -> columns.putIfAbsent(Identifiers.fold(id), Field.of(id, FieldType.UNTYPED)));
    return new Fields(List.copyOf(columns.values()));
  }
}
