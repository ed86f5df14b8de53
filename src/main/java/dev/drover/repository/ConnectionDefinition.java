package dev.drover.repository;

import static java.util.stream.Collectors.joining;

import dev.drover.connection.Access;
import dev.drover.connection.ConnectionKind;
import dev.drover.connection.RetryLimit;
import dev.drover.connection.files.FileServerType;
import dev.drover.connection.files.RemoteFolder;
import dev.drover.connection.files.RemotePaths;
import dev.drover.connection.jdbc.JdbcConnectionType;
import dev.drover.connection.registry.ConnectionTypes;
import dev.drover.connection.web.WebClient;
import dev.drover.definition.Default;
import dev.drover.definition.Heading;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.sql.Connector;
import dev.drover.sql.Database;
import dev.drover.sql.dialect.Dialect;
import java.util.Map;
import java.util.Optional;

/** The way to an outside system: a connection, or a link to another repository. */
public record ConnectionDefinition(
    @Inline Heading heading, @Inline Access access, @Default("true") boolean autoconnect) {
  void check(Place place) {
    access.checkVariables(place);
    if (unsetVariables().isPresent()) {
      // Each run checks it.
      return;
    }
    ConnectionTypes.check(access.filled(), place);
    if (heading.kind().equals(ObjectKind.LINK.label())
        && (!is(ConnectionKind.DATABASE) || url().startsWith("jdbc:postgresql:"))) {
      place
          .key("url")
          .problem("A link leads to another repository, and that is a MariaDB database.");
    }
  }

  public String url() {
    return access.filled().url();
  }

  /** Says which of its variables have no value here, if any. */
  public Optional<String> unsetVariables() {
    return Optional.of(
            access.variables().stream()
                .filter(name -> System.getenv(name) == null)
                .collect(joining(", ")))
        .filter(names -> !names.isEmpty())
        .map(names -> "Set %s where Drover runs, for %s.".formatted(names, label()));
  }

  /** Its keys, with the values of their variables. It was saved with whichever it had then. */
  public Access filled() {
    unsetVariables()
        .ifPresent(
            cure -> {
              throw new DroverException(
                  ErrorCode.VARIABLE_NOT_FOUND, "A variable has no value. " + cure);
            });
    if (!access.variables().isEmpty()) {
      Place place = Place.root();
      check(place);
      if (!place.problems().isEmpty()) {
        throw new DroverException(
            ErrorCode.INVALID_DEFINITION,
            "With the values of its variables, %s cannot be used. %s"
                .formatted(label(), place.problems().get(0)));
      }
    }
    return access.filled();
  }

  public boolean is(ConnectionKind kind) {
    return ConnectionTypes.of(url())
        .map(type -> type.kind() == kind)
        .orElse(kind == ConnectionKind.DATABASE || unsetVariables().isPresent());
  }

  /** How a message names it. */
  public String label() {
    return "the " + heading.kind() + " " + heading.id();
  }

  /** Equal for two definitions that spell the same place alike. */
  public String address() {
    if (unsetVariables().isPresent()) {
      return url();
    }
    String address = ConnectionTypes.addressOf(url());
    return ConnectionTypes.of(url()).orElse(null) instanceof FileServerType type
        ? type.realmOf(access.filled()) + " " + address
        : address;
  }

  /** Its keys, if it may be opened as one of that kind. */
  public Access open(ConnectionKind kind) {
    if (!autoconnect) {
      throw new DroverException(
          ErrorCode.AUTOCONNECT_OFF,
          "Drover may not open " + label() + ". Set its autoconnect to true.");
    }
    Access keys = filled();
    // It may have been saved when less was checked, or redefined under its users.
    Optional<String> problem =
        is(kind)
            ? ConnectionTypes.problemWith(url())
            : Optional.of("It must lead to " + kind.label() + ".");
    if (problem.isPresent()) {
      throw new DroverException(
          ErrorCode.INVALID_DEFINITION,
          "The url of %s cannot be used. %s".formatted(label(), problem.get()));
    }
    return keys;
  }

  public Database database() {
    return JdbcConnectionType.database(label(), open(ConnectionKind.DATABASE), Map.of());
  }

  /** For statements that users write. */
  public Database forUserSql() {
    return JdbcConnectionType.database(
        label(), open(ConnectionKind.DATABASE), Connector.FOR_USER_SQL);
  }

  public Dialect dialect() {
    return Connector.dialectOf(url());
  }

  public WebClient web(RetryLimit retries) {
    return new WebClient(label(), open(ConnectionKind.WEB), retries);
  }

  public RemoteFolder files(RetryLimit retries) {
    Access keys = open(ConnectionKind.FILES);
    return new RemoteFolder(
        label(), (FileServerType) ConnectionTypes.of(url()).orElseThrow(), keys, retries);
  }

  /** The same for each connection that leads to that file. */
  public String placeOf(String path) {
    return address() + "/" + RemotePaths.normal(path);
  }
}
