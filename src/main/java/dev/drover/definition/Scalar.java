package dev.drover.definition;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A setting written as one value in several forms. It has a {@code public static parse(JsonNode)}
 * that throws {@link IllegalArgumentException} with the message to show.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Scalar {
  /** Its forms, as JSON Schema written in YAML. */
  String schema();
}
