package dev.drover.connection.web;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One request and its reply, with a limit on how long the server may be silent. */
final class Transfer {
  private static final Duration MOST_SILENCE = Duration.ofSeconds(60);
  private static final int WATCH_MILLIS = 200;

  /** It follows no redirect. Some servers answer the offer of HTTP/2 with an error. */
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(10))
          .build();

  private Transfer() {}

  static WebReply of(WebRequest request, Map<String, String> headers, Path body, Runnable stopCheck)
      throws IOException {
    HttpRequest.Builder built =
        HttpRequest.newBuilder(request.uri())
            .method(
                request.method(),
                request.body() == null
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofString(request.body()));
    headers.forEach(built::header);
    Files.deleteIfExists(body);
    Future<HttpResponse<Path>> call =
        HTTP.sendAsync(built.build(), HttpResponse.BodyHandlers.ofFile(body));
    try {
      HttpResponse<Path> reply = await(call, body, stopCheck);
      return new WebReply(request, reply.statusCode(), reply.headers(), body);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    } finally {
      call.cancel(true);
    }
  }

  /** The client's own time limit ends with the headers. */
  private static HttpResponse<Path> await(
      Future<HttpResponse<Path>> call, Path body, Runnable stopCheck)
      throws IOException, ExecutionException, InterruptedException {
    long received = 0;
    for (Instant heard = Instant.now(); heard.plus(MOST_SILENCE).isAfter(Instant.now()); ) {
      try {
        return call.get(WATCH_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillGoing) {
        stopCheck.run();
        long now = body.toFile().length();
        heard = now > received ? Instant.now() : heard;
        received = now;
      }
    }
    throw new HttpTimeoutException("it was silent for " + MOST_SILENCE.toSeconds() + " seconds");
  }
}
