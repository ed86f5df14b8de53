package dev.drover.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Processes;
import dev.drover.testing.Repository;
import dev.drover.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SafetyIT {
  private final Drover drover = Repository.H2.shared();

  @Test
  void noPathLeavesTheFilesFolder() throws IOException {
    Path outside = Processes.folder("outside");
    Files.writeString(outside.resolve("secret.csv"), "s\nhidden\n");
    Files.createSymbolicLink(drover.path("door"), outside);
    String table = drover.table("s", "");
    String reads =
        drover.define(
            "task",
            "parameters: [{id: p}], "
                + Drover.steps("id: read, type: provider, file: '${p}'", Drover.into(table)));
    String writes =
        drover.define(
            "task",
            "parameters: [{id: p}], "
                + Drover.steps(
                    drover.read("s\nx\n"), "id: load, type: consumer, from: read, file: '${p}'"));
    for (String path :
        List.of(
            "door/secret.csv",
            outside + "/secret.csv",
            drover.path("").relativize(outside) + "/secret.csv")) {
      Stream.of(reads, writes)
          .forEach(
              task ->
                  new Run(
                          drover,
                          Drover.ok(
                              drover.start(
                                  task, "{\"parameters\": {\"p\": \"" + path + "\"}}", "?wait=99")))
                      .is("PATH_NOT_ALLOWED"));
    }
    new Run(
            drover,
            Drover.ok(
                drover.start(reads, "{\"parameters\": {\"p\": \"*/secret.csv\"}}", "?wait=99")))
        .is("FILE_NOT_FOUND");
    drover.request().get("/api/files/door/secret.csv").then().statusCode(400);
    drover.request().body("x").put("/api/files/door/new.csv").then().statusCode(400);
    assertThat(outside.resolve("secret.csv")).hasContent("s\nhidden\n");
    assertThat(drover.rows(table)).isEmpty();
  }

  @Test
  void filesAreStoredAndListed() {
    String folder = Drover.name("folder");
    drover.file(folder + "/b%20%C3%A9.csv", new byte[] {1, 2});
    drover.file(folder + "/a/deep.csv", new byte[0]);
    assertThat(
            drover.items("/api/files/" + folder, 1).stream()
                .map(entry -> entry.path("name").asText() + entry.path("size")))
        .containsExactly("a0", "b é.csv2");
    assertThat(drover.request().get("/api/files/" + folder + "/b%20%C3%A9.csv").asByteArray())
        .containsExactly(1, 2);
  }

  @Test
  void aForeignHostOrPageIsRefused() {
    drover
        .request()
        .header("Origin", "http://elsewhere.example")
        .get("/api/objects")
        .then()
        .statusCode(403);
    drover.request().header("Host", "elsewhere.example").get("/api/objects").then().statusCode(403);
    drover
        .request()
        .header("Origin", drover.instance().url())
        .get("/api/objects")
        .then()
        .statusCode(200);
  }

  @ParameterizedTest
  @CsvSource({
    "/api/nothing, 404",
    "/api/runs/unknown, 404",
    "/api/objects/absent/rows, 404",
    "/api/runs?limit=10001, 400",
    "/api/runs?after=x, 400"
  })
  void refusalsAreProblemsWithACode(String path, int status) {
    assertThat(
            drover
                .request()
                .get(path)
                .then()
                .statusCode(status)
                .contentType("application/problem+json")
                .extract()
                .asString())
        .contains("\"code\"");
  }

  @Test
  void theApiIsDescribed() {
    assertThat(drover.request().get("/q/openapi").asString())
        .contains("/api/tasks/{id}/runs", "/api/objects/{id}/rows");
  }
}
