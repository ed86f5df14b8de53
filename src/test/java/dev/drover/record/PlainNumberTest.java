package dev.drover.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainNumberTest {
  private static Object read(NumberSpelling spelling, String text, FieldType type) {
    try {
      return spelling.parse(text, type);
    } catch (BadValue e) {
      return e.fault().code();
    }
  }

  @Test
  void theShortWayReadsANumberAsTheLongWayDoes() {
    Random random = new Random(2);
    for (int round = 0; round < 20_000; round++) {
      String digits = "" + (random.nextLong() >>> (1 + random.nextInt(63)));
      int mark = 1 + random.nextInt(digits.length());
      String text =
          digits.substring(0, mark)
              + List.of("", ".", ",").get(random.nextInt(3))
              + digits.substring(mark);
      NumberSpelling spelling = List.of(NumberSpelling.values()).get(random.nextInt(4));
      FieldType type = random.nextBoolean() ? FieldType.REAL : FieldType.INTEGER;
      // Only the long way knows these signs.
      assertThat(read(spelling, text, type)).as(text).isEqualTo(read(spelling, "+" + text, type));
      assertThat(read(spelling, "-" + text, type))
          .as(text)
          .isEqualTo(read(spelling, "\u2212" + text, type));
    }
  }
}
