package dev.drover.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Json;
import dev.drover.testing.Drover;
import dev.drover.testing.Instance;
import dev.drover.testing.Processes;
import dev.drover.testing.Repository;
import io.restassured.specification.RequestSpecification;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jose4j.jws.JsonWebSignature;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SignInIT {
  private final KeyPair provider = keys();
  private Instance instance;

  private static KeyPair keys() {
    return Processes.unchecked(() -> KeyPairGenerator.getInstance("RSA").generateKeyPair());
  }

  static Map<String, String> withATokenForEachRole() {
    Map<String, String> environment = Repository.H2.fresh();
    environment.putAll(
        Map.of(
            "DROVER_TOKEN_VIEWER",
            "token-v",
            "DROVER_TOKEN_OPERATOR",
            "token-o",
            "DROVER_TOKEN_ADMIN",
            "token-a"));
    return environment;
  }

  @BeforeAll
  void start() {
    Map<String, String> environment = withATokenForEachRole();
    environment.putAll(
        Map.of(
            "DROVER_RETENTION",
            "2s",
            "QUARKUS_OIDC_TOKEN_AUDIENCE",
            "drover",
            "QUARKUS_OIDC_PUBLIC_KEY",
            Base64.getEncoder().encodeToString(provider.getPublic().getEncoded())));
    instance = new Instance(environment);
    as("token-a")
        .body(
            "{kind: task, id: t, steps: [{id: read, type: provider, file: a.csv}]}".getBytes(UTF_8))
        .put("/api/objects/t")
        .then()
        .statusCode(201);
  }

  @AfterAll
  void stop() {
    assertThat(instance.log()).doesNotContain("token-");
    instance.close();
  }

  private RequestSpecification as(String token) {
    return instance.request().header("Authorization", "Bearer " + token);
  }

  private static String signed(KeyPair keys, String role, long secondsLeft) {
    return signed(keys, Map.of("aud", "drover", "groups", List.of(role)), secondsLeft);
  }

  private static String signed(KeyPair keys, Map<String, Object> given, long secondsLeft) {
    long now = Instant.now().getEpochSecond();
    Map<String, Object> claims = new HashMap<>(given);
    claims.putAll(
        Map.of(
            "sub",
            "1",
            "preferred_username",
            "steward",
            "iat",
            now - 7200,
            "exp",
            now + secondsLeft));
    JsonWebSignature token = new JsonWebSignature();
    token.setAlgorithmHeaderValue("RS256");
    token.setKey(keys.getPrivate());
    token.setPayload(Json.write(claims));
    return Processes.unchecked(token::getCompactSerialization);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          GET, /api/objects, 401 200 200 200
          GET, /q/metrics, 401 200 200 200
          GET, /q/health, 401 200 200 200
          GET, /q/health/live, 200 200 200 200
          GET, /q/health/live/../../metrics, 401 200 200 200
          POST, /api/tasks/t/runs, 401 403 202 202
          POST, /api/runs/none/cancel, 401 403 404 404
          DELETE, /api/objects/none, 401 403 403 404
          """)
  void eachRoleIncludesTheOnesBeforeIt(String method, String path, String statuses) {
    for (Stream<String> tokens :
        List.of(
            Stream.of("wrong", "token-v", "token-o", "token-a"),
            Stream.of(
                signed(keys(), "admin", 600),
                signed(provider, "viewer", 600),
                signed(provider, "operator", 600),
                signed(provider, "admin", 600)))) {
      assertThat(
              tokens
                  .map(token -> "" + as(token).request(method, path).statusCode())
                  .collect(joining(" ")))
          .isEqualTo(statuses);
    }
  }

  @Test
  void anExpiredTokenOrOneWithoutARoleGetsNothing() {
    instance
        .request()
        .get("/api/objects")
        .then()
        .statusCode(401)
        .header("WWW-Authenticate", "Bearer");
    as(signed(provider, "admin", -600)).get("/api/objects").then().statusCode(401);
    as(signed(provider, "guest", 600)).get("/api/objects").then().statusCode(403);
  }

  @Test
  void aRunNamesWhoStartedItAndGoesWhenItHasBeenKeptLongEnough() {
    JsonNode run = Drover.ok(as(signed(provider, "operator", 600)).post("/api/tasks/t/runs"));
    assertThat(run.path("startedBy").asText()).isEqualTo("steward");
    Drover.ok(
        as(signed(provider, "admin", 600))
            .contentType("application/json")
            .body("{\"kind\": \"event\", \"id\": \"signed\"}")
            .put("/api/objects/signed"));
    assertThat(
            Drover.ok(as("token-v").get("/api/objects/signed/versions"))
                .findValuesAsText("savedBy"))
        .containsExactly("steward");
    Processes.await(
        "the run to go",
        () -> as("token-v").get("/api/runs/" + run.path("id").asText()).statusCode() == 404);
  }

  @Test
  void anotherApplicationsTokenIsRefusedAndTheLogSaysWhy() {
    String foreign = signed(provider, Map.of("aud", "wiki", "groups", List.of("admin")), 600);
    String forged = signed(keys(), "admin", 600);
    as(foreign).get("/api/objects").then().statusCode(401);
    as(forged).get("/api/objects").then().statusCode(401);
    assertThat(instance.log())
        .contains("its audience is not", "its signature is not")
        .doesNotContain(foreign, forged);
  }

  @Test
  void rolesComeFromTheOneClaimAlone() {
    Map<String, Object> admin = Map.of("roles", List.of("admin"));
    String token =
        signed(
            provider,
            Map.of(
                "aud",
                "drover",
                "scope",
                "admin",
                "realm_access",
                admin,
                "resource_access",
                Map.of("drover", admin)),
            600);
    assertThat(as(token).get("/api/objects").then().statusCode(403).extract().asString())
        .contains("none of the roles");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "any"})
  void oidcWithoutAnAudienceDoesNotStart(String audience) {
    Map<String, String> environment = Repository.H2.fresh();
    environment.putAll(
        Map.of(
            "QUARKUS_OIDC_AUTH_SERVER_URL",
            "http://127.0.0.1:" + Processes.freePort(),
            "QUARKUS_OIDC_TOKEN_AUDIENCE",
            audience));
    Path log = Processes.folder("log").resolve("log");
    assertThat(
            Processes.start(Instance.command(environment, "serve"), log)
                .onExit()
                .join()
                .exitValue())
        .isNotZero();
    assertThat(Processes.read(log)).contains("QUARKUS_OIDC_TOKEN_AUDIENCE");
  }
}
