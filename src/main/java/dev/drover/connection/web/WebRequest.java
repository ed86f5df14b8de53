package dev.drover.connection.web;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Place;
import java.net.URI;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One call of an HTTP server. */
public record WebRequest(
    String method, URI uri, Map<String, String> headers, @Nullable String body, String accepted) {
  private static final Pattern NAME =
      Pattern.compile(
          "(?i)(?!(connection|content-length|expect|host|upgrade|transfer-encoding)$)[\\w!#$%&'*+.^`|~-]+");

  public WebRequest(String method, URI uri, Map<String, String> headers, @Nullable String body) {
    this(method, uri, headers, body, "*/*");
  }

  /** Unless a header says otherwise. */
  public WebRequest accepting(String mediaType) {
    return new WebRequest(method, uri, headers, body, mediaType + ", */*;q=0.5");
  }

  public static WebRequest get(URI uri) {
    return new WebRequest("GET", uri, Map.of(), null);
  }

  public WebRequest at(URI other) {
    return new WebRequest(method, other, headers, body, accepted);
  }

  public static boolean fitsHeader(String value) {
    return value
        .chars()
        .allMatch(character -> character == '\t' || (character >= ' ' && character < 0x7F));
  }

  /** Takes the {@code headers} of a definition. */
  public static void checkHeaders(
      @Nullable JsonNode headers, Predicate<JsonNode> isValue, Place place) {
    if (headers == null) {
      return;
    }
    if (!headers.isObject()) {
      place.problem("Expected names with values, such as {Accept-Language: en}.");
    }
    for (Map.Entry<String, JsonNode> header : headers.properties()) {
      if (!NAME.matcher(header.getKey()).matches()) {
        place.key(header.getKey()).problem("No header of this name can be set.");
      } else if (!isValue.test(header.getValue())
          || header.getValue().isNull()
          || !fitsHeader(header.getValue().asText())) {
        place.key(header.getKey()).problem("Expected one line of ASCII text.");
      }
    }
  }

  /** Without the query, in which a server's links may have a key. */
  public String describe() {
    return method + " " + (uri.getRawPath().isEmpty() ? "/" : uri.getRawPath());
  }
}
