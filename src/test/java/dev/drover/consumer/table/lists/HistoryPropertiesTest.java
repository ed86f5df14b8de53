package dev.drover.consumer.table.lists;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Repository;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares {@code snapshot} and {@code untilNext} with models that know a price for each day. */
@AlsoOnMariaDb
class HistoryPropertiesTest {
  private static final List<String> CODES = List.of("A", "B", "C");
  private static final int DAYS = 6;
  private static final int BAD = -1;

  /** A whole list, and the run that loaded it. */
  private record Loaded(int day, Map<String, Integer> prices, Run run) {}

  private final Drover drover = Harness.drover();

  /** Each repository gets cases of its own. */
  static LongStream seeds() {
    return new Random(Harness.REPOSITORY == Repository.H2 ? 303 : 404)
        .longs(Integer.getInteger("seeds", 5));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void listsWithBadRecordsAndUndos(long seed) {
    checkLists(Dimension.own(drover), new Random(seed), 8);
  }

  @ParameterizedTest
  @EnumSource(SqlServer.class)
  void inAnExistingTable(SqlServer server) {
    Random random = new Random(seeds().sum() + server.name().hashCode());
    checkLists(Dimension.in(drover, server), random, Integer.getInteger("seeds", 8));
    checkUntilNext(Dimension.in(drover, server), random);
  }

  @Test
  void inATableThatTheFirstListCreates() {
    SqlServer server =
        Harness.REPOSITORY == Repository.H2 ? SqlServer.POSTGRESQL : SqlServer.MARIADB;
    String keys =
        "%s, table: dim, connection: %s"
            .formatted(
                Dimension.PERIOD, drover.connection("connection", server.newDatabase().url()));
    Dimension dimension =
        new Dimension(
            drover, drover.dictionary("code, price integer, since date, until date", keys), null);
    drover
        .dryRun(dimension.task("code,price", "A,1", Dimension.snapshot(3)))
        .is("succeeded", "inserted=1");
    checkLists(dimension, new Random(seeds().sum()), 6);
  }

  private void checkLists(Dimension dimension, Random random, int rounds) {
    List<Loaded> standing = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      if (!standing.isEmpty() && random.nextInt(4) == 0) {
        Loaded last = standing.remove(standing.size() - 1);
        Run undo = last.run.post("undo").ended().is("succeeded");
        if (random.nextInt(3) == 0) {
          standing.add(
              new Loaded(last.day, last.prices, undo.post("undo").ended().is("succeeded")));
        }
      } else {
        standing.add(load(dimension, random, true));
      }
      assertThat(dimension.history())
          .as("%s", describe(standing))
          .isEqualTo(oneAfterAnother(standing));
    }
  }

  /** An undo of any list either leaves the history of the others, or changes nothing. */
  @ParameterizedTest
  @MethodSource("seeds")
  void theOrderOfListsDoesNotMatter(long seed) {
    Random random = new Random(seed);
    Dimension dimension = Dimension.own(drover);
    List<Loaded> standing = new ArrayList<>();
    for (int round = 0; round < 8; round++) {
      int chosen = random.nextInt(standing.size() + 1);
      if (round > 3
          && chosen < standing.size()
          && standing.stream()
              .skip(chosen + 1)
              .noneMatch(later -> later.day == standing.get(chosen).day)) {
        String outcome = standing.get(chosen).run.post("undo").ended().outcome();
        assertThat(outcome).isIn("succeeded", "UNDO_CONFLICT");
        if (outcome.equals("succeeded")) {
          standing.remove(chosen);
        }
      } else {
        standing.add(load(dimension, random, false));
      }
      assertThat(dimension.history())
          .as("%s", describe(standing))
          .isEqualTo(
              oneAfterAnother(
                  standing.stream().sorted(Comparator.comparingInt(Loaded::day)).toList()));
    }
  }

  private Loaded load(Dimension dimension, Random random, boolean mayBeBad) {
    int day = 1 + random.nextInt(DAYS);
    Map<String, Integer> prices = new TreeMap<>();
    for (String code : CODES) {
      if (random.nextInt(4) > 0) {
        prices.put(code, mayBeBad && random.nextInt(6) == 0 ? BAD : random.nextInt(2));
      }
    }
    String task =
        dimension.task(
            "code,price",
            prices.entrySet().stream()
                .map(
                    price ->
                        price.getKey() + "," + (price.getValue() == BAD ? "x" : price.getValue()))
                .collect(joining(" ")),
            "%s, allowEmpty: true, transactionSize: %s, %s"
                .formatted(
                    Dimension.snapshot(day),
                    List.of("1", "2", "all").get(random.nextInt(3)),
                    Drover.SKIP));
    return new Loaded(
        day,
        prices,
        foretold(dimension, task, random).is(prices.containsValue(BAD) ? "partial" : "succeeded"));
  }

  /**
   * Runs the task, now and then after a dry run. That cannot know the keys that a database
   * generates.
   */
  private Run foretold(Dimension dimension, String task, Random random) {
    Run dry = random.nextInt(3) == 0 ? drover.dryRun(task) : null;
    Run run = drover.run(task);
    if (dry != null) {
      Function<Run, Object> account =
          dimension.schema() == null
              ? Run::account
              : either -> either.counts("load") + either.errors();
      assertThat(account.apply(dry)).isEqualTo(account.apply(run));
    }
    return run;
  }

  private static List<String> describe(List<Loaded> lists) {
    return lists.stream().map(list -> list.day + ":" + list.prices).toList();
  }

  private static String oneAfterAnother(List<Loaded> lists) {
    List<String> versions = new ArrayList<>();
    for (String code : CODES) {
      Integer[] prices = new Integer[DAYS + 1];
      TreeSet<Integer> dates = new TreeSet<>(Set.of(DAYS + 1));
      for (Loaded list : lists) {
        dates.add(list.day);
        if (!Objects.equals(list.prices.get(code), BAD)) {
          Arrays.fill(prices, list.day, dates.higher(list.day), list.prices.get(code));
        }
      }
      for (int start = 1, end = 2; start <= DAYS; start = end++) {
        while (end <= DAYS && Objects.equals(prices[end], prices[start])) {
          end++;
        }
        if (prices[start] != null) {
          versions.add("%s=%d %d-%s".formatted(code, prices[start], start, end > DAYS ? "" : end));
        }
      }
    }
    return String.join(", ", versions);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void untilNext(long seed) {
    checkUntilNext(Dimension.own(drover), new Random(seed));
  }

  private void checkUntilNext(Dimension dimension, Random random) {
    Map<String, UntilNextModel> models = new TreeMap<>();
    for (int round = 0; round < 3; round++) {
      boolean skipRedundant = random.nextBoolean();
      Map<String, Integer> counts = new HashMap<>();
      StringJoiner records = new StringJoiner(" ");
      for (int left = 2 + random.nextInt(8); left > 0; left--) {
        String code = CODES.get(random.nextInt(2));
        int price = random.nextInt(2);
        int start = 1 + random.nextInt(12);
        int end = random.nextInt(3) == 0 ? start + 1 + random.nextInt(3) : UntilNextModel.OPEN;
        records.add(
            "%s,%d,%s,%s"
                .formatted(
                    code,
                    price,
                    Dimension.day(start),
                    end == UntilNextModel.OPEN ? "" : Dimension.day(end)));
        counts.merge(
            models
                .computeIfAbsent(code, UntilNextModel::new)
                .take(price, start, end, skipRedundant),
            1,
            Integer::sum);
      }
      List<String> before = drover.rows(dimension.id());
      Run run =
          foretold(
              dimension,
              dimension.task(
                  "code,price,since,until",
                  records.toString(),
                  "untilNext: true, skipRedundant: %s, transactionSize: %d, %s"
                      .formatted(skipRedundant, random.nextBoolean() ? 2 : 99, Drover.SKIP)),
              random);
      assertThat(List.of(run.counts("load"), dimension.history()))
          .as("%s onto %s", records, before)
          .containsExactly(
              Stream.of("inserted", "updated", "unchanged", "skipped")
                  .filter(counts::containsKey)
                  .map(count -> count + "=" + counts.get(count))
                  .collect(joining(" ")),
              models.values().stream().map(UntilNextModel::history).collect(joining(", ")));
      if (round == 2) {
        run.post("undo").ended().is("succeeded");
        assertThat(drover.rows(dimension.id())).isEqualTo(before);
      }
    }
  }
}
