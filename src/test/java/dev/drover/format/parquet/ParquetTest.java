package dev.drover.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Drover;
import dev.drover.testing.DuckDb;
import dev.drover.testing.Harness;
import dev.drover.testing.Reading;
import dev.drover.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest {
  private final Drover drover = Harness.drover();

  private String written(String query) {
    return drover.file(Drover.name("in") + ".parquet", DuckDb.write(query, "FORMAT parquet"));
  }

  private String copyOf(String file, String extension) {
    String copy = Drover.name("copy") + extension;
    drover
        .runSteps(
            "id: read, type: provider, file: " + file,
            "id: load, type: consumer, from: read, file: " + copy)
        .is("succeeded");
    return copy;
  }

  private List<String> asked(String query, String file) {
    return DuckDb.query(query.formatted("'" + drover.path(file) + "'"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"uncompressed", "snappy", "gzip", "zstd", "lz4_raw", "zstd, PARQUET_VERSION v2"})
  void everyRowGroupIsReadHoweverItIsPacked(String compression) {
    Reading reading =
        Reading.of(
            ".parquet",
            DuckDb.write(
                "SELECT n::INT id, 'v' || n % 3 kind, IF(n % 2 = 0, 'u' || n, NULL) own, n / 4 x"
                    + " FROM range(5000) t(n)",
                "FORMAT parquet, ROW_GROUP_SIZE 2048, COMPRESSION " + compression),
            "id integer, kind, own, x real",
            "");
    reading.run().is("succeeded", "inserted=5000");
    assertThat(reading.rows()).startsWith("0|v0|u0|0", "1|v1||0.25").endsWith("4999|v1||1249.75");
  }

  @Test
  void eachTypeIsReadExactly() throws IOException {
    String file =
        written(
            """
            SELECT 4294967295::UINTEGER u, 18446744073709551615::UBIGINT b, -1.50::DECIMAL(4, 2) small, -12345678901234567890.10::DECIMAL(24, 2) large,
              0.1::FLOAT f, 2e23::DOUBLE d, TIMESTAMP_MS '1969-12-31 23:59:59.999' ms, TIMESTAMP_NS '2024-03-01 10:00:00.000001' ns,
              TIMESTAMPTZ '2024-03-01 10:00:00+02' tz, TIME '10:30:00' t, UUID '00112233-4455-6677-8899-aabbccddeeff' id, '\\x00\\xFF'::BLOB bytes,
              {'city': 'Oslo', 'at': {'zip': 1}} "to", [1, NULL] l, []::INT[] e, MAP {'k': [{'a': true}]} m\
            """);
    assertThat(
            Files.readString(drover.path(copyOf(file, ".jsonl")))
                .replace("\\\"", "`")
                .replace('"', '\''))
        .isEqualTo(
            "{'u':4294967295,'b':18446744073709551615,'small':-1.50,'large':-12345678901234567890.10,'f':0.1,'d':200000000000000000000000,'ms':'1969-12-31T23:59:59.999','ns':'2024-03-01T10:00:00.000001','tz':'2024-03-01T08:00:00','t':'10:30:00','id':'00112233-4455-6677-8899-aabbccddeeff','bytes':'00ff','to_city':'Oslo','to_at_zip':1,'l':'[1,null]','e':'[]','m':'{`k`:[{`a`:true}]}'}\n");
  }

  @Test
  void aValueThatNoFieldHoldsIsABadRecordAndAReplayKeepsTheTypes() {
    String table = drover.table("total real", "");
    Run run =
        drover.runSteps(
            "id: read, type: provider, file: "
                + written("SELECT * FROM (VALUES ('nan'::DOUBLE, 1), (2, 2)) t(x, y)"),
            Drover.into(table) + ", map: {total: x + y}, " + Drover.SKIP);
    assertThat(run.errors()).containsExactly("1:BAD_VALUE");

    run.replay("{'source': 'read', 'row': 1, 'values': {'x': '5'}}").is("succeeded");
    assertThat(drover.rows(table)).containsExactly("4", "6");
  }

  @Test
  void aCopyKeepsItsTypesEvenOfNulls() {
    String file =
        written(
            "SELECT 1::BIGINT n, '007' s, -1.50::DECIMAL(24, 2) d, 1.5::DECIMAL(9, 3) e, DATE"
                + " '0001-01-01' a, NULL::DATE b, TIMESTAMP '9999-12-31 23:59:59.999999' t, true"
                + " c");
    String copy = copyOf(file, ".parquet");
    assertThat(asked("DESCRIBE FROM %s", copy)).isEqualTo(asked("DESCRIBE FROM %s", file));
    assertThat(asked("FROM %s", copy)).isEqualTo(asked("FROM %s", file));
  }

  @Test
  void aRealOfNoDeclaredSizeIsNeverRounded() {
    String file = Drover.name("out") + ".parquet";
    drover
        .runSteps(
            drover.read("x\n0.00000000000000000001\n12345\n1e30\n")
                + ", "
                + Drover.fields("x real"),
            "id: load, type: consumer, from: read, file: %s, %s".formatted(file, Drover.SKIP))
        .is("partial", "inserted=2 skipped=1");
    assertThat(asked("SELECT x::VARCHAR FROM %s", file))
        .containsExactly("0.00000000000000000001", "12345.00000000000000000000");
  }

  @Test
  void appendedRecordsTakeTheFilesTypes() {
    String file =
        written("SELECT IF(r = 0, [1], NULL) l, 1::SMALLINT n, 0.5::DOUBLE x FROM range(1) t(r)");
    Run run =
        drover.runSteps(
            drover.read("x,n\n0.1,2\n1,40000\n0.12345678901234567891,3\n"),
            "id: load, type: consumer, from: read, clear: false, file: %s, %s"
                .formatted(file, Drover.SKIP));

    assertThat(run.is("partial").errors()).containsExactly("3:BAD_VALUE", "4:BAD_VALUE");
    assertThat(asked("SELECT l[1], n, x FROM %s", file)).containsExactly("1|1|0.5", "|2|0.1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[1]",
        "{'a': 1}",
        "1::UINTEGER",
        "1::UBIGINT",
        "'a'::BLOB",
        "TIME '09:30'",
        "uuid()"
      })
  void aColumnThatCannotBeWrittenTakesNoValueAndStaysNull(String value) throws IOException {
    String file = written("SELECT IF(r = 0, %s, NULL) v, 1 n FROM range(1) t(r)".formatted(value));
    requireRefusal(file, "v");

    append("n\n2\n", file).is("succeeded");
    assertThat(asked("SELECT n, count(v) FROM %s GROUP BY n ORDER BY n", file))
        .containsExactly("1|1", "2|0");
  }

  private Run append(String csv, String file) {
    return drover.runSteps(
        drover.read(csv),
        "id: load, type: consumer, from: read, clear: false, file: %s, %s"
            .formatted(file, Drover.SKIP));
  }

  private void requireRefusal(String file, String column) throws IOException {
    byte[] before = Files.readAllBytes(drover.path(file));
    assertThat(append(column + "\n1\n", file).is("UNWRITABLE_FILE").message())
        .contains('"' + column + '"', "does not write", "Leave that field out");
    assertThat(drover.path(file)).hasBinaryContent(before);
  }

  @Test
  void aDamagedPageIsFoundBeforeAnyRecordIsWritten() throws IOException {
    byte[] bytes =
        Files.readAllBytes(
            drover.path(copyOf(written("SELECT n FROM range(30000) t(n)"), ".parquet")));
    bytes[bytes.length * 4 / 5] ^= 1;
    Reading.of(".parquet", bytes, "n integer", "").isRefused("UNREADABLE_FILE", "damaged");
  }

  @Test
  void theListsAndTimesOfOlderWritersAreRead(@TempDir Path folder) throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message m { required int96 at; repeated int32 bare; optional group l (LIST) { repeated"
                + " int32 array; } optional group s (LIST) { repeated group array { required int32"
                + " n; } } }");
    Group record =
        new SimpleGroup(schema)
            .append("at", new NanoTime(2_460_371, 1000))
            .append("bare", 1)
            .append("bare", 2);
    record.addGroup("l").append("array", 3);
    record.addGroup("s").addGroup("array").append("n", 4);
    Path file = folder.resolve("old.parquet");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(schema)
            .withConf(new PlainParquetConfiguration())
            .withWriterVersion(ParquetProperties.WriterVersion.PARQUET_2_0)
            .withCodecFactory(new SnappyPages())
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .build()) {
      writer.write(record);
    }

    Reading.of(".parquet", Files.readAllBytes(file), "at datetime, bare, l, s", "")
        .gives("2024-03-01T00:00:00.000001|[1,2]|[3]|[{\"n\":4}]");
    requireRefusal(drover.file(Drover.name("old") + ".parquet", Files.readAllBytes(file)), "at");
  }
}
