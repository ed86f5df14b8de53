package dev.drover.run.replay;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Json;
import dev.drover.record.Cell;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Identifiers;
import dev.drover.record.Spelling;
import dev.drover.record.Values;
import dev.drover.record.flow.Origin;
import dev.drover.record.flow.Source;
import dev.drover.record.row.Key;
import dev.drover.repository.Content;
import dev.drover.run.errors.ErrorEntry;
import dev.drover.run.queue.StoredRun;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.DiskMap;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.TypedDiskMap;
import dev.drover.sql.Database;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks a replay's corrections against the error list that they correct, and keeps them with the
 * replay as pairs of a record's address and a field with its value.
 */
public final class Corrections {
  /** Stands for the address, where several files or sheets have an error that fits. */
  private static final Key SEVERAL = Key.EMPTY;

  private final TypedDiskMap<Key> entries;
  private final TypedDiskMap<Key> addresses;
  private final TypedDiskMap<Long> skipped;
  private final TypedDiskMap<Key> kept;
  private final DataOutput out;
  private final Set<String> readAfresh;

  /** Takes the list that was corrected, and the records that are still to be loaded. */
  public Corrections(
      Iterable<ErrorEntry> errors,
      Iterable<ErrorEntry> stillSkipped,
      Set<String> readAfresh,
      DiskMap map,
      DataOutput out) {
    this.skipped = map.typed(Codecs.NUMBER);
    this.kept = map.typed(Codecs.KEY);
    this.entries = map.typed(Codecs.KEY);
    this.addresses = map.typed(Codecs.KEY);
    this.out = out;
    this.readAfresh = readAfresh;
    stillSkipped.forEach(entry -> skipped.put(addressOf(entry), 0L));
    for (ErrorEntry entry : errors) {
      // A correction may leave out the file and the sheet.
      for (String file : Arrays.asList(entry.file(), null)) {
        for (String sheet : Arrays.asList(entry.sheet(), null)) {
          Key given = addressOf(entry.source(), entry.row(), file, sheet);
          Key known = addresses.get(given);
          addresses.put(
              given, known == null || known.equals(addressOf(entry)) ? addressOf(entry) : SEVERAL);
        }
      }
      entries.put(addressOf(entry).plus(Identifiers.fold(entry.step())), Key.of(Json.write(entry)));
      entries.put(addressOf(entry), Key.of(Json.write(entry)));
    }
  }

  static Key addressOf(ErrorEntry entry) {
    return addressOf(entry.source(), entry.row(), entry.file(), entry.sheet());
  }

  static Key addressOf(Origin origin) {
    Source source = origin.source();
    return addressOf(source.step(), origin.row(), source.file(), source.details().sheet());
  }

  private static Key addressOf(
      String source, long row, @Nullable String file, @Nullable String sheet) {
    Key address = Key.of(Identifiers.fold(source)).plus(row).plus(file);
    return sheet == null ? address : address.plus(sheet);
  }

  public static Content contentOf(StoredRun replay, Database repository) {
    return Content.ofUpload(repository, replay.id, "_corrections");
  }

  /** Lists of a field and its value, by address. The empty key lists the addresses. */
  public static TypedDiskMap<Key> load(StoredRun replay, Database repository, Scratch scratch) {
    TypedDiskMap<Key> stored = scratch.map().typed(Codecs.KEY);
    Path file = scratch.newFile();
    contentOf(replay, repository).copyTo(file);
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      while (in.available() > 0) {
        Key address = Codecs.KEY.read(in);
        if (stored.size(address) == 0) {
          stored.append(Key.EMPTY, address);
        }
        stored.append(address, Codecs.KEY.read(in));
      }
      return stored;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Takes {@code {source, file, sheet, row, values}}, or an entry of an error list that was
   * exported as JSON.
   */
  public void take(JsonNode item, String where) throws IOException {
    JsonNode values = item.has("values") ? item.path("values") : item.path("record");
    if (!item.path("source").isTextual()
        || !item.path("row").canConvertToLong()
        || !values.isObject()
        || !values.valueStream().allMatch(JsonNode::isValueNode)) {
      throw refusal(
          where, "Expected {\"source\": provider, \"row\": number, \"values\": {field: text}}.");
    }
    ErrorEntry entry =
        find(
            item.path("source").asText(),
            item.path("file").textValue(),
            item.path("sheet").asText(null),
            item.path("row").asLong(),
            item.path("step").textValue(),
            where);
    Map<String, @Nullable Cell> cells = new LinkedHashMap<>();
    values.properties().forEach(value -> cells.put(value.getKey(), cellOf(value.getValue())));
    if (item.has("values")) {
      // Even one without values vouches for a malformed record.
      keep(entry, "", null, where);
      for (Map.Entry<String, @Nullable Cell> cell : cells.entrySet()) {
        keep(entry, fieldOf(entry, cell.getKey(), where), cell.getValue(), where);
      }
    } else {
      if (item.has("value")) {
        takeValueEdit(entry, cellOf(item.path("value")), where);
      }
      takeEdits(entry, cells, where);
    }
  }

  private static @Nullable Cell cellOf(JsonNode value) {
    return value.asText("").isEmpty()
        ? null
        : new Cell(value.asText(), value.isNumber() ? value.decimalValue() : null, Spelling.PLAIN);
  }

  static boolean isBlamed(ErrorEntry entry, String field) {
    return field.equalsIgnoreCase(entry.field())
        || entry.more().stream().anyMatch(fault -> field.equalsIgnoreCase(fault.field()));
  }

  /** Where an entry shows the bad value is as natural a place to correct it as its record. */
  void takeValueEdit(ErrorEntry entry, @Nullable Cell value, String where) throws IOException {
    if (CorrectedErrorList.isEdited(entry.value(), value, true)) {
      String field =
          entry.record().keySet().stream()
              .filter(id -> id.equalsIgnoreCase(entry.field()))
              .findFirst()
              .orElseThrow(
                  () ->
                      refusal(
                          where,
                          "This value is no single column of the provider. Correct it in the"
                              + " columns that start with record."));
      takeEdits(entry, Collections.singletonMap(field, value), where);
    }
  }

  /** Keeps those of a record's cells that someone has edited. */
  void takeEdits(ErrorEntry entry, Map<String, @Nullable Cell> cells, String where)
      throws IOException {
    for (Map.Entry<String, @Nullable Cell> cell : cells.entrySet()) {
      // An export has the columns of all providers.
      if (cell.getValue() != null || entry.record().containsKey(cell.getKey())) {
        String field = fieldOf(entry, cell.getKey(), where);
        if (CorrectedErrorList.isEdited(
            entry.record().get(field), cell.getValue(), isBlamed(entry, field))) {
          keep(entry, field, cell.getValue(), where);
        }
      }
    }
  }

  ErrorEntry find(
      String source,
      @Nullable String file,
      @Nullable String sheet,
      long row,
      @Nullable String step,
      String where) {
    Key address = addresses.get(addressOf(source, row, file, sheet));
    if (SEVERAL.equals(address)) {
      throw refusal(
          where, "Several files or sheets have an error in this row. Give the file and the sheet.");
    }
    Key found =
        address == null
            ? null
            : entries.get(step == null ? address : address.plus(Identifiers.fold(step)));
    if (found == null) {
      throw refusal(
          where,
          "The run's error list has no row %d from %s%s. Leave step, source, file and row as the list gives them."
              .formatted(
                  row, Values.quote(source), file == null ? "" : " in " + Values.quote(file)));
    }
    return Json.read(String.valueOf(found.values()[0]), new TypeReference<>() {});
  }

  private static String fieldOf(ErrorEntry entry, String given, String where) {
    return entry.record().keySet().stream()
        .filter(given::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                refusal(
                    where,
                    "The provider %s has no field %s. Its fields are: %s."
                        .formatted(
                            entry.source(),
                            Values.quote(given),
                            String.join(", ", entry.record().keySet()))));
  }

  private void keep(ErrorEntry entry, String field, @Nullable Cell value, String where)
      throws IOException {
    if (readAfresh.contains(entry.source())) {
      throw refusal(
          where,
          "%s feeds a join's second input, which a replay reads again as it is now. Correct row %d there."
              .formatted(entry.source(), entry.row()));
    } else if (!skipped.has(addressOf(entry))) {
      throw refusal(
          where,
          ("Row %d of %s is not among the skipped records: an earlier replay has loaded it, or it"
               + " failed the run. Take this correction out. A record that failed the run is fixed"
               + " in the input.")
              .formatted(entry.row(), entry.source()));
    }
    Key cell = addressOf(entry).plus(field);
    Key text = Key.of(Values.textOrNull(value));
    if (!text.equals(requireNonNullElse(kept.get(cell), text))) {
      throw refusal(
          where,
          "The field %s of row %d has two different corrections. Give one."
              .formatted(field, entry.row()));
    }
    kept.put(cell, text);
    Codecs.KEY.write(out, addressOf(entry));
    Codecs.KEY.write(out, Key.of(field).plus(value));
  }

  static DroverException refusal(String where, String why) {
    return new DroverException(ErrorCode.INVALID_REQUEST, where + ": " + why);
  }
}
