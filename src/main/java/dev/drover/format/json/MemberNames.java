package dev.drover.format.json;

import dev.drover.format.FileDraft;
import dev.drover.format.FormatContext;
import dev.drover.format.nested.Members;
import dev.drover.format.nested.NestedRecord;
import dev.drover.format.output.AppendedColumns;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The members of the records in a file that is added to, so that new records name theirs alike. */
final class MemberNames {
  private final Set<String> plain = new LinkedHashSet<>();
  private final Set<String> objects = new HashSet<>();

  /** Reads the records to their end. */
  MemberNames(Iterator<NestedRecord> records, FormatContext context) {
    while (records.hasNext()) {
      context.stopCheck().run();
      records
          .next()
          .members()
          .values()
          .forEach(
              (name, value) -> {
                if (plain.size() + objects.size() < context.limits().columns()) {
                  (value instanceof Members ? objects : plain).add(name);
                }
              });
    }
  }

  /** For each field the file's name for it, or else its id. */
  List<String> of(FileDraft draft) {
    List<String> known = List.copyOf(plain);
    List<String> names = new ArrayList<>(draft.fields().ids());
    List<Integer> fieldAt = AppendedColumns.byName(draft, known).fieldAt();
    for (Field field : draft.fields()) {
      int position = draft.fields().indexOf(field.id());
      int column = fieldAt.indexOf(position);
      if (column >= 0) {
        names.set(position, known.get(column));
      } else if (objects.stream()
          .anyMatch(
              object ->
                  field.name().startsWith(object + ".") || field.id().startsWith(object + "_"))) {
        throw new DroverException(
            ErrorCode.COLUMN_NOT_FOUND,
            "The records of %s nest %s in an object, and Drover writes flat ones. Rename the field, or write another file."
                .formatted(draft.name(), field.id()));
      }
    }
    return names;
  }
}
