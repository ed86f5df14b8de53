package dev.drover.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Json;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Drives a service over HTTP. Keys are given as the inside of a YAML flow mapping. */
public record Drover(Service service, String token) {
  public Drover(Service service) {
    this(service, null);
  }

  /** For tests of the jar, which need its process. */
  public Instance instance() {
    return (Instance) service;
  }

  public static final String SKIP = "onError: {action: skip-record}";
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private static final AtomicInteger NAMES = new AtomicInteger();
  private static final Pattern COLUMN =
      Pattern.compile("(\\w+)(?: (?!required)(\\w+))?(?:\\((\\d+)(?:\\.(\\d+))?\\))?( required)?");

  public static String name(String stem) {
    return stem + NAMES.incrementAndGet();
  }

  /** From columns such as {@code id integer, name, price real(8.2) required}. */
  public static String fields(String columns) {
    return Stream.of(columns.split(", "))
        .map(
            column -> {
              Matcher parts = COLUMN.matcher(column);
              assertThat(parts.matches()).as(column).isTrue();
              return "{id: %s, type: %s, length: %s, decimals: %s, required: %s}"
                  .formatted(
                      parts.group(1),
                      parts.group(2),
                      parts.group(3),
                      parts.group(4),
                      parts.group(5) != null);
            })
        .collect(joining(", ", "fields: [", "]"));
  }

  public static JsonNode json(Response reply) {
    return Processes.unchecked(() -> Json.MAPPER.readTree(reply.asByteArray()));
  }

  public static JsonNode ok(Response reply) {
    assertThat(reply.statusCode()).withFailMessage(reply::asString).isLessThan(300);
    return json(reply);
  }

  public RequestSpecification request() {
    return token == null
        ? service.request()
        : service.request().header("Authorization", "Bearer " + token);
  }

  /** A request that must succeed. It spares the common calls the cost of REST Assured. */
  JsonNode call(String method, String path, String type, byte[] body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(service.url() + path))
            .method(method, BodyPublishers.ofByteArray(body));
    if (!type.isEmpty()) {
      request.header("Content-Type", type);
    }
    if (token != null) {
      request.header("Authorization", "Bearer " + token);
    }
    HttpResponse<String> reply =
        Processes.unchecked(() -> HTTP.send(request.build(), BodyHandlers.ofString()));
    assertThat(reply.statusCode()).withFailMessage(reply::body).isLessThan(300);
    return Processes.unchecked(() -> Json.MAPPER.readTree(reply.body()));
  }

  JsonNode get(String path) {
    return call("GET", path, "", new byte[0]);
  }

  private static byte[] definition(String kind, String id, String keys) {
    return "{kind: %s, id: '%s', %s}".formatted(kind, id, keys).getBytes(UTF_8);
  }

  public Response put(String kind, String id, String keys) {
    return request()
        .contentType("application/yaml")
        .body(definition(kind, id, keys))
        .put("/api/objects/" + id);
  }

  public String define(String kind, String keys) {
    String id = name(kind);
    call("PUT", "/api/objects/" + id, "application/yaml", definition(kind, id, keys));
    return id;
  }

  /** The problems of a definition that is refused, as {@code path: message}. */
  public List<String> problems(String kind, String keys) {
    Response reply = put(kind, name(kind), keys);
    assertThat(reply.statusCode()).withFailMessage(reply::asString).isEqualTo(400);
    return json(reply)
        .path("problems")
        .valueStream()
        .map(problem -> problem.path("path").asText() + ": " + problem.path("message").asText())
        .toList();
  }

  public String table(String columns, String keys) {
    return define("table", fields(columns) + ", " + keys);
  }

  public String dictionary(String columns, String keys) {
    return define("dictionary", fields(columns) + ", " + keys);
  }

  public String connection(String kind, String url) {
    return define(
        kind, "url: '%s', user: %s, password: {secret: SQL}".formatted(url, SqlServer.USER));
  }

  public static String steps(String... steps) {
    return Stream.of(steps).collect(joining("}, {", "steps: [{", "}]"));
  }

  public String task(String... steps) {
    return define("task", steps(steps));
  }

  public Path path(String file) {
    return service.dataFolder().resolve("files").resolve(file);
  }

  public String file(String name, byte[] bytes) {
    call("PUT", "/api/files/" + name, "application/octet-stream", bytes);
    return name;
  }

  public String csv(String text) {
    return file(name("input") + ".csv", text.getBytes(UTF_8));
  }

  /** A provider called {@code read}; more keys can be appended after a comma. */
  public String read(String csv) {
    return "id: read, type: provider, file: " + csv(csv);
  }

  /** A consumer called {@code load}, fed by {@code read}. */
  public static String into(String object) {
    return "id: load, type: consumer, from: read, object: " + object;
  }

  public Response start(String task, String body, String query) {
    return request()
        .contentType("application/json")
        .body(body.getBytes(UTF_8))
        .post("/api/tasks/" + task + "/runs" + query);
  }

  private Run started(String task, String body, String query) {
    return new Run(
        this,
        call(
            "POST",
            "/api/tasks/" + task + "/runs" + query,
            "application/json",
            body.getBytes(UTF_8)));
  }

  public Run run(String task) {
    return started(task, "{}", "?wait=170");
  }

  /** Takes the request's JSON, with ' for ". */
  public Run run(String task, String body) {
    return started(task, body.replace('\'', '"'), "?wait=170");
  }

  /** A table of that database, under a connection of its own. */
  public String existing(SqlServer.Schema database, String table) {
    return define(
        "table",
        "connection: %s, table: %s".formatted(connection("connection", database.url()), table));
  }

  public Run runSteps(String... steps) {
    return run(task(steps));
  }

  public Run load(String csv, String object, String keys) {
    return runSteps(read(csv), into(object) + ", " + keys);
  }

  public List<JsonNode> items(String path, int pageSize) {
    List<JsonNode> items = new ArrayList<>();
    for (String after = ""; after != null; ) {
      JsonNode page =
          get(path + (path.contains("?") ? "&" : "?") + "limit=" + pageSize + "&after=" + after);
      page.path("items").forEach(items::add);
      after = page.path("next").textValue();
    }
    return items;
  }

  /** With | between the values, and nothing for null. */
  public List<String> rows(String object) {
    return rows(object, "");
  }

  public List<String> rows(String object, String query) {
    return items("/api/objects/" + object + "/rows" + query, 5000).stream()
        .map(Drover::line)
        .toList();
  }

  public static String line(JsonNode row) {
    return row.valueStream()
        .map(value -> value.isNumber() ? value.decimalValue().toPlainString() : value.asText(""))
        .collect(joining("|"));
  }

  public byte[] content(String document) {
    return request()
        .get("/api/objects/" + document + "/content")
        .then()
        .statusCode(200)
        .extract()
        .asByteArray();
  }

  /** Posts an unsaved task to {@code check} or {@code preview?step=}. */
  public Response tryTask(String call, String keys) {
    return request()
        .contentType("application/yaml")
        .body(("{kind: task, id: draft, " + keys + "}").getBytes(UTF_8))
        .post("/api/tasks/" + call);
  }

  /** Does not wait for the run. */
  public Run begin(String task) {
    return started(task, "{}", "");
  }

  public Run dryRun(String task) {
    return started(task, "{\"dryRun\": true}", "?wait=170");
  }
}
