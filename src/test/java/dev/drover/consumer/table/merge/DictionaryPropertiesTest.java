package dev.drover.consumer.table.merge;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.consumer.table.merge.Model.Options;
import dev.drover.consumer.table.merge.Model.Row;
import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Repository;
import dev.drover.testing.Run;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * However records are batched, the rows, counts and errors are those of {@link Model}. A dry run
 * foretells them, and an undo takes them back.
 */
@AlsoOnMariaDb
class DictionaryPropertiesTest {
  private static final String COLUMNS = "code, value integer, tag, up, since date, until date";

  record Load(List<Row> records, Options options) {}

  private final Drover drover = Harness.drover();

  @ParameterizedTest
  @MethodSource("seeds")
  void flat(long seed) {
    check("unique: [[tag]]", loads(seed, false, false));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void hierarchy(long seed) {
    check("parent: up, unique: [[tag]]", loads(seed, true, false));
  }

  @ParameterizedTest
  @MethodSource("moreSeeds")
  void versions(long seed) {
    check("period: {start: since, end: until}, unique: [[tag]]", loads(seed, false, true));
  }

  static LongStream seeds() {
    return moreSeeds().limit(Harness.REPOSITORY == Repository.H2 ? 35 : 15);
  }

  /** Each repository gets cases of its own, and the slower one fewer. */
  static LongStream moreSeeds() {
    return Harness.REPOSITORY == Repository.H2
        ? new Random(101).longs(60)
        : new Random(202).longs(25);
  }

  private void check(String shape, List<Load> loads) {
    String dictionary = drover.dictionary(COLUMNS, "key: [code], " + shape);
    List<Row> stored = List.of();
    for (Load load : loads) {
      Options options = load.options();
      String task =
          drover.task(
              drover.read(
                  load.records().stream()
                      .map(Row::csv)
                      .collect(joining("\n", "code,value,tag,up,since,until\n", "\n"))),
              Drover.into(dictionary)
                  + ", method: %s, onError: {action: %s}, transactionSize: %d, clear: %s, intersectingPeriods: %s, skipRedundant: %s, closeMissing: %s"
                      .formatted(
                          options.method(),
                          options.action(),
                          options.size(),
                          options.clear(),
                          options.intersecting(),
                          options.skipRedundant(),
                          options.closeAt() == null
                              ? null
                              : "\"ToDate('" + Row.day(options.closeAt()) + "')\""));
      boolean isLast = load.equals(loads.get(loads.size() - 1));
      List<String> before = isLast ? drover.rows(dictionary) : null;
      Run dry = isLast ? drover.dryRun(task) : null;
      Run run = drover.run(task);
      Model model = new Model(stored, load.records(), options, shape.contains("period"));
      // The model does not tell a parent that never comes from a loop of waiting records.
      UnaryOperator<String> blurred = text -> text.replaceAll("PARENT\\w*", "PARENT");
      assertThat(
              List.of(
                  blurred.apply(run.outcome()),
                  run.counts("load"),
                  blurred.apply(run.errors().toString()),
                  drover.rows(dictionary)))
          .as("%s onto %s", load, stored)
          .isEqualTo(
              List.of(
                  blurred.apply(model.outcome()),
                  model.counts(),
                  blurred.apply(model.errors().toString()),
                  model.rows().stream().map(row -> row.csv().replace(',', '|')).toList()));
      stored = model.rows();
      assertValid(stored, shape.contains("parent"));
      if (isLast) {
        assertThat(dry.account())
            .as("the dry run of %s onto %s", load, before)
            .isEqualTo(run.account());
        run.post("undo").ended().is("succeeded");
        assertThat(drover.rows(dictionary)).as("after the undo of %s", load).isEqualTo(before);
        return;
      }
    }
  }

  private static void assertValid(List<Row> rows, boolean isTree) {
    for (Row row : rows) {
      assertThat(rows.stream().filter(row::meets)).containsExactly(row);
      assertThat(
              !isTree
                  || row.up() == null
                  || rows.stream().anyMatch(parent -> parent.code().equals(row.up())))
          .as("%s has its parent", row)
          .isTrue();
    }
  }

  private static List<Load> loads(long seed, boolean tree, boolean versioned) {
    Random random = new Random(seed);
    return IntStream.range(0, 3)
        .mapToObj(
            number -> {
              Options options = options(random, versioned, number == 0);
              return new Load(
                  Stream.generate(() -> row(random, tree, versioned, options))
                      .limit(1 + random.nextInt(number == 0 ? 16 : 9))
                      .toList(),
                  options);
            })
        .toList();
  }

  private static Options options(Random random, boolean versioned, boolean seeds) {
    String method =
        seeds ? "add-and-update" : pick(random, "add", "update", "add-and-update", "replace-all");
    boolean mayClose = versioned && !method.equals("replace-all");
    return new Options(
        method,
        seeds
            ? "skip-record"
            : pick(random, "stop", "skip-record", "skip-record", "skip-transaction"),
        pick(random, 1, 2, 3, 5, 1024),
        !method.equals("update") && random.nextInt(6) == 0,
        versioned && method.startsWith("add") && random.nextInt(4) > 0,
        mayClose && random.nextBoolean(),
        mayClose && random.nextInt(3) == 0 ? Integer.valueOf(random.nextInt(8)) : null);
  }

  private static Row row(Random random, boolean tree, boolean versioned, Options options) {
    String[] codes =
        versioned ? new String[] {"a", "b", "c"} : new String[] {"a", "A", "b", "c", "d", "e", "f"};
    int start = !versioned || random.nextInt(6) == 0 ? Model.OPEN_START : random.nextInt(8);
    int end =
        !versioned || random.nextInt(5) == 0
            ? Model.OPEN_END
            : Math.max(0, start) + random.nextInt(6);
    // The model applies a version that is put off without looking at unique keys again.
    boolean tags = !(versioned && options.method().equals("replace-all"));
    return new Row(
        pick(random, codes),
        random.nextInt(14) == 0 ? null : random.nextInt(2),
        tags && random.nextInt(4) == 0 ? pick(random, "x", "y") : null,
        tree && random.nextInt(4) > 0 ? pick(random, codes) : null,
        start,
        end);
  }

  @SafeVarargs
  private static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
