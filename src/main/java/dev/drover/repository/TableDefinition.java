package dev.drover.repository;

import dev.drover.definition.FieldDefinition;
import dev.drover.definition.Heading;
import dev.drover.definition.Inline;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table that Drover creates, here or behind a connection, or one that exists there. */
public record TableDefinition(
    @Inline Heading heading,
    List<FieldDefinition> fields,
    List<String> key,
    List<List<String>> unique,
    @Nullable String connection,
    @Nullable String table,
    Map<String, String> columnTypes,
    List<String> added) {
  DictionaryDefinition asDictionary() {
    return new DictionaryDefinition(
        heading, fields, key, unique, null, null, connection, table, columnTypes, added);
  }
}
