package dev.drover.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Json;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.scratch.Cursor;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** The HTTP API, as the commands use it. */
public final class Client {
  private static final int PAGE_ITEMS = 1000;

  private final String base;
  private final @Nullable String token;
  private final HttpClient http;

  public Client(URI server, @Nullable String token) {
    this.token = token;
    this.base = server.toString().replaceFirst("/+$", "");
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10));
    this.http = ("http".equals(server.getScheme()) ? withoutTls(builder) : builder).build();
  }

  /** By default it reads all of Java's certificate authorities, at a tenth of a second. */
  private static HttpClient.Builder withoutTls(HttpClient.Builder builder) {
    try {
      return builder.sslContext(SSLContext.getInstance("TLS")).sslParameters(new SSLParameters());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Before Java 21 a client cannot be closed, and an exit waits 300 ms for its thread. */
  public static void stopAll() {
    Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().matches("HttpClient-\\d+-SelectorManager"))
        .forEach(Thread::interrupt);
  }

  public static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  public static String pathOfObject(String id) {
    return "/api/objects/" + encode(id);
  }

  public static String pathOfRun(String id) {
    return "/api/runs/" + encode(id);
  }

  /** Takes names and values in turn, and leaves out those whose value is null. */
  public static String query(@Nullable String... namesAndValues) {
    StringJoiner query = new StringJoiner("&", "?", "");
    for (int name = 0; name < namesAndValues.length; name += 2) {
      String value = namesAndValues[name + 1];
      if (value != null) {
        query.add(namesAndValues[name] + "=" + encode(value));
      }
    }
    return query.toString();
  }

  public JsonNode get(String path) {
    return json(request(path));
  }

  public JsonNode post(String path, JsonNode body) {
    return json(
        request(path)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(Json.write(body))));
  }

  public void put(String path, JsonNode body) {
    json(
        request(path)
            .header("Content-Type", "application/json")
            .PUT(HttpRequest.BodyPublishers.ofString(Json.write(body))));
  }

  public void delete(String path) {
    json(request(path).DELETE());
  }

  public void putFile(String path, Path file) throws FileNotFoundException {
    json(
        request(path)
            .header("Content-Type", "application/octet-stream")
            .PUT(HttpRequest.BodyPublishers.ofFile(file)));
  }

  public String text(String path) {
    try (InputStream body = download(path)) {
      return new String(body.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw unreachable(e);
    }
  }

  /** The whole of a list whose path has a query already. */
  public List<JsonNode> list(String path) {
    List<JsonNode> all = new ArrayList<>();
    items(path, Long.MAX_VALUE).forEachRemaining(all::add);
    return all;
  }

  public JsonNode postFile(String path, Path file) throws FileNotFoundException {
    return json(
        request(path)
            .header("Content-Type", "application/octet-stream")
            .POST(HttpRequest.BodyPublishers.ofFile(file)));
  }

  /** Sends a form with a part for each text and each file. */
  public JsonNode postForm(String path, Map<String, String> texts, Map<String, Path> files)
      throws FileNotFoundException {
    String boundary = UUID.randomUUID().toString();
    String heading =
        "\r\n--" + boundary + "\r\nContent-Disposition: form-data; name=\"%s\"%s\r\n\r\n";
    List<HttpRequest.BodyPublisher> parts = new ArrayList<>();
    texts.forEach(
        (name, text) ->
            parts.add(
                HttpRequest.BodyPublishers.ofString(heading.formatted(quotable(name), "") + text)));
    for (Map.Entry<String, Path> file : files.entrySet()) {
      parts.add(
          HttpRequest.BodyPublishers.ofString(
              heading.formatted(
                  quotable(file.getKey()),
                  "; filename=\"" + quotable(file.getValue().getFileName().toString()) + "\"")));
      parts.add(HttpRequest.BodyPublishers.ofFile(file.getValue()));
    }
    parts.add(HttpRequest.BodyPublishers.ofString("\r\n--" + boundary + "--\r\n"));
    return json(
        request(path)
            .header("Content-Type", "multipart/form-data; boundary=" + boundary)
            .POST(
                HttpRequest.BodyPublishers.concat(
                    parts.toArray(HttpRequest.BodyPublisher[]::new))));
  }

  private static String quotable(String name) {
    return name.replaceAll("[\"\\\\\\p{Cc}]", "_");
  }

  /** Up to that many items of a list whose path has a query already, fetched as they are needed. */
  public Iterator<JsonNode> items(String path, long most) {
    return new Cursor<>() {
      private Iterator<JsonNode> page = Collections.emptyIterator();
      private @Nullable String next = "";
      private long left = most;

      @Override
      protected @Nullable JsonNode fetch() {
        if (!page.hasNext() && next != null && left > 0) {
          JsonNode reply =
              get(path + "&limit=" + Math.min(left, PAGE_ITEMS) + "&after=" + encode(next));
          page = reply.path("items").iterator();
          next = reply.path("next").textValue();
        }
        return left-- > 0 && page.hasNext() ? page.next() : null;
      }

      @Override
      protected void release() {}
    };
  }

  public InputStream download(String path) {
    return answer(request(path));
  }

  private HttpRequest.Builder request(String path) {
    try {
      HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path));
      return token == null ? request : request.header("Authorization", "Bearer " + token.strip());
    } catch (IllegalArgumentException e) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST, "--server takes an address such as http://127.0.0.1:8080.", e);
    }
  }

  private JsonNode json(HttpRequest.Builder request) {
    try (InputStream body = answer(request)) {
      return Json.MAPPER.readTree(body);
    } catch (IOException e) {
      throw unreachable(e);
    }
  }

  private InputStream answer(HttpRequest.Builder request) {
    try {
      HttpResponse<InputStream> response =
          http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
      if (response.statusCode() < 300) {
        return response.body();
      }
      try (InputStream body = response.body()) {
        JsonNode problem = Json.MAPPER.readTree(body);
        throw new DroverException(
            Arrays.stream(ErrorCode.values())
                .filter(code -> code.name().equals(problem.path("code").asText()))
                .findFirst()
                .orElse(ErrorCode.INTERNAL_ERROR),
            problem.path("detail").asText("The server answered " + response.statusCode() + "."));
      }
    } catch (IOException | InterruptedException e) {
      throw unreachable(e);
    }
  }

  private DroverException unreachable(Exception cause) {
    return new DroverException(
        ErrorCode.TARGET_UNAVAILABLE,
        "No Drover answers at " + base + ". Check the address, and that the service is running.",
        cause);
  }
}
