package dev.drover.formula;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields that a formula may name. */
public interface FieldScope {
  FieldScope NONE =
      new FieldScope() {
        @Override
        public @Nullable Formula find(@Nullable String port, String id) {
          return null;
        }

        @Override
        public Collection<String> ids() {
          return List.of();
        }
      };

  /** A formula that reads the field, or null if there is none. */
  @Nullable Formula find(@Nullable String port, String id);

  /** For suggestions. */
  Collection<String> ids();
}
