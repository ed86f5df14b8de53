package dev.drover.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.drover.definition.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jose4j.jwk.JsonWebKey;
import org.jose4j.jwk.RsaJsonWebKey;
import org.jose4j.jwk.RsaJwkGenerator;
import org.jose4j.jws.JsonWebSignature;

/**
 * An OIDC provider that signs everyone in at once, as the operator {@code steward}. It checks PKCE.
 */
public final class IdentityProvider implements AutoCloseable {
  public static final String CLIENT = "drover";
  private static final String REFRESH_TOKEN = "refresh";

  private final RsaJsonWebKey key = Processes.unchecked(() -> RsaJwkGenerator.generateJwk(2048));
  private final HttpServer server =
      Processes.unchecked(
          () -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));

  public IdentityProvider() {
    key.setKeyId("only");
    server.createContext(
        "/.well-known/openid-configuration",
        exchange ->
            reply(
                exchange,
                200,
                Map.of(
                    "issuer",
                    url(),
                    "authorization_endpoint",
                    url() + "/authorize",
                    "token_endpoint",
                    url() + "/token",
                    "jwks_uri",
                    url() + "/keys")));
    server.createContext(
        "/keys",
        exchange ->
            reply(
                exchange,
                200,
                Map.of("keys", List.of(key.toParams(JsonWebKey.OutputControlLevel.PUBLIC_ONLY)))));
    server.createContext("/authorize", IdentityProvider::authorize);
    server.createContext("/token", this::issue);
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** The code is the challenge itself, so nothing needs remembering. */
  private static void authorize(HttpExchange exchange) throws IOException {
    Map<String, String> query = form(exchange.getRequestURI().getRawQuery());
    exchange
        .getResponseHeaders()
        .set(
            "Location",
            "%s?code=%s&state=%s"
                .formatted(
                    query.get("redirect_uri"), query.get("code_challenge"), query.get("state")));
    reply(exchange, 302, Map.of());
  }

  private void issue(HttpExchange exchange) throws IOException {
    Map<String, String> form = form(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    boolean renews = REFRESH_TOKEN.equals(form.get("refresh_token"));
    String challenge =
        Base64.getUrlEncoder()
            .withoutPadding()
            .encodeToString(DigestUtils.sha256(form.getOrDefault("code_verifier", "")));
    if (renews || challenge.equals(form.get("code"))) {
      String token = signed();
      // The first token is said to expire soon, so that a client renews it.
      reply(
          exchange,
          200,
          Map.of(
              "access_token",
              token,
              "id_token",
              token,
              "refresh_token",
              REFRESH_TOKEN,
              "token_type",
              "Bearer",
              "expires_in",
              renews ? 600 : 5));
    } else {
      reply(exchange, 400, Map.of("error", "invalid_grant"));
    }
  }

  private String signed() {
    long now = Instant.now().getEpochSecond();
    JsonWebSignature token = new JsonWebSignature();
    token.setAlgorithmHeaderValue("RS256");
    token.setKeyIdHeaderValue(key.getKeyId());
    token.setKey(key.getPrivateKey());
    token.setPayload(
        Json.write(
            Map.of(
                "iss",
                url(),
                "aud",
                CLIENT,
                "sub",
                "1",
                "preferred_username",
                "steward",
                "groups",
                List.of("operator"),
                "iat",
                now,
                "exp",
                now + 600)));
    return Processes.unchecked(token::getCompactSerialization);
  }

  private static Map<String, String> form(String encoded) {
    return Stream.of(encoded.split("&"))
        .map(pair -> pair.split("=", 2))
        .collect(toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8)));
  }

  private static void reply(HttpExchange exchange, int status, Object json) throws IOException {
    byte[] body = Json.write(json).getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.getResponseHeaders().set("Access-Control-Allow-Origin", "*");
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
