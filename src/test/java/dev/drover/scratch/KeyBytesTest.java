package dev.drover.scratch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.record.row.Key;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyBytesTest {
  @Test
  void keysComeOutInOrderHoweverLongTheyAreAlike() {
    Random random = new Random(18);
    List<String> starts = List.of("", "a", "ab\0", "é", "🐀", "x".repeat(31), "x".repeat(70));
    List<Key> keys =
        Stream.generate(
                () ->
                    Key.of(
                            random.nextInt(50) == 0
                                ? null
                                : starts.get(random.nextInt(starts.size()))
                                    + "\0".repeat(random.nextInt(3)))
                        .plus(
                            random.nextInt(50) == 0
                                ? null
                                : random.nextLong(-200, 200) << (8 * random.nextInt(7))))
            .limit(20_000)
            .distinct()
            .toList();
    KeyBytes bytes = new KeyBytes();
    SortKey written = new SortKey();
    for (int number = 0; number < keys.size(); number++) {
      written.set(keys.get(number));
      int place = bytes.add(number, written);
      assertThat(bytes.has(place, written) && bytes.numberAt(place) == number).isTrue();
    }

    assertThat(Arrays.stream(bytes.inOrder(keys.size())).mapToObj(keys::get).toList())
        .isEqualTo(keys.stream().sorted().toList());
  }
}
