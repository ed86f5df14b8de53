package dev.drover.connection.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.drover.connection.Access;
import dev.drover.connection.Secret;
import dev.drover.definition.Place;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.UnsupportedEncodingException;
import java.net.URI;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.angus.mail.smtp.SMTPTransport;

/** Sends plain text through one connection. */
public record Mailer(String label, Access access) {
  private static final String TIMEOUT_MILLIS = "10000";

  private interface Work {
    void with(Session session, Transport transport) throws MessagingException;
  }

  public static void checkAddress(String address, Place place) {
    try {
      new InternetAddress(address, true).validate();
    } catch (AddressException e) {
      place.problem("Expected one mail address, such as loads@example.com.");
    }
  }

  /** Whether the server has a sign-in. One without is sent no password. */
  boolean connect() {
    AtomicBoolean hasSignIn = new AtomicBoolean();
    connected(
        (session, transport) ->
            hasSignIn.set(
                transport instanceof SMTPTransport smtp && smtp.supportsExtension("AUTH")));
    return hasSignIn.get();
  }

  /** A name is only encoded for the header if it is given apart. */
  private static InternetAddress addressOf(String text) throws MessagingException {
    InternetAddress given = new InternetAddress(text);
    try {
      return new InternetAddress(given.getAddress(), given.getPersonal(), UTF_8.name());
    } catch (UnsupportedEncodingException e) {
      throw new IllegalStateException(e);
    }
  }

  public void send(String to, String subject, String text) {
    connected(
        (session, transport) -> {
          MimeMessage message = new MimeMessage(session);
          message.setFrom(addressOf(requireNonNull(access.from())));
          message.setRecipient(Message.RecipientType.TO, addressOf(to));
          message.setSubject(subject, UTF_8.name());
          message.setText(text, UTF_8.name());
          message.setHeader("Auto-Submitted", "auto-generated");
          transport.sendMessage(message, message.getAllRecipients());
        });
  }

  private void connected(Work work) {
    URI url = URI.create(access.url());
    String password = access.password() == null ? null : access.password().reveal();
    boolean isTls = url.getScheme().equals("smtps");
    boolean isLocal = url.getHost().matches("localhost|127(\\.\\d+){3}|\\[::1]");
    Properties settings = new Properties();
    Map.of(
            "ssl.enable",
            String.valueOf(isTls),
            "ssl.checkserveridentity",
            "true",
            "starttls.enable",
            String.valueOf(!isLocal),
            // A password never crosses a network in the clear.
            "starttls.required",
            String.valueOf(password != null && !isTls && !isLocal),
            "connectiontimeout",
            TIMEOUT_MILLIS,
            "timeout",
            TIMEOUT_MILLIS,
            "writetimeout",
            TIMEOUT_MILLIS)
        .forEach((name, value) -> settings.setProperty("mail.smtp." + name, value));
    // Or its message ids would name this machine and its user.
    settings.setProperty("mail.from", String.valueOf(access.from()));
    Session session = Session.getInstance(settings);
    try (Transport transport = session.getTransport("smtp")) {
      transport.connect(
          url.getHost(),
          url.getPort() >= 0 ? url.getPort() : isTls ? 465 : 587,
          access.user(),
          password);
      work.with(session, transport);
    } catch (MessagingException e) {
      throw new DroverException(
          ErrorCode.TARGET_UNAVAILABLE,
          "Mail through %s failed: %s"
              .formatted(
                  label,
                  Secret.hide(
                      Stream.ofNullable(password).toList(),
                      ExceptionUtils.getRootCauseMessage(e).strip())),
          e);
    }
  }
}
