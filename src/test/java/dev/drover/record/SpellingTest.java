package dev.drover.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
  private static Object read(String type, String text) {
    return Field.of("f", FieldType.valueOf(type)).accept(new Cell(text, null, Spelling.PLAIN));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INTEGER | ' 12.0 ' | 12
          INTEGER | -9223372036854775808 | -9223372036854775808
          REAL | 8,75 | 8.75
          REAL | 1,234.50 | 1234.5
          REAL | 1.234,50 | 1234.5
          REAL | 1 234,50 | 1234.5
          REAL | 1.234 | 1.234
          REAL | 0,123 | 0.123
          REAL | 1e3 | 1000
          DATE | 2024/03/01 | 2024-03-01
          DATE | 01.03.2024 | 2024-03-01
          DATE | 1 Mar 2024 | 2024-03-01
          DATE | Mar 1, 2024 00:00 | 2024-03-01
          DATETIME | 2025-03-30 02:30 | 2025-03-30T02:30:00
          DATETIME | 2024-03-01T00:30:00.000001+02:00 | 2024-02-29T22:30:00.000001
          BOOLEAN | YES | true
          STRING | ' 007 ' | ' 007 '
          """)
  void reads(String type, String text, String expected) {
    assertThat(Values.text(read(type, text))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INTEGER | 12.5 | whole number
          INTEGER | 9223372036854775808 | 64-bit
          REAL | 1,234 | decimal option
          REAL | 12kg | not a number
          REAL | 1e999999999 | not a number
          DATE | 01/03/2024 | dateFormat
          DATE | 2025-06-31 | dateFormat
          DATE | 2024-03-01 09:30 | time of day
          DATETIME | 2024-03-01T00:00:00.0000001 | microsecond
          BOOLEAN | maybe | yes or no
          """)
  void refusesAndNamesTheCause(String type, String text, String cause) {
    assertThatThrownBy(() -> read(type, text))
        .isInstanceOf(BadValue.class)
        .hasMessageContaining(cause);
  }

  @Test
  void nothingIsCutShort() {
    Field price = new Field("f", "f", FieldType.REAL, 4, 2, false, true);
    assertThat(price.accept(new BigDecimal("2.345"))).isEqualTo(new BigDecimal("2.35"));
    assertThatThrownBy(() -> price.accept(new BigDecimal("99.995")))
        .hasMessageContaining("more digits");
    Field code = new Field("f", "f", FieldType.STRING, 2, Field.UNLIMITED, false, true);
    assertThat(code.accept("🍵🍵")).isEqualTo("🍵🍵");
    assertThatThrownBy(() -> code.accept("abc")).hasMessageContaining("3 characters");
  }
}
