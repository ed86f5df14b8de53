package dev.drover.provider.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever happens between two runs, one that ends well leaves the target equal to its source. */
class IncrementalPropertiesTest {
  private static final int BAD = 13;

  private final Drover drover = Harness.drover();

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void noChangeIsLostUnderWritesFailuresResumesAndUndos(long seed) {
    Random random = new Random(seed);
    SqlServer.Schema source = SqlServer.POSTGRESQL.newDatabase();
    source.sql("create table t (id int primary key, v int, changed int)");
    String target = drover.table("id integer, v integer", "key: [id]");
    String task =
        drover.task(
            "id: read, type: provider, incremental: {field: changed, overlap: 2}, "
                + (seed % 2 == 0
                    ? "object: " + drover.existing(source, "t")
                    : "query: select * from t order by id, connection: "
                        + drover.connection("connection", source.url())),
            Drover.into(target)
                + ", transactionSize: 2, checks: [{where: v <> %d, message: bad}]".formatted(BAD));
    Map<Integer, Integer> model = new TreeMap<>();
    List<Run> runs = new ArrayList<>();
    int clock = 10;

    for (int round = 0; round < 30; round++) {
      List<String> writes = new ArrayList<>();
      for (int id = 1; id <= 12; id++) {
        if (random.nextInt(5) == 0 || (model.getOrDefault(id, 0) == BAD && random.nextBoolean())) {
          model.put(id, random.nextInt(12) == 0 ? BAD : 100 + random.nextInt(900));
          clock += random.nextInt(3);
          // Some commit late, within the overlap.
          writes.add(
              "insert into t values (%d, %d, %d) on conflict (id) do update set v = excluded.v, changed = excluded.changed"
                  .formatted(id, model.get(id), clock - random.nextInt(3)));
        }
      }
      source.sql(writes.toArray(String[]::new));
      Run earlier =
          runs.isEmpty() ? null : runs.get(Math.max(0, runs.size() - 1 - random.nextInt(3)));
      switch (earlier == null ? 0 : random.nextInt(7)) {
        case 1 -> drover.dryRun(task);
        case 2, 3 -> runs.add(earlier.post("undo").ended());
        case 4 -> drover.request().post(earlier.path() + "/resume?wait=170");
        default -> {
          Run run = drover.run(task).is(model.containsValue(BAD) ? "REJECTED" : "succeeded");
          runs.add(run);
          if (!model.containsValue(BAD)) {
            assertThat(drover.rows(target))
                .as("round %d", round)
                .isEqualTo(
                    model.entrySet().stream()
                        .map(row -> row.getKey() + "|" + row.getValue())
                        .toList());
          }
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void aStrictAppendHasEachRowOnce(long seed) {
    Random random = new Random(seed);
    SqlServer.Schema source = SqlServer.POSTGRESQL.newDatabase();
    source.sql("create table t (id serial primary key, v int)");
    String target = drover.table("id integer, v integer", "");
    String task =
        drover.task(
            "id: read, type: provider, incremental: {field: id, strict: true}, object: "
                + drover.existing(source, "t"),
            Drover.into(target) + ", checks: [{where: v <> %d, message: bad}]".formatted(BAD));

    for (int round = 0; round < 10; round++) {
      boolean fails = random.nextInt(3) == 0;
      source.sql(
          "insert into t (v) select n from generate_series(%d, %d) n"
              .formatted(fails ? BAD : BAD + 1, BAD + random.nextInt(4)));
      if (fails) {
        drover.run(task).is("REJECTED");
        source.sql("update t set v = 0 where v = " + BAD);
      } else if (random.nextBoolean()) {
        drover.dryRun(task);
      }
      drover.run(task).is("succeeded");

      assertThat(drover.rows(target)).isEqualTo(source.sql("select id, v from t order by id"));
    }
  }
}
