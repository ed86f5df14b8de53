package dev.drover.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.settings.Settings;
import dev.drover.spi.TaskHandler;
import dev.drover.spi.UserConsumer;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.QuarkusTestProfile;
import io.quarkus.test.junit.TestProfile;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** A bean is built into the service, so this test builds one with it inside. */
@QuarkusTest
@TestProfile(BeanTest.InTarget.class)
class BeanTest {
  public static class InTarget implements QuarkusTestProfile {
    @Override
    public Map<String, String> getConfigOverrides() {
      return Map.of(
          "drover.data-dir",
          "target/bean-test/" + UUID.randomUUID(),
          "quarkus.http.test-port",
          "0");
    }
  }

  @Dependent
  static class Injected implements TaskHandler {
    final Settings settings;

    Injected(Settings settings) {
      this.settings = settings;
    }
  }

  @Inject Extensions extensions;

  @Test
  void aBeanIsFoundByItsClassAndHasItsDependencies() {
    try (UserCode code = extensions.open()) {
      String name = Injected.class.getName();
      assertThat(code.problemWith(name, TaskHandler.class)).isEmpty();
      assertThat(code.problemWith(name, UserConsumer.class)).isPresent();
      assertThat(((Injected) code.create(name, TaskHandler.class)).settings.limit().steps())
          .isEqualTo(500);
    }
  }
}
