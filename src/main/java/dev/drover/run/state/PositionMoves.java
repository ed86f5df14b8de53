package dev.drover.run.state;

import dev.drover.run.queue.StoredRun;
import dev.drover.sql.Session;
import dev.drover.step.Positions;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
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
    if (isWhereItBegan()) {
      task.setPosition(
          StateRows.POSITION, reached == null ? read.position(StateRows.POSITION) : reached);
    } else if (read.get(StateRows.POSITION).isPresent()) {
      // Resumed after later runs, it may have written older values over theirs.
      goBackTo(reached == null ? read.position(StateRows.POSITION) : reached);
    }
    task.put(read.files());
    if (task.get(StateRows.APPENDING).filter(run::equals).isPresent()) {
      task.remove(List.of(StateRows.APPENDING));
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
  }

  /** Its rows are there again. From any other position, the next run reads on as it would have. */
  public void redo() throws SQLException {
    Positions.Position reached = read.position(StateRows.REACHED);
    if (reached != null && isWhereItBegan()) {
      task.setPosition(StateRows.POSITION, reached);
    }
    task.put(read.files());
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
