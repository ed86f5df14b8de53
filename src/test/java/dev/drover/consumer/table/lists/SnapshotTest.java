package dev.drover.consumer.table.lists;

import static dev.drover.consumer.table.lists.Dimension.snapshot;
import static dev.drover.testing.Drover.SKIP;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.AlsoOnMariaDb;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Hold;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@AlsoOnMariaDb
class SnapshotTest {
  private final Drover drover = Harness.drover();
  private final Dimension prices = Dimension.own(drover);

  @Test
  void aLateListAndItsCorrectionChangeOnlyTheirOwnSpan() {
    prices.list(5, "A,10 B,3 C,1").is("succeeded", "inserted=3");
    prices.list(19, "A,10 B,3 C,1").is("succeeded", "unchanged=3");
    prices.list(12, "A,12 C,1").is("succeeded", "inserted=1 unchanged=1 closed=1");
    assertThat(prices.history())
        .isEqualTo("A=10 5-12, A=12 12-19, A=10 19-, B=3 5-12, B=3 19-, C=1 5-");
    prices.list(12, "A,11 B,3 C,1").is("succeeded", "updated=2 unchanged=1 deleted=1");
    prices
        .list(12, "A,10 B,3 C,1", "maxDeletes: 0")
        .is("succeeded", "updated=1 unchanged=2 deleted=2");
    assertThat(prices.history()).isEqualTo("A=10 5-, B=3 5-, C=1 5-");
  }

  @Test
  void aListThatFailsHavingChangedNothingLeavesNoDate() {
    prices.list(1, "A,1 B,1");
    prices.list(20, "").is("DELETE_UNSAFE");
    prices.list(21, "A,1", "maxDeletes: 0").is("DELETE_UNSAFE", "unchanged=1");
    prices.list(22, "A,1 ,1", SKIP).is("DELETE_UNSAFE");
    prices.list(23, "A,2 B,x").is("BAD_VALUE");
    drover
        .dryRun(prices.task("code,price", "A,2", snapshot(24)))
        .is("succeeded", "inserted=1 closed=1");
    prices.list(10, "A,5 B,5");
    assertThat(prices.history()).isEqualTo("A=1 1-10, A=5 10-, B=1 1-10, B=5 10-");
  }

  @Test
  void versionsThatNoListWroteAreGuarded() {
    drover.load(
        "code,price,since\nA,1,2026-01-02\nA,2,2026-01-03\nA,3,2026-01-04\n",
        prices.id(),
        "untilNext: true");
    prices.list(1, "A,9", "maxDeletes: 1").is("DELETE_UNSAFE", "");
    assertThat(prices.list(1, "A,9").is("succeeded", "updated=1 deleted=2").warnings())
        .contains("deleted 2 versions");
  }

  private Run cancelledAfterOneRecord(int day, String records) {
    Hold hold =
        Hold.of(
            drover,
            drover.read("code,price\n" + records.replace(' ', '\n')),
            Drover.into(prices.id()) + ", transactionSize: 1, " + snapshot(day));
    return hold.cancel(hold.startUntil(1));
  }

  @Test
  void aLateListSparesWhatAStoppedOneHasCommitted() {
    prices.list(1, "A,1 B,1 C,1");
    Run stopped = cancelledAfterOneRecord(20, "A,3 B,3");
    prices.list(10, "A,2 B,2 C,2");
    stopped.post("resume").ended().is("succeeded", "inserted=1 updated=1 deleted=1");
    assertThat(prices.history("?asOf=2026-01-15")).isEqualTo("A=2 10-20, B=2 10-20, C=2 10-20");
    assertThat(prices.history("?asOf=2026-01-25")).isEqualTo("A=3 20-, B=3 20-");
  }

  @Test
  void aStoppedListIsNotResumedOverRecordsThatAreNoLongerUnchanged() {
    prices.list(1, "A,1 B,1");
    Run stopped = cancelledAfterOneRecord(20, "A,1 B,3");
    Run late = prices.list(10, "A,2 B,2");
    stopped.post("resume").ended().is("TARGET_CHANGED", "unchanged=1");
    late.post("undo").ended().is("succeeded");
    stopped.post("resume").ended().is("succeeded", "inserted=1 unchanged=1");
  }

  @Test
  void anUndoTakesBackADateThatChangedNoRowUnlessALaterListRestsOnIt() {
    Run first = prices.list(1, "A,1");
    Run same = prices.list(20, "A,1").is("succeeded", "unchanged=1");
    assertThat(first.post("undo").ended().is("UNDO_CONFLICT").message())
        .contains("list of 2026-01-20 ");
    Run late = prices.list(10, "A,2");
    same.post("undo").ended().is("UNDO_CONFLICT");
    late.post("undo").ended().is("succeeded");
    same.post("undo").ended().is("succeeded");
    prices.list(10, "A,2");
    assertThat(prices.history()).isEqualTo("A=1 1-10, A=2 10-");
  }

  @Test
  void aReplayedRecordGoesIntoTheSpanThatItsListHasByThen() {
    prices.list(1, "A,1 B,1 C,1");
    Run bad = prices.list(10, "A,x B,x C,2", SKIP).is("partial");
    Run next = prices.list(20, "A,1 B,3 C,2");
    Run replay =
        bad.replay(
            "{'source': 'read', 'row': 2, 'values': {'price': '2'}}, {'source': 'read', 'row': 3,"
                + " 'values': {'price': '2'}}");
    assertThat(replay.is("partial", "inserted=1 skipped=1").errors())
        .containsExactly("3:SUPERSEDED");
    assertThat(prices.history())
        .isEqualTo("A=1 1-10, A=2 10-20, A=1 20-, B=1 1-20, B=3 20-, C=1 1-10, C=2 10-");
    next.post("undo").ended().is("UNDO_CONFLICT");
    replay.post("undo").ended().is("succeeded");
    next.post("undo").ended().is("succeeded");
  }

  @Test
  void aReplayDoesNotBringBackAKeyThatTheCorrectedListLacks() {
    prices.list(1, "A,1 B,1");
    Run bad = prices.list(10, "A,x B,1", SKIP);
    Run corrected = prices.list(10, "B,1").is("succeeded", "unchanged=1 closed=1");
    String correction = "{'source': 'read', 'row': 2, 'values': {'price': '2'}}";
    assertThat(bad.replay(correction).errors()).containsExactly("2:SUPERSEDED");
    corrected.post("undo").ended().is("succeeded");
    Run replay = bad.replay(correction).is("succeeded", "inserted=1");
    bad.post("undo").ended().is("succeeded");
    replay.post("undo").ended().is("succeeded");
    prices.list(5, "A,3 B,1");
    assertThat(prices.history()).isEqualTo("A=1 1-5, A=3 5-, B=1 1-");
  }

  @Test
  void eachScopeHasItsOwnDatesAndAClearForgetsThem() {
    Dimension offers =
        new Dimension(
            drover,
            drover.dictionary(
                "code, price integer, since date, until date, shop", Dimension.PERIOD),
            null);
    offers.list(20, "A,1", "scope: {shop: 1}");
    offers.list(25, "B,1", "scope: {shop: 2}");
    Run cleared =
        offers
            .list(10, "A,2", "scope: {shop: 1}, clear: true")
            .is("succeeded", "inserted=1 deleted=1");
    offers.list(12, "A,3", "scope: {shop: 1}").post("undo").ended().is("succeeded");
    offers.list(10, "B,2", "scope: {SHOP: \"'2'\"}");
    assertThat(offers.history()).isEqualTo("A=2 10-, B=2 10-25, B=1 25-");
    cleared.post("undo").ended().is("succeeded");
    offers.list(5, "A,4", "scope: {shop: 1}");
    assertThat(offers.history()).startsWith("A=4 5-20, A=1 20-, B");
    drover.load("code,price,since,shop\nC,1,2026-01-01,3\n", offers.id(), "clear: true");
    offers.list(5, "B,4", "scope: {shop: 2}");
    assertThat(offers.history()).isEqualTo("B=4 5-, C=1 1-");
  }

  @Test
  void datesOutlastARedefinitionButNotTheDictionary() {
    String id = Drover.name("dictionary");
    Dimension dimension = new Dimension(drover, id, null);
    String columns = "code, price integer, since %1$s, until %1$s";
    Consumer<String> define =
        type ->
            Drover.ok(
                drover.put(
                    "dictionary",
                    id,
                    Drover.fields(columns.formatted(type)) + ", " + Dimension.PERIOD));
    define.accept("date");
    List<Run> runs = new ArrayList<>(List.of(dimension.list(20, "", "allowEmpty: true")));
    define.accept("datetime");
    runs.add(dimension.list(10, "A,1"));
    assertThat(drover.rows(id)).containsExactly("A|1|2026-01-10T00:00:00|2026-01-20T00:00:00");
    runs.forEach(
        run ->
            drover
                .request()
                .delete("/api/objects/" + run.json().path("task").asText())
                .then()
                .statusCode(204));
    drover.request().delete("/api/objects/" + id).then().statusCode(204);
    define.accept("date");
    drover.load("code,price,since\nA,1,2026-01-01\n", id, "");
    dimension.list(5, "A,2");
    assertThat(dimension.history()).isEqualTo("A=1 1-5, A=2 5-");
  }

  @Test
  void aDryRunsLaterChainsSeeItsDatesAlsoThroughAShortcut() {
    String task =
        drover.task(
            "id: newer, type: provider, file: " + drover.csv("code,price\nA,1\n"),
            "id: first, type: consumer, from: newer, object: %s, %s"
                .formatted(drover.define("shortcut", "target: " + prices.id()), snapshot(20)),
            drover.read("code,price\nA,2\n"),
            Drover.into(prices.id()) + ", " + snapshot(10));
    List<String> foretold = drover.dryRun(task).account();
    Run run = drover.run(task);
    assertThat(run.account()).isEqualTo(foretold);
    assertThat(prices.history()).isEqualTo("A=2 10-20, A=1 20-");
    run.post("undo").ended().is("succeeded");
    assertThat(prices.history()).isEmpty();
  }

  @Test
  void aParentStaysWhileItsChildDoes() {
    Dimension units =
        new Dimension(
            drover,
            drover.dictionary(
                "code, price, since date, until date", Dimension.PERIOD + ", parent: price"),
            null);
    units.list(1, "C,B B,A A, D,A").is("succeeded", "inserted=4");
    units.list(20, "C,B B,A A, D,A");
    units.list(10, "C,B E,X", SKIP).is("partial", "unchanged=1 skipped=1 closed=1");
    assertThat(units.history()).isEqualTo("A= 1-, B=A 1-, C=B 1-, D=A 1-10, D=A 20-");
  }

  @Test
  void versionsThatDifferInWhatNoListGivesStayApart() {
    Dimension noted =
        new Dimension(
            drover,
            drover.dictionary(
                "code, price integer, since date, until date, note", Dimension.PERIOD),
            null);
    drover.load(
        "code,price,since,note\nA,1,2026-01-01,x\nA,1,2026-01-10,y\n",
        noted.id(),
        "untilNext: true");
    noted.list(10, "A,1").is("succeeded", "unchanged=1");
    assertThat(noted.history()).isEqualTo("A=1 1-10, A=1 10-");
  }

  @Test
  void aHistoryTooHeavyForOneBatchIsReadInParts() {
    String text = "x".repeat(900_000);
    String heavy =
        drover.dictionary(
            "code, price integer, since date, until date, note text", Dimension.PERIOD);
    String noted = ", map: {note: \"'y'\"}";
    drover
        .load(
            IntStream.rangeClosed(1, 12)
                .mapToObj(day -> "A,%d,%s,%s".formatted(day, Dimension.day(2 * day), text))
                .collect(joining("\n", "code,price,since,note\n", "\n")),
            heavy,
            "untilNext: true, undo: false")
        .is("succeeded", "inserted=12");
    Dimension dimension = new Dimension(drover, heavy, null);
    drover
        .load(
            "code,price,since\nA,0,2026-01-01\nA,0,2026-01-05\nA,0,2026-01-06\n",
            heavy,
            "untilNext: true" + noted)
        .is("succeeded", "inserted=2 updated=1");
    dimension.list(24, "A,11").is("succeeded", "updated=1 deleted=1");
    assertThat(dimension.history())
        .startsWith("A=0 1-2, A=1 2-4, A=2 4-5, A=0 5-6, A=0 6-8, A=4 8-10")
        .endsWith("A=10 20-22, A=11 22-");
  }

  @Test
  void whatArrivesUnderThePeriodsNamesIsNotTaken() {
    Run run = drover.run(prices.task("code,price,since,until", "A,1,soon,2026-01-09", snapshot(5)));
    assertThat(run.is("succeeded").warnings())
        .contains("nothing takes the arriving since", "nothing takes the arriving until");
    assertThat(prices.history()).isEqualTo("A=1 5-");
    drover.load("code,price\nA,1\n", prices.id(), "snapshot: 'Date(9999, 1, 1)'").is("BAD_PERIOD");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "method: add",
        "method: replace-all",
        "untilNext: true",
        "intersectingPeriods: true",
        "skipRedundant: true",
        "closeMissing: Today()",
        "map: {since: Today()}",
        "scope: {until: Today()}"
      })
  void itTakesThePlaceOfOtherKeys(String key) {
    assertThat(
            drover.problems(
                "task",
                Drover.steps(
                    drover.read("code\n"),
                    Drover.into(prices.id()) + ", " + snapshot(1) + ", " + key)))
        .singleElement(InstanceOfAssertFactories.STRING)
        .startsWith("steps[1]." + key.substring(0, key.indexOf(':')))
        .contains("A snapshot");
  }

  @Test
  void listsWithDifferentColumnsGiveOneHistoryInAnyOrder() {
    for (List<Integer> order :
        List.of(List.of(5, 12, 19), List.of(19, 12, 5), List.of(12, 5, 19), List.of(5, 19, 12))) {
      Dimension noted =
          new Dimension(
              drover,
              drover.dictionary(
                  "code, price integer, since date, until date, note", Dimension.PERIOD),
              null);
      for (int day : order) {
        String task =
            day == 12
                ? noted.task("code,price", "A,1", snapshot(day))
                : noted.task("code,price,note", "A,1,red", snapshot(day));
        List<String> foreseen = drover.dryRun(task).account();
        assertThat(drover.run(task).is("succeeded").account()).isEqualTo(foreseen);
      }
      assertThat(drover.rows(noted.id()))
          .as("%s", order)
          .containsExactly(
              "A|1|2026-01-05|2026-01-12|red", "A|1|2026-01-12|2026-01-19|", "A|1|2026-01-19||red");
    }
  }

  @Test
  void aListMayNotLeaveToItsDefaultWhatOthersGive() {
    Dimension existing = Dimension.in(drover, SqlServer.POSTGRESQL);
    drover.run(existing.task("code,price,note", "A,1,red", snapshot(5))).is("succeeded");
    assertThat(existing.list(12, "A,1").is("FIELD_NOT_LINKED").message()).contains("given note");
    existing.list(12, "A,1", "ignore: [note]").is("succeeded", "unchanged=1");
  }
}
