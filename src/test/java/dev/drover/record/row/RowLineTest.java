package dev.drover.record.row;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

class RowLineTest {
  private static String line(Object... values) {
    RowLine line = new RowLine(IntStream.range(0, values.length).boxed().toList(), 0);
    line.add(values);
    return UTF_8.decode(line.lines()).toString();
  }

  @Test
  void theFormThatJournalsHaveChecksumsOfStaysAsItIs() {
    assertThat(
            line(
                "a\\b\t\n\r é",
                null,
                true,
                false,
                LocalDate.of(987, 6, 5),
                LocalDate.of(2024, 12, 1),
                LocalDateTime.of(2024, 3, 1, 9, 30),
                Long.MIN_VALUE,
                Long.MAX_VALUE,
                0L))
        .isEqualTo(
            "a\\\\b\\t\\n\r"
                + " é\t\\N\t1\t0\t0987-06-05\t2024-12-01\t2024-03-01 09:30:00\t-9223372036854775808"
                + "\t9223372036854775807\t0\n");
  }

  @Test
  void numbersAreWrittenAsJavaWritesThem() {
    Random random = new Random(4);
    for (int round = 0; round < 20_000; round++) {
      long digits = random.nextLong() >> random.nextInt(64);
      BigDecimal real = BigDecimal.valueOf(digits, random.nextInt(12) - 2);
      assertThat(line(digits, real)).isEqualTo(digits + "\t" + real + "\n");
    }
  }

  @Test
  void eachChecksumIsOfItsOwnLine() {
    RowLine lines = new RowLine(List.of(0), 1);
    lines.add(new Object[] {"\t".repeat(100)});
    CRC32C expected = new CRC32C();
    expected.update("second\n".getBytes(UTF_8));
    assertThat(lines.add(new Object[] {"second"})).isEqualTo((int) expected.getValue());
  }
}
