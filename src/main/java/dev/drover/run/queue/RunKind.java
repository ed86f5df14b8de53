package dev.drover.run.queue;

/** What a run does. */
public enum RunKind {
  LOAD,
  REPLAY,
  UNDO,
  /** The undo of an undo, which takes the steps in their first order again. */
  REDO;

  public boolean reverses() {
    return this == UNDO || this == REDO;
  }

  /** The kind of run that takes back one of this kind. */
  public RunKind opposite() {
    return this == UNDO ? REDO : UNDO;
  }
}
