package dev.drover.run.queue;

import dev.drover.record.Identifiers;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Which runs to list. A null picks all.
 *
 * @param since the first moment at which they may have been created
 * @param until the first at which they may no longer
 */
public record RunFilter(
    @Nullable String task,
    @Nullable String parent,
    @Nullable RunStatus status,
    @Nullable LocalDateTime since,
    @Nullable LocalDateTime until) {
  /** Each starts with {@code and}, and has its value put among the arguments. */
  String conditions(Map<String, Object> arguments) {
    StringBuilder conditions = new StringBuilder();
    BiConsumer<String, @Nullable Object> add =
        (condition, value) -> {
          if (value != null && !value.equals("")) {
            String name = "value" + arguments.size();
            arguments.put(name, value);
            conditions.append(" and ").append(condition).append(" :").append(name);
          }
        };
    add.accept("foldedTask =", task == null ? null : Identifiers.fold(task));
    add.accept("parent =", parent);
    add.accept("status =", status);
    add.accept("createdAt >=", since);
    add.accept("createdAt <", until);
    return conditions.toString();
  }
}
