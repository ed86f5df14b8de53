package dev.drover.scratch;

import static dev.drover.testing.Drover.SKIP;
import static dev.drover.testing.Drover.fields;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.record.Values;
import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Runs whose records go to disk. Each test shows that they did. */
class SpillTest {
  private final Drover drover = Harness.drover();
  private final Path scratch = drover.service().dataFolder().resolve("scratch");
  private final String file = Drover.name("sorted") + ".csv";

  @AfterEach
  void noFileIsLeft() throws IOException {
    try (Stream<Path> left = Files.walk(scratch)) {
      assertThat(left.map(path -> path.getFileName().toString()))
          .noneMatch(name -> name.matches("f\\d+"));
    }
  }

  private List<Long> spillsOf(String... steps) throws IOException {
    return Spills.under(scratch, () -> drover.runSteps(steps).is("succeeded"));
  }

  @Test
  void aSmallRunStaysInMemory() throws IOException {
    assertThat(
            spillsOf(
                drover.read("n\n2\n1\n"),
                "id: sorted, type: sort, from: read, by: [{field: n}]",
                "id: load, type: consumer, from: sorted, object: " + drover.table("n", "")))
        .isEmpty();
  }

  @Test
  void stepsThatSpillKeepTheirOrder() throws IOException {
    List<Integer> keys = new Random(7).ints(120_000, 0, 50_000).boxed().toList();
    String csv =
        IntStream.range(0, keys.size())
            .mapToObj(n -> n + "," + keys.get(n) + "," + "x".repeat(100))
            .collect(joining("\n", "n,k,pad\n", "\n"));
    Map<Integer, Integer> lastOfKey = new TreeMap<>();
    IntStream.range(0, keys.size()).forEach(n -> lastOfKey.put(keys.get(n), n));

    List<Long> spills =
        spillsOf(
            drover.read(csv) + ", " + fields("n integer, k integer, pad"),
            "id: last, type: deduplicate, from: read, by: [k], keep: last",
            "id: sorted, type: sort, from: last, by: [{field: k}]",
            "id: load, type: consumer, from: sorted, %s, text: {header: false}, file: %s"
                .formatted(fields("n integer"), file));

    assertThat(spills)
        .as("the held records, the map of keys and the sorted records")
        .filteredOn(bytes -> bytes >= 2 << 20)
        .hasSizeGreaterThanOrEqualTo(3);
    assertThat(Files.readAllLines(drover.path(file)))
        .isEqualTo(lastOfKey.values().stream().map(String::valueOf).toList());
  }

  @Test
  void aSortBeyondItsBudgetMergesItsRunsStably() throws IOException {
    // Many short cells weigh the most for their bytes.
    Object[] cells = Collections.nCopies(100, "x").toArray();
    int records = (int) (MemoryBudget.SORTING.limit() * 5 / 4 / Values.weight(cells));
    Random random = new Random(8);
    List<String> lines =
        IntStream.range(0, records)
            .mapToObj(n -> random.nextInt(10) + "," + n + ",x".repeat(cells.length))
            .toList();
    String header =
        IntStream.range(0, cells.length).mapToObj(n -> ",c" + n).collect(joining("", "k,n", "\n"));

    List<Long> spills =
        spillsOf(
            drover.read(header + String.join("\n", lines)),
            "id: sorted, type: sort, from: read, by: [{field: k}]",
            "id: load, type: consumer, from: sorted, text: {header: false}, file: " + file);

    // The output is spooled too, and is one file.
    assertThat(spills)
        .as("two sorted runs at least, and the output")
        .filteredOn(bytes -> bytes >= 2 << 20)
        .hasSizeGreaterThanOrEqualTo(3);
    assertThat(Files.readAllLines(drover.path(file)))
        .isEqualTo(lines.stream().sorted(Comparator.comparing(line -> line.charAt(0))).toList());
  }

  @Test
  @AlsoOnMariaDb
  void oneTransactionCanOutgrowTheHeapsShareOfIt() throws IOException {
    String table = drover.table("id integer, note text", "key: [id]");
    String csv =
        IntStream.range(0, 1100)
            .mapToObj(n -> n + "," + "x".repeat(16_000))
            .collect(joining("\n", "id,note\n", "\nbad,\n"));
    drover.load(csv, table, "transactionSize: all").is("BAD_VALUE", "");
    List<Long> spills =
        Spills.under(
            scratch,
            () ->
                drover
                    .load(csv, table, "transactionSize: all, " + SKIP)
                    .is("partial", "inserted=1100 skipped=1"));
    assertThat(spills.stream().mapToLong(bytes -> bytes).sum())
        .as("most of the transaction, which is gathered in several parts")
        .isGreaterThan(csv.length() * 2L / 3);
  }

  @Test
  void groupsBeyondTheirBudgetHaveTheSameFigures() throws Exception {
    Random random = new Random(9);
    List<String> sums = List.of("0.0000001", "999999999999.5", "-3", "1e20", "");
    String csv =
        IntStream.range(0, 30_000)
            .mapToObj(
                n ->
                    "%d,%d,%s,%s"
                        .formatted(
                            random.nextInt(9000) - 4500,
                            n,
                            sums.get(random.nextInt(sums.size())),
                            n % 7000 == 1 ? "x".repeat(300_000) : ""))
            .collect(joining("\n", "k,n,v,pad\n", "\n"));
    Map<Integer, List<String[]>> groups =
        csv.lines()
            .skip(1)
            .map(line -> line.split(",", -1))
            .collect(
                Collectors.groupingBy(
                    cells -> Integer.valueOf(cells[0]), TreeMap::new, Collectors.toList()));
    List<String> expected = new ArrayList<>();
    groups.forEach(
        (key, records) -> {
          List<BigDecimal> values =
              records.stream()
                  .filter(cells -> !cells[2].isEmpty())
                  .map(cells -> new BigDecimal(cells[2]))
                  .toList();
          Function<BinaryOperator<BigDecimal>, String> over =
              how -> values.stream().reduce(how).map(Values::plain).map(Values::text).orElse("");
          expected.add(
              String.join(
                  ",",
                  "" + key,
                  "" + records.size(),
                  "" + values.size(),
                  over.apply(BigDecimal::add),
                  over.apply(BigDecimal::min),
                  over.apply(BigDecimal::max),
                  records.get(0)[1],
                  records.get(records.size() - 1)[1]));
        });
    String[] steps = {
      drover.read(csv) + ", " + fields("k integer, n integer, v real, pad text"),
      "id: sums, type: group, from: read, by: [k], aggregates: [{id: records, function: count}, "
          + Stream.of("count v", "sum v", "min v", "max v", "first n", "last n")
              .map(
                  figure ->
                      figure.replaceFirst("(\\w+) (\\w)", "{id: $1, function: $1, field: $2}"))
              .collect(joining(", ", "", "]")),
      "id: load, type: consumer, from: sums, text: {header: false, guardFormulas: false}, file: "
          + file
    };

    int roomy = spillsOf(steps).size();
    assertThat(Files.readAllLines(drover.path(file))).isEqualTo(expected);
    AutoCloseable others = Harness.within(NoRoomToSort.class);
    try (others) {
      assertThat(spillsOf(steps)).hasSizeGreaterThan(roomy + 20);
    }
    assertThat(Files.readAllLines(drover.path(file))).isEqualTo(expected);
  }

  /** As when other runs have taken it all. */
  public static final class NoRoomToSort implements AutoCloseable {
    private final MemoryBudget.Account taken = MemoryBudget.SORTING.account();

    public NoRoomToSort() {
      assertThat(taken.grow(MemoryBudget.SORTING.limit())).isTrue();
    }

    @Override
    public void close() {
      taken.empty();
    }
  }
}
