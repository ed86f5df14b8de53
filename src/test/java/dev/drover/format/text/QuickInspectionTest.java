package dev.drover.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.settings.Limits;
import dev.drover.testing.TestLimits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class QuickInspectionTest {
  private static final Limits LIMITS = TestLimits.withCellBytes(50_000);

  private static Optional<TextFile.Extent> inspect(byte[] bytes) throws IOException {
    return new QuickInspection(',', '"', LIMITS).of(new ByteArrayInputStream(bytes));
  }

  private static Optional<Long> lines(String text) throws IOException {
    return inspect(text.getBytes(UTF_8)).map(TextFile.Extent::lines);
  }

  @Test
  void itPassesJustTheBytesThatJavaDecodes() throws IOException {
    int[] edges = {
      'a', 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xDF, 0xE0, 0xED, 0xEF, 0xF0, 0xF4,
      0xF5
    };
    Random random = new Random(3);
    int passed = 0;
    for (int round = 0; round < 20_000; round++) {
      byte[] bytes = new byte[1 + random.nextInt(4)];
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = (byte) edges[random.nextInt(edges.length)];
      }
      boolean isValid = Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes);
      assertThat(inspect(bytes).isPresent()).as(HexFormat.of().formatHex(bytes)).isEqualTo(isValid);
      passed += isValid ? 1 : 0;
    }
    assertThat(passed).isGreaterThan(500);
  }

  @Test
  void recordsAreCountedWhereverItsBufferEnds() throws IOException {
    String record = "é,\"a\r\n\"\"🐀\"\"\",\"\"\r\n";
    for (int shift = 0; shift < 30; shift++) {
      String text = "x".repeat(shift) + "\r" + record.repeat(6000);
      assertThat(lines(text)).contains(12_001L);
      assertThat(lines(text + "last")).contains(12_002L);
      assertThat(lines(text + "\"open\n")).isEmpty();
    }
  }

  @Test
  void anythingUnusualIsLeftToTheParser() throws IOException {
    for (String unusual :
        List.of(
            "\"a\" ,b",
            " \"a\"",
            "5\" disk",
            "a\0",
            ",".repeat(LIMITS.columns()),
            "x".repeat(40_000))) {
      assertThat(lines("a,b\n" + unusual + "\nc,d\n")).isEmpty();
    }
    assertThat(lines(",".repeat(LIMITS.columns() - 1) + "x".repeat(9000))).contains(1L);
  }
}
