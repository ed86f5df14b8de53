package dev.drover.run.state;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.drover.definition.Json;
import dev.drover.record.Identifiers;
import dev.drover.run.queue.StoredRun;
import dev.drover.sql.Session;
import dev.drover.step.Positions;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The items of one step, in the state of its task or in what one run has read.
 *
 * @param owner the folded id of the task, or the number of the run
 */
record StateRows(Session session, String table, String ownerColumn, Object owner, String step) {
  /** JSON: a position. In a run, the one that it began with. */
  static final String POSITION = "position";

  /** JSON, in a run: the position that it has come to. */
  static final String REACHED = "reached";

  /** In a run: there once it has chosen its files. */
  static final String CHOSEN = "chosen";

  /** In a task: the id of a run that has begun to append and not finished. */
  static final String APPENDING = "appending";

  /**
   * The routes that what is read has gone. Empty if the state was set by hand, and holds for any.
   */
  static final String ROUTES = "routes";

  /** In a run: its task's routes when it began. */
  static final String FORMER_ROUTES = "former routes";

  /** In a run: files that it chose, and that were gone when it came to read them. */
  static final String MISSED = "missed";

  /**
   * In a run: there while its chain is done, and the runs that this started have not ended well.
   */
  static final String HELD = "held";

  /** In a task: a file that keeps the records of a run that was undone. */
  static final String LEFT_IN_FILE = "left in file";

  /** A file's item is a digest of its name and content, and holds its name. */
  private static final String IS_FILE = " AND CHAR_LENGTH(item) = 64";

  static StateRows ofTask(Session session, String task, String step) {
    return new StateRows(
        session, "_drover_state", "folded_task", Identifiers.fold(task), Identifiers.fold(step));
  }

  static StateRows ofRun(Session session, StoredRun run, String step) {
    return new StateRows(session, "_drover_reading", "run", run.number, Identifiers.fold(step));
  }

  private String from() {
    return " FROM %s WHERE %s = ? AND folded_step = ?".formatted(table, ownerColumn);
  }

  Optional<String> get(String item) throws SQLException {
    return session
        .list(
            "SELECT content" + from() + " AND item = ?", row -> row.getString(1), owner, step, item)
        .stream()
        .findFirst();
  }

  Positions.@Nullable Position position(String item) throws SQLException {
    return get(item)
        .filter(json -> !json.isEmpty())
        .map(json -> Json.read(json, new TypeReference<Positions.Position>() {}))
        .orElse(null);
  }

  void setPosition(String item, Positions.@Nullable Position position) throws SQLException {
    put(Map.of(item, position == null ? "" : Json.write(position)));
  }

  Set<String> words(String item) throws SQLException {
    return get(item).stream().flatMap(String::lines).collect(Collectors.toCollection(TreeSet::new));
  }

  void setWords(String item, Set<String> words) throws SQLException {
    put(Map.of(item, String.join("\n", words)));
  }

  /** By each other step of the same owner, the routes that it has. */
  Map<String, List<String>> routesOfOthers() throws SQLException {
    Map<String, List<String>> routes = new TreeMap<>();
    session.forEach(
        "SELECT folded_step, content FROM %s WHERE %s = ? AND folded_step <> ? AND item = ?"
            .formatted(table, ownerColumn),
        new Object[] {owner, step, ROUTES},
        row -> routes.put(row.getString(1), row.getString(2).lines().toList()));
    return routes;
  }

  /** In a run: the files that it has read, of those that it chose. */
  Map<String, String> filesRead() throws SQLException {
    Map<String, String> files = files();
    files.keySet().removeAll(words(MISSED));
    return files;
  }

  /** Names by item. */
  Map<String, String> files() throws SQLException {
    Map<String, String> files = new HashMap<>();
    session.forEach(
        "SELECT item, content" + from() + IS_FILE,
        new Object[] {owner, step},
        row -> files.put(row.getString(1), row.getString(2)));
    return files;
  }

  void put(Map<String, String> items) throws SQLException {
    remove(items.keySet());
    session.updateAll(
        "INSERT INTO %s (%s, folded_step, item, content) VALUES (?, ?, ?, ?)"
            .formatted(table, ownerColumn),
        items.entrySet().stream()
            .<@Nullable Object[]>map(
                item -> new Object[] {owner, step, item.getKey(), item.getValue()})
            .toList());
  }

  void remove(Collection<String> items) throws SQLException {
    session.updateAll(
        "DELETE" + from() + " AND item = ?",
        items.stream().<@Nullable Object[]>map(item -> new Object[] {owner, step, item}).toList());
  }

  void clear() throws SQLException {
    session.update("DELETE" + from(), owner, step);
  }
}
