package dev.drover.plan;

import dev.drover.formula.FieldScope;
import dev.drover.formula.Formula;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The identifiers of the fields that one step does more with than hand them on as they are called.
 *
 * @param read by its formulas and keys, or under another name
 * @param written to its target, or given to its code
 */
public record FieldUse(Set<String> read, Set<String> written) {
  public FieldUse() {
    this(
        new TreeSet<>(String.CASE_INSENSITIVE_ORDER), new TreeSet<>(String.CASE_INSENSITIVE_ORDER));
  }

  /** The same scope, with what a formula finds there noted as read. */
  FieldScope watching(FieldScope scope) {
    return new FieldScope() {
      @Override
      public @Nullable Formula find(@Nullable String port, String id) {
        read.add(id);
        return scope.find(port, id);
      }

      @Override
      public Collection<String> ids() {
        return scope.ids();
      }
    };
  }
}
