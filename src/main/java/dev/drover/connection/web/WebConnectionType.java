package dev.drover.connection.web;

import dev.drover.connection.Access;
import dev.drover.connection.ConnectionKind;
import dev.drover.connection.ConnectionType;
import dev.drover.connection.PlainUrl;
import dev.drover.connection.RetryLimit;
import dev.drover.connection.Secret;
import dev.drover.definition.Place;
import dev.drover.record.ErrorCode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An HTTP server: a REST API, a webhook, or a place for files. */
public final class WebConnectionType implements ConnectionType {
  private static final String EXAMPLE = "https://host/base";

  @Override
  public List<String> schemes() {
    return List.of("https", "http");
  }

  @Override
  public ConnectionKind kind() {
    return ConnectionKind.WEB;
  }

  @Override
  public Set<String> specialKeys() {
    return Set.of("token", "oauth2", "headers");
  }

  @Override
  public Optional<String> problemWith(String url) {
    return PlainUrl.problemWith(url, EXAMPLE);
  }

  @Override
  public String addressOf(String url) {
    return PlainUrl.addressOf(url);
  }

  @Override
  public void check(Access access, Place place) {
    if (Stream.of(
                access.user() != null || access.password() != null,
                access.token() != null,
                access.oauth2() != null)
            .filter(given -> given)
            .count()
        > 1) {
      place
          .key(access.oauth2() == null ? "token" : "oauth2")
          .problem("Give one way to sign in: user and password, token, or oauth2.");
    }
    if (access.oauth2() != null
        && (!access.oauth2().tokenUrl().matches("https?://.*")
            || problemWith(access.oauth2().tokenUrl()).isPresent())) {
      place
          .key("oauth2")
          .key("tokenUrl")
          .problem("Expected a URL such as https://host/token, with no ? and no @.");
    }
    WebRequest.checkHeaders(
        access.headers(),
        value -> value.isValueNode() || Secret.in(value).isPresent(),
        place.key("headers"));
  }

  /**
   * Many APIs have nothing at their base, so only a refused sign-in or a server's error is a
   * failure.
   */
  @Override
  public String test(String label, Access access, Path scratchFile) {
    WebClient client = new WebClient(label, access, RetryLimit.once(ErrorCode.SOURCE_UNAVAILABLE));
    WebRequest request = WebRequest.get(client.base().uri());
    WebReply reply = client.sendAsItIs(request, scratchFile);
    if (reply.status() == 401 || reply.status() == 403) {
      throw client.refusal(reply);
    }
    return "The server answers, with the status %d.".formatted(reply.status());
  }
}
