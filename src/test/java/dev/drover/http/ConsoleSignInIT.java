package dev.drover.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Browser;
import dev.drover.testing.IdentityProvider;
import dev.drover.testing.Instance;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ConsoleSignInIT {
  private static IdentityProvider provider;
  private static Instance instance;

  @BeforeAll
  static void start() {
    provider = new IdentityProvider();
    Map<String, String> environment = SignInIT.withATokenForEachRole();
    environment.putAll(
        Map.of(
            "QUARKUS_OIDC_AUTH_SERVER_URL",
            provider.url(),
            "QUARKUS_OIDC_CLIENT_ID",
            IdentityProvider.CLIENT,
            "QUARKUS_OIDC_TOKEN_AUDIENCE",
            IdentityProvider.CLIENT));
    instance = new Instance(environment);
  }

  @AfterAll
  static void stop() {
    instance.close();
    provider.close();
  }

  @Test
  void onlyTheConsolesOwnFilesNeedNoSignIn() {
    assertThat(
            Stream.of("/", "/sign-in.json", "/api/caller", "/api/schema", "/assets/../api/objects")
                .map(path -> instance.request().get(path).statusCode()))
        .containsExactly(200, 200, 401, 401, 401);
  }

  @Test
  void aViewerMayCheckATaskButNotPreviewIt() {
    assertThat(
            Stream.of("check", "preview?step=a")
                .map(
                    action ->
                        instance
                            .request()
                            .header("Authorization", "Bearer token-v")
                            .post("/api/tasks/" + action)
                            .statusCode()))
        .containsExactly(200, 403);
  }

  @Test
  void theControlsFollowTheRole() {
    Browser.find().test(instance, Map.of("OIDC_URL", provider.url()), "sign-in");
  }
}
