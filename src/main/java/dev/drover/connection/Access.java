package dev.drover.connection;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where an outside system is, and how to sign in there. Its URL says which of the other keys apply.
 */
public record Access(
    String url,
    @Nullable String user,
    @Nullable Secret password,
    @Nullable Secret privateKey,
    @Nullable String hostKey,
    @Nullable String region,
    @Nullable String endpoint,
    @Nullable Secret token,
    @Nullable OAuth2 oauth2,
    @Nullable JsonNode headers,
    @Nullable String from) {

  /** The client credentials grant. */
  public record OAuth2(
      String tokenUrl, String clientId, Secret clientSecret, @Nullable String scope) {}

  /** The keys that are given, of those that not every connection has. */
  public Set<String> specialKeys() {
    Map<String, Boolean> given =
        new TreeMap<>(
            Map.of(
                "privateKey",
                privateKey != null,
                "hostKey",
                hostKey != null,
                "region",
                region != null,
                "endpoint",
                endpoint != null,
                "token",
                token != null,
                "oauth2",
                oauth2 != null,
                "headers",
                headers != null,
                "from",
                from != null));
    given.values().removeIf(isGiven -> !isGiven);
    return given.keySet();
  }
}
