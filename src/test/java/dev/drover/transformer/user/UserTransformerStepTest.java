package dev.drover.transformer.user;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.plan.StepContract;
import dev.drover.plan.StepExample;
import dev.drover.plan.StepType;
import dev.drover.testing.Drover;
import dev.drover.testing.Jars;
import dev.drover.testing.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UserTransformerStepTest extends StepContract {
  private static final String KEYS =
      "from: read, class: dev.drover.fixture.Repeater, outputF"
          + Drover.fields("id integer, shop string(2), qty integer").substring(1);

  @BeforeEach
  void install() {
    Jars.install(Path.of("src/test/java/dev/drover/fixture"), drover);
  }

  @Override
  public StepType type() {
    return UserTransformerStep.TYPE;
  }

  @Override
  protected StepExample example() {
    return StepExample.transformer(KEYS).givesThemUnchanged().counting("emitted=5");
  }

  @Test
  void aRecordGivesNoneOrSeveralOrIsRejectedAndAReplayDoublesNone() {
    String table = drover.table("id integer, shop", "");
    Run run =
        drover.runSteps(
            drover.read("id,shop,times\n1,a,0\n2,bb,2\n3,c,-1\n")
                + ", "
                + Drover.fields("id integer, shop, times integer"),
            "id: code, type: user-transformer, " + KEYS,
            "id: load, type: consumer, from: code, object: %s, %s".formatted(table, Drover.SKIP));
    assertThat(run.counts("code")).isEqualTo("emitted=3 filtered=1");
    assertThat(run.errors()).containsExactly("3:TOO_LONG", "4:REJECTED");

    run.replay("{'source': 'read', 'row': 4, 'values': {'times': 2}}").is("partial");
    assertThat(drover.rows(table)).containsExactly("2|bb", "3|c", "3|c!");
  }

  @Test
  void aCorrectionMayChangeWhatTheResultsShareButNotOneThatIsLoaded() {
    String table = drover.table("id integer, shop", "");
    Run run =
        drover.runSteps(
            drover.read("id,shop,times\n1,a,2\n")
                + ", "
                + Drover.fields("id integer, shop, times integer"),
            "id: code, type: user-transformer, " + KEYS,
            "id: load, type: consumer, from: code, object: %s, %s, checks: [{where: \"id > 1 OR shop <> 'a!'\", message: taken}]"
                .formatted(table, Drover.SKIP));

    assertThat(run.replay("{'source': 'read', 'row': 2, 'values': {'shop': 'b'}}").errors())
        .containsExactly("2:MANY_MATCHES");
    run.replay("{'source': 'read', 'row': 2, 'values': {'shop': 'a', 'id': 2}}").is("succeeded");
    assertThat(drover.rows(table)).containsExactly("1|a", "2|a!");
  }
}
