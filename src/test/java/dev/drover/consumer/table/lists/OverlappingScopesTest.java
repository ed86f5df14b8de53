package dev.drover.consumer.table.lists;

import static dev.drover.consumer.table.lists.Dimension.snapshot;
import static dev.drover.testing.Drover.SKIP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Lists of several scopes that speak of the same key. */
class OverlappingScopesTest {
  private static final String SHOP_1 = "scope: {shop: 1}";
  private static final String SHOP_2 = "scope: {shop: 2}";

  private final Drover drover = Harness.drover();

  private Dimension offers(String key) {
    return new Dimension(
        drover,
        drover.dictionary(
            "code, price integer, since date, until date, shop integer",
            "key: [%s], period: {start: since, end: until}".formatted(key)),
        null);
  }

  private String wholeList(Dimension offers, int day, String records) {
    return offers.task("code,price,shop", records, snapshot(day) + ", " + SKIP);
  }

  @Test
  void aLateListSparesWhatALaterOneOfAnotherScopeSaysOfAKey() {
    Dimension offers = offers("code");
    offers.list(12, "A,2", SHOP_2);
    offers.list(19, "A,1 Z,1", SHOP_1);
    offers.list(5, "A,1 Z,1", SHOP_1).is("succeeded", "inserted=1 updated=1");
    assertThat(offers.history()).isEqualTo("A=1 5-12, A=2 12-19, A=1 19-, Z=1 5-");
    offers.list(25, "Z,1", SHOP_1);
    offers.list(15, "A,2 Z,2", SHOP_2);
    assertThat(offers.history())
        .isEqualTo("A=1 5-12, A=2 12-19, A=1 19-25, Z=1 5-15, Z=2 15-19, Z=1 19-");
  }

  @Test
  void aKeyThatMovesAndIsThenWithdrawnDoesNotGoBack() {
    for (String order : List.of("1234", "1324", "3142", "4312", "2341", "1432")) {
      Dimension offers = offers("code");
      for (int turn = 0; turn < order.length(); turn++) {
        switch (order.charAt(turn)) {
          case '1' -> offers.list(1, "A,1", SHOP_1);
          case '2' -> offers.list(2, "A,2 B,1", SHOP_2);
          case '3' -> offers.list(3, "B,1", SHOP_2);
          default -> offers.list(9, "A,1", SHOP_1);
        }
      }
      assertThat(offers.history()).as(order).isEqualTo("A=1 1-2, A=2 2-3, A=1 9-, B=1 2-");
    }
  }

  @Test
  void aWholeListEndsForEachShopAtThatShopsNextList() {
    Dimension offers = offers("code, shop");
    Run next = offers.list(12, "A,2 D,2", SHOP_1);
    String task = wholeList(offers, 5, "A,1,1 B,1,1 C,1,2 E,x,1");
    drover.dryRun(task).is("partial", "inserted=3 skipped=1");
    Run whole = drover.run(task).is("partial", "inserted=3 skipped=1");
    assertThat(offers.history()).isEqualTo("A=1 5-12, A=2 12-, B=1 5-12, C=1 5-, D=2 12-");
    assertThat(next.post("undo").ended().is("UNDO_CONFLICT").message()).contains("2026-01-05");
    Run replay = whole.replay("{'source': 'read', 'row': 5, 'values': {'price': '1'}}");
    assertThat(offers.history()).endsWith("E=1 5-12");
    replay.post("undo").ended().is("succeeded");
    whole.post("undo").ended().is("succeeded");
    next.post("undo").ended().is("succeeded");
  }

  @Test
  void aKeyThatALateListLacksComesBackAtTheNextListThatHasIt() {
    Dimension offers = offers("code, shop");
    Run first = drover.run(wholeList(offers, 1, "A,1,1 B,1,2 C,1,3"));
    offers.list(20, "A,1", "map: {shop: 1}, scope: {shop: {before: 2}}").is("succeeded");
    first.post("undo").ended().is("UNDO_CONFLICT");
    drover.run(wholeList(offers, 10, "C,1,3")).is("succeeded", "unchanged=1 closed=2");
    offers.list(5, "C,2", "scope: {shop: 3}");
    assertThat(offers.history())
        .isEqualTo("A=1 1-10, A=1 20-, B=1 1-10, C=1 1-5, C=2 5-10, C=1 10-");
  }

  @Test
  void scopesCompareAsTheTablesCollationSays() {
    SqlServer.Schema schema = SqlServer.MARIADB.newDatabase();
    schema.sql(
        "CREATE TABLE dim (shop VARCHAR(9) COLLATE utf8mb4_general_ci, code VARCHAR(9), price INT,"
            + " since DATE, until DATE)");
    Dimension offers =
        new Dimension(
            drover,
            drover.define(
                "dictionary",
                "connection: %s, table: dim, key: [shop, code], period: {start: since, end: until}"
                    .formatted(drover.connection("connection", schema.url()))),
            null);
    offers.list(19, "A,1 B,1", "scope: {shop: \"'acme'\"}");
    offers.list(12, "A,9", "scope: {shop: \"'other'\"}");
    offers.list(5, "A,2 C,2", "scope: {shop: \"'ACME'\"}");
    assertThat(offers.history()).isEqualTo("A=2 5-19, A=1 19-, B=1 19-, C=2 5-19, A=9 12-");
  }
}
