package dev.drover.scratch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.record.Values;
import dev.drover.record.row.Key;
import dev.drover.transformer.Keyed;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SortKeyTest {
  private final Random random = new Random(6);

  private Object anyOrderedValue() {
    return switch (random.nextInt(5)) {
      case 0 -> null;
      case 1 ->
          LocalDateTime.of(1969, 12, 31, 23, 59).plusNanos(random.nextInt(4) * 30_000_001_000L);
      case 2 ->
          random
              .ints(random.nextInt(3), 0, 7)
              .mapToObj(List.of("\0", "a", "\u007f", "é", "\uffee", "🐀", "b")::get)
              .collect(Collectors.joining());
      default -> Values.plain(BigDecimal.valueOf(random.nextInt(241) - 120, random.nextInt(5) - 2));
    };
  }

  private static byte[] bytesOf(Key key) {
    SortKey bytes = new SortKey();
    bytes.set(key);
    byte[] copy = new byte[bytes.size()];
    bytes.copyTo(copy, 0);
    return copy;
  }

  @Test
  void bytesCompareAsTheValuesDo() {
    Comparator<Keyed> byValue = Keyed.order(List.of(false, false, false));
    Supplier<Key> any =
        () ->
            new Key(
                new Object[] {
                  anyOrderedValue(),
                  anyOrderedValue(),
                  List.of(Long.MIN_VALUE, -1L, 0L, 256L).get(random.nextInt(4))
                });
    for (int round = 0; round < 50_000; round++) {
      Key one = any.get();
      Key other = any.get();
      assertThat(Integer.signum(Arrays.compareUnsigned(bytesOf(one), bytesOf(other))))
          .as("%s and %s", one, other)
          .isEqualTo(Integer.signum(byValue.compare(new Keyed(one, null), new Keyed(other, null))));
    }
  }
}
