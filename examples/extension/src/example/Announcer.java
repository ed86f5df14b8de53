package example;

import dev.drover.spi.TaskHandler;

/** Says when a run begins and how it ends. */
public final class Announcer implements TaskHandler {
  @Override
  public void onStartTask(Run run) {
    System.out.println(run.task() + " begins");
  }

  @Override
  public void onEndTask(Run run) {
    System.out.println(run.task() + " ends as " + run.status());
  }
}
