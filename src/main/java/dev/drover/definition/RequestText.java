package dev.drover.definition;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;

/** Reads the JSON of a request into the record that describes it. */
public final class RequestText {
  private RequestText() {}

  /** No text is the same as no keys. The example is shown to a caller who sent something else. */
  public static <T> T bind(String text, Class<T> type, String example) {
    JsonNode given;
    try {
      given =
          text.isBlank()
              ? Json.object()
              : Json.MAPPER
                  .reader()
                  .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                  .readTree(text);
    } catch (JsonProcessingException e) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST, "This is not JSON. Expected " + example + ".", e);
    }
    if (!given.isObject()
        || (given.hasNonNull("parameters") && !given.get("parameters").isObject())) {
      throw new DroverException(ErrorCode.INVALID_REQUEST, "Expected " + example + ".");
    }
    Place place = Place.root();
    T request = Binder.bind(given, type, place);
    if (!place.problems().isEmpty()) {
      throw new InvalidDefinition(ErrorCode.INVALID_REQUEST, place.problems());
    }
    return request;
  }
}
