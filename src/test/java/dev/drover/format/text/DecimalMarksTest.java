package dev.drover.format.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Processes;
import dev.drover.testing.Run;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecimalMarksTest {
  private final Drover drover = Harness.drover();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          n;m/1,5;x        | real | 2.25  |               | 2,25;
          n;m/1;1,5        | real | 2.25  |               | 2,25;
          n;m/1.5;1,5      | real | 2.25  | decimal: ','  | 2.25;
          n;m/1;a,b        | real | 2.25  |               | 2.25;
          n;m/1.500;x      | real | 2.25  |               | BAD_VALUE
          n;m/1.500;x      | real | 2.25  | decimal: '.'  | 2.25;
          n,m/1.500,x      | real | 2.25  |               | 2.25,
          n;m/2,50 €;x     | real | 1.234 |               | 1,234;
          n;m/1;1,5        |      | 2.25  |               | 2,25;
          n;m/1;1,5        |      | 1.234 |               | BAD_VALUE
          n;m/;1,5         |      | 1.234 |               | BAD_VALUE
          n;m/;1,5         |      | 1.10  |               | 1.10;
          n;m/1,500;x      | real | 2.25  |               | BAD_VALUE
          n;m/1,500;x      | real | 2.25  | decimal: ','  | 2,25;
          n;m/1,5;x/2.5;y  | real | 2.25  |               | BAD_VALUE
          n    m/  1,5x    | real | 2.25  | widths: [5]   | ' 2,25 '
          n;m/1,5;x        |      | -2.25 |               | -2,25;
          n;m/1,5;x        |      | 1.234 |               | BAD_VALUE
          n;m/1,5;/1.000;  |      | 1.234 |               | 1.234;
          n;m/1,5;x        |      | v1.2  |               | v1.2;
          n;m/a;/b;/1,5;   |      | 1.2   |               | 1.2;
          """)
  void anAppendedNumberFollowsTheFileOrIsRefused(
      String lines, String type, String value, String options, String expected) {
    String file = drover.csv(lines.replace('/', '\n') + "\n");
    Run run =
        drover.runSteps(
            drover.read("n\n" + value) + (type == null ? "" : ", " + Drover.fields("n " + type)),
            "id: load, type: consumer, from: read, clear: false, file: %s, text: {%s}"
                .formatted(file, options == null ? "" : options));

    assertThat(lastLine(run, file)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          n;m/2.5;x   | , | 1.234 | false |              | 1234;
          n;m/2.5;x   | , | 1,234 | false |              | 1.234;
          n;m/2,5;x   | . | 1.234 | false |              | 1,234;
          n;m/2,5;x   | . | 1,234 | false |              | 1234;
          n;m/2,5;x   | , | 1.234 | false |              | 1.234;
          n;m/a;2.5   | , | 1.234 | false |              | 1.234;
          n;m/2.5;x   | , | =1,5  | false |              | "'=1,5;"
          n           | , | 1.234 | true  | decimal: '.' | 1234
          n           | . | 1,234 | true  | decimal: ',' | 1234
          n           | , | 1.234 | true  |              | 1.234
          """,
      quoteCharacter = '"')
  void aValueWithoutATypeMeansWhatItsOwnFileSays(
      String lines, String mark, String value, boolean clear, String options, String expected) {
    String file = drover.csv(lines.replace('/', '\n') + "\n");
    Run run =
        drover.runSteps(
            drover.read("n\n" + value) + ", text: {delimiter: ';', decimal: '%s'}".formatted(mark),
            "id: load, type: consumer, from: read, clear: %s, file: %s, text: {%s}"
                .formatted(clear, file, options == null ? "" : options));

    assertThat(lastLine(run, file)).isEqualTo(expected);
  }

  private String lastLine(Run run, String file) {
    return run.outcome().equals("succeeded")
        ? Processes.read(drover.path(file)).lines().reduce((one, next) -> next).orElseThrow()
        : run.outcome();
  }
}
