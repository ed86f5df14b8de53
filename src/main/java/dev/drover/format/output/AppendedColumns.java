package dev.drover.format.output;

import static java.util.stream.Collectors.joining;

import dev.drover.format.FileDraft;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Identifiers;
import dev.drover.record.Spelling;
import dev.drover.record.Values;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the fields stand among the columns of a file that is added to.
 *
 * @param headers the texts of the row that names the columns
 * @param fieldAt for each column the position of its field, or {@link #NO_FIELD}
 * @param widths for each column of a fixed-width file
 */
public record AppendedColumns(List<String> headers, List<Integer> fieldAt, List<Integer> widths) {
  static final int NO_FIELD = -1;
  public static final int ROWS_SEARCHED = 50;

  /** From the strictest way of comparing names to the loosest. */
  private static final List<UnaryOperator<String>> FORMS =
      List.of(
          Spelling::strip,
          AppendedColumns::folded,
          text -> folded(text).replaceAll("[^\\p{L}\\p{M}\\p{N}\\p{Sc}%]+", " ").strip());

  /** Each field in a column of its own, in order. */
  public static AppendedColumns inOrder(FileDraft draft, List<Integer> widths) {
    return new AppendedColumns(
        draft.header(), IntStream.range(0, draft.fields().size()).boxed().toList(), widths);
  }

  /** Each field under its name, or else under its identifier. */
  public static AppendedColumns byName(FileDraft draft, List<String> headers) {
    List<Integer> fieldAt = new ArrayList<>(Collections.nCopies(headers.size(), NO_FIELD));
    Set<Integer> placed = new HashSet<>();
    for (List<String> names : List.of(draft.header(), draft.fields().ids())) {
      for (UnaryOperator<String> form : FORMS) {
        Map<String, Deque<Integer>> free = new HashMap<>();
        for (int column = 0; column < headers.size(); column++) {
          if (fieldAt.get(column) == NO_FIELD) {
            free.computeIfAbsent(form.apply(headers.get(column)), text -> new ArrayDeque<>())
                .add(column);
          }
        }
        free.remove("");
        for (int field = 0; field < names.size(); field++) {
          Deque<Integer> columns = free.get(form.apply(names.get(field)));
          if (columns != null && !columns.isEmpty() && placed.add(field)) {
            fieldAt.set(columns.remove(), field);
          }
        }
      }
    }
    // The header of a text file may have been written with a guard against formulas.
    for (int field = 0; field < draft.fields().size(); field++) {
      int column = headers.indexOf(FormulaGuard.apply(draft.fields().get(field).name()));
      if (column >= 0 && fieldAt.get(column) == NO_FIELD && placed.add(field)) {
        fieldAt.set(column, field);
      }
    }
    return new AppendedColumns(headers, fieldAt, List.of());
  }

  /**
   * Each field, with its width, where its name stands in the line. What lies between stays blank.
   */
  public static AppendedColumns byPosition(
      FileDraft draft, List<Integer> fieldWidths, String line) {
    int[] letters = line.codePoints().toArray();
    List<String> names = draft.header();
    List<Integer> fieldAt = new ArrayList<>();
    List<Integer> widths = new ArrayList<>();
    List<Integer> unplaced = new ArrayList<>(IntStream.range(0, names.size()).boxed().toList());
    int end = 0;
    for (int at = 0; at < letters.length; at = Math.max(end, at + 1)) {
      int start = at;
      // A single space may stand inside another column's name.
      boolean startsColumn =
          at == end
              || (letters[at] != ' '
                  && letters[at - 1] == ' '
                  && (at - 1 == end || letters[at - 2] == ' '));
      Optional<Integer> found =
          unplaced.stream()
              .filter(
                  field ->
                      startsColumn
                          && isNamed(letters, start, fieldWidths.get(field), names.get(field)))
              .findFirst();
      if (found.isPresent()) {
        int field = found.get();
        unplaced.remove(found.get());
        fieldAt.addAll(List.of(NO_FIELD, field));
        widths.addAll(List.of(at - end, fieldWidths.get(field)));
        end = at + fieldWidths.get(field);
      }
    }
    fieldAt.add(NO_FIELD);
    widths.add(Math.max(0, letters.length - end));
    return new AppendedColumns(List.of(line.strip().split(" {2,}")), fieldAt, widths);
  }

  /** The name stands at either edge of the column, and is cut to its width. */
  private static boolean isNamed(int[] letters, int start, int width, String name) {
    int end = Math.min(letters.length, start + width);
    String cell = new String(letters, start, end - start);
    return (letters[start] != ' ' || (end == start + width && letters[end - 1] != ' '))
        && folded(cell).equals(folded(cut(name, width)));
  }

  /** A name as the header of a fixed-width file shows it. */
  public static String cut(String name, int width) {
    return name.replaceAll("\\R", " ")
        .codePoints()
        .limit(width)
        .mapToObj(Character::toString)
        .collect(joining());
  }

  private static String folded(String text) {
    return Identifiers.fold(Normalizer.normalize(Spelling.strip(text), Normalizer.Form.NFC));
  }

  /**
   * Of the placements under a file's first rows, the first with most fields; null if there is none.
   */
  public static @Nullable AppendedColumns best(Stream<AppendedColumns> candidates) {
    return candidates.reduce((best, next) -> next.beats(best) ? next : best).orElse(null);
  }

  public boolean beats(AppendedColumns other) {
    return placed() > other.placed();
  }

  private long placed() {
    return fieldAt.stream().filter(field -> field != NO_FIELD).count();
  }

  /**
   * Whether the row is to be taken for a header. Under {@code header: false} only one that names
   * every field is.
   */
  public boolean applies(FileDraft draft, boolean hasHeader) {
    if (placed() == draft.fields().size()) {
      return true;
    } else if (!hasHeader) {
      return false;
    }
    List<String> names = draft.header();
    throw new DroverException(
        ErrorCode.COLUMN_NOT_FOUND,
        "%s has no column %s%s to append to. Its columns are: %s. Add the column, rename or leave out the field, or set header to false if the file has none."
            .formatted(
                draft.name(),
                listed(
                    IntStream.range(0, names.size())
                        .filter(field -> !fieldAt.contains(field))
                        .mapToObj(names::get)),
                widths.isEmpty() ? "" : " of the width in text.widths",
                listed(headers.stream())));
  }

  private static String listed(Stream<String> names) {
    List<String> shown = names.limit(31).map(Values::quote).toList();
    return shown.size() > 30
        ? String.join(", ", shown.subList(0, 30)) + "..."
        : String.join(", ", shown);
  }

  public @Nullable Object[] arrange(@Nullable Object[] values) {
    @Nullable Object[] cells = new Object[fieldAt.size()];
    for (int column = 0; column < cells.length; column++) {
      int field = fieldAt.get(column);
      cells[column] = field == NO_FIELD ? null : values[field];
    }
    return cells;
  }
}
