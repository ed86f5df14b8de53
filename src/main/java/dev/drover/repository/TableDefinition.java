package dev.drover.repository;

import dev.drover.definition.FieldDefinition;
import dev.drover.definition.Heading;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table that Drover creates, or one that exists behind a connection. */
public record TableDefinition(
    @Inline Heading heading,
    List<FieldDefinition> fields,
    List<String> key,
    List<List<String>> unique,
    @Nullable String connection,
    @Nullable String table) {
  boolean isExisting() {
    return connection != null || table != null;
  }

  DictionaryDefinition asOwnTable() {
    return new DictionaryDefinition(heading, fields, key, unique, null, null);
  }

  void checkExisting(Place place) {
    if (connection == null || table == null || table.isBlank()) {
      place
          .key(connection == null ? "connection" : "table")
          .problem("An existing table needs both connection and table.");
    }
    if (!fields.isEmpty() || !key.isEmpty() || !unique.isEmpty()) {
      place
          .key(!fields.isEmpty() ? "fields" : !key.isEmpty() ? "key" : "unique")
          .problem("An existing table's fields and keys are read from its database. Remove this.");
    }
  }
}
