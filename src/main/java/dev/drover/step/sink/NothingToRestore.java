package dev.drover.step.sink;

import dev.drover.record.row.Key;

/** For a sink whose commits last, and which remembers nothing of them. */
public record NothingToRestore(Runnable forgetting) implements ResumableState {
  @Override
  public boolean entriesMayWait() {
    return false;
  }

  @Override
  public void restoreAccepted(Entry entry, boolean wasIgnored) {}

  @Override
  public void restoreSkipped(Entry entry) {}

  @Override
  public void restoreWaiting(Entry entry) {}

  @Override
  public void restoreNote(Key note) {}

  @Override
  public void restored() {}

  @Override
  public void forget() {
    forgetting.run();
  }
}
