package dev.drover.definition;

import java.util.Map;

/** The records that the entries of a {@link OneOf} list are read into. */
public interface Variants {
  /** The key whose value tells which record an entry is. */
  String key();

  Map<String, Class<?>> byValue();

  /** Those that Drover alone writes. No schema or message names them. */
  Map<String, Class<?>> internal();

  /** Stands for an entry whose value is none of those. */
  Class<?> unknown();
}
