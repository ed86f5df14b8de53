package dev.drover.repository;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.drover.connection.ConnectionKind;
import dev.drover.connection.mail.Mailer;
import dev.drover.connection.web.BaseUrl;
import dev.drover.definition.Heading;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A named event, which tasks raise and wait for. */
public record EventDefinition(
    @Inline Heading heading, @JsonProperty("notify") List<Receiver> receivers) {
  /** A webhook, or with addresses a mail. */
  public record Receiver(String connection, @Nullable String path, List<String> to) {}

  /** Gives the connections that it uses. */
  Set<String> check(Catalog catalog, Place place) {
    for (int number = 0; number < receivers.size(); number++) {
      Receiver receiver = receivers.get(number);
      Place here = place.key("notify").index(number);
      if (catalog.expectConnection(
          receiver.connection(), here.key("connection"), ConnectionKind.WEB, ConnectionKind.MAIL)) {
        check(receiver, catalog.connection(receiver.connection()), here);
      }
    }
    return receivers.stream().map(Receiver::connection).collect(Collectors.toSet());
  }

  private static void check(Receiver receiver, ConnectionDefinition connection, Place place) {
    if (connection.is(ConnectionKind.MAIL)) {
      if (receiver.to().isEmpty() || receiver.path() != null) {
        place.key("to").problem("A mail has a list of addresses, and no path.");
      }
      IntStream.range(0, receiver.to().size())
          .forEach(
              number ->
                  Mailer.checkAddress(receiver.to().get(number), place.key("to").index(number)));
    } else if (!receiver.to().isEmpty()) {
      place.key("to").problem("This is for mail. A webhook has a path.");
    } else {
      BaseUrl.checkPath(requireNonNullElse(receiver.path(), ""), place.key("path"));
    }
  }
}
