package dev.drover.connection;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;

/** A URL of a host and a path, with no sign-in and no options in it. */
public final class PlainUrl {
  private PlainUrl() {}

  public static Optional<String> problemWith(String url, String example) {
    try {
      URI parsed = new URI(url);
      if (parsed.getHost() != null
          && parsed.getRawUserInfo() == null
          && parsed.getRawQuery() == null
          && parsed.getRawFragment() == null
          && parsed.getPort() <= 0xFFFF) {
        return Optional.empty();
      }
    } catch (URISyntaxException malformed) {
      // Its message would repeat the URL.
    }
    return Optional.of(
        "Expected a URL such as %s, with no ? and no @. The user and secrets have keys of their own."
            .formatted(example));
  }

  public static String addressOf(String url) {
    return url.replaceFirst("/*(\\?.*)?$", "");
  }
}
