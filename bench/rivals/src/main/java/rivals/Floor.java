package rivals;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;

/**
 * The least that a load of {@code sales} can take in transactions of 1,024 records: a bare loop
 * that sends Drover's statements and commits, on two connections in turns, with lines that are
 * ready before the clock starts.
 *
 * <p>Each line of its input is a job, answered with the seconds it took: the target's URL, the URL
 * of a MariaDB that stands for the repository ({@code -} for one commit), and then {@code insert
 * FILE}, {@code reload FILE EARLIER_FILE} or {@code copy SOURCE_URL}.
 */
public final class Floor {
  private static final int RECORDS = 1024;

  /** A part of the transaction with that number. */
  private interface Part {
    void run(FloorTarget target, int serial) throws IOException, SQLException;
  }

  private Floor() {}

  public static void main(String[] unused) throws Exception {
    BufferedReader jobs = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = jobs.readLine(); line != null; line = jobs.readLine()) {
      String[] job = line.split(" ", -1);
      String repository = job[1].equals("-") ? null : job[1];
      try (FloorTarget one = new FloorTarget(job[0], repository);
          FloorTarget other = new FloorTarget(job[0], repository)) {
        one.createTables();
        List<FloorTarget> both = List.of(one, other);
        long nanos =
            switch (job[2]) {
              case "insert" -> insert(both, linesOf(job[3]));
              case "reload" -> reload(both, linesOf(job[3]), new HashSet<>(linesOf(job[4])));
              case "copy" -> copy(both, job[3]);
              default -> throw new IllegalArgumentException(line);
            };
        System.out.println(nanos / 1e9);
      }
    }
  }

  /** Each transaction's first part runs on a second thread, while the one before is finished. */
  private static long inTurns(List<FloorTarget> both, int transactions, Part first, Part rest)
      throws Exception {
    ExecutorService thread = Executors.newSingleThreadExecutor();
    IntFunction<Future<?>> begin =
        serial ->
            thread.submit(
                () -> {
                  if (serial < transactions) {
                    first.run(both.get(serial % 2), serial);
                  }
                  return null;
                });
    long start = System.nanoTime();
    try {
      Future<?> begun = begin.apply(0);
      for (int serial = 0; serial < transactions; serial++) {
        begun.get();
        begun = begin.apply(serial + 1);
        rest.run(both.get(serial % 2), serial);
        both.get(serial % 2).commit(serial + 1);
      }
    } finally {
      thread.shutdown();
    }
    return System.nanoTime() - start;
  }

  private static List<String> linesOf(String file) throws IOException {
    List<String> lines = Files.readAllLines(Path.of(file));
    return lines.subList(1, lines.size());
  }

  private static List<List<String>> cut(List<String> lines) {
    List<List<String>> transactions = new ArrayList<>();
    for (int first = 0; first < lines.size(); first += RECORDS) {
      transactions.add(lines.subList(first, Math.min(lines.size(), first + RECORDS)));
    }
    return transactions;
  }

  private static byte[] joined(List<String> lines) {
    return (String.join("\n", lines) + "\n").getBytes(UTF_8);
  }

  private static long idOf(String line) {
    return Long.parseLong(line.substring(0, line.indexOf(',')));
  }

  /** Drover never sends a quantity that is no number. The server refuses the negative ones. */
  private static long insert(List<FloorTarget> both, List<String> lines) throws Exception {
    List<List<String>> transactions = cut(lines);
    List<byte[]> ready =
        transactions.stream()
            .map(some -> joined(some.stream().filter(line -> !line.contains(",many,")).toList()))
            .toList();
    return inTurns(
        both,
        ready.size(),
        (target, serial) -> target.send(ready.get(serial)),
        (target, serial) -> {
          if (target.hasLeftRowsOut()) {
            readRange(target, "id", transactions.get(serial));
          }
          target.checkTable();
        });
  }

  private static void readRange(FloorTarget target, String columns, List<String> lines)
      throws SQLException {
    target.readRange(columns, idOf(lines.get(0)), idOf(lines.get(lines.size() - 1)));
  }

  /** It reads each stored row, as Drover must to compare it, and knows beforehand which differ. */
  private static long reload(List<FloorTarget> both, List<String> lines, Set<String> earlier)
      throws Exception {
    List<List<String>> transactions = cut(lines);
    List<List<String[]>> changed =
        transactions.stream()
            .map(
                some ->
                    some.stream()
                        .filter(line -> !earlier.contains(line))
                        .map(line -> line.split(","))
                        .toList())
            .toList();
    return inTurns(
        both,
        transactions.size(),
        (target, serial) -> {
          readRange(target, "*", transactions.get(serial));
          target.checkTable();
        },
        (target, serial) -> target.updatePrices(changed.get(serial)));
  }

  /** The source is read to its end first, since a resume must get the same rows. */
  private static long copy(List<FloorTarget> both, String sourceUrl) throws Exception {
    long start = System.nanoTime();
    List<List<String>> transactions = cut(FloorTarget.linesIn(sourceUrl));
    inTurns(
        both,
        transactions.size(),
        (target, serial) -> target.send(joined(transactions.get(serial))),
        (target, serial) -> target.checkTable());
    return System.nanoTime() - start;
  }
}
