package dev.drover.plan.request;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.connection.web.BaseUrl;
import dev.drover.connection.web.WebRequest;
import dev.drover.definition.Place;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A call of a connection's HTTP server, in whose texts <code>${name}</code> stands for a value. */
public record Request(
    @Nullable String path,
    @Nullable String method,
    @Nullable JsonNode query,
    @Nullable JsonNode headers,
    @Nullable JsonNode body) {
  static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}]*)}");

  public String pathOrBase() {
    return requireNonNullElse(path, "");
  }

  public void check(List<String> methods, Place place) {
    BaseUrl.checkPath(pathOrBase(), place.key("path"));
    if (method != null && !methods.contains(method.toUpperCase(Locale.ROOT))) {
      place.key("method").problem("Expected one of: " + String.join(", ", methods) + ".");
    }
    if (query != null
        && !(query.isObject()
            && query
                .valueStream()
                .allMatch(
                    value ->
                        value.isValueNode()
                            || (value.isArray()
                                && value.valueStream().allMatch(JsonNode::isValueNode))))) {
      place
          .key("query")
          .problem(
              "Expected names with values or lists of values, such as {limit: 100}. A secret"
                  + " belongs in the connection.");
    }
    WebRequest.checkHeaders(headers, JsonNode::isValueNode, place.key("headers"));
  }

  /** All that it refers to. */
  public Set<String> names() {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Stream.of(path, query, headers, body)
        .filter(Objects::nonNull)
        .forEach(part -> names.addAll(namesIn(part.toString())));
    return names;
  }

  public static List<String> namesIn(String text) {
    return REFERENCE.matcher(text).results().map(reference -> reference.group(1)).toList();
  }
}
