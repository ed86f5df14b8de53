package dev.drover.transformer.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.record.FieldType;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Origin;
import dev.drover.record.flow.Source;
import dev.drover.record.row.Key;
import dev.drover.record.row.Period;
import dev.drover.scratch.Scratch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecondInputTest {
  /** The largest is sorted on disk. */
  @ParameterizedTest
  @CsvSource({"3, 100", "300, 2000", "40000, 20"})
  void itFindsWhatAScanFinds(int versions, int longest, @TempDir Path folder) {
    Random random = new Random(versions);
    Source source = new Source("towns", null, List.of());
    List<Period> periods = new ArrayList<>();
    try (Scratch scratch = new Scratch(folder)) {
      SecondInput input = new SecondInput(true, scratch, () -> {});
      for (int row = 0; row < versions; row++) {
        long start = random.nextInt(versions * 10);
        periods.add(
            new Period(
                random.nextInt(versions) == 0 ? Period.ALWAYS.start() : start,
                random.nextInt(versions) == 0
                    ? Period.ALWAYS.end()
                    : start + random.nextInt(longest) - 1));
        input.add(
            Key.of(row % 2L),
            periods.get(row),
            new DataRecord(new Object[0], new Origin(source, row, new Object[0]), null));
      }
      input.seal();

      for (int search = 0; search < 200; search++) {
        long moment = random.nextInt(versions * 11);
        SecondInput.Found found =
            input.find(Key.of(0L), Period.value(moment, FieldType.DATETIME), Long.MAX_VALUE);
        assertThat(
                LongStream.range(0, found.size())
                    .map(at -> found.item(at).origin().row())
                    .toArray())
            .containsExactly(
                LongStream.range(0, versions)
                    .filter(row -> row % 2 == 0 && periods.get((int) row).includes(moment))
                    .toArray());
      }
    }
  }
}
