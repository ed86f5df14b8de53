package dev.drover.connection;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Json;
import dev.drover.definition.Place;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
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

  /** With the values of its variables, as far as those are set. */
  public Access filled() {
    return new Access(
        Variables.fill(url),
        user == null ? null : Variables.fill(user),
        password,
        privateKey,
        hostKey,
        region,
        endpoint == null ? null : Variables.fill(endpoint),
        token,
        oauth2,
        headers,
        from);
  }

  /** The names of the environment variables that it uses. */
  public List<String> variables() {
    return Stream.of(url, user, endpoint)
        .filter(Objects::nonNull)
        .flatMap(Variables::in)
        .distinct()
        .toList();
  }

  /** Notes a problem for each variable in a key that takes none. */
  public void checkVariables(Place place) {
    JsonNode keys = Json.MAPPER.valueToTree(this);
    for (String key : specialKeys()) {
      if (!key.equals("endpoint")
          && Variables.in(keys.path(key).toString()).findAny().isPresent()) {
        place
            .key(key)
            .problem(
                "Only url, user and endpoint may hold ${env.NAME}. Write the value, or for a header"
                    + " use {secret: NAME}.");
      }
    }
  }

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
