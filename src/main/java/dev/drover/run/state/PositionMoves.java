package dev.drover.run.state;

import dev.drover.run.queue.StoredRun;
import dev.drover.sql.Session;
import dev.drover.step.Positions;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How what one step of a load has read changes its task's state. Each goes with a transaction of
 * the run's.
 */
public final class PositionMoves {
  private final StateRows task;
  private final StateRows read;

  public PositionMoves(Session session, StoredRun load, String step) {
    this.task = StateRows.ofTask(session, load.task, step);
    this.read = StateRows.ofRun(session, load, step);
  }

  /** The step's chain has ended well. */
  public void advance(String run) throws SQLException {
    Positions.Position reached = read.position(StateRows.REACHED);
    if (isWhereItBegan() || read.get(StateRows.CHOSEN).isPresent()) {
      takeOverRoutes();
    }
    if (isWhereItBegan()) {
      task.setPosition(
          StateRows.POSITION, reached == null ? read.position(StateRows.POSITION) : reached);
    } else if (read.get(StateRows.POSITION).isPresent()) {
      // Resumed after later runs, it may have written older values over theirs.
      goBackTo(reached == null ? read.position(StateRows.POSITION) : reached);
    }
    task.put(read.filesRead());
    if (task.get(StateRows.APPENDING).filter(run::equals).isPresent()) {
      task.remove(List.of(StateRows.APPENDING));
    }
  }

  /** The step's chain has started runs, and ends only when those have. */
  public void hold() throws SQLException {
    read.put(Map.of(StateRows.HELD, ""));
  }

  /** They have ended well. It may be called again. */
  void release(String run) throws SQLException {
    if (read.get(StateRows.HELD).isPresent()) {
      read.remove(List.of(StateRows.HELD));
      advance(run);
    }
  }

  /**
   * The load's rows are gone. Later runs may have passed over them as unchanged, even if it failed.
   */
  public void takeBack() throws SQLException {
    Positions.Position start = read.position(StateRows.POSITION);
    Positions.Position reached = read.position(StateRows.REACHED);
    if (reached != null && reached.equals(task.position(StateRows.POSITION))) {
      task.setPosition(StateRows.POSITION, start);
    } else if (read.get(StateRows.POSITION).isPresent()) {
      goBackTo(start);
    }
    task.remove(read.files().keySet());
    Set<String> former = read.words(StateRows.FORMER_ROUTES);
    if (!former.isEmpty() && !former.containsAll(read.words(StateRows.ROUTES))) {
      // What came before this load has gone only the routes of its time.
      task.setWords(StateRows.ROUTES, former);
    }
  }

  /** The load is undone, but what it has appended to that file stays. */
  public void leaveIn(String file) throws SQLException {
    if (read.position(StateRows.REACHED) != null || !read.filesRead().isEmpty()) {
      task.put(Map.of(StateRows.LEFT_IN_FILE, file));
    }
  }

  /** Its rows are there again. From any other position, the next run reads on as it would have. */
  public void redo() throws SQLException {
    if (read.get(StateRows.HELD).isPresent()) {
      return;
    }
    Positions.Position reached = read.position(StateRows.REACHED);
    if (reached != null && isWhereItBegan()) {
      task.setPosition(StateRows.POSITION, reached);
      takeOverRoutes();
    } else if (!read.filesRead().isEmpty()) {
      task.put(read.filesRead());
      takeOverRoutes();
    }
    task.remove(List.of(StateRows.LEFT_IN_FILE));
  }

  private void takeOverRoutes() throws SQLException {
    if (read.get(StateRows.ROUTES).isPresent()) {
      task.setWords(StateRows.ROUTES, read.words(StateRows.ROUTES));
    }
  }

  /** It has committed nothing, and is to read afresh. */
  public void forgetReading() throws SQLException {
    read.clear();
  }

  private boolean isWhereItBegan() throws SQLException {
    return read.get(StateRows.POSITION).isPresent()
        && Objects.equals(task.position(StateRows.POSITION), read.position(StateRows.POSITION));
  }

  /** Never forward. Positions that cannot be compared leave none. */
  private void goBackTo(Positions.@Nullable Position earlier) throws SQLException {
    Positions.Position now = task.position(StateRows.POSITION);
    if (now == null) {
      return;
    }
    boolean isComparable =
        earlier != null
            && (earlier.source() == null
                || now.source() == null
                || earlier.source().equals(now.source()));
    if (earlier == null || !isComparable) {
      task.setPosition(StateRows.POSITION, null);
    } else if (!Positions.precedes(
        Positions.parse(now.value(), ""), Positions.parse(earlier.value(), ""))) {
      task.setPosition(StateRows.POSITION, earlier);
    }
  }
}
