package dev.drover.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Jars;
import dev.drover.testing.Processes;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class UserOptionsTest {
  private final Drover drover = Harness.drover();

  @Test
  void parametersAndSecretsAreResolvedAndNoSecretIsShown() {
    Jars.install(Path.of("src/test/java/dev/drover/fixture"), drover);
    Path told = Processes.folder("told").resolve("told");
    String table = drover.table("n integer", "");

    Run run =
        drover.run(
            drover.define(
                "task",
                "parameters: [{id: p, default: 7}], handler: {class: dev.drover.fixture.Teller, options: {to: '%s', say: ['${p}', {secret: SQL}]}}, "
                        .formatted(told)
                    + Drover.steps(
                        "id: read, type: user-provider, class: dev.drover.fixture.CommaSeparated,"
                            + " options: {lines: [n, '${p}']}",
                        Drover.into(table))));

    assertThat(drover.rows(table)).containsExactly("7");
    assertThat(told).hasContent("[7, " + SqlServer.PASSWORD + "]");
    assertThat(run.is("succeeded").warnings()).contains("Told [7, (secret)]");
    assertThat(drover.service().log()).doesNotContain(SqlServer.PASSWORD);
  }
}
