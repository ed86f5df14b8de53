package dev.drover.connection.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.connection.Access;
import dev.drover.connection.Secret;
import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The headers that a connection adds to each request, and the secrets in them. */
final class SignIn {
  private static final Duration RENEWAL_MARGIN = Duration.ofSeconds(10);

  /** Sends a request to the OAuth server, with no header but its own. */
  interface TokenServer {
    WebReply ask(WebRequest request);
  }

  private final String label;
  private final Access access;
  private final ErrorCode failure;
  private final Set<String> secrets = new LinkedHashSet<>();
  private @Nullable String token;
  private Instant expiry = Instant.MAX;

  SignIn(String label, Access access, ErrorCode failure) {
    this.label = label;
    this.access = access;
    this.failure = failure;
  }

  Map<String, String> headers(TokenServer server) {
    Map<String, String> headers = new HashMap<>();
    Stream.ofNullable(access.headers())
        .flatMap(JsonNode::propertyStream)
        .forEach(
            header ->
                headers.put(
                    header.getKey(),
                    Secret.in(header.getValue())
                        .map(this::reveal)
                        .orElseGet(header.getValue()::asText)
                        .strip()));
    if (access.token() != null) {
      headers.put("Authorization", "Bearer " + reveal(access.token()).strip());
    } else if (access.oauth2() != null) {
      if (token == null || Instant.now().isAfter(expiry)) {
        renew(access.oauth2(), server);
      }
      headers.put("Authorization", "Bearer " + token);
    } else if (access.user() != null || access.password() != null) {
      headers.put(
          "Authorization",
          basic(
              requireNonNullElse(access.user(), ""),
              access.password() == null ? "" : reveal(access.password())));
    }
    if (!headers.values().stream().allMatch(WebRequest::fitsHeader)) {
      throw new DroverException(
          failure,
          "A secret of %s cannot be sent in a header, since it is not one line of ASCII text."
              .formatted(label));
    }
    return headers;
  }

  /** False if there is no token that another could replace. */
  boolean dropToken() {
    token = null;
    return access.oauth2() != null;
  }

  String hide(String text) {
    return Secret.hide(secrets, text);
  }

  private String reveal(Secret secret) {
    String value = secret.reveal();
    secrets.add(value.strip());
    return value;
  }

  private String basic(String user, String password) {
    String encoded = Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    secrets.add(encoded);
    return "Basic " + encoded;
  }

  /** A server must take the client's secret in a header, but some take it only in the form. */
  private void renew(Access.OAuth2 client, TokenServer server) {
    String id = BaseUrl.encode(client.clientId());
    String secret = BaseUrl.encode(reveal(client.clientSecret()));
    String form =
        "grant_type=client_credentials"
            + (client.scope() == null ? "" : "&scope=" + BaseUrl.encode(client.scope()));
    WebReply reply =
        server.ask(tokenRequest(client, form, Map.of("Authorization", basic(id, secret))));
    if (reply.status() / 100 == 4) {
      reply =
          server.ask(
              tokenRequest(
                  client, form + "&client_id=" + id + "&client_secret=" + secret, Map.of()));
    }
    JsonNode given = reply.isSuccess() ? parse(reply) : Json.object();
    if (!given.path("access_token").isTextual()) {
      // A reply that succeeded may hold a token under another name.
      throw new DroverException(
          failure,
          "The tokenUrl of %s gave no access_token, with the status %d%s. Check clientId, clientSecret and scope."
              .formatted(
                  label,
                  reply.status(),
                  reply.isSuccess() ? "" : ": " + Values.quote(hide(reply.start()))));
    }
    token = given.path("access_token").asText();
    secrets.add(token);
    Duration life =
        Duration.ofSeconds(
            Math.min(given.path("expires_in").asLong(Integer.MAX_VALUE), Integer.MAX_VALUE));
    expiry =
        Instant.now().plus(life).minus(Collections.min(List.of(RENEWAL_MARGIN, life.dividedBy(2))));
  }

  private static WebRequest tokenRequest(
      Access.OAuth2 client, String form, Map<String, String> more) {
    Map<String, String> headers = new HashMap<>(more);
    headers.putAll(
        Map.of("Content-Type", "application/x-www-form-urlencoded", "Accept", "application/json"));
    return new WebRequest("POST", URI.create(client.tokenUrl()), headers, form);
  }

  private static JsonNode parse(WebReply reply) {
    try {
      return Json.MAPPER.readTree(reply.body().toFile());
    } catch (IOException noJson) {
      return Json.object();
    }
  }
}
