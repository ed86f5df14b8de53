package dev.drover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.drover.definition.Json;
import dev.drover.testing.Artemis;
import dev.drover.testing.Drover;
import dev.drover.testing.Instance;
import dev.drover.testing.Processes;
import dev.drover.testing.Release;
import dev.drover.testing.Repository;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Probe;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.autoscaling.v2.HorizontalPodAutoscaler;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

class KubernetesIT {
  private static final Pattern IMAGE_PATH = Pattern.compile("/(opt|var|srv)/");

  private static List<HasMetadata> render(String overlay) {
    String kubectl = Processes.program("kubectl", "kubernetes-client").toString();
    return new KubernetesSerialization()
        .unmarshal(
            Processes.run(
                List.of(
                    kubectl, "kustomize", Path.of("k8s", overlay).toAbsolutePath().toString())));
  }

  private static <T> T first(List<HasMetadata> objects, Class<T> kind) {
    return objects.stream().filter(kind::isInstance).map(kind::cast).findFirst().orElseThrow();
  }

  /**
   * The model keeps each key that it does not know, and each object of a kind that it does not, as
   * additional properties.
   */
  private static Stream<String> unknownKeys(Object part) {
    if (part instanceof Collection<?> items) {
      return items.stream().flatMap(KubernetesIT::unknownKeys);
    }
    return part == null || !part.getClass().getName().startsWith("io.fabric8")
        ? Stream.of()
        : Stream.of(part.getClass().getMethods())
            .filter(getter -> getter.getName().startsWith("get") && getter.getParameterCount() == 0)
            .flatMap(
                getter -> {
                  Object value = Processes.unchecked(() -> getter.invoke(part));
                  return getter.getName().equals("getAdditionalProperties")
                      ? ((Map<?, ?>) value).keySet().stream().map(String::valueOf)
                      : unknownKeys(value);
                });
  }

  @Test
  void theManifestsFitTheKubernetesModel() {
    List<HasMetadata> base = render("base");
    assertThat(base)
        .extracting(HasMetadata::getKind)
        .containsExactlyInAnyOrder(
            "Deployment", "Service", "PodDisruptionBudget", "PersistentVolumeClaim");
    assertThat(unknownKeys(List.of(base, render("demo")))).isEmpty();
    base.add(
        new KubernetesSerialization()
            .unmarshal(
                "apiVersion: apps/v1\nkind: Deployment\nspec: {replica: 2}", Deployment.class));
    assertThat(unknownKeys(base)).containsExactly("replica");
  }

  @Test
  void theAlertsAndTheAutoscalerUseMetricsThatThereAre() throws IOException {
    List<HasMetadata> scaled = render("scaled");
    assertThat(unknownKeys(first(scaled, HorizontalPodAutoscaler.class))).isEmpty();
    assertThat(first(scaled, Deployment.class).getSpec().getReplicas()).isNull();
    assertThat(scaled).extracting(HasMetadata::getKind).contains("PrometheusRule", "PodMonitor");

    Drover drover = Repository.H2.shared();
    String task =
        drover.define(
            "task", "triggers: [{cron: '* * * * * *'}], " + Drover.steps(drover.read("n\n1\n")));
    List<String> used =
        Pattern.compile("drover_\\w+")
            .matcher(
                Files.readString(Path.of("k8s/monitoring/alerts.yaml"))
                    + Files.readString(Path.of("k8s/autoscaler/autoscaler.yaml")))
            .results()
            .map(name -> "\n" + name.group())
            .toList();
    Processes.await(
        "each of " + used,
        () -> used.stream().allMatch(drover.request().get("/q/metrics").asString()::contains));
    drover.request().delete("/api/objects/" + task).then().statusCode(204);
  }

  /**
   * The image's folders are moved under a temporary one, and the database and broker are the tests'
   * own.
   */
  @Test
  void theImagesCommandServesItsProbesAndWritesOnlyToItsVolumes() throws IOException {
    List<HasMetadata> demo = render("demo");
    Container container =
        first(demo, Deployment.class).getSpec().getTemplate().getSpec().getContainers().get(0);
    Path root = Processes.folder("image");
    Release.unpackInto(root.resolve("opt/drover"));
    Set<File> installed = Set.copyOf(FileUtils.listFiles(root.toFile(), null, true));
    ProcessBuilder image = imageUnder(root);
    first(demo, Secret.class)
        .getData()
        .forEach(
            (name, value) ->
                image
                    .environment()
                    .put(name, new String(Base64.getDecoder().decode(value), UTF_8)));
    Repository.MARIADB
        .fresh()
        .forEach(
            (name, value) -> {
              if (name.startsWith("DROVER_DB_")) {
                image.environment().put(name, value);
              }
            });
    try (Artemis broker = new Artemis()) {
      broker.in(image.environment());
      try (Instance pod = new Instance(image)) {
        Stream.of(
                container.getStartupProbe(),
                container.getReadinessProbe(),
                container.getLivenessProbe())
            .map(Probe::getHttpGet)
            .forEach(probe -> pod.request().get(probe.getPath()).then().statusCode(200));
        pod.request().get("/api/objects").then().statusCode(401);
        Drover drover = new Drover(pod, image.environment().get("DROVER_TOKEN_ADMIN"));
        drover
            .runSteps(
                drover.read("id\n1\n"), "id: load, type: consumer, from: read, file: out.xlsx")
            .is("succeeded");
        pod.signal("TERM");
        pod.awaitExit();
        assertThat(pod.log().lines())
            .allMatch(line -> line.startsWith("{") && !line.contains("\"ERROR\""));
      }
    }
    assertThat(FileUtils.listFiles(root.toFile(), null, true))
        .filteredOn(file -> !installed.contains(file))
        .isNotEmpty()
        .allMatch(
            file ->
                container.getVolumeMounts().stream()
                    .anyMatch(mount -> file.toPath().startsWith(root + mount.getMountPath())));
  }

  private static ProcessBuilder imageUnder(Path root) throws IOException {
    ProcessBuilder image = new ProcessBuilder().directory(root.toFile());
    image.environment().clear();
    image.environment().put("PATH", System.getProperty("java.home") + "/bin:/usr/bin:/bin");
    for (String line : Files.readAllLines(Path.of("k8s/Dockerfile"))) {
      String[] words = IMAGE_PATH.matcher(line).replaceAll(root + "$0").split(" ", 2);
      if (words[0].equals("ENV")) {
        image.environment().put(words[1].split("=", 2)[0], words[1].split("=", 2)[1]);
      } else if (words[0].equals("ENTRYPOINT") || words[0].equals("CMD")) {
        image.command().addAll(Json.read(words[1], new TypeReference<List<String>>() {}));
      }
    }
    // The base image has that script.
    assertThat(image.command().remove(0)).isEqualTo("/__cacert_entrypoint.sh");
    return image;
  }
}
