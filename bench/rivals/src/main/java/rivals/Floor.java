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

/**
 * The least that a load of {@code sales} can take in transactions of 1,024 records: a bare loop
 * that sends Drover's statements and commits, with lines that are ready before the clock starts.
 *
 * <p>Each line of its input is a job, answered with the seconds it took: the target's URL, the URL
 * of a MariaDB that stands for the repository ({@code -} for one commit), and then {@code insert
 * FILE}, {@code reload FILE EARLIER_FILE} or {@code copy SOURCE_URL}.
 */
public final class Floor {
  private static final int RECORDS = 1024;

  private Floor() {}

  public static void main(String[] unused) throws IOException, SQLException {
    BufferedReader jobs = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = jobs.readLine(); line != null; line = jobs.readLine()) {
      String[] job = line.split(" ", -1);
      try (FloorTarget target = new FloorTarget(job[0], job[1].equals("-") ? null : job[1])) {
        long nanos =
            switch (job[2]) {
              case "insert" -> insert(target, linesOf(job[3]));
              case "reload" -> reload(target, linesOf(job[3]), new HashSet<>(linesOf(job[4])));
              case "copy" -> copy(target, job[3]);
              default -> throw new IllegalArgumentException(line);
            };
        System.out.println(nanos / 1e9);
      }
    }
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
  private static long insert(FloorTarget target, List<String> lines)
      throws IOException, SQLException {
    List<List<String>> transactions = cut(lines);
    List<byte[]> ready =
        transactions.stream()
            .map(some -> joined(some.stream().filter(line -> !line.contains(",many,")).toList()))
            .toList();
    long start = System.nanoTime();
    for (int serial = 0; serial < ready.size(); serial++) {
      List<String> some = transactions.get(serial);
      if (target.send(ready.get(serial))) {
        target.readRange("id", idOf(some.get(0)), idOf(some.get(some.size() - 1)));
      }
      target.commit();
    }
    return System.nanoTime() - start;
  }

  /** It reads each stored row, as Drover must to compare it, and knows beforehand which differ. */
  private static long reload(FloorTarget target, List<String> lines, Set<String> earlier)
      throws SQLException {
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
    long start = System.nanoTime();
    for (int serial = 0; serial < transactions.size(); serial++) {
      List<String> some = transactions.get(serial);
      target.readRange("*", idOf(some.get(0)), idOf(some.get(some.size() - 1)));
      target.updatePrices(changed.get(serial));
      target.commit();
    }
    return System.nanoTime() - start;
  }

  /** The source is read to its end first, since a resume must get the same rows. */
  private static long copy(FloorTarget target, String sourceUrl) throws IOException, SQLException {
    long start = System.nanoTime();
    for (List<String> some : cut(FloorTarget.linesIn(sourceUrl))) {
      target.send(joined(some));
      target.commit();
    }
    return System.nanoTime() - start;
  }
}
