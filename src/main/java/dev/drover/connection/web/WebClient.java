package dev.drover.connection.web;

import dev.drover.connection.Access;
import dev.drover.connection.RetryLimit;
import dev.drover.connection.RetryPauses;
import dev.drover.record.DroverException;
import dev.drover.record.Values;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Calls one connection's server: signs in, retries what may pass, and goes nowhere outside its URL.
 */
public final class WebClient {
  private static final int MOST_REDIRECTS = 5;
  private static final int MOST_SHOWN_CHARACTERS = 500;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

  private final String label;
  private final BaseUrl base;
  private final SignIn signIn;
  private final RetryLimit retries;

  public WebClient(String label, Access access, RetryLimit retries) {
    this.label = label;
    this.base = new BaseUrl(URI.create(access.url()));
    this.signIn = new SignIn(label, access, retries.failure());
    this.retries = retries;
  }

  public BaseUrl base() {
    return base;
  }

  /** Gives any reply that trying again would not change. Its body is in the file. */
  public WebReply send(WebRequest request, Path body) {
    WebReply reply = sendAsItIs(request, body);
    for (int redirects = 0; REDIRECTS.contains(reply.status()); redirects++) {
      WebRequest sent = reply.request();
      Optional<String> location = reply.headers().firstValue("Location");
      if (reply.status() == 303 && !sent.method().equals("GET")) {
        // It is done, and this is where the result is.
        return reply;
      } else if (location.isEmpty()
          || redirects == MOST_REDIRECTS
          || (reply.status() < 307 && !sent.method().equals("GET"))) {
        throw refusal(reply);
      }
      reply = sendAsItIs(sent.at(follow(sent, location.get(), "redirects")), body);
    }
    return reply;
  }

  /** As {@link #send}, and fails for any reply but a success. */
  public WebReply require(WebRequest request, Path body) {
    WebReply reply = send(request, body);
    if (!reply.isSuccess()) {
      throw refusal(reply);
    }
    return reply;
  }

  /** Fetches what a 303 points to. */
  public WebReply resultOf(WebReply seeOther) {
    WebRequest sent = seeOther.request();
    String location =
        seeOther.headers().firstValue("Location").orElseThrow(() -> refusal(seeOther));
    return require(
        new WebRequest("GET", follow(sent, location, "redirects"), sent.headers(), null),
        seeOther.body());
  }

  /** Posts to a webhook. Its path is often its key, so a failure does not show that. */
  public void notify(String path, String json, Path body) {
    WebRequest request = new WebRequest("POST", base.under(path).orElseThrow(), Map.of(), json);
    try {
      WebReply reply = send(request, body);
      if (!reply.isSuccess() && reply.status() != 303) {
        throw refusal(reply);
      }
    } catch (DroverException e) {
      throw new DroverException(e.code(), e.getMessage().replace(request.describe(), "A POST"));
    }
  }

  /** Takes a verb for what the server does, such as "links". */
  public URI follow(WebRequest from, String link, String does) {
    return base.follow(from.uri(), link)
        .orElseThrow(
            () ->
                new DroverException(
                    retries.failure(),
                    "%s on %s %s to %s, which is outside the connection's url. Drover does not go there: if it should, change that url."
                        .formatted(
                            from.describe(),
                            label,
                            does,
                            Values.quote(signIn.hide(link.replaceFirst("(?s)[?#].*", ""))))));
  }

  /** It follows no redirect. */
  WebReply sendAsItIs(WebRequest request, Path body) {
    WebReply reply = retrying(request, () -> headersFor(request, body), body);
    return reply.status() == 401 && signIn.dropToken()
        ? retrying(request, () -> headersFor(request, body), body)
        : reply;
  }

  private Map<String, String> headersFor(WebRequest request, Path body) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.put("Accept", request.accepted());
    if (request.body() != null) {
      headers.put("Content-Type", "application/json");
    }
    headers.putAll(signIn.headers(forToken -> retrying(forToken, forToken::headers, body)));
    headers.putAll(request.headers());
    return headers;
  }

  private WebReply retrying(WebRequest request, Supplier<Map<String, String>> headers, Path body) {
    RetryPauses pauses = new RetryPauses(retries);
    while (true) {
      try {
        WebReply reply = Transfer.of(request, headers.get(), body, retries.stopCheck());
        if (!reply.mayPass()) {
          return reply;
        } else if (!pauses.waitAtLeast(reply.retryAfter())) {
          throw refusal(reply);
        }
      } catch (IOException e) {
        boolean isUntrusted = ExceptionUtils.indexOfType(e, CertificateException.class) >= 0;
        if (DroverException.isDiskFull(e) || isUntrusted || !pauses.waitAtLeast(Duration.ZERO)) {
          throw new DroverException(
              retries.failure(),
              "%s on %s got no whole reply: %s. %s"
                  .formatted(
                      request.describe(),
                      label,
                      e instanceof ConnectException
                          ? "the server cannot be reached"
                          : signIn.hide(ExceptionUtils.getRootCauseMessage(e)),
                      isUntrusted
                          ? "Check that its certificate names that host, and that Java knows its"
                              + " certificate authority."
                          : "Check its url, and that the server is up."),
              e);
        }
      }
    }
  }

  /** The text without the secrets that the server has been sent. */
  public String hide(String text) {
    return signIn.hide(text);
  }

  /** The status and the start of the reply, on one line. */
  public String describe(WebReply reply) {
    String text = signIn.hide(reply.start()).replaceAll("[\\s\\p{Cc}]+", " ").strip();
    return reply.status()
        + (text.isEmpty()
            ? ""
            : ": "
                + (text.length() <= MOST_SHOWN_CHARACTERS
                    ? text
                    : text.substring(0, text.offsetByCodePoints(0, MOST_SHOWN_CHARACTERS / 2))
                        + "..."));
  }

  public DroverException webPageRefusal(WebReply reply) {
    return new DroverException(
        retries.failure(),
        "%s on %s was answered with a web page. Check the path and the connection's sign-in. It was %s"
            .formatted(reply.request().describe(), label, describe(reply)));
  }

  public DroverException refusal(WebReply reply) {
    String cure =
        reply.status() == 401 || reply.status() == 403
            ? " Check the connection's sign-in."
            : reply.retryAfter().compareTo(retries.retryFor()) > 0
                ? " It asks for a pause of %d seconds, which is more than DROVER_RETRY_FOR."
                    .formatted(reply.retryAfter().toSeconds())
                : "";
    return new DroverException(
        retries.failure(),
        "%s on %s was answered with %s.%s"
            .formatted(reply.request().describe(), label, describe(reply), cure));
  }
}
