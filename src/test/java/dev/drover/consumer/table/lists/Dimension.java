package dev.drover.consumer.table.lists;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.time.LocalDate;

/**
 * A versioned dictionary of {@code code} and {@code price}, with days of January 2026 as bounds.
 */
record Dimension(Drover drover, String id, SqlServer.Schema schema) {
  static final String PERIOD = "key: [code], period: {start: since, end: until}";

  static Dimension own(Drover drover) {
    return new Dimension(
        drover, drover.dictionary("code, price integer, since date, until date", PERIOD), null);
  }

  /** As warehouses have them: a generated key, a date for an open end, and one live row a code. */
  static Dimension in(Drover drover, SqlServer server) {
    SqlServer.Schema schema = server.newDatabase();
    String columns =
        "code VARCHAR(9) NOT NULL, price INT, since DATE NOT NULL, until DATE NOT NULL, live"
            + " BOOLEAN NOT NULL, note VARCHAR(9) DEFAULT 'new', UNIQUE (code, since)";
    if (server == SqlServer.POSTGRESQL) {
      schema.sql(
          "CREATE TABLE dim (sk INT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, " + columns + ")",
          "CREATE UNIQUE INDEX ON dim (code) WHERE live");
    } else {
      schema.sql(
          "CREATE TABLE dim (sk INT AUTO_INCREMENT PRIMARY KEY, "
              + columns
              + ", live_code VARCHAR(9) AS (IF(live, code, NULL)) STORED, UNIQUE (live_code))");
    }
    return new Dimension(
        drover,
        drover.define(
            "dictionary",
            "connection: %s, table: dim, key: [code], period: {start: since, end: until, open: 9999-12-31, current: live}"
                .formatted(drover.connection("connection", schema.url()))),
        schema);
  }

  static String day(int day) {
    return "2026-01-%02d".formatted(day);
  }

  static String snapshot(int day) {
    return "snapshot: 'Date(2026, 1, %d)'".formatted(day);
  }

  /** The records are separated by spaces. */
  String task(String header, String records, String keys) {
    return drover.task(
        drover.read(header + "\n" + records.replace(' ', '\n') + "\n"),
        Drover.into(id) + ", " + keys);
  }

  Run list(int day, String records, String keys) {
    return drover.run(task("code,price", records, snapshot(day) + ", " + keys));
  }

  Run list(int day, String records) {
    return list(day, records, "");
  }

  /** Such as {@code A=10 5-12, A=12 12-}. It checks that only open versions are live. */
  String history(String query) {
    return drover.items("/api/objects/" + id + "/rows" + query, 5000).stream()
        .map(
            row -> {
              String until = row.path("until").asText("");
              boolean isOpen = until.equals(schema == null ? "" : "9999-12-31");
              assertThat(row.path("live").asBoolean(isOpen)).as(row::toString).isEqualTo(isOpen);
              return "%s=%s %d-%s"
                  .formatted(
                      row.path("code").asText(),
                      row.path("price").asText(""),
                      LocalDate.parse(row.path("since").asText()).getDayOfMonth(),
                      isOpen ? "" : LocalDate.parse(until).getDayOfMonth());
            })
        .collect(joining(", "));
  }

  String history() {
    return history("");
  }
}
