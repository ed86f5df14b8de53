package dev.drover.run;

import dev.drover.record.Cell;
import dev.drover.record.Chunk;
import dev.drover.record.DataRecord;
import dev.drover.repository.Rows;
import dev.drover.task.Outline;
import dev.drover.task.PlannedStep;
import dev.drover.task.UnsavedTask;
import dev.drover.transformer.Transformer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The first records at one output of a task. A consumer on the way only fills its input's fields.
 */
public final class Preview {
  private static final int MOST_RECORDS = 100;
  private static final long MOST_BYTES = 4 * Chunk.MOST_BYTES;

  /** The sound records, and the bad ones that came among them. */
  public record Shown(
      List<Map<String, @Nullable Object>> items,
      @Nullable String next,
      List<Outline.PortField> fields,
      List<ErrorEntry> errors) {}

  private final UnsavedTask.Branch branch;
  private final Runnable stopCheck;
  private final PlannedStep last;
  private final Map<String, PlannedStep> steps = new HashMap<>();
  private final List<Map<String, @Nullable Object>> items = new ArrayList<>();
  private final List<ErrorEntry> errors = new ArrayList<>();
  private long bytes;

  Preview(UnsavedTask.Branch branch, Runnable stopCheck) {
    this.branch = branch;
    this.stopCheck = stopCheck;
    this.last = branch.steps().get(branch.steps().size() - 1);
    branch.steps().forEach(step -> steps.put(step.id(), step));
  }

  Shown show() {
    for (PlannedStep step : branch.steps()) {
      if (step.work() instanceof PlannedStep.Provide provide && wantsMore()) {
        provide.provider().source().open();
        Iterator<Chunk> chunks = provide.provider().chunks();
        while (wantsMore() && chunks.hasNext()) {
          leave(step, 0, chunks.next());
        }
      }
    }
    return new Shown(items, null, Outline.PortField.of(branch.fields()), errors);
  }

  private boolean wantsMore() {
    return items.size() < MOST_RECORDS && bytes < MOST_BYTES;
  }

  private void leave(PlannedStep step, int output, Chunk chunk) {
    stopCheck.run();
    if (step.id().equals(last.id()) && output == branch.output()) {
      chunk.records().stream().takeWhile(record -> wantsMore()).forEachOrdered(this::keep);
    }
    for (PlannedStep.Edge edge : step.edges()) {
      PlannedStep next = steps.get(edge.toStep());
      if (next != null && edge.output() == output) {
        enter(next, edge.input(), chunk);
      }
    }
  }

  private void enter(PlannedStep step, int input, Chunk chunk) {
    if (step.work() instanceof PlannedStep.Consume consume) {
      Chunk filled = consume.toInput().apply(chunk);
      leave(
          step,
          0,
          step.id().equals(last.id())
              ? filled
              : new Chunk(
                  filled.records().stream().filter(record -> record.fault() == null).toList(),
                  filled.last()));
    } else if (step.work() instanceof PlannedStep.Transform transform) {
      Iterator<Transformer.Delivery> deliveries = transform.transformer().accept(input, chunk);
      while (wantsMore() && deliveries.hasNext()) {
        Transformer.Delivery delivery = deliveries.next();
        leave(step, delivery.output(), delivery.chunk());
      }
    }
  }

  private void keep(DataRecord record) {
    if (record.fault() == null) {
      bytes += record.weight();
      items.add(
          Rows.named(
              branch.fields().ids(),
              Arrays.stream(record.values())
                  .map(value -> value instanceof Cell cell ? cell.text() : value)
                  .toArray()));
    } else if (errors.size() < MOST_RECORDS) {
      bytes += record.weight();
      errors.add(ErrorEntry.of(last.id(), record));
    }
  }
}
