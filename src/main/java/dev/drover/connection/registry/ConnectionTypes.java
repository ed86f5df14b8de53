package dev.drover.connection.registry;

import static java.util.stream.Collectors.joining;

import dev.drover.connection.Access;
import dev.drover.connection.ConnectionType;
import dev.drover.connection.jdbc.JdbcConnectionType;
import dev.drover.connection.mail.MailConnectionType;
import dev.drover.connection.s3.S3ConnectionType;
import dev.drover.connection.sftp.SftpConnectionType;
import dev.drover.connection.web.WebConnectionType;
import dev.drover.definition.Place;
import java.util.List;
import java.util.Optional;

/** Every kind of connection. */
public final class ConnectionTypes {
  public static final List<ConnectionType> ALL =
      List.of(
          new JdbcConnectionType(),
          new SftpConnectionType(),
          new S3ConnectionType(),
          new WebConnectionType(),
          new MailConnectionType());

  private ConnectionTypes() {}

  public static Optional<String> problemWith(String url) {
    Optional<ConnectionType> type = of(url);
    return type.isPresent()
        ? type.get().problemWith(url)
        : Optional.of(
            ALL.stream()
                .flatMap(each -> each.schemes().stream())
                .collect(
                    joining(
                        "://, ",
                        "Expected a URL that starts with one of: ",
                        "://. The user and password have keys of their own.")));
  }

  public static void check(Access access, Place place) {
    problemWith(access.url()).ifPresent(place.key("url")::problem);
    of(access.url())
        .ifPresent(
            type -> {
              access.specialKeys().stream()
                  .filter(key -> !type.specialKeys().contains(key))
                  .forEach(
                      key ->
                          place
                              .key(key)
                              .problem(
                                  "This is not for a url that starts with %s. Remove it."
                                      .formatted(access.url().replaceFirst("(?s):.*", ":"))));
              type.check(access, place);
            });
  }

  public static String addressOf(String url) {
    return of(url).map(type -> type.addressOf(url)).orElse(url);
  }

  public static Optional<ConnectionType> of(String url) {
    return ALL.stream()
        .filter(type -> type.schemes().stream().anyMatch(scheme -> url.startsWith(scheme + ":")))
        .findFirst();
  }
}
