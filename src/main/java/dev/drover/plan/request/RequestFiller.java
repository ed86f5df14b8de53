package dev.drover.plan.request;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.drover.connection.web.BaseUrl;
import dev.drover.connection.web.WebRequest;
import dev.drover.definition.Json;
import dev.drover.record.BadValue;
import dev.drover.record.Values;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts values into a request, each encoded for its place. A query parameter, header or member that
 * refers to a null is left out. It throws {@link BadValue} for one that cannot stand in its place.
 */
public record RequestFiller(Request request, Function<String, @Nullable Object> values) {
  /** Joins the conditions of a filter. */
  private static final Pattern CONJUNCTION = Pattern.compile("(?i)\\sand\\s|&&");

  public WebRequest fill(BaseUrl base, String defaultMethod) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    entries(request.headers())
        .forEach(
            header ->
                fill(header.getValue().asText(), RequestFiller::headerValue)
                    .ifPresent(value -> headers.put(header.getKey(), value)));
    String path =
        fill(request.pathOrBase(), RequestFiller::pathPart).orElseThrow(() -> unfitForPath(""));
    String query =
        entries(request.query())
            .flatMap(
                entry ->
                    (entry.getValue().isArray()
                            ? entry.getValue().valueStream()
                            : Stream.of(entry.getValue()))
                        .filter(value -> !value.isNull())
                        .flatMap(
                            value ->
                                fill(
                                    value.isNumber()
                                        ? value.decimalValue().toPlainString()
                                        : value.asText(),
                                    UnaryOperator.identity())
                                    .stream())
                        .map(value -> BaseUrl.encode(entry.getKey()) + "=" + BaseUrl.encode(value)))
            .collect(joining("&"));
    return new WebRequest(
        requireNonNullElse(request.method(), defaultMethod).toUpperCase(Locale.ROOT),
        base.under(query.isEmpty() ? path : path + (path.contains("?") ? "&" : "?") + query)
            .orElseThrow(() -> unfitForPath(path)),
        headers,
        request.body() == null
            ? null
            : body(request.body(), headers.getOrDefault("Content-Type", "")));
  }

  private static Stream<Map.Entry<String, JsonNode>> entries(@Nullable JsonNode object) {
    return Stream.ofNullable(object).flatMap(JsonNode::propertyStream);
  }

  private Optional<String> fill(String template, UnaryOperator<String> encode) {
    List<String> names = Request.namesIn(template);
    List<String> absent = names.stream().filter(name -> values.apply(name) == null).toList();
    if (!absent.isEmpty()
        && (absent.size() < names.size() || CONJUNCTION.matcher(template).find())) {
      throw BadValue.of(
          template,
          "has no value for ${%s}, and leaving it out would drop the rest of it too. Give that a value, or a place of its own."
              .formatted(absent.get(0)));
    }
    return !absent.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Request.REFERENCE
                .matcher(template)
                .replaceAll(
                    reference ->
                        Matcher.quoteReplacement(
                            encode.apply(
                                Values.text(requireNonNull(values.apply(reference.group(1))))))));
  }

  /** Without it, the request would be about the whole collection. */
  private static String pathPart(String value) {
    if (value.isBlank() || value.equals(".")) {
      throw unfitForPath(value);
    }
    return BaseUrl.encode(value);
  }

  private static BadValue unfitForPath(String value) {
    return BadValue.of(
        value, "cannot stand in the request's path, which would then lead elsewhere. Correct it.");
  }

  private static String headerValue(String value) {
    if (!WebRequest.fitsHeader(value)) {
      throw BadValue.of(
          value, "cannot stand in a header, which takes one line of ASCII text. Correct it.");
    }
    return value;
  }

  private String body(JsonNode template, String type) {
    if (!template.isTextual()) {
      return Json.write(json(template).orElseGet(Json::object));
    }
    UnaryOperator<String> encode =
        type.contains("xml")
            ? value ->
                value
                    .replace("&", "&amp;")
                    .replace("<", "&lt;")
                    .replace(">", "&gt;")
                    .replace("\"", "&quot;")
                    .replace("'", "&apos;")
            : type.contains("urlencoded")
                ? BaseUrl::encode
                : value -> new String(JsonStringEncoder.getInstance().quoteAsString(value));
    return fill(template.asText(), encode).orElseThrow();
  }

  /** A text that is only a reference to a number or boolean becomes that. */
  private Optional<JsonNode> json(JsonNode template) {
    if (template.isObject()) {
      ObjectNode filled = Json.object();
      template
          .properties()
          .forEach(
              member ->
                  json(member.getValue()).ifPresent(value -> filled.set(member.getKey(), value)));
      return Optional.of(filled);
    } else if (template.isArray()) {
      return Optional.of(
          Json.MAPPER
              .createArrayNode()
              .addAll(template.valueStream().flatMap(item -> json(item).stream()).toList()));
    } else if (!template.isTextual()) {
      return Optional.of(template);
    }
    Matcher whole = Request.REFERENCE.matcher(template.asText());
    Object value = whole.matches() ? values.apply(whole.group(1)) : null;
    return value instanceof Number || value instanceof Boolean
        ? Optional.of(Json.MAPPER.valueToTree(value))
        : fill(template.asText(), UnaryOperator.identity())
            .map(Json.MAPPER.getNodeFactory()::textNode);
  }
}
