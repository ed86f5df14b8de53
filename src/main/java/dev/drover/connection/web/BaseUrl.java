package dev.drover.connection.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.drover.definition.Place;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A connection's URL, and the addresses that lie under it. */
public record BaseUrl(URI uri) {
  /** Some servers read these as a step up, after they have decoded the path. */
  private static final Pattern STEP_UP = Pattern.compile("(?s)(.*[/\\\\])?\\.\\.([/\\\\;].*)?");

  /** What a link may hold that Java's URI does not take. */
  private static final Pattern UNESCAPED =
      Pattern.compile("[^\\x21-\\x7E]+|[\"<>\\\\^`{|}]|%(?!\\p{XDigit}{2})");

  /** A value as one part of a path or query. */
  public static String encode(String value) {
    return URLEncoder.encode(value, UTF_8).replace("+", "%20").replace("*", "%2A");
  }

  private static URI parse(String text) throws URISyntaxException {
    return new URI(UNESCAPED.matcher(text).replaceAll(part -> encode(part.group())));
  }

  /** Takes a path as a definition gives it. */
  public static void checkPath(String path, Place place) {
    if (path.matches("(?s)([A-Za-z][\\w+.-]*:)?//.*")
        || new BaseUrl(URI.create("http://host/base")).under(path).isEmpty()) {
      place.problem(
          "Expected a path under the connection's url, such as items. Only a connection names a"
              + " host.");
    }
  }

  /**
   * Takes a path, whose values are encoded already, and perhaps a query. Empty if it leads outside.
   */
  public Optional<URI> under(String path) {
    try {
      String glue =
          path.isEmpty() || path.startsWith("?")
              ? uri.toString()
              : uri.toString().replaceFirst("/*$", "/");
      return Optional.of(parse(glue + path.replaceFirst("^/+", ""))).filter(this::holds);
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  /** Where a link or redirect in the reply to {@code from} leads. Empty if that is outside. */
  public Optional<URI> follow(URI from, String link) {
    try {
      URI start =
          from.getRawPath().isEmpty()
              ? parse(from.toString().replaceFirst("(\\?|$)", "/$1"))
              : from;
      // Java would take the last part off the path.
      URI next =
          link.startsWith("?")
              ? parse(start.toString().replaceFirst("[?#].*", "") + link)
              : start.resolve(parse(link.strip()));
      return Optional.of(next).filter(this::holds);
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  private boolean holds(URI other) {
    return uri.getScheme().equalsIgnoreCase(other.getScheme())
        && uri.getHost().equalsIgnoreCase(other.getHost())
        && portOf(uri) == portOf(other)
        && other.getRawUserInfo() == null
        && (partsOf(other) + "/").startsWith(partsOf(uri).replaceFirst("/*$", "/"))
        && !STEP_UP.matcher(other.getPath()).matches();
  }

  /** Its path, decoded but for an encoded slash, which parts nothing. */
  private static String partsOf(URI uri) {
    return URLDecoder.decode(
        uri.getRawPath().replace("+", "%2B").replaceAll("(?i)%2F", "%252F"), UTF_8);
  }

  private static int portOf(URI uri) {
    return uri.getPort() >= 0
        ? uri.getPort()
        : uri.getScheme().equalsIgnoreCase("https") ? 443 : 80;
  }

  /** That query parameter's value, still encoded. */
  public static Optional<String> valueIn(URI uri, String name) {
    String own = encode(name) + "=";
    return pairsOf(uri)
        .filter(pair -> pair.startsWith(own))
        .map(pair -> pair.substring(own.length()))
        .findFirst();
  }

  private static Stream<String> pairsOf(URI uri) {
    return Stream.ofNullable(uri.getRawQuery()).flatMap(query -> Stream.of(query.split("&")));
  }

  /** With that query parameter, in place of any of its name. */
  public static URI with(URI uri, String name, String value) {
    String own = encode(name) + "=";
    return URI.create(
        uri.toString().replaceFirst("[?#].*", "")
            + Stream.concat(
                    pairsOf(uri).filter(pair -> !pair.startsWith(own)),
                    Stream.of(own + encode(value)))
                .collect(joining("&", "?", "")));
  }
}
