package dev.drover.consumer.table.write;

import static dev.drover.testing.Drover.SKIP;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The fast way into PostgreSQL must leave what the careful way does. */
class CopyTest {
  private static final SqlServer.Schema SCHEMA = SqlServer.POSTGRESQL.newDatabase();

  /** Notes the statement that has brought each row. */
  private static final String HOW = "how text DEFAULT left(current_query(), 4)";

  private final Drover drover = Harness.drover();

  private String create(String columns) {
    String name = Drover.name("t");
    SCHEMA.sql("CREATE TABLE %s (%s)".formatted(name, columns.replace("%s", name)));
    return name;
  }

  private Run load(String csv, String table, String keys) {
    return drover.load(csv, drover.existing(SCHEMA, table), keys);
  }

  private long copied(String table) {
    return Long.parseLong(
        SCHEMA.sql("SELECT COUNT(*) FROM " + table + " WHERE how = 'COPY'").get(0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"method: add-and-update", "method: add", "key: []"})
  void randomRecordsGiveTheSameRowsCountsAndErrorsAsThroughATableWithATrigger(String keys) {
    String columns =
        "id int PRIMARY KEY, qty smallint CHECK (qty >= 0), note varchar(9), yes boolean, at"
            + " timestamptz, tiny numeric, part real, tag int UNIQUE, "
            + HOW;
    Random random = new Random(5);
    Function<List<String>, String> mostlyFirst =
        choices ->
            choices.get(random.nextInt(150) < choices.size() ? random.nextInt(choices.size()) : 0);
    String csv =
        IntStream.range(0, 900)
            .mapToObj(
                n ->
                    Stream.of(
                            List.of("" + n, "" + n / 2, "" + (n - 1)),
                            List.of(
                                "1", "-1", "-2", "-3", "-4", "-5", "-6", "-7", "-8", "-9", "99999",
                                "x"),
                            List.of(
                                "a",
                                "\\N",
                                "\\.",
                                "\"a\tb\\\"",
                                "\"a\r\nb\"",
                                "\"\r\"",
                                "🍵 ",
                                "",
                                "a\0"),
                            List.of("yes", "no", ""),
                            List.of("2024-03-31T02:30:00.000001", "0001-01-01", ""),
                            List.of("0.0000001", "0", "-1e30"),
                            List.of("0.1", "1e-30", "16777217"),
                            List.of("" + n, "0"))
                        .map(mostlyFirst)
                        .collect(joining(",")))
            .collect(joining("\n", "id,qty,note,yes,at,tiny,part,tag\n", "\n"));
    Function<String, List<String>> outcome =
        table -> {
          Run run = load(csv, table, keys + ", transactionSize: 7, " + SKIP).is("partial");
          return Stream.of(
                  List.of(run.counts("load")),
                  run.entries().stream()
                      .map(entry -> entry.toString().replace(table, "").replaceAll("input\\d+", ""))
                      .toList(),
                  SCHEMA.sql(
                      "SELECT id, qty, note, yes, at, tiny, part, tag FROM "
                          + table
                          + " ORDER BY id"))
              .flatMap(List::stream)
              .toList();
        };
    String fast = create(columns);
    String careful = create(columns);
    SCHEMA.sql(
        "CREATE TRIGGER idle BEFORE UPDATE ON %s FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()"
            .formatted(careful));

    assertThat(outcome.apply(fast)).isEqualTo(outcome.apply(careful));
    assertThat(copied(fast)).isPositive();
    assertThat(copied(careful)).isZero();
  }

  @Test
  void refusedRowsAtEitherEndAreLeftOutOfOneLongTransaction() {
    String table = create("id int PRIMARY KEY, qty int CHECK (qty >= 0), " + HOW);
    Set<Integer> bad = Set.of(1025, 1026, 1500, 2048, 2049, 2100);
    Run run =
        load(
                IntStream.rangeClosed(1, 2100)
                    .mapToObj(n -> n + (bad.contains(n) ? ",-1" : ",1"))
                    .collect(joining("\n", "id,qty\n", "\n")),
                table,
                "transactionSize: all, " + SKIP)
            .is("partial", "inserted=2094 skipped=6");

    assertThat(run.errors())
        .containsExactlyElementsOf(
            bad.stream().sorted().map(n -> (n + 1) + ":CONSTRAINT_VIOLATED").toList());
    assertThat(copied(table)).isEqualTo(2094);
    run.post("undo").ended().is("succeeded", "deleted=2094");
  }

  @Test
  void aRefusedRowWhoseKeyIsKnownIsJudgedAsAnUpdate() {
    String table = create("id int PRIMARY KEY, qty int CHECK (qty >= 0)");

    load("id,qty\n1,1\n2,1\n3,1\n1,-1\n", table, "method: add, transactionSize: 2")
        .is("succeeded", "inserted=3 ignored=1");
  }

  @Test
  void aChildStillMayNotComeBeforeItsParent() {
    String table = create("id int PRIMARY KEY, up int REFERENCES %s");

    assertThat(load("id,up\n1,\n2,1\n3,4\n4,1\n", table, "transactionSize: 2, " + SKIP).errors())
        .containsExactly("4:CONSTRAINT_VIOLATED");
  }

  @Test
  void aSequenceIsMovedPastTheCopiedKeys() {
    String table = create("id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, " + HOW);

    load("id\n1\n2\n70\n8\n", table, "transactionSize: 2").is("succeeded", "inserted=4");

    assertThat(copied(table)).isEqualTo(2);
    assertThat(SCHEMA.sql("INSERT INTO " + table + " DEFAULT VALUES RETURNING id"))
        .containsExactly("71");
  }

  @Test
  void outlinedRowsAreUndoneAndAChangeToOneIsNoticed() {
    String table =
        create(
            "id bigint PRIMARY KEY, qty int CHECK (qty >= 0), price numeric(8, 2), size numeric, at"
                + " timestamptz, note text");
    Run run =
        load(
                IntStream.range(0, 12_000)
                    .mapToObj(
                        n ->
                            "%d,%d,1.5,2.50,2024-03-01T09:30:00.25,\"a\r\\\""
                                .formatted(n, n % 500 - 1))
                    .collect(joining("\n", "id,qty,price,size,at,note\n", "\n")),
                table,
                SKIP)
            .is("partial", "inserted=11976 skipped=24");

    SCHEMA.sql("UPDATE " + table + " SET price = 2 WHERE id = 11999");
    run.post("undo").ended().is("UNDO_CONFLICT");
    SCHEMA.sql("UPDATE " + table + " SET price = 1.5 WHERE id = 11999");
    run.post("undo").ended().is("succeeded", "deleted=11976");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE TABLE %s (id text PRIMARY KEY, v int); CREATE TABLE %s_a () INHERITS (%s)",
        "CREATE TABLE %s (id text NOT NULL, v int) PARTITION BY RANGE (id); CREATE TABLE %s_a"
            + " PARTITION OF %s DEFAULT; ALTER TABLE ONLY %s ADD PRIMARY KEY (id)",
        "CREATE COLLATION %s_c (provider = icu, locale = 'und-u-ks-level2', deterministic = false);"
            + " CREATE TABLE %s (id text COLLATE %s_c NOT NULL, v int); CREATE UNIQUE INDEX ON %s"
            + " (id COLLATE \"C\"); CREATE VIEW %s_a AS SELECT * FROM %s"
      })
  void aKeyThatNoIndexGuardsIsNotDoubled(String statements) {
    String table = Drover.name("t");
    SCHEMA.sql(statements.replace("%s", table), "INSERT INTO " + table + "_a VALUES ('k', 0)");

    load(
            "id,v\na,1\nb,1\nc,1\nd,1\n%s,1\n".formatted(statements.contains("icu") ? "K" : "k"),
            table,
            "key: [id], transactionSize: 2")
        .is("succeeded", "inserted=4 updated=1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE FUNCTION %1$s_n() RETURNS bigint LANGUAGE sql AS 'SELECT count(*) FROM %1$s'; ALTER"
            + " TABLE %1$s ADD CHECK (%1$s_n() < 4)",
        "CREATE FUNCTION %1$s_few(int, int) RETURNS boolean LANGUAGE plpgsql STABLE AS 'BEGIN"
            + " RETURN (SELECT count(*) FROM %1$s) < $2; END'; CREATE OPERATOR <<< (FUNCTION ="
            + " %1$s_few, LEFTARG = int, RIGHTARG = int); ALTER TABLE %1$s ADD CHECK (id <<< 4)"
      })
  void aCheckThatReadsTheTableByAFunctionOrOperatorSeesEachRowBefore(String check) {
    String table = create("id int PRIMARY KEY");
    SCHEMA.sql(check.formatted(table));

    load("id\n1\n2\n3\n4\n5\n6\n", table, "transactionSize: 3, " + SKIP)
        .is("partial", "inserted=4 skipped=2");
  }

  @Test
  void aDomainsCheckThatReadsTheTableSeesEachRowBefore() {
    String table = create("id int PRIMARY KEY");
    SCHEMA.sql(
        "CREATE FUNCTION %1$s_new(given text) RETURNS boolean LANGUAGE plpgsql AS 'BEGIN RETURN NOT EXISTS (SELECT FROM %1$s WHERE code = given); END'; CREATE DOMAIN %1$s_a AS text CHECK (%1$s_new(VALUE)); CREATE DOMAIN %1$s_b AS %1$s_a; ALTER TABLE %1$s ADD code %1$s_b"
            .formatted(table));

    assertThat(
            load("id,code\n1,a\n2,a\n3,b\n4,c\n5,d\n6,d\n", table, "transactionSize: 2, " + SKIP)
                .errors())
        .containsExactly("3:CONSTRAINT_VIOLATED", "7:CONSTRAINT_VIOLATED");
  }

  @Test
  void aPartitionThatRefersToItselfTakesNoChildBeforeItsParent() {
    String table = Drover.name("t");
    SCHEMA.sql(
        "CREATE TABLE %1$s (id int PRIMARY KEY, up int) PARTITION BY RANGE (id); CREATE TABLE %1$s_a PARTITION OF %1$s DEFAULT; ALTER TABLE %1$s_a ADD FOREIGN KEY (up) REFERENCES %1$s_a (id)"
            .formatted(table));

    load("id,up\n1,\n2,\n3,4\n4,\n", table, "transactionSize: 2, " + SKIP)
        .is("partial", "inserted=3 skipped=1");
  }
}
