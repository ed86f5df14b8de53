package dev.drover.plan;

import dev.drover.formula.Link;
import dev.drover.record.flow.Counts;
import dev.drover.step.sink.ChainAction;
import dev.drover.step.sink.Sink;
import dev.drover.step.source.Provider;
import dev.drover.step.transform.Transformer;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A step with its links, types and formulas settled, ready to become a route. */
public record PlannedStep(String id, Work work, List<Edge> edges) {
  /**
   * From one of this step's outputs to an input of another.
   *
   * @param name that of the input, as {@code step.PORT}
   * @param passed the records that have gone along it, bad ones included
   */
  public record Edge(int output, String toStep, int input, String name, AtomicLong passed) {
    public Edge(int output, String toStep, int input, String port) {
      this(output, toStep, input, toStep + "." + port, new AtomicLong());
    }
  }

  /** What a step does. */
  public sealed interface Work {
    Counts counts();
  }

  /** A provider. */
  public record Provide(Provider provider) implements Work {
    @Override
    public Counts counts() {
      return provider.counts();
    }
  }

  /** A chain of its own, without records. */
  public record Act(ChainAction action, Counts counts) implements Work {}

  /** A transformer. */
  public record Transform(Transformer transformer) implements Work {
    @Override
    public Counts counts() {
      return transformer.ports().counts();
    }
  }

  /**
   * A consumer.
   *
   * @param toTarget null if the input has the target's fields already
   * @param refusesEmpty whether an input without records is {@code DELETE_UNSAFE}
   * @param lostRecords whether records have been taken out upstream for being bad
   */
  public record Consume(
      Sink sink,
      Link toInput,
      @Nullable Link toTarget,
      ConsumerOptions options,
      boolean refusesEmpty,
      boolean journals,
      BooleanSupplier lostRecords,
      Counts counts)
      implements Work {

    public Consume with(ConsumerOptions changed) {
      return new Consume(
          sink, toInput, toTarget, changed, refusesEmpty, journals, lostRecords, counts);
    }
  }
}
