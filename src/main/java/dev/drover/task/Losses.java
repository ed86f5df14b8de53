package dev.drover.task;

import dev.drover.record.Counts;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Whether a step, or any before it, has taken records out for being bad. Ask once its input has
 * ended.
 */
final class Losses implements BooleanSupplier {
  private final Counts counts;
  private final List<BooleanSupplier> upstream;

  /** Kept, since in a ladder of diamonds the paths upstream double at each rung. */
  private @Nullable Boolean answer;

  Losses(Counts counts, List<BooleanSupplier> upstream) {
    this.counts = counts;
    this.upstream = upstream;
  }

  @Override
  public boolean getAsBoolean() {
    if (answer == null) {
      answer = counts.hasLoss() || upstream.stream().anyMatch(BooleanSupplier::getAsBoolean);
    }
    return answer;
  }
}
