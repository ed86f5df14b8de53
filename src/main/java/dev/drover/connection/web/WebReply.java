package dev.drover.connection.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpHeaders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A server's whole answer.
 *
 * @param request the one that it answers, after any redirects
 */
public record WebReply(WebRequest request, int status, HttpHeaders headers, Path body) {
  private static final int MOST_SHOWN_BYTES = 4000;
  private static final Pattern LINK = Pattern.compile("<([^>]*)>((?:\"[^\"]*\"|[^<\"])*+)");
  private static final Pattern NEXT =
      Pattern.compile("(?i);\\s*rel\\s*=\\s*('?next\\b|\"([^\"]*\\s)?next(\\s[^\"]*)?\")");

  private static final Pattern WEB_PAGE =
      Pattern.compile(
          "(?is)\\uFEFF?\\s*+(<\\?xml[^>]*>\\s*+|<!--.*?-->\\s*+)*+<(!doctype\\s+)?html\\b");

  /** A sign-in form or a notice, as a proxy or a wrong path gives with a status of success. */
  public boolean isWebPage() {
    return !request.headers().getOrDefault("Accept", "").contains("html")
        && WEB_PAGE.matcher(start()).lookingAt();
  }

  public boolean isSuccess() {
    return status / 100 == 2;
  }

  boolean mayPass() {
    // With a pause, 409 says that an earlier request with that Idempotency-Key is still going on.
    return status == 408
        || status == 429
        || status >= 500
        || (status == 409 && headers.firstValue("Retry-After").isPresent());
  }

  public boolean isEmpty() {
    return start().isBlank();
  }

  /** It may hold a secret that the server has echoed. */
  String start() {
    try (InputStream bytes = Files.newInputStream(body)) {
      return new String(bytes.readNBytes(MOST_SHOWN_BYTES), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String mediaType() {
    return headers
        .firstValue("Content-Type")
        .orElse("")
        .replaceFirst(";.*", "")
        .strip()
        .toLowerCase(Locale.ROOT);
  }

  /** From the header {@code Link}. */
  public Optional<String> nextLink() {
    return headers.allValues("Link").stream()
        .flatMap(header -> LINK.matcher(header).results())
        .filter(link -> NEXT.matcher(link.group(2)).find())
        .map(link -> link.group(1))
        .findFirst();
  }

  /** In seconds, or as a date. Zero if there is none. */
  Duration retryAfter() {
    String given = headers.firstValue("Retry-After").orElse("0").strip();
    try {
      return given.matches("\\d{1,9}")
          ? Duration.ofSeconds(Long.parseLong(given))
          : Duration.between(
              Instant.now(), ZonedDateTime.parse(given, DateTimeFormatter.RFC_1123_DATE_TIME));
    } catch (DateTimeParseException neither) {
      return Duration.ZERO;
    }
  }
}
