package dev.drover.connection.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.record.DroverException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.util.TimeValue;

/** One request and its reply, with a limit on how long the server may be silent. */
final class Transfer {
  private static final Duration MOST_SILENCE = Duration.ofSeconds(60);
  private static final int WATCH_MILLIS = 200;
  private static final int MOST_CONNECTIONS = 1000;

  private static final ExecutorService CALLS =
      Executors.newCachedThreadPool(
          BasicThreadFactory.builder().namingPattern("drover-web-%d").daemon(true).build());

  /**
   * It sends what it is given, once, and remembers nothing between connections' requests. The JDK's
   * client takes four times as long for each.
   */
  private static final CloseableHttpClient HTTP =
      HttpClients.custom()
          .useSystemProperties()
          .setUserAgent("Drover")
          .disableRedirectHandling()
          .disableAutomaticRetries()
          .disableCookieManagement()
          .disableContentCompression()
          .evictIdleConnections(TimeValue.ofSeconds(30))
          .setDefaultRequestConfig(
              RequestConfig.custom()
                  .setAuthenticationEnabled(false)
                  .setProtocolUpgradeEnabled(false)
                  .build())
          .setConnectionManager(
              PoolingHttpClientConnectionManagerBuilder.create()
                  .useSystemProperties()
                  .setMaxConnTotal(MOST_CONNECTIONS)
                  .setMaxConnPerRoute(MOST_CONNECTIONS)
                  .setDefaultConnectionConfig(
                      ConnectionConfig.custom()
                          .setConnectTimeout(10, TimeUnit.SECONDS)
                          .setValidateAfterInactivity(100, TimeUnit.MILLISECONDS)
                          .build())
                  .setConnectionFactory(
                      ManagedHttpClientConnectionFactory.builder()
                          .http1Config(
                              Http1Config.custom()
                                  .setMaxHeaderCount(500)
                                  .setMaxLineLength(1 << 16)
                                  .build())
                          .build())
                  .build())
          .build();

  private Transfer() {}

  static WebReply of(WebRequest request, Map<String, String> headers, Path body, Runnable stopCheck)
      throws IOException {
    HttpUriRequestBase sent =
        new HttpUriRequestBase(request.method(), URI.create(request.uri().toASCIIString()));
    headers.forEach(sent::addHeader);
    if (request.body() != null) {
      sent.setEntity(new ByteArrayEntity(request.body().getBytes(UTF_8), null));
    }
    Files.deleteIfExists(body);
    Future<WebReply> call = CALLS.submit(() -> HTTP.execute(sent, new ReplyReader(request, body)));
    try {
      return await(call, body, stopCheck);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof DroverException refusal) {
        throw refusal;
      }
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    } finally {
      if (!call.isDone()) {
        sent.cancel();
      }
    }
  }

  /** A socket's own time limit covers no writing, and hears of no cancelled run. */
  private static WebReply await(Future<WebReply> call, Path body, Runnable stopCheck)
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
    throw new SocketTimeoutException("it was silent for " + MOST_SILENCE.toSeconds() + " seconds");
  }
}
