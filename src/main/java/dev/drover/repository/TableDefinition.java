package dev.drover.repository;

import dev.drover.definition.FieldDefinition;
import dev.drover.definition.Heading;
import dev.drover.definition.Inline;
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
  DictionaryDefinition asDictionary() {
    return new DictionaryDefinition(heading, fields, key, unique, null, null, connection, table);
  }
}
