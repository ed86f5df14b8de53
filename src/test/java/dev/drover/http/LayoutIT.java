package dev.drover.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.testing.Drover;
import dev.drover.testing.Repository;
import org.junit.jupiter.api.Test;

/** The routes by which a client browses rows. */
class LayoutIT {
  private final Drover drover = Repository.H2.shared();
  private final String prices =
      drover.dictionary(
          "shop, item integer, since date, until date",
          "key: [shop, item], period: {start: since, end: until}");

  @Test
  void aShortcutHasTheLayoutOfItsTarget() {
    String shortcut = drover.define("shortcut", "target: " + prices);
    JsonNode layout = Drover.ok(drover.request().get("/api/objects/" + shortcut + "/layout"));
    assertThat(layout.path("kind").asText()).isEqualTo("dictionary");
    assertThat(layout.path("fields").findValuesAsText("type"))
        .containsExactly("string", "integer", "date", "date");
    assertThat(layout.path("key")).hasToString("[\"shop\",\"item\"]");
    assertThat(layout.path("period"))
        .hasToString("{\"start\":\"since\",\"end\":\"until\",\"open\":null,\"current\":null}");
  }

  @Test
  void aKeyPicksTheVersionsOfOneElement() {
    drover
        .load(
            """
            shop,item,since,until
            "a,b",1,2024-01-01,2025-01-01
            "a,b",1,2025-01-01,
            "a,b",2,2024-01-01,
            "A,B",1,2024-01-01,
            """,
            prices,
            "")
        .is("succeeded");
    assertThat(drover.rows(prices, "?key=a%2Cb&key=1"))
        .containsExactly("a,b|1|2024-01-01|2025-01-01", "a,b|1|2025-01-01|");
    drover.request().get("/api/objects/" + prices + "/rows?key=a").then().statusCode(400);
    drover.request().get("/api/objects/" + prices + "/rows?key=a&key=x").then().statusCode(400);
  }
}
