package dev.drover.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Text for people at a terminal. */
public final class Screen {
  private static final int ROWS_MEASURED = 200;
  private static final int WIDEST_PADDING = 40;

  private Screen() {}

  /** The launcher tells: what Java says of its console differs from version to version. */
  public static boolean isTerminal() {
    return Boolean.getBoolean("terminal");
  }

  /** How to call Drover again from here. */
  public static String program() {
    String path = System.getProperty("program", "./drover");
    return path.matches("[\\w./@:+-]+") ? path : "'" + path.replace("'", "'\\''") + "'";
  }

  /** Users' text must not move the cursor or recolour the screen. */
  public static String plain(String text) {
    return text.replace("\n", "\\n").replace("\t", "\\t").replaceAll("\\p{Cc}", "?");
  }

  /** The named keys of an object, as cells. */
  public static Map<String, String> cells(JsonNode item, Iterable<String> keys) {
    Map<String, String> cells = new LinkedHashMap<>();
    keys.forEach(
        key ->
            cells.put(
                key,
                item.path(key).isNumber()
                    ? item.path(key).decimalValue().toPlainString()
                    : item.path(key).asText("")));
    return cells;
  }

  /**
   * The first row's keys are the header. Columns are as wide as the first rows need; nothing is
   * cut.
   */
  public static void table(Iterator<Map<String, String>> rows) {
    List<Collection<String>> first = new ArrayList<>();
    while (first.size() < ROWS_MEASURED && rows.hasNext()) {
      Map<String, String> row = rows.next();
      if (first.isEmpty()) {
        first.add(row.keySet());
      }
      first.add(row.values());
    }
    int[] widths = new int[first.get(0).size()];
    for (Collection<String> row : first) {
      int column = 0;
      for (String cell : row) {
        widths[column] = Math.min(WIDEST_PADDING, Math.max(widths[column], plain(cell).length()));
        column++;
      }
    }
    first.forEach(row -> printRow(row, widths));
    rows.forEachRemaining(row -> printRow(row.values(), widths));
  }

  private static void printRow(Collection<String> cells, int[] widths) {
    StringBuilder line = new StringBuilder();
    int column = 0;
    for (String cell : cells) {
      line.append(plain(cell))
          .append(" ".repeat(2 + Math.max(0, widths[column++] - plain(cell).length())));
    }
    System.out.println(line.toString().stripTrailing());
  }
}
