package dev.drover.repository;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.connection.registry.ConnectionTypes;
import dev.drover.definition.Default;
import dev.drover.definition.Heading;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import dev.drover.definition.Scalar;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.sql.Connector;
import dev.drover.sql.Database;
import dev.drover.sql.dialect.Dialect;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The way to another database: a connection, or a link to another repository. */
public record ConnectionDefinition(
    @Inline Heading heading,
    String url,
    @Nullable String user,
    @Nullable Secret password,
    @Default("true") boolean autoconnect) {
  /** The name of a value that only the environment holds. */
  @Scalar(schema = "{type: object, properties: {secret: {type: string}}, required: [secret]}")
  public record Secret(String name) {
    public static Secret parse(JsonNode node) {
      if (node.size() != 1 || !node.path("secret").asText().matches("\\w{1,100}")) {
        throw new IllegalArgumentException(
            "Write {secret: NAME}, and put the password in the variable DROVER_SECRET_NAME.");
      }
      return new Secret(node.path("secret").asText());
    }

    String reveal() {
      String variable = "DROVER_SECRET_" + name.toUpperCase(Locale.ROOT);
      String value = System.getenv(variable);
      if (value == null) {
        throw new DroverException(
            ErrorCode.SECRET_NOT_FOUND,
            "The variable " + variable + " is not set. Set it where Drover runs.");
      }
      return value;
    }
  }

  void check(Place place) {
    ConnectionTypes.problemWith(url).ifPresent(place.key("url")::problem);
    if (heading.kind().equals(ObjectKind.LINK.label()) && url.startsWith("jdbc:postgresql:")) {
      place
          .key("url")
          .problem("A link leads to another repository, and that is a MariaDB database.");
    }
  }

  /** Equal for two definitions that spell the same server and database alike. */
  public String address() {
    return ConnectionTypes.addressOf(url);
  }

  public Database database() {
    return database(Map.of());
  }

  /** For statements that users write. */
  public Database forUserSql() {
    return database(Connector.FOR_USER_SQL);
  }

  public Dialect dialect() {
    return Connector.dialectOf(url);
  }

  private Database database(Map<String, String> driverOptions) {
    String label = "the " + heading.kind() + " " + heading.id();
    if (!autoconnect) {
      throw new DroverException(
          ErrorCode.AUTOCONNECT_OFF,
          "Drover may not open " + label + ". Set its autoconnect to true.");
    }
    // It may have been saved when less was checked.
    Optional<String> problem = ConnectionTypes.problemWith(url);
    if (problem.isPresent()) {
      throw new DroverException(
          ErrorCode.INVALID_DEFINITION,
          "The url of %s cannot be used. %s".formatted(label, problem.get()));
    }
    return Connector.database(
        label, url, user, password == null ? null : password.reveal(), driverOptions);
  }
}
