package rivals;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;

/**
 * Takes a job from each line of its input, so that the JVM stays warm, and answers with a count.
 */
public final class Rivals {
  private Rivals() {}

  public static void main(String[] arguments) throws Exception {
    BatchLoader batch = new BatchLoader(arguments[0]);
    BufferedReader jobs = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = jobs.readLine(); line != null; line = jobs.readLine()) {
      String[] words = line.split(" ", 2);
      Path file = Path.of(words[1]);
      long count =
          switch (words[0]) {
            case "write-workbook" -> Workbooks.fromCsv(file);
            case "read-workbook" -> Workbooks.countCells(file);
            case "summarise" -> Summary.of(file);
            default -> batch.load(file, words[0].equals("upsert"));
          };
      System.out.println("done " + count);
    }
  }
}
