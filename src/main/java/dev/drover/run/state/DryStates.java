package dev.drover.run.state;

import dev.drover.step.Positions;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the runs of a dry run would have left their tasks' states, for its later runs. */
public final class DryStates {
  private final Map<List<Object>, Positions.Position> positions = new HashMap<>();
  private final Map<List<Object>, Set<String>> files = new HashMap<>();

  void advance(StateRows task, StateRows own) throws SQLException {
    Positions.Position reached = own.position(StateRows.REACHED);
    if (reached != null) {
      positions.put(keyOf(task), reached);
    }
    files.computeIfAbsent(keyOf(task), key -> new HashSet<>()).addAll(own.filesRead().keySet());
  }

  Positions.@Nullable Position position(StateRows task) throws SQLException {
    Positions.Position reached = positions.get(keyOf(task));
    return reached == null ? task.position(StateRows.POSITION) : reached;
  }

  /** Besides those that the task's state has. */
  Set<String> files(StateRows task) {
    return files.getOrDefault(keyOf(task), Set.of());
  }

  private static List<Object> keyOf(StateRows task) {
    return List.of(task.owner(), task.step());
  }
}
