package dev.drover.editor.copy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LevelsTest {
  @Test
  void cyclesShareALevelAndTablesThatAreLeftOutDoNotCount() {
    assertThat(
            Levels.of(
                List.of("line", "order", "staff", "team", "zone"),
                Map.of(
                    "line", Set.of("order", "zone"),
                    "order", Set.of("staff", "order"),
                    "staff", Set.of("team"),
                    "team", Set.of("staff", "zone"),
                    "zone", Set.of("land"))))
        .containsExactly(
            List.of("zone"), List.of("staff", "team"), List.of("order"), List.of("line"));
  }
}
