package dev.drover.run;

import static dev.drover.testing.Drover.into;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.drover.testing.Drover;
import dev.drover.testing.Hold;
import dev.drover.testing.Run;
import dev.drover.testing.SqlServer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A load with bad records, on objects of its own, whose outcome must not depend on what befalls it.
 */
record Job(Drover drover, String task, List<String> targets) {
  /** Each keeps something else from one transaction to the next. */
  enum Kind {
    KEYLESS,
    OTHER_DATABASE,
    VERSIONED,
    REPLACE_ALL,
    TWO_CONSUMERS,
    CLEAR,
    HIERARCHY,
    WHOLE_HISTORY,
    SNAPSHOT,
    SNAPSHOT_ELSEWHERE,
    OWN_INPUT,
    APPENDED_DOCUMENT,
    TRANSFORMERS
  }

  static final int TRANSACTIONS = 20;
  private static final String VERSION = "code integer, qty integer, since date, until date";
  private static final String VERSION_KEYS = "key: [code], period: {start: since, end: until}";

  /** The size is a number of records. */
  static Job of(Kind kind, Drover drover, int size, Supplier<SqlServer.Schema> elsewhere) {
    String options = "transactionSize: " + size / TRANSACTIONS + ", " + Drover.SKIP;
    String plain = csv("code,qty", size, n -> n % (size * 3 / 4) + "," + qty(n));
    String versions =
        csv(
            "code,qty,since,until",
            size,
            n ->
                "%d,%s,20%d-01-01,20%d-01-01"
                    .formatted(n % (size / 3), qty(n), 20 + n % 5, 21 + n % 5 + n % 2));
    return switch (kind) {
      case KEYLESS ->
          single(
              drover,
              plain,
              drover.table("n integer, code integer, qty integer", ""),
              options + ", map: {n: 'INCREMENT[1, 1]'}");
      case OTHER_DATABASE -> {
        SqlServer.Schema schema = elsewhere.get();
        String name = Drover.name("outside");
        schema.sql("CREATE TABLE " + name + " (code INT, qty INT CHECK (qty <> 5))");
        yield single(
            drover,
            plain,
            drover.define(
                "table",
                "connection: %s, table: %s"
                    .formatted(drover.connection("connection", schema.url()), name)),
            options);
      }
      case VERSIONED ->
          single(
              drover,
              versions,
              history(drover, size),
              options + ", intersectingPeriods: true, maxDeletes: 100%");
      case WHOLE_HISTORY ->
          single(
              drover,
              versions,
              history(drover, size),
              options + ", method: replace-all, maxDeletes: 100%");
      case SNAPSHOT ->
          lateList(drover, size, drover.dictionary(VERSION, VERSION_KEYS), plain, options);
      case SNAPSHOT_ELSEWHERE -> {
        SqlServer.Schema schema = elsewhere.get();
        String name = Drover.name("outside");
        schema.sql(
            "CREATE TABLE "
                + name
                + " (code INT, qty INT, since DATE, until DATE, PRIMARY KEY (code, since))");
        yield lateList(
            drover,
            size,
            drover.define(
                "dictionary",
                "connection: %s, table: %s, %s"
                    .formatted(drover.connection("connection", schema.url()), name, VERSION_KEYS)),
            plain,
            options);
      }
      case REPLACE_ALL ->
          single(
              drover,
              plain,
              stocked(drover, size),
              options + ", method: replace-all, maxDeletes: 30%");
      case CLEAR -> single(drover, plain, stocked(drover, size), options + ", clear: true");
      case HIERARCHY ->
          single(
              drover,
              csv(
                  "code,up,qty",
                  size,
                  n -> "%d,%s,%s".formatted(n, n % 9 == 0 ? "" : n * 7 % size, qty(n))),
              drover.dictionary("code integer, up integer, qty integer", "key: [code], parent: up"),
              options);
      case APPENDED_DOCUMENT -> {
        String document = drover.define("document", "fileName: a.csv");
        drover.load("code,qty\n0,0\n", document, "");
        yield single(
            drover,
            plain,
            document,
            options + ", clear: false, " + Drover.fields("code integer, qty integer"));
      }
      case OWN_INPUT -> {
        String table = stocked(drover, size);
        yield job(
            drover,
            List.of(table),
            "id: read, type: provider, object: " + table,
            into(table) + ", map: {qty: qty + 1}, " + options);
      }
      case TRANSFORMERS -> {
        String table =
            drover.table("place integer, code integer, qty integer, peers integer", "key: [place]");
        yield job(
            drover,
            List.of(table),
            drover.read(plain) + ", " + Drover.fields("code integer, qty integer"),
            "id: once, type: deduplicate, from: read, by: [code], keep: last",
            "id: alike, type: group, from: read, by: [qty], aggregates: [{id: peers, function:"
                + " count}]",
            "id: joined, type: join, mode: left, inputs: [{from: once}, {from: alike}], match:"
                + " {qty: qty}",
            "id: sorted, type: sort, from: joined, by: [{field: qty}]",
            "id: load, type: consumer, from: sorted, map: {place: 'INCREMENT[1, 1]'}, object: %s, %s"
                .formatted(table, options));
      }
      case TWO_CONSUMERS -> {
        List<String> tables =
            List.of(stocked(drover, size), drover.table("code integer, qty integer", ""));
        yield job(
            drover,
            tables,
            drover.read(plain),
            into(tables.get(0)) + ", " + options,
            "id: copy, type: consumer, from: load, object: %s, transactionSize: %d, checks: [{where: qty <> 3, message: three}], %s"
                .formatted(tables.get(1), size / 13, Drover.SKIP));
      }
    };
  }

  private static String qty(int n) {
    return n % 37 == 11 ? "bad" : "" + n % 97;
  }

  private static String csv(String header, int size, IntFunction<String> line) {
    return IntStream.range(0, size).mapToObj(line).collect(joining("\n", header + "\n", "\n"));
  }

  private static String stocked(Drover drover, int size) {
    String dictionary = drover.dictionary("code integer, qty integer", "key: [code]");
    drover.load(csv("code,qty", size, n -> n + "," + n % 2), dictionary, "").is("succeeded");
    return dictionary;
  }

  private static String history(Drover drover, int size) {
    String dictionary = drover.dictionary(VERSION, VERSION_KEYS);
    drover
        .load(
            csv("code,qty,since,until", size / 2, n -> n + ",1,2020-01-01,2030-01-01"),
            dictionary,
            "")
        .is("succeeded");
    return dictionary;
  }

  /** It comes between two lists that have more keys. */
  private static Job lateList(
      Drover drover, int size, String dictionary, String csv, String options) {
    for (int year : List.of(2020, 2030)) {
      drover
          .load(
              csv("code,qty", size, n -> n + "," + n % 2),
              dictionary,
              "snapshot: 'Date(%d, 1, 1)'".formatted(year))
          .is("succeeded");
    }
    return single(
        drover, csv, dictionary, options + ", snapshot: 'Date(2025, 1, 1)', maxDeletes: 30%");
  }

  private static Job single(Drover drover, String csv, String target, String keys) {
    return job(drover, List.of(target), drover.read(csv), into(target) + ", " + keys);
  }

  private static Job job(Drover drover, List<String> targets, String... steps) {
    return new Job(
        drover, drover.define("task", Hold.handler(drover) + ", " + Drover.steps(steps)), targets);
  }

  /** All that an ended run has left, without the names of its objects. */
  List<String> outcome(Run run) {
    Drover through = run.drover();
    List<String> lines =
        new ArrayList<>(
            List.of(
                run.outcome() + run.message(),
                run.json().path("steps").toString(),
                run.json().path("links").toString(),
                run.json().path("warnings").size() + " warnings"));
    run.entries()
        .forEach(
            entry ->
                lines.add(
                    "%s %s %s %s"
                        .formatted(
                            entry.path("step"),
                            entry.path("row"),
                            entry.path("code"),
                            entry.path("record"))));
    lines.add(through.items(run.path() + "/changes", 10_000).size() + " changes");
    lines.addAll(stored(through));
    return lines;
  }

  List<String> stored(Drover through) {
    return targets.stream()
        .flatMap(
            target ->
                target.startsWith("document")
                    ? new String(through.content(target), UTF_8).lines()
                    : inOrder(through, target))
        .toList();
  }

  /** Another database gives the rows of a table without a key as they happen to lie. */
  private static Stream<String> inOrder(Drover through, String table) {
    boolean isOutside = Drover.ok(through.request().get("/api/objects/" + table)).has("connection");
    return isOutside ? through.rows(table).stream().sorted() : through.rows(table).stream();
  }
}
