package dev.drover.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The variables are set in {@code pom.xml}. */
class VariablesTest {
  private final Drover drover = Harness.drover();

  private Run read(String url) {
    String connection =
        drover.define(
            "connection", "url: '%s', user: '${env.user}', password: {secret: SQL}".formatted(url));
    return drover.runSteps(
        "id: read, type: provider, connection: %s, query: select 7 as n".formatted(connection));
  }

  @Test
  void aConnectionTakesItsHostAndUserFromTheEnvironment() {
    String url = SqlServer.POSTGRESQL.newDatabase().url().replace("127.0.0.1", "${env.HOST}");

    assertThat(read(url).is("succeeded").counts("read")).isEqualTo("read=1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"${env.UNSET}", "jdbc:postgresql://${env.UNSET}/x"})
  void oneThatIsNotSetCanBeSavedAndFailsTheRun(String url) {
    assertThat(read(url).is("VARIABLE_NOT_FOUND").message()).contains("DROVER_VAR_UNSET");
  }

  @Test
  void aValueCannotBringInAnOptionThatAUrlMayNotHave() {
    assertThat(drover.problems("connection", "url: 'jdbc:mariadb://127.0.0.1:1/x?${env.OPTION}'"))
        .singleElement()
        .asString()
        .startsWith("url: ");
  }

  @Test
  void aKeyThatWouldSendItAsItIsWrittenRefusesIt() {
    assertThat(
            drover.problems(
                "connection", "url: 'http://127.0.0.1:1', headers: {X-Shop: '${env.USER}'}"))
        .singleElement()
        .asString()
        .startsWith("headers: Only url");
  }
}
