package dev.drover.definition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DefinitionTextTest {
  @Test
  void yamlKeepsCodesAsText() {
    assertThat(
            DefinitionText.parse("a: no\nb: 007\nc: 12:30\nd: 2024-03-01\ne: 1.10\nf: true")
                .toString())
        .isEqualTo(
            "{\"a\":\"no\",\"b\":\"007\",\"c\":\"12:30\",\"d\":\"2024-03-01\",\"e\":1.10,\"f\":true}");
  }

  @Test
  void aRepeatedKeyIsRefusedWithItsLine() {
    assertThatThrownBy(() -> DefinitionText.parse("id: a\nid: b"))
        .hasMessageContaining("Line 2")
        .hasMessageContaining("repeated");
  }

  @Test
  void aliasesCannotExhaustMemory() {
    String doubling =
        IntStream.range(1, 40)
            .mapToObj(level -> "k%d: &a%1$d [*a%d, *a%2$d]".formatted(level, level - 1))
            .collect(joining("\n", "k0: &a0 [x]\n", ""));
    assertThatThrownBy(() -> DefinitionText.parse(doubling))
        .isInstanceOf(InvalidDefinition.class)
        .hasMessageContaining("too large");
  }

  @Test
  void aByteOrderMarkIsPassedOver() throws IOException {
    assertThat(DefinitionText.read(new ByteArrayInputStream("\uFEFFid: a".getBytes(UTF_8)), 100))
        .isEqualTo("id: a");
  }
}
