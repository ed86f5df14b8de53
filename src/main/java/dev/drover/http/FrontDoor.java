package dev.drover.http;

import static java.util.Objects.requireNonNullElse;

import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.settings.Limits;
import dev.drover.settings.Settings;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/**
 * With no sign-in, only programs on this machine may call: no other host, and no foreign web page.
 */
@ApplicationScoped
public class FrontDoor {
  private static final String LOOPBACK = "localhost|127(\\.\\d{1,3}){3}|\\[?::1]?";
  private static final Pattern LOOPBACK_HOST =
      Pattern.compile("(" + LOOPBACK + ")(:\\d+)?", Pattern.CASE_INSENSITIVE);

  /** Before Quarkus's own check of a body's size, which gives no reason. */
  private static final int PRIORITY = 400;

  private final long mostUploadBytes;

  FrontDoor(Settings settings) {
    this.mostUploadBytes = settings.limit().uploadBytes();
  }

  public static void requireLoopback(String host) {
    if (!host.matches(LOOPBACK)) {
      throw new DroverException(
          ErrorCode.FORBIDDEN,
          "Drover has no sign-in, so it listens on loopback only. Set QUARKUS_HTTP_HOST to"
              + " 127.0.0.1.");
    }
  }

  void install(@Observes Filters filters, @ConfigProperty(name = "quarkus.http.host") String host) {
    requireLoopback(host);
    filters.register(this::admit, PRIORITY);
  }

  private void admit(RoutingContext context) {
    context.response().putHeader("X-Content-Type-Options", "nosniff");
    DroverException refusal = refusalOf(context.request());
    if (refusal == null) {
      context.next();
      return;
    }
    ProblemReply problem = ProblemReply.of(refusal);
    context
        .response()
        .setStatusCode(problem.status())
        .putHeader("Content-Type", ProblemReply.MEDIA_TYPE)
        .putHeader("Connection", "close")
        .end(Json.write(problem));
  }

  private @Nullable DroverException refusalOf(HttpServerRequest request) {
    String host =
        requireNonNullElse(request.getHeader("Host"), String.valueOf(request.authority()));
    String origin = request.getHeader("Origin");
    String length = requireNonNullElse(request.getHeader("Content-Length"), "");
    if (!LOOPBACK_HOST.matcher(host).matches()
        || (origin != null && !origin.equalsIgnoreCase("http://" + host))) {
      return new DroverException(
          ErrorCode.FORBIDDEN,
          "Drover answers only at a loopback address, and to no page from elsewhere.");
    } else if (length.matches("\\d{1,18}") && Long.parseLong(length) > mostUploadBytes) {
      return new DroverException(
          ErrorCode.LIMIT_EXCEEDED,
          "An upload may have %d bytes at most. %s"
              .formatted(mostUploadBytes, Limits.raise("UPLOAD_BYTES")));
    }
    return null;
  }
}
