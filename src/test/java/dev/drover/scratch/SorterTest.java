package dev.drover.scratch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SorterTest {
  @Test
  void itIsStableAcrossSpillsAndMergePasses(@TempDir Path folder) {
    List<Long> items = new Random(3).longs(5000, 0, 1_000_000).boxed().toList();
    Comparator<Long> byLastDigit = Comparator.comparing(item -> item % 10);
    try (Scratch scratch = new Scratch(folder)) {
      Sorter<Long> sorter =
          Sorter.in(scratch, Codecs.NUMBER, byLastDigit, item -> 16 << 20, () -> {});
      items.forEach(sorter::add);
      assertThat(sorter.sorted())
          .toIterable()
          .containsExactlyElementsOf(items.stream().sorted(byLastDigit).toList());
    }
  }
}
