package dev.drover.testing.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.drover.testing.Drover;
import dev.drover.testing.Processes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** An HTTP server on loopback, which answers as a test says, and notes what it is asked. */
public final class WebHost implements AutoCloseable {
  /** The address is as it was sent. */
  public record Heard(String method, URI address, Headers headers, String body) {
    public String query(String name, String otherwise) {
      return Stream.ofNullable(address.getRawQuery())
          .flatMap(query -> Stream.of(query.split("&")))
          .filter(pair -> pair.startsWith(name + "="))
          .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
          .findFirst()
          .orElse(otherwise);
    }
  }

  /** Its body has ' for ", and its headers are names and values in turn. */
  public record Answer(int status, String body, List<String> headers, boolean isCutShort) {
    public static Answer of(int status, String body, String... headers) {
      return new Answer(status, body, List.of(headers), false);
    }

    public static Answer ok(String body, String... headers) {
      return of(200, body, headers);
    }

    public Answer cutShort() {
      return new Answer(status, body, headers, true);
    }
  }

  public final List<Heard> heard = new CopyOnWriteArrayList<>();
  private final HttpServer server =
      Processes.unchecked(
          () -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private volatile Function<Heard, Answer> answers = request -> Answer.ok("{}");

  public WebHost() {
    server.createContext("/", this::answer);
    server.setExecutor(threads);
    server.start();
  }

  public void answers(Function<Heard, Answer> function) {
    answers = function;
  }

  public String origin() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** A connection to its path /v1. */
  public String connection(Drover drover, String keys) {
    return drover.define("connection", "url: '%s/v1', %s".formatted(origin(), keys));
  }

  public List<String> addresses() {
    return heard.stream().map(request -> request.address().toString()).toList();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      Heard request =
          new Heard(
              exchange.getRequestMethod(),
              exchange.getRequestURI(),
              exchange.getRequestHeaders(),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      heard.add(request);
      Answer answer = answers.apply(request);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      // Or each reply would wait for a delayed acknowledgement.
      exchange.getResponseHeaders().set("Connection", "close");
      for (int header = 0; header < answer.headers().size(); header += 2) {
        exchange
            .getResponseHeaders()
            .set(answer.headers().get(header), answer.headers().get(header + 1));
      }
      byte[] body = bytesOf(answer);
      exchange.sendResponseHeaders(
          answer.status(), body.length == 0 ? -1 : body.length + (answer.isCutShort() ? 10 : 0));
      exchange.getResponseBody().write(body);
    }
  }

  private static byte[] bytesOf(Answer answer) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        answer.headers().contains("gzip") ? new GZIPOutputStream(bytes) : bytes) {
      out.write(answer.body().replace('\'', '"').getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
