package dev.drover.plan.link;

import dev.drover.definition.Default;
import dev.drover.record.Field;
import java.util.List;
import java.util.stream.Stream;

/** What a step does about fields that nothing is linked to, and about those that nothing takes. */
public record UnlinkedOptions(List<String> ignore, @Default("warn") Unlinked unlinked) {
  /** What one that is not ignored leads to. */
  public enum Unlinked {
    WARN,
    FAIL
  }

  public boolean ignores(Field field) {
    return ignore.stream()
        .anyMatch(name -> name.equalsIgnoreCase(field.id()) || name.equalsIgnoreCase(field.name()));
  }

  public UnlinkedOptions ignoring(List<String> more) {
    return new UnlinkedOptions(Stream.concat(ignore.stream(), more.stream()).toList(), unlinked);
  }
}
