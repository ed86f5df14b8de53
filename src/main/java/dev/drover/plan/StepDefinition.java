package dev.drover.plan;

import dev.drover.definition.Default;
import dev.drover.definition.Place;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step as its definition gives it. Nothing outside its folder asks which class it is. */
public interface StepDefinition {
  /** The keys that every step has. */
  record Common(
      String id,
      String type,
      @Nullable String name,
      @Nullable String note,
      @Nullable Position position,
      @Default("true") boolean enabled) {}

  /** Where a designer draws the step. */
  record Position(BigDecimal x, BigDecimal y) {}

  Common common();

  /** Takes the place of the step in its task. */
  StepPorts ports(Place place);

  StepBehaviour behaviour();

  /** Notes every problem at its place. It is called several times, and must write nothing. */
  StepDraft plan(StepContext context);

  /** The formulas and SQL that decide which records it gives or writes, as they are written. */
  default List<String> conditions() {
    return List.of();
  }

  default Combining combining() {
    return Combining.NONE;
  }

  default String id() {
    return common().id();
  }
}
