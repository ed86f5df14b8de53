package dev.drover.connection.mail;

import static java.util.Objects.requireNonNullElse;

import dev.drover.connection.Access;
import dev.drover.connection.ConnectionKind;
import dev.drover.connection.ConnectionType;
import dev.drover.connection.PlainUrl;
import dev.drover.definition.Place;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An SMTP server. */
public final class MailConnectionType implements ConnectionType {
  @Override
  public List<String> schemes() {
    return List.of("smtp", "smtps");
  }

  @Override
  public ConnectionKind kind() {
    return ConnectionKind.MAIL;
  }

  @Override
  public Set<String> specialKeys() {
    return Set.of("from");
  }

  @Override
  public Optional<String> problemWith(String url) {
    return PlainUrl.problemWith(url, "smtp://host:587");
  }

  @Override
  public String addressOf(String url) {
    return PlainUrl.addressOf(url);
  }

  @Override
  public void check(Access access, Place place) {
    Mailer.checkAddress(requireNonNullElse(access.from(), ""), place.key("from"));
    if ((access.user() == null) != (access.password() == null)) {
      place
          .key(access.user() == null ? "user" : "password")
          .problem("Give both user and password, or neither.");
    }
  }

  @Override
  public String test(String label, Access access, Path scratchFile) {
    boolean hasSignIn = new Mailer(label, access).connect();
    if (access.user() == null) {
      return "The mail server answers.";
    }
    return hasSignIn
        ? "The mail server answers, and takes the password."
        : "The mail server answers. It offers no sign-in, so the password was not tried.";
  }
}
