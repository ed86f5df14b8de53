package dev.drover.sql.type;

import static dev.drover.testing.Drover.SKIP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * For each column type, as key and as value: a load inserts, a reload changes nothing, and an undo
 * gives the original bytes.
 */
class ColumnTypesTest {
  /**
   * Each line has a type, values that differ from each other, bad values, and SQL for values that
   * only the application can store. A type that cannot be a key starts with a minus. Each # is a
   * seeded digit from 1 to 9.
   */
  private static final String MARIADB =
      """
      tinyint(1) | -1#~7~10# | 300 |
      int unsigned zerofill | #~4294967295~1# | -1 |
      bigint unsigned | 18446744073709551615~#.0~1# | -1~21.5~18446744073709551616 |
      decimal(6,2) unsigned | 1.##5~0 | -2 |
      double unsigned | 0.1~0 | -2 |
      decimal(6,2) | 1.##5~2#~-0.# | 12345 |
      float | 0.1~1.#########~16777217~#e-20 | 1e39~1e-50 | 1234567
      float(10,6) | 131.640625~0.#######~20#.1 | 100000 | 1234.567871
      double | 0.1~1.###################~#e200 | 1e309 | 0.1e0 + 0.2e0
      double(12,3) | 0.1~1.####~-7#.25 | 1e10 |
      bit(1) | yes~0 | 2 |
      bit(9) | 511~#~1# | 512~-1 |
      bit(64) | 18446744073709551615~#~1# | -1~21.5~18446744073709551616 |
      year | 20##~1901~2155 | 24~1900~2156 | 0
      date | 2024-03-0#~01.02.1500~9999-12-31 | 2024-03-01 10:00 | '0000-00-00'~'2024-00-15'~'2024-02-30'
      datetime(3) | 2024-03-31 02:3#:00.12~2024-01-0#~0001-01-01 | 2024-01-01 00:00:00.0001 | '0000-00-00'
      timestamp null | 2024-03-31 02:3#~2024-01-0#T10:00+02:00~1970-01-01 00:00:01~2038-01-19 03:14:07 | 1960-01-01~1970-01-01~2107-01-01 | '0000-00-00'
      time | 9:3#~-100:0#:01~838:59:59 | 930~9:30:00.5~2024-03-01 09:30~9:61 |
      time(2) | 9:3#:01.5~-0:00~-0:0# | 1:00:00.001 |
      char(4) | a#  ~ b#~c | abcde |
      varchar(4) | a# ~ b#~c\\ | abcd  |
      -tinytext | a# ~b | %s |
      enum('b','a','it''s','7') | A~b ~it's~7 | 2~c |
      set('b','a','c') | a,B~c,c~c,b,a | 3~d |
      uuid | 0B0E7F5#-1111-4222-8333-444455556666~0b0e7f5#211142228333444455556666 | 0b0e |
      inet6 | 2001:DB8:0:0::#~::ffff:10.0.0.# | nowhere |
      binary(2) | 00F#~0xab0#~\\x2020 | 00~000000~zz |
      varbinary(4) | 00F#~2#20~5c27 | 0 | ''
      -blob | 00F#~5c00 | xyz |
      -json | {"b": #,"a":1.0}~[#] | { |
      -point | 000000000101000000000000000000F03F000000000000004#~0000000001010000000000000000000000000000000000F03F | 00 | POINT(0.1, 0.2)
      """
          .formatted("x".repeat(255) + " ");

  private static final String POSTGRESQL =
      """
      smallint | -1#~#~32767 | 32768 |
      numeric | 1.#0~2#~1e-3# | one | 7.500~'NaN'
      numeric(6,2) | 1.##5~2#~-0.# | 12345 | 'NaN'
      numeric(4,-2) | 1##1~5##49 | 1e7 |
      real | 0.1~1.#########~16777217~#e-20 | 1e39~1e-50 | '-0'~'Infinity'~'NaN'
      float8 | 0.1~1.###################~#e200 | 1e309 | 0.1::float8 + 0.2~'-Infinity'
      money | 1234.#~$2#.50~-3,# | much |
      boolean | yes~0 | 2 |
      date | 2024-03-0#~01.02.1500 | 2024-03-01 10:00 | 'infinity'~'0044-03-15 BC'
      timestamp(3) | 2024-03-31 02:3#:00.12~2024-01-0# | 2024-01-01 00:00:00.0001 | '-infinity'
      timestamptz | 2024-03-31 02:3#~2024-01-0#T10:00+02:00 | never | 'infinity'
      time(0) | 9:3#~24:00~1:0# pm | now~9:30+02~9:30:00.5~2024-03-01 09:30~25:00 |
      timetz | 9:3#+02~10:0# | now |
      interval | # days~PT#M~1 year 2# mons | long |
      interval day | # days~1# days | 1 day 5 hours |
      bit(3) | 101~b011 | 1~1111 |
      varbit(4) | 1~0110 | 11111 |
      char(4) | a#  ~ b#~c | abcde |
      varchar(4) | a# ~ b#~c | abcd  |
      "char" | a~# | ab |
      name | a#~b | %s |
      citext | Ab#~c | |
      size | s~l | xl |
      fit | s~l | xl |
      short_code | a#~b | abcd~abc  |
      day | 01.03.202#~2024-12-2# | 31.06.2024 |
      uuid | 0B0E7F5#-1111-4222-8333-444455556666~0b0e7f5#211142228333444455556666 | 0b0e |
      inet | 10.0.0.#/32~2001:DB8:0::# | nowhere |
      macaddr | 08-00-2B-01-02-0#~0800.2b01.030# | 08 |
      bytea | 00F#~\\x5c27 | 0~zz | ''
      jsonb | {"b": #,"a":1.0}~[ # ] | { |
      -json | {"b": #,"a":1.0}~[ # ] | { |
      -xml | <a>#</a>~<b/> | <a> |
      int[] | { 1, # }~{} | {a} |
      varchar(2)[] | {"a#", b}~{NULL} | {abc} |
      numeric(4,1)[] | {1.##}~{2#} | {12345} |
      daterange | [2024-03-01,2024-03-1#]~empty | [01.03.2024,02.03.2024] |
      -point | 1.50, #~(0,0) | 1 |
      """
          .formatted("x".repeat(64));

  private static final String PARSED_BY_POSTGRESQL =
      "time\\(0\\)|interval.*|(var)?bit.*|inet|macaddr|jsonb?|xml|.*\\[]|point";

  private static final Map<SqlServer, SqlServer.Schema> SCHEMAS = new EnumMap<>(SqlServer.class);
  private static final Map<SqlServer, String> CONNECTIONS = new EnumMap<>(SqlServer.class);

  private final Drover drover = Harness.drover();

  static Stream<Arguments> types() {
    Random random = new Random(12);
    return Stream.of(SqlServer.values())
        .flatMap(
            server ->
                (server == SqlServer.POSTGRESQL ? POSTGRESQL : MARIADB)
                    .lines()
                    .filter(line -> server != SqlServer.MYSQL || !line.matches("(uuid|inet6) .*"))
                    .map(
                        line ->
                            Pattern.compile("#")
                                .matcher(line)
                                .replaceAll(digit -> "" + (1 + random.nextInt(9))))
                    .map(line -> line.split(" ?\\| ?", -1))
                    .map(
                        parts ->
                            Arguments.of(
                                server, parts[0], list(parts[1]), list(parts[2]), list(parts[3]))));
  }

  private static List<String> list(String values) {
    return values.isEmpty() ? List.of() : List.of(values.split("~", -1));
  }

  private static SqlServer.Schema newSchema(SqlServer server) {
    SqlServer.Schema schema = server.newDatabase();
    if (server == SqlServer.POSTGRESQL) {
      schema.sql(
          "CREATE EXTENSION citext",
          "CREATE TYPE size AS ENUM ('s', 'l')",
          "CREATE DOMAIN fit AS size",
          "CREATE DOMAIN code AS VARCHAR(3) NOT NULL",
          "CREATE DOMAIN short_code AS code",
          "CREATE DOMAIN day AS DATE");
    }
    return schema;
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("types")
  void loadReloadAndUndo(
      SqlServer server,
      String declared,
      List<String> good,
      List<String> bad,
      List<String> foreign) {
    SqlServer.Schema schema = SCHEMAS.computeIfAbsent(server, ColumnTypesTest::newSchema);
    String connection =
        CONNECTIONS.computeIfAbsent(
            server, unused -> drover.connection("connection", schema.url()));
    boolean isKey = !declared.startsWith("-");
    String type = isKey ? declared : declared.substring(1);
    String name = Drover.name("t");
    schema.sql(
        "CREATE TABLE %s (k %s PRIMARY KEY, v %s, n INT)"
            .formatted(name, isKey ? type.replace(" null", "") : "INT", type));
    String table = drover.define("table", "table: %s, connection: %s".formatted(name, connection));
    List<String> keys =
        isKey ? good : IntStream.range(0, good.size()).mapToObj(String::valueOf).toList();
    StringBuilder records = new StringBuilder("k,v,n\n");
    IntStream.range(0, good.size())
        .forEach(number -> records.append(line(keys.get(number), good.get(number), 1)));
    bad.forEach(value -> records.append(line(isKey ? value : "99", value, 1)));
    String task =
        drover.task(
            drover.read(records.toString()) + ", text: {decimal: '.'}",
            Drover.into(table) + ", " + SKIP);
    String outcome = bad.isEmpty() ? "succeeded" : "partial";
    String skipped = bad.isEmpty() ? "" : " skipped=" + bad.size();

    drover.run(task).is(outcome, "inserted=" + good.size() + skipped);
    Run again = drover.run(task).is(outcome, "unchanged=" + good.size() + skipped);
    Run dry = drover.dryRun(task);
    if (!type.matches(server == SqlServer.POSTGRESQL ? PARSED_BY_POSTGRESQL : "inet6|json|point")) {
      assertThat(dry.errors()).isEqualTo(again.errors());
    }
    // Of other types, only the database knows all that it refuses.
    assertThat(dry.counts("load")).contains("unchanged=" + good.size()).doesNotContain("updated");

    for (int number = 0; number < foreign.size(); number++) {
      schema.sql(
          server == SqlServer.POSTGRESQL ? "SELECT 1" : "SET sql_mode = 'ALLOW_INVALID_DATES'",
          "INSERT INTO %s VALUES (%s, %s, 1)"
              .formatted(
                  name,
                  isKey ? keyFor(server, type, foreign, number) : 100 + number,
                  foreign.get(number)));
    }
    String bytes = bytesOf(server, type, name);
    List<String> original = schema.sql(bytes);
    Run replacing =
        drover
            .runSteps(
                drover.read(
                        "k,v,n\n"
                            + line(keys.get(0), good.get(0), 1)
                            + line(keys.get(0), good.get(1), 2))
                    + ", text: {decimal: '.'}",
                Drover.into(table) + ", method: replace-all")
            .is("succeeded", "updated=1 unchanged=1 deleted=" + (original.size() - 1));
    assertThat(schema.sql("SELECT n FROM " + name)).containsExactly("2");
    replacing.post("undo").ended().is("succeeded");
    assertThat(schema.sql(bytes)).containsExactlyInAnyOrderElementsOf(original);
  }

  /** MySQL refuses to look for an invalid date, so none is a key there. */
  private static String keyFor(SqlServer server, String type, List<String> foreign, int number) {
    return server == SqlServer.MYSQL && type.matches("date.*|timestamp.*")
        ? "'1999-01-1%d'".formatted(number)
        : foreign.get(number);
  }

  private static String bytesOf(SqlServer server, String type, String table) {
    if (server == SqlServer.POSTGRESQL) {
      return "SELECT t::text FROM %s t".formatted(table);
    }
    String shown = type.matches("(float|double).*") ? "CAST(%s AS DOUBLE)" : "HEX(CONCAT(%s))";
    return "SELECT %s, %s, n FROM %s".formatted(shown.formatted("k"), shown.formatted("v"), table);
  }

  private static String line(String key, String value, int number) {
    return "\"%s\",\"%s\",%d\n"
        .formatted(key.replace("\"", "\"\""), value.replace("\"", "\"\""), number);
  }

  /** Where a TIMESTAMP ends depends on the server. */
  @ParameterizedTest
  @EnumSource(names = {"MARIADB", "MYSQL"})
  void aTimestampTakesWhatItsServerTakes(SqlServer server) {
    SqlServer.Schema schema = server.newDatabase();
    schema.sql("CREATE TABLE t (v TIMESTAMP NULL)", "CREATE TABLE direct (v TIMESTAMP NULL)");
    String table =
        drover.define(
            "table", "table: t, connection: " + drover.connection("connection", schema.url()));
    String task = drover.task(drover.read("v\n2040-01-01\n"), Drover.into(table) + ", " + SKIP);
    schema.sql("INSERT IGNORE INTO direct VALUES ('2040-01-01')");
    String counts =
        schema.sql("SELECT YEAR(v) FROM direct").contains("2040") ? "inserted=1" : "skipped=1";

    assertThat(drover.dryRun(task).counts("load")).isEqualTo(counts);
    assertThat(drover.run(task).counts("load")).isEqualTo(counts);
  }
}
